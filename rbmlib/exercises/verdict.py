"""Putting an answer through every trial of its exercise."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from .forms import shown
from .judge import Trial, WrongAnswerError

WIDTHS = [2] * 6 + [3] * 6 + [4] * 4 + [5] * 4

_CHAPTERS = [import_module(f".chapter_{number}", __package__) for number in range(1, 12)]
_CHECKS = {number: one for chapter in _CHAPTERS for number, one in chapter.CHECKS.items()}


def fault(number: str, answer: Callable[..., Any]) -> str:
    """What to tell the reader about the first input on which her answer fails, or "" if none."""
    try:
        for seed in range(len(WIDTHS)):
            try_input(number, answer, seed)
    except WrongAnswerError as wrong:
        return str(wrong)
    return ""


def try_input(number: str, answer: Callable[..., Any], seed: int) -> None:
    """Raise `WrongAnswerError` if the answer fails on this one of its exercise's inputs."""
    if not isinstance(number, str) or number not in _CHECKS:
        raise ValueError(f"There is no check for exercise {number!r}; there are {list(_CHECKS)}.")
    if not callable(answer):
        raise TypeError(
            f"answer must be your function itself, not a result; got {shown(answer):.60}."
        )
    with np.errstate(all="ignore"):
        _CHECKS[number](Trial(answer, seed, WIDTHS[seed]))
