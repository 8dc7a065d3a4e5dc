"""Making what a student hands in, and reading the marks."""

import csv
import json
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

from tests.project import CHAPTERS
from tools.mark.__main__ import main


def _id(i, name):
    return zlib.crc32(f"{i}{name}".encode())


# The name that a site gives to a file of its student number i. All the students are namesakes.
SITES = {
    "Canvas": lambda i, name: f"smithjo_{'LATE_' * (i % 2)}{4100 + i}_{_id(i, name)}_{name}",
    "Canvas, anonymous": lambda i, name: f"anon_a7Xk{i}_{_id(i, name)}_{name}",
    "Canvas, a group": lambda i, name: f"lab_2_{4100 + i}_{_id(i, name)}_{name}",
    "Canvas, a quiz": lambda i, name: f"jo{41 + i}_question_777777_{_id(i, name)}_{name}",
    "Moodle": lambda i, name: f"Jo Smith_{7000000 + i}_assignsubmission_file_{name}",
    "Moodle in folders": lambda i, name: f"Jo Smith_{70 + i}_assignsubmission_file/{name}",
    "Blackboard": lambda i, name: f"RBM_HW 1_j{i}_smith_attempt_2026-10-05-23-59-59_{name}",
}

GRAY = """def gray_code(n):
    return [format(i ^ i // 2, f"0{n}b") for i in range(2**n)]
"""
COVER = """def greedy_cover(patterns):
    blocks = []
    for u in patterns:
        free = [b for b in blocks if len(b) == 1 and (np.array([*u]) != [*b[0]]).sum() == 1]
        free[0].append(u) if free else blocks.append([u])
    return blocks
"""


def code(source, **metadata):
    return {"cell_type": "code", "metadata": metadata, "source": source, "outputs": []}


def chapter(number):
    return json.loads(CHAPTERS[number].read_text("utf-8"))["cells"]


def find(cells, text):
    """The one code cell that holds this text."""
    (cell,) = (c for c in cells if c["cell_type"] == "code" and text in "".join(c["source"]))
    return cell


def answered(cells, answers):
    """With these in place of the starters' functions."""
    for number, source in answers.items():
        cell = find(cells, f'check("{number}"')
        cell["source"] = f"{source}\n{cell['source'][-1]}"
    return cells


def notebook(cells):
    return json.dumps({"nbformat": 4, "cells": cells})


def write(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook(cells), "utf-8")
    return path


def marks(folder, *options):
    """The rows of the CSV, by their file."""
    output = folder.parent / "marks.csv"
    main([str(folder), "--output", str(output), *options])
    return sheet(output)


def sheet(output):
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path
