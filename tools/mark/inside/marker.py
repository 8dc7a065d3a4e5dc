"""Runs the student's statements, and those of the book's that they need, from top to bottom."""

import json
import re
import traceback
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import rbmlib.exercises
from rbmlib.exercises.judge import WrongAnswerError
from rbmlib.exercises.verdict import WIDTHS, fault, try_input

from ...runner.in_page.entry import new_session
from ...runner.in_page.magics import UsageError
from ...runner.in_page.output import refuse_input
from .steps import Step, link, steps_of

_MAX_TEXT = 500
_ERROR = re.compile(r"^(?!Traceback)\S.*", re.MULTILINE)
_INPUT = re.compile(r"^not yet\.\nGiven:.*?\n(?=Expected:)", re.DOTALL)  # which can be long


def serve(text: str, post: Callable[[str], None]) -> None:
    """The request is made by ``notebook.py``, and the events are read by ``running.py``."""
    request = json.loads(text)
    for names, content in request["files"]:
        for path in map(Path, names):
            with suppress(OSError):  # a name that no file can have
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(b64decode(content))
    marker = _Marker(request, lambda **event: post(json.dumps(event)))
    post(json.dumps({"ready": True}))
    marker.run()
    post(json.dumps({"done": True}))


class _Marker:
    _step: Step

    def __init__(self, request: dict[str, Any], send: Callable[..., None]) -> None:
        self._send, self._request, self._passed = send, request, set(request["passed"])
        self._session = new_session(lambda event: None)
        self._spoiled: dict[Step, str] = {}  # each with the id of the step that went wrong
        # Before any of her code, so that the ``check`` that she imports is this one.
        vars(rbmlib.exercises).update(check=self._check, passes=self._passes)

    def run(self) -> None:
        steps = [step for cell in self._request["cells"] for step in steps_of(*cell)]
        # She may have run a lower cell first, so each answer is tried once more at the end.
        last = {Step(f"The last check of {a[1]}", a[1], None): a for a in self._request["answers"]}
        link([*steps, *last])
        wanted = {x for step in (*steps, *last) if step.is_readers for x in (step, *step.needs)}
        for self._step in filter(wanted.__contains__, steps):
            if self._step.id in self._request["lost"] or not self._runs():
                for one in [self._step, *filter(self._makes_data, self._step.needs)]:
                    self._spoiled.setdefault(one, self._step.id)
        for self._step, (number, name) in last.items():
            is_endless = number in self._request["lost"].values()
            if callable(answer := self._session.names.get(name)) and not is_endless:
                self._send(step=self._step.id)
                self._passes(number, answer)

    def _runs(self) -> bool:
        self._send(step=self._step.id)
        error = self._session.kernel.run(self._step, None).error
        if line := _ERROR.search(error):
            self._send(error=line[0][:_MAX_TEXT])
        return not error

    def _makes_data(self, step: Step) -> bool:
        """A step that failed may have been meant to fill it, as in ``fill(table, "mine.csv")``."""
        things = (self._session.names.get(name) for name in step.sets)
        return bool(step.declared) or not all(callable(x) or type(x) is ModuleType for x in things)

    def _check(self, number: str, answer: Any) -> None:
        self._passes(number, answer)

    def _passes(self, number: str, answer: Any) -> bool:
        if number not in self._request["exercises"] or not callable(answer):
            return not fault(number, answer)
        if number in self._passed:
            return True
        try:
            for seed in range(len(WIDTHS)):
                self._send(checking=number)
                try_input(number, answer, seed)
        except WrongAnswerError as wrong:
            doubt = self._doubt(wrong.__context__)
            reason = f"{doubt} {_INPUT.sub('', str(wrong))}"
            self._send(passed=None if doubt else False, reason=reason.strip()[:_MAX_TEXT])
            return False
        self._passed.add(number)
        self._send(passed=True, reason="")
        return True

    def _doubt(self, error: BaseException | None) -> str:
        """Why the check may have failed only because it ran here. Or ""."""
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        is_lack = isinstance(error, ImportError | OSError | MemoryError | UsageError)
        if is_lack or any(frame.f_code is refuse_input.__code__ for frame, _ in frames):
            return "it needs something that the marker's Python lacks."
        causes = (id for step, id in self._spoiled.items() if step in self._step.needs)
        return next((f"it may depend on {id}, which went wrong here." for id in causes), "")
