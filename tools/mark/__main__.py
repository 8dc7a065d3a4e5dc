"""The command. The teaching appendix is its manual."""

import argparse
import io
import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from .download import handed_in
from .duplicates import note_duplicates
from .marking import Marking
from .running import NOTEBOOK_LIMIT
from .sheet import new_sheet, write_sheet

_STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.mark",
        description="Mark the models (.npz) and notebooks (.ipynb) in a folder or a zip.",
        epilog="Notebooks run in the page's Python, with no access to your files or the network.",
    )
    parser.add_argument("source", type=Path, help="what was handed in; it is only read")
    parser.add_argument(
        "--output", type=Path, default="marks.csv", help="a new file (default: %(default)s)"
    )
    parser.add_argument(
        "--seconds",
        type=int,
        default=30,
        help="for a statement, or one input of a check (default: %(default)s); a notebook has "
        f"{NOTEBOOK_LIMIT} times as long",
    )
    options = parser.parse_args(arguments)
    source, output = options.source, options.output
    with ExitStack() as stack:
        try:
            files = stack.enter_context(handed_in(source))
        except ValueError as fault:
            parser.error(str(fault))
        if os.path.lexists(output):
            parser.error(f"{output} exists already. Move it, or give another name with --output.")
        if output.resolve().is_relative_to(source.resolve()):
            parser.error(f"{output} would be inside {source}. Give another place with --output.")
        if options.seconds < 1:
            parser.error(f"--seconds must be at least 1; got {options.seconds}.")
        if not files:
            parser.error(f"{source} holds no files to mark.")
        marking = Marking(files, options.seconds)
        try:
            sheet = stack.enter_context(new_sheet(output))  # now, and not after an hour's work
        except OSError as fault:
            parser.error(f"{output} cannot be written: {fault.strerror}.")
        _mark(marking, sheet)


def _mark(marking: Marking, sheet: TextIO) -> None:
    is_stopped = False
    try:
        with marking.started() as done:
            for count, row in enumerate(done, 1):
                print(f"{count}/{len(marking.to_mark)} {row.file!r}: {row.summary()}", flush=True)
    except KeyboardInterrupt:
        is_stopped = True
    finally:
        note_duplicates(rows := marking.rows())
        write_sheet(rows, sheet)
    doubtful = sum(row.needs_eyes() for row in rows)
    print(f"Wrote {sheet.name}. Rows that need your eyes: {doubtful} of {len(rows)}.")
    if is_stopped:
        sys.exit('Stopped. The marks so far are kept, and the other rows say "Not reached".')
    if marking.advice:
        print(marking.advice)


def _stop_once(*_: object) -> None:
    """A second Ctrl-C must not break off the writing of the marks."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # a student's name may be in any alphabet
        sys.stdout.reconfigure(errors="backslashreplace")
    for stop in _STOPS:
        if stop == signal.SIGINT or signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, _stop_once)
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("Stopped.")
