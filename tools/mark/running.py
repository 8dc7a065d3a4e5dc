"""Running a notebook in the sandbox, within its time, and gathering what came of it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from .sandbox import LostError, Process, Sandbox

NOTEBOOK_LIMIT = 10  # times the limit for a statement
_START = 180  # seconds in which Python must start, on a machine that may be busy
_MAX_STARTS, _MAX_EVENTS = 10, 20_000


@dataclass(frozen=True)
class Verdict:
    passed: bool | None
    """None if the check did not finish, or if its failure may be the marker's doing."""
    reason: str


@dataclass
class Outcome:
    verdicts: dict[str, dict[str, Verdict]] = field(default_factory=lambda: defaultdict(dict))
    """By the exercise's number, and then by the step that ran its check."""
    troubles: dict[str, str] = field(default_factory=dict)
    """What went wrong with each step."""
    lost: dict[str, str] = field(default_factory=dict)
    """The steps that took Python with them, each with the exercise that it was checking, if any."""
    is_whole: bool = False
    """Whether the end was reached."""


def run(sandbox: Sandbox, request: dict[str, Any], seconds: int) -> Outcome:
    """If a step takes Python with it, a new one starts from the top, without that step."""
    outcome, left = Outcome(), float(NOTEBOOK_LIMIT * seconds)
    for _ in range(_MAX_STARTS):
        passed = [n for n, steps in outcome.verdicts.items() if Verdict(True, "") in steps.values()]
        with sandbox.start({**request, "lost": outcome.lost, "passed": passed}) as process:
            _await_start(process)
            end = monotonic() + left  # starting is not counted against her
            _follow(process, outcome, seconds, end)
            left = end - monotonic()
        if outcome.is_whole or left <= 0:
            break
    return outcome


def _await_start(process: Process) -> None:
    with suppress(LostError):
        if process.next_event(monotonic() + _START):
            return
    raise RuntimeError(f"the page's Python did not start under Deno. {process.complaint}")


def _follow(process: Process, outcome: Outcome, seconds: int, end: float) -> None:
    """Each step, and each input of a check, has ``seconds``. Her code can send anything at all."""
    step = checking = ""
    try:
        for _ in range(_MAX_EVENTS):
            match process.next_event(min(end, monotonic() + seconds)):
                case None if monotonic() < end:
                    raise LostError(f"was stopped after {seconds} s")
                case None:
                    raise LostError(f"was stopped at the notebook's {NOTEBOOK_LIMIT * seconds} s")
                case {"step": str(step)}:
                    checking = ""
                case {"error": str(error)}:
                    outcome.troubles[step] = f"raised {error}"
                case {"checking": str(checking)}:
                    outcome.verdicts[checking][step] = Verdict(None, "its check did not finish.")
                case {"passed": bool() | None as passed, "reason": str(reason)}:
                    outcome.verdicts[checking][step], checking = Verdict(passed, reason), ""
                case {"done": True}:
                    outcome.is_whole = True
                    return
        raise LostError("ran too many statements or checks")
    except LostError as lost:
        outcome.troubles[step], outcome.lost[step] = str(lost), checking
        if checking:
            outcome.verdicts[checking][step] = Verdict(None, f"its check {lost}.")
