"""Which global names a statement reads and sets, as Python's own compiler sees it."""

import ast
import dis
import inspect
from contextlib import suppress
from types import CodeType

from .magics import code_within

STAR = "*"  # set by `from numpy import *`, which any cell below may need

_READS = {"LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL"}
_SETS = {"STORE_NAME", "STORE_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL"}
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
_MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "fill"}
_MUTATORS |= {"add", "discard", "update", "setdefault"}


class Statement:
    def __init__(self, node: ast.stmt) -> None:
        self.node = node
        self.reads: set[str] = set()  # before it has set them
        self.sets: set[str] = set()
        self.later: set[str] = set()  # read by its functions, when they are called
        module = ast.Module([*code_within(node), node], [])
        with suppress(SyntaxError):  # running it will say so
            self._scan(compile(module, "", "exec"), self.sets)
        self.changes = _changed_in_place(module) & self.reads
        self.sets |= self.changes
        if isinstance(node, ast.ImportFrom) and node.names[0].name == STAR:
            self.sets.add(STAR)

    @property
    def kind(self) -> str:
        """An "import" or a "def" can run without the rest of its cell. A "value" cannot."""
        if isinstance(self.node, ast.Import | ast.ImportFrom):
            return "import"
        return "def" if isinstance(self.node, ast.FunctionDef) and not self.reads else "value"

    def _scan(self, code: CodeType, sets: set[str]) -> None:
        for step in dis.get_instructions(code):
            if step.opname in _READS and step.argval not in sets:
                self.reads.add(step.argval)
            if step.opname in _SETS:
                (self.sets if step.opname.endswith("GLOBAL") else sets).add(step.argval)
            if isinstance(inner := step.argval, CodeType):
                if inner.co_flags & inspect.CO_NEWLOCALS and inner.co_name not in _COMPREHENSIONS:
                    self.later |= _globals_of(inner)
                else:
                    self._scan(inner, set(sets))


def _globals_of(code: CodeType) -> set[str]:
    own = {step.argval for step in dis.get_instructions(code) if step.opname in _READS}
    return own.union(*(_globals_of(one) for one in code.co_consts if isinstance(one, CodeType)))


def _changed_in_place(node: ast.AST) -> set[str]:
    """Plainly so, as by ``x += 1``, ``x[0] = 1`` or ``x.append(1)``."""
    match node:
        case ast.FunctionDef() | ast.Lambda():
            return set()
        case ast.AugAssign(target):
            return _root(target)
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return _root(node)
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in _MUTATORS:
            return _root(owner)
    return set[str]().union(*map(_changed_in_place, ast.iter_child_nodes(node)))


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
