"""Runs in a chapter's kernel, and notes the files that it reads, such as a lecturer's own table."""

import hashlib
import json
import os
import site
import sys
import sysconfig
from importlib.util import source_from_cache
from pathlib import Path
from threading import get_ident
from typing import Any

from . import ROOT

# Python, its packages and the library are accounted for as a whole. The rest are not files.
_PYTHON = (sysconfig.get_path("stdlib"), *site.getsitepackages())
_IGNORED = (*_PYTHON, str(ROOT / "rbmlib"), "/proc", "/sys", "/dev")
_FONTS = "fontlist-*.json"  # matplotlib's own cache, which its first use on a machine writes
_seen: dict[str, str | None] = {}
_digesting: set[int] = set()  # threads


def digest(path: Path) -> str | None:
    """Of a file's bytes, or of the names that a pattern finds. None if there is no such file."""
    try:
        if path.name.startswith("*") and path.parent.is_dir():
            names = sorted(found.name for found in path.parent.glob(path.name))
            return hashlib.sha256(repr(names).encode()).hexdigest()
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
    except OSError:
        return None


def watch() -> None:
    sys.addaudithook(_note)


def report() -> None:
    """Print each file's digest when first read. A temporary one is gone, and should stay so."""
    print(json.dumps({name: _digest_unseen(name) and found for name, found in _seen.items()}))


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
        return
    if get_ident() in _digesting:  # which opens files and lists folders that the chapter did not
        return
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC):
        return
    name = os.path.abspath(os.fsdecode(arguments[0] or "."))
    if event != "open":  # a folder is listed, and an import looks there only for modules
        by_import = "importlib" in sys._getframe(1).f_globals.get("__name__", "")
        name = os.path.join(name, "*.py" if by_import else "*")
    if "__pycache__" in name and name.endswith(f".{sys.implementation.cache_tag}.pyc"):
        name = source_from_cache(name)
    if name in _seen or Path(name).match(_FONTS) or any(map(Path(name).is_relative_to, _IGNORED)):
        return
    _seen[name] = _digest_unseen(name)


def _digest_unseen(name: str) -> str | None:
    _digesting.add(get_ident())
    try:
        return digest(Path(name))
    finally:
        _digesting.remove(get_ident())
