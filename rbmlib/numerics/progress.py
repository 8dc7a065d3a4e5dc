"""A progress bar for work that turns out to be long."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from operator import length_hint
from typing import Any, TypeVar

Item = TypeVar("Item")


def tracked(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """The same items, with a bar once they have taken two seconds, unless RBMLIB_PROGRESS is 0."""
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook else sys.stderr  # Jupyter paints stderr red
    # Small sums come in one piece, and would take less time than setting up their bar.
    if length_hint(items) == 1 or not stream or os.environ.get("RBMLIB_PROGRESS") == "0":
        return items
    pause = 0.2 if in_notebook or stream.isatty() else 30  # in a log, every update stays
    look = {"file": stream, "mininterval": pause, "position": 0, "leave": False}
    bar: Iterable[Item] = _bar_class()(items, label, total, delay=2, **look)
    return bar


@cache
def _bar_class() -> Any:
    """tqdm, less the thread that it would start to watch its bars."""
    from tqdm import tqdm

    return type("tqdm", (tqdm,), {"monitor_interval": 0})
