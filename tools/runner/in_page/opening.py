"""Which files of Python's folder are read. closed-files.js tells which are written."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

listeners: list[Callable[[Path], None]] = []  # an audit hook slows all code, so there is just one


def _hear(event: str, given: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(given[0], int) and not given[2] & os.O_WRONLY:
        for listener in listeners:
            listener(Path(os.path.abspath(os.fsdecode(given[0]))))


def is_within(path: Path, folder: Path) -> bool:
    return path.is_relative_to(folder) and "__pycache__" not in path.parts


sys.addaudithook(_hear)
