"""The homework of the teaching appendix: a small RBM for a target that is each student's own."""

import hashlib
import re
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from rbmlib import RBM, Distribution, kl, load

from .owners import NUMBER, Owner, bare
from .sheet import MODEL, Row

MAX_HIDDEN = 5
MAX_KL = 0.01
_MAX_DIGITS = 12


def target_for(number: int | str) -> Distribution:
    """Five patterns with masses. The appendix has a copy to give out, which a test holds equal."""
    digest = hashlib.sha256(str(number).encode()).digest()
    chosen = sorted(range(16), key=digest.__getitem__)[:5]
    return Distribution.from_dict({f"{i:04b}": 1 + digest[16 + i] % 9 for i in chosen})


def mark_model(content: bytes, owner: Owner, row: Row) -> None:
    """Any number in the file's path can earn a 1, by a fit. Only a sure one can earn a 0."""
    model = _loaded(content)
    if not isinstance(model, RBM) or model.n_visible != 4 or model.n_hidden > MAX_HIDDEN:
        fault = f"{model} is not an RBM with 4 visible and at most {MAX_HIDDEN} hidden."
        return _fail(fault, owner, row)
    divergences = {name: kl(target_for(name), model) for name in _names(owner, row.file)}
    name = min(divergences, key=divergences.__getitem__)
    if divergences[name] <= MAX_KL:
        row.marks[MODEL] = True
        if not row.student or name.lstrip("0") not in row.student + owner.original:
            row.student = name  # so the path was misread, and what looked like a site's id is hers
    else:
        _fail(f"The KL from the target of any part of its name is above {MAX_KL}.", owner, row)
        name = min(owner.number, str(int(owner.number)), key=divergences.__getitem__)
    row.kl, row.target = float(f"{divergences[name]:.4g}"), name.lstrip("0")


def _fail(fault: str, owner: Owner, row: Row) -> None:
    """A number among other words may be a date or a course, and a short one a draft's."""
    is_alone = owner.number in (bare(owner.original), PurePosixPath(row.file).parent.name)
    is_hers = NUMBER.fullmatch(owner.number) or owner.number == row.student
    if not (owner.number and is_alone and is_hers):
        raise ValueError(f"its name is not just a student number. Rename the file. {fault}")
    row.marks[MODEL] = False
    row.notes.append(fault)


def _loaded(content: bytes) -> object:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "model.npz")).write_bytes(content)
        try:
            return load(path)
        except ValueError as fault:
            raise ValueError(str(fault).replace(str(path), "it")) from None


def _names(owner: Owner, file: str) -> list[str]:
    """What she may have given to `target_for`. As a Python number, 01234567 loses its 0."""
    numbers = list(filter(None, [owner.number, *re.findall("[0-9]{4,}", file)]))
    padded = (str(int(n)).zfill(width) for n in numbers for width in range(_MAX_DIGITS + 1))
    whole = [bare(owner.original), PurePosixPath(owner.original).stem, owner.student]
    return list(dict.fromkeys(filter(None, [*numbers, *padded, *whole])))
