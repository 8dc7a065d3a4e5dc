"""Whose work a file is.

It is the account's that a course site has put in its path. Failing that, it is the student
number's in its name, or else its folder's, if that is one student's. Otherwise we cannot tell.
"""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePosixPath

from .chapters import chapters

MODEL_ENDING, NOTEBOOK_ENDING = ".npz", ".ipynb"

_MOODLE = re.compile(r"(.+?_\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_\d{4}(?:-\d\d){5}(?:_(.+)|\.txt)")
# A name, a user, an attachment and the original. A group's name may hold "_" and numbers, so it is
# read both as short and as long as it can be.
_NAMED = r"(?!\d{6}|(?:LATE_)?anon_|.*_question_\d)(%s)(?:_LATE|_late)?(_[1-9]\d+)_(\d{3,})_(.+)"
_CANVAS = [_NAMED % ".+?", _NAMED % ".+(?<!_LATE)(?<!_late)"]
_CANVAS += [r"(?:LATE_)?(anon)(_[A-Za-z0-9]+)_(\d+)_(.+)", r"(.+?)(\d+)_question_\d+_(\d+)_(.+)"]

# What a browser, a system, JupyterLab or Canvas adds to a second file of one name; an ending twice.
_ADDED = re.compile(r"(\(\d+\)|(- | |-)copy ?\d*|-\d\d?|\.npz|\.ipynb|\s)$", re.IGNORECASE)
NUMBER = re.compile(r"[0-9]{6,}")  # a shorter run may be a year, or a course's code


@dataclass(frozen=True)
class Owner:
    student: str
    """Empty if we cannot tell."""
    number: str
    """The student number, if the file has just one."""
    original: str
    """Her own name for the file, with any folders. It is empty for Blackboard's receipt."""


def owners(names: list[PurePosixPath]) -> list[Owner]:
    """A name is read among the others, which show where a folder or an assignment's title ends."""
    titles, canvas, folders = _blackboard_titles(names), _by_canvas(names), defaultdict(list)
    found = [_by_site(name, titles) or canvas.get(name) or _by_number(name) for name in names]
    for name, owner in zip(names, found, strict=True):
        folders[name.parent].append(owner)
    own = {path for path, inside in folders.items() if _is_one_students(path.name, inside)}
    alike = Counter(path.name.casefold() for path in own)

    def by_folder(owner: Owner, name: PurePosixPath) -> Owner:
        is_work = name.suffix.lower() in (MODEL_ENDING, NOTEBOOK_ENDING)
        path = next((path for path in name.parents[: 1 if is_work else None] if path in own), None)
        if owner.student or not path or NUMBER.search(owner.original):
            return owner
        owner = replace(owner, original=str(name.relative_to(path)))
        if NUMBER.fullmatch(path.name):
            return replace(owner, student=path.name, number=path.name)
        return replace(owner, student=path.name if alike[path.name.casefold()] == 1 else str(path))

    return [by_folder(owner, name) for name, owner in zip(names, found, strict=True)]


def names_for(file: Owner, notebook: Owner) -> list[str]:
    """A file's place from her notebook; then its name alone, and less Canvas's "-1"."""
    path = unicodedata.normalize("NFC", file.original)  # a Mac spells accents in its own way
    place = posixpath.relpath(path, posixpath.dirname(notebook.original) or ".")
    return [place, name := posixpath.basename(path), re.sub(r"-\d\d?(?=\.\w+$)", "", name)]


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
    for i, part in enumerate(name.parts, 1):
        if match := _MOODLE.fullmatch(part):
            original = "/".join(filter(None, [match[2], *name.parts[i:]]))
            return Owner(match[1], _number_in(original), original)
    if match := _BLACKBOARD.fullmatch(name.name):
        original = match[2] or ""
        return Owner(match[1].removeprefix(titles[name.parent]), _number_in(original), original)
    return None


def _by_canvas(names: list[PurePosixPath]) -> dict[PurePosixPath, Owner]:
    """No two of Canvas's files share an attachment's id, or both an account and an original."""
    readings = {
        (name, m[1] + m[2], m[3], m[4])
        for name in names
        for m in filter(None, (re.fullmatch(form, name.name) for form in _CANVAS))
    }
    uses = Counter((x.parent, key) for x, who, id, file in readings for key in (id, (who, file)))
    found: dict[PurePosixPath, Owner] = {}
    for name, account, id, original in sorted(readings):  # the shorter account comes first
        if uses[name.parent, id] == uses[name.parent, (account, original)] == 1:
            first = found.setdefault(name, Owner(account, _number_in(original), original))
            if first.number != _number_in(original):  # so the site may have added it
                found[name] = replace(first, number="")
    return found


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
    numbers = {stem} if re.fullmatch("[0-9]+", stem) else set(NUMBER.findall(stem))
    return numbers.pop() if len(numbers) == 1 else ""


def _is_one_students(folder: str, inside: list[Owner]) -> bool:
    students = {owner.student.lstrip("0") for owner in inside if owner.student}
    if NUMBER.fullmatch(folder):
        return students <= {folder.lstrip("0")}
    nameless = [PurePosixPath(owner.original) for owner in inside if not owner.student]
    models, notebooks = (
        [name.stem for name in nameless if name.suffix.lower() == ending]
        for ending in (MODEL_ENDING, NOTEBOOK_ENDING)
    )
    is_one_set = len(notebooks) == 1 or set(notebooks) <= {one.name for one in chapters()}
    has_work = bool(folder and (models or notebooks))
    return has_work and is_one_set and len(models) <= 1 and len(students) <= 1
