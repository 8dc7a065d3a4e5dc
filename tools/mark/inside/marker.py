"""Gives the student's statements to the page's session, and reports on every check."""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import rbmlib.exercises
from rbmlib.exercises.judge import WrongAnswerError
from rbmlib.exercises.verdict import WIDTHS, fault, try_input

from ...runner.in_page.cells import Cell
from ...runner.in_page.entry import new_session
from .doubt import Doubts
from .steps import steps_of

_MAX_TEXT = 500
_ERROR = re.compile(r"^(?!Traceback)\S.*", re.MULTILINE)


def serve(text: str, post: Callable[[str], None]) -> None:
    """The request is made by ``notebook.py``, and the events are read by ``running.py``."""
    request = json.loads(text)
    for name, content in request["files"].items():
        with suppress(OSError):  # a name that no file can have
            Path(name).write_bytes(b64decode(content))
    marker = _Marker(request, lambda **event: post(json.dumps(event)))
    post(json.dumps({"ready": True}))
    marker.run()
    post(json.dumps({"done": True}))


class _Marker:
    def __init__(self, request: dict[str, Any], send: Callable[..., None]) -> None:
        self._send, self._exercises = send, request["exercises"]
        self._lost, self._judged = request["lost"], request["judged"]
        self._cells = [
            step
            for id, code, is_hers in request["cells"]
            for step in (steps_of(id, code) if is_hers else [Cell(id, code, code)])
        ]
        self._session = new_session(self._hear)
        self._doubts = Doubts(self._session.names)
        for cell in self._cells:
            if cell.id in self._lost and not cell.is_readers:
                self._doubts.after(cell, has_failed=True)
        self._step = Cell("", "", None)
        self._passed: dict[str, bool] = {}  # at the last check of each exercise
        self._endless: dict[str, object] = {}  # the functions whose checks took Python with them
        # Before any of her code, so that the ``check`` that she imports is this one.
        vars(rbmlib.exercises).update(check=self._check, passes=self._passes)

    def run(self) -> None:
        hers = [cell for cell in self._cells if cell.is_readers]
        for step in hers:
            self._run(step)
        for number, (id, name) in self._exercises.items():
            answer = self._session.names.get(name)
            is_hers = callable(answer) and any(name in step.sets for step in hers)
            is_open = not self._passed.get(number) and answer is not self._endless.get(number)
            if is_hers and is_open and id not in self._lost:
                self._cells.append(last := Cell(id, f"{name};", None))
                self._run(last)  # which supplies the names that the function reads
                self._passes(number, answer)

    def _run(self, step: Cell) -> None:
        self._step = step
        if step.id not in self._lost:
            self._send(step=step.id)
            cells = [
                {"id": cell.id, "source": cell.source, "original": cell.original}
                for cell in self._cells
                if cell.id not in self._lost
            ]
            self._session.run(cells, step.id, keep_going=True)
            return
        self._doubts.after(step, has_failed=True)
        if (number := self._lost[step.id]) in self._exercises:
            self._passed[number], name = False, self._exercises[number][1]
            if any(name in statement.reads for statement in step.statements):
                self._endless[number] = self._session.names.get(name)

    def _hear(self, event: dict[str, Any]) -> None:
        if "begin" in event:
            self._send(step=event["begin"])
        elif "end" in event:
            step = next(cell for cell in self._cells if cell.id == event["end"])
            self._doubts.after(step, has_failed=bool(event["error"]))
            if error := _ERROR.search(event["error"]):
                self._send(error=error[0][:_MAX_TEXT])

    def _check(self, number: str, answer: Any) -> None:
        self._passes(number, answer)

    def _passes(self, number: str, answer: Any) -> bool:
        if number not in self._exercises or not callable(answer):
            return not fault(number, answer)
        # A slow check that passed is not run again, when a later step has forced a new start.
        passed = self._judged.get(number, {}).get(self._step.id) or self._judge(number, answer)
        self._passed[number] = passed
        return passed

    def _judge(self, number: str, answer: Any) -> bool:
        try:
            for seed in range(len(WIDTHS)):
                self._send(checking=number)
                try_input(number, answer, seed)
        except WrongAnswerError as wrong:
            doubt = self._doubts.about(self._step, wrong.__context__)
            reason = f"{doubt} {_briefly(str(wrong))}"
            self._send(passed=None if doubt else False, reason=reason.strip()[:_MAX_TEXT])
            return False
        self._send(passed=True, reason="")
        return True


def _briefly(fault: str) -> str:
    """Without the input, which can be long, and which the student's own check will show her."""
    return re.sub(r"^not yet\.\nGiven:.*?\n(?=Expected:)", "", fault, flags=re.DOTALL)
