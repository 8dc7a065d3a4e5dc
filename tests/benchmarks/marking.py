"""Marking a class, by the lecturer's own command."""

import inspect
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from tests.benchmarks.measure import row, table
from tests.exercises.answers import RIGHT
from tests.project import ROOT
from tests.tools.mark.handed_in import SITES, answered, chapter, notebook, sheet, zipped
from tools.mark.marking import at_once


def marking_a_class(sizes=(1, 4, 12)):
    """Each student answers both exercises of chapter 4."""
    table("Marking a class", "Notebooks", "At once", "Time (s)", "Processor (s) for each")
    answers = {number: inspect.getsource(RIGHT[number]) for number in ("4.5", "4.6")}
    work = notebook(answered(chapter(4), answers))
    for size in sizes:
        with TemporaryDirectory() as folder:
            files = {SITES["Canvas"](i, "homework.ipynb"): work for i in range(size)}
            source, output = zipped(Path(folder, "all.zip"), files), Path(folder, "marks.csv")
            command = [sys.executable, "-m", "tools.mark", source, "--output", output]
            start, before = monotonic(), sum(os.times()[2:4])
            subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
            seconds, processor = monotonic() - start, sum(os.times()[2:4]) - before
            assert [one["passed"] for one in sheet(output).values()] == ["2"] * size
        row(size, min(size, at_once()), f"{seconds:.1f}", f"{processor / size:.1f}")
