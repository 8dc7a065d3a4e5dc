"""Looking into a call of the reader's function: where it failed, and what it called."""

import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import Any, TypeAlias

Function: TypeAlias = Callable[..., Any]


def explained(error: BaseException, answer: Function) -> str:
    """The error, and the last line of the reader's own code on the way to it."""
    text = "".join(traceback.format_exception_only(error)).strip()[:600]
    frames = list(traceback.walk_tb(error.__traceback__))[1:]  # the first is the check's
    if not frames:
        return text
    home = getattr(inspect.unwrap(answer), "__globals__", frames[0][0].f_globals)
    frame, line = next((pair for pair in frames[::-1] if pair[0].f_globals is home), frames[0])
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    return f"{text}\n  at line {line}, in {frame.f_code.co_name}: {source}".removesuffix(": ")


@contextmanager
def watching(*functions: Function) -> Iterator[list[list[dict[str, Any]]]]:
    """For each function, a list that gains the arguments of each call, under whatever name."""
    calls: dict[Any, list[dict[str, Any]]] = {inspect.unwrap(f).__code__: [] for f in functions}

    def note(frame: FrameType) -> None:
        if frame.f_code in calls:
            calls[frame.f_code].append(dict(frame.f_locals))

    with _at_each_call(note):
        yield list(calls.values())


@contextmanager
def watching_modules(modules: Set[str]) -> Iterator[list[str]]:
    """A list that gains the name of each function of these modules that is called."""
    called: list[str] = []

    def note(frame: FrameType) -> None:
        if frame.f_globals.get("__name__") in modules:
            called.append(frame.f_code.co_name)

    with _at_each_call(note) if modules else nullcontext():
        yield called


@contextmanager
def _at_each_call(note: Callable[[FrameType], None]) -> Iterator[None]:
    before: Any = sys.getprofile()
    before = before if callable(before) else None  # cProfile's cannot be put back

    def profile(frame: FrameType, event: str, given: object) -> None:
        if event == "call":
            note(frame)
        if before:
            before(frame, event, given)

    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(before)
