"""Whose work a file is.

It is the account's that a course site has put in its path. Failing that, it is the student
number's in its name, or else its folder's, if that is one student's. Otherwise we cannot tell.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePosixPath

from .chapters import chapters

MODEL_ENDING, NOTEBOOK_ENDING = ".npz", ".ipynb"

_MOODLE = re.compile(r"(.+?_\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_\d{4}(?:-\d\d){5}(?:_(.+)|\.txt)")
_CANVAS = re.compile(r"([^_\d][^_]*)(?:_LATE|_late)?(_[1-9]\d+)_\d+_(.+)")

# What a browser, a system, JupyterLab or Canvas adds to a second file of one name; an ending twice.
_ADDED = re.compile(r"(\(\d+\)|(- | |-)copy ?\d*|-\d\d?|\.npz|\.ipynb|\s)$", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{6,}")  # a shorter run may be a year, or a course's code


@dataclass(frozen=True)
class Owner:
    student: str
    """Empty if we cannot tell."""
    number: str
    """The student number, if the file has just one."""
    original: str
    """The student's own name for the file. It is empty for Blackboard's receipt."""


def owners(names: list[PurePosixPath]) -> list[Owner]:
    """A name is read among the others, which show where a folder or an assignment's title ends."""
    titles, folders = _blackboard_titles(names), defaultdict(list)
    found = [_by_site(name, titles) or _by_number(name) for name in names]
    for name, owner in zip(names, found, strict=True):
        folders[name.parent].append(owner)
    own = {path for path, inside in folders.items() if _is_one_students(path.name, inside)}
    alike = Counter(path.name.casefold() for path in own)

    def by_folder(owner: Owner, path: PurePosixPath) -> Owner:
        if owner.student or path not in own or _NUMBER.search(owner.original):
            return owner
        if _NUMBER.fullmatch(path.name):
            return replace(owner, student=path.name, number=path.name)
        return replace(owner, student=path.name if alike[path.name.casefold()] == 1 else str(path))

    return [by_folder(owner, name.parent) for name, owner in zip(names, found, strict=True)]


def bare(original: str) -> str:
    """A file's name, less its endings and any chapter's name."""
    stem = PurePosixPath(original).stem
    for chapter in chapters():
        stem = stem.replace(chapter.name, "")
    while added := _ADDED.search(stem):
        stem = stem[: added.start()]
    return stem.strip(" _-")


def _by_site(name: PurePosixPath, titles: dict[PurePosixPath, str]) -> Owner | None:
    """The outermost name counts, since what lies within it is of the student's own choosing."""
    for part in name.parts:
        is_file = part == name.name
        if match := _MOODLE.fullmatch(part):
            account, original = match[1], (is_file and match[2]) or name.name
        elif is_file and (match := _BLACKBOARD.fullmatch(part)):
            account, original = match[1].removeprefix(titles[name.parent]), match[2] or ""
        elif is_file and (match := _CANVAS.fullmatch(part)):
            account, original = match[1] + match[2], match[3]
        else:
            continue
        return Owner(account, _number_in(original), original)
    return None


def _blackboard_titles(names: list[PurePosixPath]) -> dict[PurePosixPath, str]:
    """A title and a username may both have a "_". The title is what a folder's files share."""
    heads = defaultdict(list)
    for name in names:
        if match := _BLACKBOARD.fullmatch(name.name):
            heads[name.parent].append(match[1].split("_")[:-1])
    return {
        folder: "".join(
            f"{words[0]}_"
            for words in takewhile(lambda words: len(set(words)) == 1, zip(*some, strict=False))
        )
        for folder, some in heads.items()
    }


def _by_number(name: PurePosixPath) -> Owner:
    number = _number_in(name.name)
    if len(number) < 3 and name.parent.name:  # Ada/4.ipynb is her chapter 4
        number = ""
    return Owner(number, number, name.name)


def _number_in(original: str) -> str:
    stem = bare(original)
    numbers = {stem} if re.fullmatch("[0-9]+", stem) else set(_NUMBER.findall(stem))
    return numbers.pop() if len(numbers) == 1 else ""


def _is_one_students(folder: str, inside: list[Owner]) -> bool:
    students = {owner.student.lstrip("0") for owner in inside if owner.student}
    if _NUMBER.fullmatch(folder):
        return students <= {folder.lstrip("0")}
    nameless = [PurePosixPath(owner.original) for owner in inside if not owner.student]
    models, notebooks = (
        [name.stem for name in nameless if name.suffix.lower() == ending]
        for ending in (MODEL_ENDING, NOTEBOOK_ENDING)
    )
    is_one_set = len(notebooks) == 1 or set(notebooks) <= {one.name for one in chapters()}
    has_work = bool(folder and (models or notebooks))
    return has_work and is_one_set and len(models) <= 1 and len(students) <= 1
