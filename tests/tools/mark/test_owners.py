"""Whose work a file is, from the names alone."""

import random
from pathlib import PurePosixPath

import pytest

from tests.project import CHAPTERS
from tests.tools.mark.handed_in import SITES
from tools.mark.owners import owners

FOUR, FIVE = CHAPTERS[4].stem, CHAPTERS[5].stem
WHEN = "attempt_2026-10-05-23-59-59"


def students(names):
    return [owner.student for owner in owners([PurePosixPath(name) for name in names])]


@pytest.mark.parametrize(
    "download",
    [
        {"smithjo_41_900_hw.ipynb": "smithjo_41", "smithjo_LATE_42_901_hw-2.ipynb": "smithjo_42"},
        {
            "Jo Smith_7_assignsubmission_file_homework.ipynb": "Jo Smith_7",
            "Jo Smith_8_assignsubmission_file_/homework.ipynb": "Jo Smith_8",
            "all/Zoë 李_9_assignsubmission_file/data/pets.csv": "Zoë 李_9",
            "Al_1_assignsubmission_file/Jo Smith_7_assignsubmission_file_a.ipynb": "Al_1",
        },
        {
            f"HW_1_j_smith_{WHEN}_homework.ipynb": "j_smith",
            f"HW_1_a_smith_{WHEN}_homework.ipynb": "a_smith",
            f"HW_1_a_smith_{WHEN}.txt": "a_smith",
        },
        {"20260006_hw1.npz": "20260006", "hw 2026 20260007-2.ipynb": "20260007"},
        {"hw_1_2_20260006.npz": "20260006", "hw_1_2_20260007.npz": "20260007"},
        *(
            {form.format(number): number for number in ("20260006", "20260007")}
            for form in ("hw_2026_10_{}.npz", "hw_2026_1005_{}.npz", "hw_10_{}_final.npz")
        ),
        {"Ada/a.ipynb": "Ada", "Ada/data/pets.csv": "Ada"},
        {f"007_{FOUR}-Copy1.ipynb": "007", "008 - Copy (2).npz": "008"},
        {"homework.ipynb": "", "homework (1).ipynb": "", "pets.csv": "", f"{FOUR}.ipynb": ""},
        {"20260006 and 20260007.ipynb": "", "comp10001.ipynb": ""},
        {"Ada/homework.ipynb": "Ada", "Ada/pets.csv": "Ada", "Bob/homework.ipynb": "Bob"},
        {f"Ada/{FOUR}.ipynb": "Ada", f"Ada/{FIVE}.ipynb": "Ada"},
        {"Ada/4.ipynb": "Ada", "Bob/4.ipynb": "Bob"},
        {"Ada/work/a.ipynb": "Ada/work", "Bob/work/a.ipynb": "Bob/work"},
        {"20260001/a.ipynb": "20260001", "20260001/b.ipynb": "20260001"},
        {"week 1/Ada.ipynb": "", "week 1/Bob.ipynb": ""},
        {f"Downloads/{FOUR}.ipynb": "", f"Downloads/{FOUR} (1).ipynb": ""},
        {"all/20260001.ipynb": "20260001", "all/pets.csv": ""},
        {"20261005/20260001.ipynb": "20260001", "20261005/homework.ipynb": ""},
    ],
    ids=lambda download: next(iter(download)),
)
def test_whose_it_is(download):
    assert students(download) == list(download.values())


@pytest.mark.parametrize("site", SITES)
def test_a_site_keeps_people_apart_and_their_files_together(site):
    rng = random.Random(0)
    words = ["hw", "_", "-2", " (1)", "20260001", "_41_900_", "LATE", FOUR, "Zoë", "_"]
    people = [rng.randrange(12) for _ in range(200)]
    originals = ["a" + "".join(rng.choices(words, k=4)) + ".ipynb" for _ in people]
    names = [PurePosixPath(SITES[site](*pair)) for pair in zip(people, originals, strict=True)]
    found = owners(names)
    assert [owner.original for owner in found] == originals
    pairs = {(person, owner.student) for person, owner in zip(people, found, strict=True)}
    assert len(pairs) == len({student for _, student in pairs}) == 12
