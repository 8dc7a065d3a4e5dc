"""A distribution over binary patterns, stored as its support."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .inputs.checks import Seed, Table, as_generator, require_type
from .inputs.gate import is_series, is_value_counts, require_same_rows, unwrap
from .inputs.names import Names, as_names, column_order
from .inputs.numbers import as_masses
from .inputs.parameters import frozen
from .inputs.patterns import as_patterns, as_rows_of_cells, whole
from .numerics import states
from .numerics.arrays import Array, Bits, Cells, Floats

_USE = "Use Distribution.from_dict to go by the labels, or .to_numpy() to go by position."


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Distribution:
    """A distribution over patterns of ``n_visible`` bits.

    ``weights`` holds a count or a probability for each of ``patterns``, and is scaled to sum to
    one. A repeated pattern gets the sum of its weights. Only patterns of positive mass are
    stored, so they may be hundreds of bits wide. The bits keep the column names of ``patterns``,
    unless you give ``names``. To `fit` it is a target, unless it was made from a sample.
    """

    n_visible: int
    """The number of bits in a pattern."""
    masses: Floats
    """The probability of each row of ``support``."""
    names: Names
    """The name of each bit, or None."""
    _keys: Array  # the support, packed eight bits to a byte
    _count: int | None  # of the rows behind a sample; a target has none

    def __init__(self, patterns: Table, weights: Table, *, names: Table = None) -> None:
        rows, own_names = _as_rows(patterns, "patterns")
        table = unwrap(weights, "weights")
        masses = as_masses(table, "weights")
        if masses.shape != (len(rows),):
            raise ValueError(
                f"There are {len(rows)} patterns but weights has shape {masses.shape}; "
                "give one weight per pattern."
            )
        if (labels := _as_patterns_like(table.down, rows)) is None:
            require_same_rows(patterns, weights, "patterns and weights")
        elif (labels != rows).any():
            raise ValueError(f"weights is labelled with other patterns, or another order. {_USE}")
        keys, slots = np.unique(states.packed(rows)[masses > 0], return_inverse=True)
        n = rows.shape[1]
        self._store(keys, slots, masses[masses > 0], n, as_names(names, n) or own_names)

    def _store(self, keys: Array, slots: Bits, weights: Floats, n: int, names: Names) -> Self:
        """Add each positive weight to its slot among the sorted, distinct keys."""
        if not len(weights):
            raise ValueError("Every weight is zero; give at least one pattern a positive weight.")
        # Scaling by a power of two is exact, and keeps the sum of huge weights finite.
        masses = np.bincount(slots, np.ldexp(weights, -np.frexp(weights.max())[1] + 1))
        masses = masses / masses.sum()
        if not masses.all():
            raise ValueError(
                f"The weight {weights.min():g} vanishes in float64 beside "
                f"{weights.max():g}; raise it, or set it to zero."
            )
        vars(self).update(n_visible=n, masses=frozen(masses), names=names, _keys=keys, _count=None)
        return self

    def _counting(self, rows: int | None) -> Self:
        vars(self)["_count"] = rows
        return self

    @classmethod
    def from_dict(cls, masses: Mapping[Any, float]) -> Self:
        """From a mapping of patterns to weights, such as ``{"011": 0.2, "110": 0.8}``.

        A pandas Series labelled with patterns will do too. A ``Counter`` stays a sample, as does
        a Series named "count", which is what ``value_counts()`` gives.
        """
        given: Table = masses
        if is_series(given):  # unlike a dict, it may hold a label twice
            patterns, weights, is_sample = given.index, given.to_numpy(), is_value_counts(given)
        else:
            require_type(given, Mapping, "masses", 'Pass a dict such as {"011": 0.2, "110": 0.8}.')
            patterns, weights, is_sample = [*given], [*given.values()], isinstance(given, Counter)
        self = cls(patterns, weights)
        if is_sample and any(count % 1 or count > 2**53 for count in weights):
            raise ValueError("A sample's counts are whole, up to 2^53. For a target, pass a dict.")
        return self._counting(sum(map(int, weights)) if is_sample else None)

    @classmethod
    def from_table(cls, probabilities: Table, *, names: Table = None) -> Self:
        """From the weights of all ``2**n`` patterns, in the order of ``all_states(n)``."""
        given = unwrap(probabilities, "probabilities")
        table = as_masses(given, "probabilities")
        n = table.size.bit_length() - 1
        if table.ndim == 1 and is_series(probabilities) and not given.is_numbered:
            raise ValueError(f"probabilities has labels, which a table would ignore. {_USE}")
        if n < 1 or table.shape != (2**n,):
            raise ValueError(
                f"probabilities has shape {table.shape}, but a table is a flat list of 2, 4, 8, … "
                "numbers, one per pattern. For a few patterns use Distribution.from_dict."
            )
        pieces = (states.states_in(part, n)[table[part] > 0] for part in states.chunks(2**n, n))
        keys = np.concatenate([states.packed(piece) for piece in pieces])
        slots, names = np.arange(len(keys)), as_names(names, n)
        return cls.__new__(cls)._store(keys, slots, table[table > 0], n, names)

    @classmethod
    def from_samples(cls, X: Table) -> Self:
        """The empirical distribution of the rows of ``X``."""
        return cls._of_rows(*_as_rows(X, "X"))

    @classmethod
    def _of_rows(cls, rows: Cells, names: Names) -> Self:
        keys, slots = np.unique(states.packed(rows), return_inverse=True)
        self = cls.__new__(cls)._store(keys, slots, np.ones(len(rows)), rows.shape[1], names)
        return self._counting(len(rows))

    @property
    def support(self) -> Bits:
        """The patterns of positive mass, one per row, in table order."""
        support = cells_of(self).astype(np.int64)
        support.flags.writeable = False
        return support

    def entropy(self) -> float:
        """The entropy, in nats."""
        return abs(float(self.masses @ np.log(self.masses)))

    def log_prob(self, v: Table) -> Floats:
        """The log-probability of one pattern or of many; ``-inf`` outside the support."""
        patterns = as_patterns(v, "v", self.n_visible, self.names)
        keys = states.packed(np.atleast_2d(patterns))
        slot = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        logs = np.where(self._keys[slot] == keys, np.log(self.masses[slot]), -np.inf)
        return logs.reshape(patterns.shape[:-1])[()]

    def probabilities(self) -> Floats:
        """The probabilities of all ``2**n`` patterns, in table order."""
        states.require_table(self.n_visible, "probabilities()", "Use .support and .masses instead.")
        table = np.zeros(2**self.n_visible)
        for part in states.chunks(len(self.masses), self.n_visible):
            table[states.positions(self._unpack(self._keys[part]))] = self.masses[part]
        return table

    def sample(self, size: int, *, rng: Seed = None) -> Bits:
        """``size`` independent patterns, one per row."""
        size, n = states.as_sample_size(size, self.n_visible), self.n_visible
        drawn = as_generator(rng).choice(len(self.masses), size, p=self.masses)
        pieces = (self._unpack(self._keys[drawn[part]]) for part in states.chunks(size, n))
        return states.joined(pieces, size, n)

    def _unpack(self, keys: Array) -> Cells:
        data = keys.view(np.uint8).reshape(len(keys), keys.itemsize)
        return np.unpackbits(data, axis=1, count=self.n_visible)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copied array is writable again, and a pickle from an earlier release holds less.
        vars(self).update({"names": None, "_count": None} | state, masses=frozen(state["masses"]))

    def __repr__(self) -> str:
        if len(self.masses) > 8 or self.n_visible > 16:
            return f"<Distribution on {len(self.masses)} patterns of {self.n_visible} bits>"
        pairs = zip(map(states.bit_string, self.support), self.masses, strict=True)
        return f"<Distribution {', '.join(f'{v}: {p:.4g}' for v, p in pairs)}>"


def as_distribution(data: Table, name: str = "target") -> Distribution:
    """A Distribution as it is, or that of a data set: rows, or counts labelled with patterns."""
    if isinstance(data, Distribution):
        return data
    if hasattr(type(data), "log_prob"):
        raise TypeError(
            f"{name} must be a Distribution, a dict or rows, not {type(data).__name__}. "
            "Are two arguments swapped? One order is kl(target, model)."
        )
    if are_rows(data):
        return Distribution._of_rows(*_as_rows(data, name))
    return Distribution.from_dict(data)


def are_rows(data: Table) -> bool:
    is_tally = is_series(data) and data.dtype.kind in "iuf" and data.index.dtype.kind == "O"
    return not (is_tally or isinstance(data, Mapping) or hasattr(type(data), "log_prob"))


def lined_up(data: Table, width: int, names: Names, name: str = "target") -> Distribution:
    """As a Distribution, with its bits in the order of a model that has this width and names."""
    target = as_distribution(data, name)
    order = column_order(target.names, names, f"the {name}")
    if target.n_visible != width:
        raise ValueError(
            f"The {name} has {target.n_visible} bits but the model has {width} visible units; "
            "the widths must agree."
        )
    if not order:
        return target
    return Distribution(cells_of(target)[:, order], target.masses, names=names)


def cells_of(data: Distribution) -> Cells:
    """The support, at one byte for a bit."""
    return data._unpack(data._keys)


def counts_of(data: Distribution) -> Floats | None:
    """How often each pattern of a sample was seen."""
    return np.rint(data.masses * float(data._count)) if data._count else None


def _as_rows(values: Table, name: str) -> tuple[Cells, Names]:
    cells, names = as_rows_of_cells(values, name)
    return whole(cells, name), names


def _as_patterns_like(labels: Table, rows: Cells) -> Cells | None:
    with suppress(ValueError):  # no labels, or labels that are not patterns
        if (named := _as_rows(labels, "labels")[0]).shape == rows.shape:
            return named
    return None
