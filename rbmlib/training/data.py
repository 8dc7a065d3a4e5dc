"""What `fit` is given: a target, or a sample whose rows may have blanks and weights."""

import numpy as np

from ..distribution import are_rows, as_distribution, cells_of, counts_of
from ..inputs.checks import Table
from ..inputs.gate import is_series, is_value_counts, require_same_rows
from ..inputs.names import Names, column_order
from ..inputs.numbers import as_masses
from ..inputs.patterns import as_rows_of_cells
from ..numerics.arrays import BLANK, Array, Cells, Floats
from ..numerics.logspace import entr
from ..numerics.states import distinct
from ..rbm import RBM


class Data:
    """Distinct ``rows`` with their ``masses``. Only a sample has the ``counts`` of its rows."""

    weights: Floats | None = None  # if they differ: one for each row counted, in the same order

    def __init__(self, rows: Cells, masses: Floats, counts: Array | None, names: Names) -> None:
        self.rows, self.masses, self.counts, self.names = rows, masses, counts, names
        self.n_visible, self.gaps = rows.shape[1], (rows == BLANK).sum(axis=1)
        self.on, self.off = masses @ (rows == 1), masses @ (rows == 0)
        self.mean = self.on / (self.on + self.off).clip(min=1e-300)
        # A target counts as the fewest rows that could hold it, up to 100,000.
        self.size = float(1 / max(1e-5, masses.min()) if counts is None else counts.sum())

    def entropy(self) -> float:
        """Given where the blanks are. No model's loss is lower."""
        kinds = np.bincount(distinct(self.rows == BLANK)[1], self.masses).astype(float)
        return float(entr(self.masses).sum() - entr(kinds).sum())

    def entropy_of_bits(self) -> float:
        """The loss of the best model with independent bits."""
        return float((entr(self.on) + entr(self.off) - entr(self.on + self.off)).sum())

    def sample(self, size: int, rng: np.random.Generator) -> Floats:
        return self.rows[rng.choice(len(self.masses), size, p=self.masses)].astype(float)


def sample_of(rows: Cells, weights: Floats, names: Names = None) -> Data:
    kinds, slots = distinct(rows)
    weights = weights / weights.max()
    masses = np.bincount(slots, weights)
    data = Data(kinds, masses / masses.sum(), np.bincount(slots), names)
    if weights.min() < 1:  # such rows say as much as Kish's number of equal ones
        data.weights = weights[np.lexsort([weights, slots])]
        data.size = float(weights.sum() ** 2 / (weights @ weights))
    if data.gaps.any():  # they say no more than those that answer the least answered column
        data.size *= float((data.on + data.off).min())
    return data


def as_data(values: Table, weights: Table = None, model: RBM | None = None) -> Data:
    """With its columns in the order of the ``model``'s, if there is one."""
    if are_rows(values):
        rows, names = as_rows_of_cells(values, "data")
    elif is_series(values) and not is_value_counts(values):
        raise TypeError(
            "This Series could be a sample or a target. For a sample, pass the rows with any "
            "weights, or value_counts() as it comes. For a target, Distribution.from_dict(series)."
        )
    elif weights is None:
        target = as_distribution(values, "data")
        rows, names = cells_of(target), target.names
    else:
        raise TypeError(f"weights go with rows, and a {type(values).__name__} has its own masses.")
    if model is not None:
        rows = rows[:, column_order(names, model.names, "the data") or slice(None)]
        if (n := rows.shape[1]) != model.n_visible:
            raise ValueError(f"The data has {n} bits but the model has {model.n_visible}.")
        names = model.names or names
    if not are_rows(values):
        return Data(rows, target.masses, counts_of(target), names)
    each = np.ones(len(rows)) if weights is None else as_masses(weights, "weights")
    if each.shape != (len(rows),):
        raise ValueError(f"There are {len(rows)} rows but weights has shape {each.shape}.")
    require_same_rows(values, weights, "data and weights")
    if not each.any():
        raise ValueError("Every weight is zero; give at least one row a positive weight.")
    return sample_of(rows[each > 0], each[each > 0], names)
