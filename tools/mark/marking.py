"""Marking a whole download, on every core."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from ..fetch import UnavailableError
from .download import MAX_FILE_MB, File
from .homework import mark_model
from .notebook import Files, mark_notebook
from .owners import MODEL_ENDING, NOTEBOOK_ENDING, Owner, names_for, owners
from .sandbox import MAX_MEMORY_MB, Sandbox, StoppedError
from .sheet import Row

_NO_DATA = (NOTEBOOK_ENDING, ".zip")  # a zip may hold work that is to be marked
_NO_STUDENT = "Its name does not say whose it is. Put the student number in it, and no other."


@dataclass
class _Work:
    file: File
    owner: Owner
    row: Row
    """Until it is marked, this says that it was not reached."""

    @property
    def ending(self) -> str:
        return self.file.name.suffix.lower()


class Marking:
    def __init__(self, files: list[File], seconds: int) -> None:
        self._seconds, self._stop = seconds, Event()
        found = owners([file.name for file in files])
        with_work = {owner.student for owner in found if owner.original}
        self._works = [
            _Work(file, owner, Row(owner.student, str(file.name), notes=["Not reached."]))
            for file, owner in zip(files, found, strict=True)
            if owner.original or owner.student not in with_work  # a receipt, if it is all there is
        ]
        self._data: dict[str, list[_Work]] = defaultdict(list)
        with_notebook = {w.owner.student for w in self._works if w.ending == NOTEBOOK_ENDING} - {""}
        for work in self._works:
            if work.owner.student in with_notebook and work.ending not in _NO_DATA:
                self._data[work.owner.student].append(work)
                if work.ending != MODEL_ENDING:  # which she may load, but is marked too
                    work.row.is_data, work.row.notes = True, ["Data for the student's notebook."]
        self.to_mark = [work for work in self._works if not work.row.is_data]
        self.advice = ""

    def rows(self) -> list[Row]:
        return [work.row for work in self._works]

    @contextmanager
    def started(self) -> Iterator[Iterator[Row]]:
        """Each row as it is done. However the block ends, what is still running is stopped."""
        with TemporaryDirectory() as runtime, ThreadPoolExecutor(at_once()) as pool:
            try:
                notebooks = [work for work in self.to_mark if work.ending == NOTEBOOK_ENDING]
                others = [work for work in self.to_mark if work.ending != NOTEBOOK_ENDING]
                jobs = [pool.submit(self._mark, work, None) for work in others]
                sandbox = self._sandbox(Path(runtime)) if notebooks else None
                jobs += [pool.submit(self._mark, work, sandbox) for work in notebooks]
                yield (job.result() for job in as_completed(jobs))
            finally:
                self._stop.set()
                pool.shutdown(cancel_futures=True)

    def _sandbox(self, runtime: Path) -> Sandbox | None:
        try:
            return Sandbox(runtime, self._stop)
        except UnavailableError as fault:
            self.advice = f"No notebook can run without {fault}."
            return None

    def _mark(self, work: _Work, sandbox: Sandbox | None) -> Row:
        """Whatever is wrong with a file costs only its own row."""
        row = Row(work.row.student, work.row.file)
        try:
            if work.ending not in (MODEL_ENDING, NOTEBOOK_ENDING):
                raise ValueError("it is not a .npz or an .ipynb file. Rename it, or unpack it.")
            row.digest = hashlib.sha256(content := work.file.read()).digest()
            if work.ending == MODEL_ENDING:
                mark_model(content, work.owner, row)
            elif sandbox:
                mark_notebook(content, self._data_for(work, row), row, sandbox, self._seconds)
            else:
                raise ValueError(self.advice)
        except StoppedError:
            return work.row
        except Exception as error:
            row.notes.append(f"Not marked: {str(error) or type(error).__name__}")
        row.notes[:0] = [] if row.student else [_NO_STUDENT]
        work.row = row
        return row

    def _data_for(self, notebook: _Work, row: Row) -> Files:
        data, room = [], MAX_FILE_MB * 1e6
        for work in self._data.get(notebook.owner.student, []):
            try:
                if len(content := work.file.read()) > room:
                    raise ValueError(f"a notebook is given {MAX_FILE_MB} MB in all.")
            except Exception as error:
                row.notes.append(f"It was not given {work.file.name}: {error}")
            else:
                data.append((names_for(work.owner, notebook.owner), content))
                room -= len(content)
        own = {names[0] for names, _ in data}
        return [([first, *set(others) - own], content) for (first, *others), content in data]


def at_once() -> int:
    """A notebook for each core, if there is memory for so many."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, int(psutil.virtual_memory().available / 1e6 / MAX_MEMORY_MB)))
