"""What a running cell says: its text, its progress bars, and its error."""

import io
import os
import re
import traceback
from collections.abc import Callable
from itertools import dropwhile
from time import monotonic
from typing import Any, TypeAlias

from .magics import ELSEWHERE, UsageError

Send: TypeAlias = Callable[[dict[str, Any]], None]

_MAX_OUTPUT = 20_000  # characters from one cell
_EAGER, _PAUSE = 1000, 0.05  # after so many rewritings of a line, one in so many seconds is sent
_ADVICE = {
    ModuleNotFoundError: f"In the page, Python has numpy, rbmlib and ipywidgets. {ELSEWHERE}",
    FileNotFoundError: "To give Python a file, drop it on this page, or press Open file under the "
    "chapter's title.",
}


class Output(io.TextIOBase):
    """Sends "text" to add, or a "line" to stand in place of the last, after a carriage return."""

    encoding = "utf-8"

    def __init__(self, send: Send) -> None:
        self.send, self._room = send, _MAX_OUTPUT
        self._line, self._column = "", 0
        self._is_rewritten, self._rewritings, self._sent_at = False, 0, 0.0

    def isatty(self) -> bool:
        return True  # so that a progress bar moves

    def write(self, text: str) -> int:
        for part in re.split("([\r\n])", text):
            if self._room <= 0:
                break
            if part == "\r":
                self._column = 0
            elif part == "\n":
                self._add(part)
                self._line, self._column = "", 0
            elif part and self._column < len(self._line):
                self._overwrite(part[: len(self._line) + self._room])
            elif part:
                self._add(part[: self._room])
            if self._room <= 0:
                self._add("\n… The rest of the output is not shown.\n")
        return len(text)

    def finish(self) -> None:
        if self._is_rewritten:
            self._is_rewritten, self._sent_at = False, monotonic()
            self.send({"line": self._line})

    def _add(self, text: str) -> None:
        self.finish()
        self.send({"text": text})
        self._line += text
        self._column = len(self._line)
        self._room -= len(text)

    def _overwrite(self, text: str) -> None:
        old, start = self._line, self._column
        self._column += len(text)
        self._line = old[:start] + text + old[self._column :]
        self._room -= len(self._line) - len(old)
        self._is_rewritten = True
        self._rewritings += 1
        if self._rewritings < _EAGER or monotonic() - self._sent_at > _PAUSE:
            self.finish()


class Progress(io.TextIOBase):
    """Standard error, where a line that overwrites itself is a progress bar."""

    encoding = "utf-8"

    def __init__(self, output: Output) -> None:
        self._output = output

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not text.startswith("\r") or "\n" in text:
            return self._output.write(text)
        self._output.send({"progress": text.strip()[:200]})
        return len(text)


def explained(error: BaseException, filename: str) -> str:
    """The traceback from the cell's own frame on, without the runner's."""
    if isinstance(error, UsageError):
        return str(error)
    report, ours = traceback.TracebackException.from_exception(error), os.path.dirname(__file__)
    frames = dropwhile(lambda frame: frame.filename != filename, report.stack)
    report.stack[:] = [frame for frame in frames if not frame.filename.startswith(ours)]
    text = "".join(report.format())[-_MAX_OUTPUT:]
    return text + next((advice for kind, advice in _ADVICE.items() if isinstance(error, kind)), "")


def refuse_input(prompt: object = "") -> str:
    raise RuntimeError(
        "input() cannot wait for you in the page. Write the value in the cell, as in "
        'pattern = "110", and run it again.'
    )
