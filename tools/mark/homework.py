"""The homework of the teaching appendix: a small RBM for a target that is each student's own."""

import hashlib
import re
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from rbmlib import RBM, Distribution, kl, load

from .owners import Owner, bare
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
    """Any name of the file's can earn a 1, by a fit. Only its student number can earn a 0."""
    model = _loaded(content)
    if not isinstance(model, RBM) or model.n_visible != 4 or model.n_hidden > MAX_HIDDEN:
        row.marks[MODEL] = False
        row.notes.append(f"{model} is not an RBM with 4 visible and at most {MAX_HIDDEN} hidden.")
        return

    def divergence(name: str) -> float:
        return kl(target_for(name), model)

    name = min(_names(owner, row.file), key=divergence)
    if divergence(name) > MAX_KL:
        if not owner.number:
            raise ValueError(
                "no one number in its name is surely the student's, and the model fits the target "
                "of no part of that name. Rename the file."
            )
        name = min(owner.number, str(int(owner.number)), key=divergence)
        row.notes.append(f"The KL from the target for {name} is above {MAX_KL}.")
    row.marks[MODEL], row.kl = divergence(name) <= MAX_KL, float(f"{divergence(name):.4g}")
    row.student, row.target = row.student or name, name.lstrip("0")


def _loaded(content: bytes) -> object:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "model.npz")).write_bytes(content)
        try:
            return load(path)
        except ValueError as fault:
            raise ValueError(str(fault).replace(str(path), "it")) from None


def _names(owner: Owner, file: str) -> list[str]:
    """What she may have given to `target_for`. As a Python number, 01234567 loses its 0."""
    numbers = [owner.number] if owner.number else re.findall("[0-9]{4,}", file)
    padded = (str(int(n)).zfill(width) for n in numbers for width in range(_MAX_DIGITS + 1))
    whole = [bare(owner.original), PurePosixPath(owner.original).stem, owner.student]
    return list(dict.fromkeys(filter(None, [*numbers, *padded, *whole])))
