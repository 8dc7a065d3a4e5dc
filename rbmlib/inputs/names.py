"""Column names: how data are lined up with a model's, and an array that carries them."""

from collections import Counter
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from .checks import Table

Names: TypeAlias = tuple[str, ...] | None


def as_names(names: Table, width: int) -> Names:
    """A name for each of ``width`` bits, as text, or None."""
    if names is None:
        return None
    if isinstance(names, str | set | frozenset) or not np.iterable(names):
        raise ValueError(f"names must be a list with one name per bit; got {names!r:.60}.")
    if len(texts := tuple(map(str, names))) != width:
        raise ValueError(f"There are {len(texts)} names for {width} bits; give one name per bit.")
    return texts


def column_order(given: Names, wanted: Names, what: str) -> list[int] | None:
    """Where each ``wanted`` label stands among those ``given``; None means go by position.

    This is the library's one rule: where both sides have labels, they must be the same labels.
    """
    if given is None or wanted is None or given == wanted:
        return None
    has, needs = Counter(given), Counter(wanted)
    if has == needs and len(has) == len(given):
        place = {name: column for column, name in enumerate(given)}
        return [place[name] for name in wanted]
    faults = {"missing": needs - has, "extra": has - needs}
    if has == needs:
        faults = {"in another order, and repeated": has - Counter(set(given))}
    found = "; ".join(f"{fault}: {_listed(names)}" for fault, names in faults.items() if names)
    raise ValueError(
        f"The labels of {what} are not those expected ({found}). Rename or select the columns. "
        "To go by position, pass a plain array, such as frame.to_numpy()."
    )


def with_number(names: Names) -> Names:
    """One more name, for a new unit: its position, or the next number that is not taken."""
    return names and (*names, next(str(i) for i in count(len(names)) if str(i) not in names))


def _listed(names: Counter[str]) -> str:
    more = f" and {len(names) - 8} more" * (len(names) > 8)
    return ", ".join(f"{name!r:.80}" for name in list(names)[:8]) + more


class NamedArray(np.ndarray[Any, np.dtype[Any]]):
    """Handed out with names, to bring them back in. Derived in a way not listed, it loses them."""

    _names: tuple[str, ...] = ()  # empty once they are lost

    @property
    def names(self) -> Names:
        return self._names or None

    def astype(self, *args: Any, **options: Any) -> Any:
        return with_names(super().astype(*args, **options), self._names)

    def copy(self, order: Any = "C") -> Any:
        return self.astype(self.dtype, order)

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> Any:
        return with_names, (np.asarray(self), self._names)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if not context or context[0].signature:  # a sum or a matrix product has other columns
            return array[()] if return_scalar else array
        agree = all(
            term._names == self._names for term in context[1] if isinstance(term, NamedArray)
        )
        return with_names(array, self._names if agree else ())


def with_names(array: Any, names: Names) -> Any:  # pickles call this by its name
    if names is not None:
        array = array.view(NamedArray)
        array._names = names
    return array
