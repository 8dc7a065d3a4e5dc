"""The weights of all the states x of one layer of an RBM, from matrix products.

Summing out the other layer gives x the weight exp(b·x) · Π (1 + exp(W x + c)). `log_weights` is
that formula as it stands, and pays an exponential and a logarithm for every state and unit.
`Grid` gets the same numbers in three steps.

1. Lay the states out in a grid: the first bits choose the row and the last bits the column. A
   unit's input is then a sum α(row) + β(column), and its factor is 1 + A(row)·B(column), with
   A = e^α and B = e^β. Exponentials are needed only along the two edges of the grid.

2. Multiply out the factors of a *group* of three units:

       (1 + A₁B₁)(1 + A₂B₂)(1 + A₃B₃) = 1·1 + A₁·B₁ + A₂·B₂ + A₁A₂·B₁B₂ + … + A₁A₂A₃·B₁B₂B₃.

   There is a term for each of the group's eight on/off states, and each is a number from the row
   times a number from the column. Over the grid that is one (rows × 8)(8 × columns) matrix
   product. Every term is positive, so no digits cancel.

3. Multiply the groups together, and take a logarithm only when the product might overflow. The
   groups that share a logarithm are a *run*. Many models have just one, and can be summed with no
   logarithm at all. Work on a *tile* of rows that fits in the cache.
"""

import math

import numpy as np

from .arrays import Array, Floats
from .logspace import exponentiate, softplus
from .progress import tracked
from .states import all_states, chunks, states_in

_GROUP = 3  # units; one more would double the terms, and save only a quarter of the products
_MAX_LOG = 600  # of a run's product. float64 ends at e^709, so what underflows beside it is dust
MAX_HEIGHT = _MAX_LOG / _GROUP  # of a unit, for its group to fit in a run
_COLUMN_BITS = 8
_ROW_BITS = 7  # of a tile
_EDGE_CELLS = 2**20  # (units × length of an edge) at most, which bounds the memory


def log_weights(x: Array, W: Floats, b: Floats, c: Floats) -> Floats:
    """The plain formula, for one state x or for each row."""
    rows = np.atleast_2d(x)
    parts = (rows[s] for s in tracked(chunks(len(rows), max(W.shape)), "Scoring patterns"))
    logs = [part @ b + softplus(part @ W.T + c).sum(axis=1) for part in parts]
    return np.concatenate(logs).reshape(x.shape[:-1])


def heights(W: Floats, c: Floats) -> Floats:
    """The log of each unit's largest factor."""
    return softplus(c + W.clip(min=0).sum(axis=1))


class Grid:
    """One model's states as a grid, with the column edge that all its tiles share."""

    def __init__(self, W: Floats, b: Floats, c: Floats) -> None:
        longest_edge = max(1, _EDGE_CELLS // max(1, len(c)))
        column_bits = min((len(b) + 1) // 2, _COLUMN_BITS, longest_edge.bit_length() - 1)
        self.b, self.split = b, len(b) - column_bits
        self.columns = all_states(column_bits).astype(float)
        shape = 2 ** min(self.split, _ROW_BITS, longest_edge.bit_length() - 1), len(self.columns)
        size = math.prod(shape)
        self.tiles = [slice(start, start + size) for start in range(0, 2 ** len(b), size)]
        self.running, self.factor = _aligned(*shape), _aligned(*shape)

        # Moving β's maximum into α makes B ≤ 1 and A ≤ e^height, so neither overflows.
        beta = W[:, self.split :] @ self.columns.T
        shift = beta.max(axis=1, keepdims=True)
        self.row_weights, self.row_biases = W[:, : self.split], c[:, None] + shift
        self.B, self.runs = _terms(beta - shift), _runs(heights(W, c))

    def row_edge(self, part: slice) -> tuple[Floats, Floats]:
        """The bits of a tile's rows, and their terms A."""
        width = len(self.columns)
        rows = states_in(slice(part.start // width, part.stop // width), self.split).astype(float)
        return rows, _terms(self.row_weights @ rows.T + self.row_biases)

    def linear_term(self, rows: Floats) -> tuple[Floats, Floats]:
        """The shares of b·x that come from the row and from the column."""
        return rows @ self.b[: self.split], self.columns @ self.b[self.split :]

    def product(self, run: list[int], A: Floats) -> Floats:
        """The product of a run's factors over one tile. It lies between 1 and e^600."""
        first, *others = run
        np.matmul(A[first].T, self.B[first], out=self.running)
        for group in others:
            self.running *= np.matmul(A[group].T, self.B[group], out=self.factor)
        return self.running

    def log_weights(self, rows: Floats, A: Floats) -> Floats:
        """The log weights of one tile."""
        logs: Floats = np.add.outer(*self.linear_term(rows))
        for run in self.runs:
            logs += np.log(self.product(run, A), out=self.running)
        return logs

    def weights(self, rows: Floats, A: Floats) -> tuple[float, Floats]:
        """A tile's log mass, and its weights up to a common factor, until the next is asked for."""
        if len(self.runs) != 1:
            log_mass, self.running[:] = exponentiate(self.log_weights(rows, A))
            return log_mass, self.running
        by_row, by_column = self.linear_term(rows)
        weights = self.product(self.runs[0], A)
        weights *= np.exp(by_row - by_row.max())[:, None]
        weights *= np.exp(by_column - by_column.max())
        return float(by_row.max() + by_column.max() + np.log(weights.sum())), weights

    def means(self, rows: Floats, A: Floats) -> tuple[float, Floats]:
        """A tile's log mass, and the mean within it of (h, 1)(x, 1)ᵀ.

        A group's eight terms share out p(x) among its eight states, so p(x, state) is
        p(x)·A(row)·B(column) / factor. Matrix products sum that over columns, and over rows.
        """
        log_mass, p = self.weights(rows, A)
        p *= 1 / p.sum()
        over_columns, over_rows, ratio = np.empty_like(A), np.empty_like(self.B), self.factor
        for group, (a, b) in enumerate(zip(A, self.B, strict=True)):
            np.divide(p, np.matmul(a.T, b, out=ratio), out=ratio)
            np.matmul(b, ratio.T, out=over_columns[group])
            np.matmul(a, ratio, out=over_rows[group])
        units = len(self.row_weights)  # any beyond these only fill up the last group
        by_row = np.vstack([_unit_on(A * over_columns)[:units], p.sum(axis=1)])
        by_column = np.vstack([_unit_on(self.B * over_rows)[:units], p.sum(axis=0)])
        # The row sets x's first bits and the column its last, so these margins are enough.
        means = [by_row @ rows, by_column @ self.columns, by_row.sum(axis=1)]
        return log_mass, np.column_stack(means)


def _aligned(*shape: int) -> Floats:
    """An empty array that starts on a cache line, which makes the loops above a third faster."""
    spare = np.empty((size := math.prod(shape)) + 8)
    skip = -spare.ctypes.data % 64 // 8  # floats of 8 bytes, up to the next line of 64
    return spare[skip : skip + size].reshape(shape)


def _terms(inputs: Floats) -> Floats:
    """From (units, edge) inputs to the (groups, 8, edge) products 1, A₁, A₂, A₁A₂, A₃, …"""
    units, edge = inputs.shape
    singles = np.zeros((units + -units % _GROUP, edge))  # A = 0 fills up the last group
    np.exp(inputs, out=singles[:units])
    terms = _aligned(len(singles) // _GROUP, 2**_GROUP, edge)
    terms[:, 0] = 1
    for i in range(_GROUP):
        np.multiply(terms[:, : 2**i], singles[i::_GROUP, None], out=terms[:, 2**i : 2 ** (i + 1)])
    return terms


def _unit_on(masses: Floats) -> Floats:
    """From (groups, 8, edge) to (units, edge): add up the four states in which a unit is on."""
    is_on = all_states(_GROUP).T[::-1].astype(float)
    sums: Floats = is_on @ masses
    return sums.reshape(-1, masses.shape[2])


def _runs(heights: Floats) -> list[list[int]]:
    """Cut the groups into runs whose product stays under e^600, given each unit's log maximum."""
    runs: list[list[int]] = []
    total = np.inf
    for group, height in enumerate(np.bincount(np.arange(len(heights)) // _GROUP, heights)):
        if total + height > _MAX_LOG:
            runs.append([])
            total = 0
        runs[-1].append(group)
        total += height
    return runs
