"""Tells of every file that Python opens. An audit hook slows all code, so there is just one."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

listeners: list[Callable[[Path, int], None]] = []  # each gets the path, and the flags of os.open


def _hear(event: str, given: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(given[0], int):
        path = Path(os.path.abspath(os.fsdecode(given[0])))
        for listener in listeners:
            listener(path, given[2])


sys.addaudithook(_hear)
