"""A made-up class's answers, and the files that Google, Microsoft and Qualtrics make of them."""

import csv
import io

import numpy as np

CHORES = ["heavy housework", "light housework", "the laundry", "the cooking", "the shopping"]
QUESTIONS = [
    *(f"In the past week, did you do {chore}, alone or with help?" for chore in CHORES),
    'Do you, or does anyone at home, own a "smart" speaker?',
    "Did you eat at a café?\n(Take-away counts too.)",
    "Did you cycle; or walk?",
]
_KINDS = [[9, 9, 8, 9, 8, 2, 1, 5], [1, 2, 1, 1, 2, 8, 9, 5], [1, 8, 9, 1, 1, 1, 8, 9]]
_REMARKS = ["", "", "No", "Yes, 1 or 0 times; no more", 'Too "long"\n# 1, 0\n\nThanks', "NA"]


def answers(people, rng):
    return (10 * rng.random((people, len(QUESTIONS))) < rng.choice(_KINDS, people)).astype(int)


def words(bits, rng, blanks=0.0, yes="Yes", no="No"):
    return np.where(rng.random(bits.shape) < blanks, "", np.where(bits, yes, no))


def google(said, rng):
    """Every cell is quoted, and the last line has no end."""
    table = [["Timestamp", "Username", *QUESTIONS, "Comments", "Comments"]]
    for i, row in enumerate(said):
        when = f"2026/10/05 9:{i % 60:02}:07 AM GMT+1"
        table.append([when, f"s{i}@example.org", *row, *rng.choice(_REMARKS, 2)])
    return _written(table, quoting=csv.QUOTE_ALL, lineterminator="\n").rstrip().encode()


def microsoft(said, rng, separator=";", encoding="cp1252"):
    """As Excel saves it: an empty Name, a stray space in each question, and unused cells."""
    table = [["ID", "Start time", "Completion time", "Email", "Name", "Which days?"]]
    table[0] += [*(f"{question}\xa0" for question in QUESTIONS), "Comments", "", ""]
    for i, row in enumerate(said, 1):
        times = ["05.10.26 9:15:02", "05.10.26 9:17:40"]
        table.append([i, *times, "anonymous", "", "Mon;Fri;", *row, rng.choice(_REMARKS), "", ""])
    table += [[""] * len(table[0])] * 2
    return _written(table, delimiter=separator).encode(encoding)


def qualtrics(said, rng):
    """Three rows of header: codes, the questions, and its own identifiers."""
    codes = ["StartDate", "Progress", *(f"Q{j + 1}" for j in range(len(QUESTIONS)))]
    table = [
        codes,
        ["Start Date", "Progress", *QUESTIONS],
        [f'{{"ImportId":"{c}"}}' for c in codes],
    ]
    table += [
        [f"2026-10-05 09:{i % 60:02}:{rng.integers(60):02}", 100, *row]
        for i, row in enumerate(said)
    ]
    return _written(table).encode("utf-8-sig")


def _written(table, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(table)
    return file.getvalue()
