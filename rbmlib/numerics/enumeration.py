"""Exact sums over all the states x of one layer of an RBM, in bounded memory.

The two layers play the same part, so ``(W.T, c, b)`` enumerates the hidden one. The parameters
must be finite.
"""

import numpy as np

from .arrays import Bits, Floats
from .logspace import expit, exponentiate, logsumexp, softplus
from .progress import tracked
from .state_grid import MAX_HEIGHT, Grid, heights
from .states import TooLargeError, chunks, states_in

MAX_UNITS = 30
_PLAIN_CELLS = 2**12  # up to this many (states × units), setting up a grid costs more than it saves
_PLAIN_BITS = 5  # and so it does with this few states for each unit to share the cost


def require_enumerable(visible: int, hidden: int, instead: str) -> None:
    """Refuse a model in which even the smaller layer has too many states."""
    if (units := min(visible, hidden)) > MAX_UNITS:
        raise TooLargeError(
            f"An exact answer for {visible} visible and {hidden} hidden units needs a sum over "
            f"2^{units} states; the limit is 2^{MAX_UNITS}. {instead}"
        )


def log_total(W: Floats, b: Floats, c: Floats) -> float:
    """log Z."""
    grid = _grid(W, b, c)
    tiles = tracked(grid.tiles, "Summing over states")
    return float(logsumexp(np.array([grid.weights(*grid.row_edge(part))[0] for part in tiles])))


def log_table(W: Floats, b: Floats, c: Floats) -> Floats:
    """The log-probability of every state, in table order."""
    grid, table = _grid(W, b, c), np.empty(2 ** len(b))
    for part in tracked(grid.tiles, "Listing states"):
        table[part] = grid.log_weights(*grid.row_edge(part)).ravel()
    table -= table.max()
    table -= np.log(sum(np.exp(table[part]).sum() for part in chunks(len(table), 1)))
    return table


def draw(W: Floats, b: Floats, c: Floats, size: int, rng: np.random.Generator) -> Bits:
    """The positions of exact samples. Each tile takes over its share of the draws so far."""
    grid, drawn, seen = _grid(W, b, c), np.zeros(size, dtype=np.int64), -np.inf
    for part in tracked(grid.tiles, "Sampling"):
        log_mass, weights = grid.weights(*grid.row_edge(part))
        seen = np.logaddexp(seen, log_mass)
        if count := rng.binomial(size, np.exp(log_mass - seen)):
            taken = rng.choice(size, count, replace=False)
            p = weights.ravel() / weights.sum()
            drawn[taken] = part.start + rng.choice(len(p), count, p=p)
    return drawn


def means(W: Floats, b: Floats, c: Floats) -> tuple[float, Floats, Floats, Floats]:
    """log Z, and the means of h vᵀ, of v and of h, by a sum over whichever layer is smaller."""
    if len(b) <= len(c):
        return log_total_and_gradient(W, b, c)
    log_Z, both, h, v = log_total_and_gradient(W.T, c, b)
    return log_Z, both.T, v, h


def log_total_and_gradient(W: Floats, b: Floats, c: Floats) -> tuple[float, Floats, Floats, Floats]:
    """log Z and its gradient in W, b and c: the means of h xᵀ, of x and of the other layer, h."""
    grid, seen, average = _grid(W, b, c), -np.inf, np.zeros((len(c) + 1, len(b) + 1))
    for part in tracked(grid.tiles, "Summing over states"):
        log_mass, tile_means = grid.means(*grid.row_edge(part))
        seen = np.logaddexp(seen, log_mass)
        average += np.exp(log_mass - seen) * (tile_means - average)
    return float(seen), average[:-1, :-1], average[-1, :-1], average[:-1, -1]


def _grid(W: Floats, b: Floats, c: Floats) -> "Grid | _Column":
    cells = max(len(c), 1) << len(b)
    is_small = cells <= _PLAIN_CELLS or (len(b) <= _PLAIN_BITS and cells <= 64 * _PLAIN_CELLS)
    is_steep = not is_small and heights(W, c).max(initial=0) > MAX_HEIGHT
    return _Column(W, b, c) if is_small or is_steep else Grid(W, b, c)


class _Column:
    """What `Grid` does, by the plain formula: each row is one state, with its units' inputs."""

    def __init__(self, W: Floats, b: Floats, c: Floats) -> None:
        self.W, self.b, self.c, self.tiles = W, b, c, chunks(2 ** len(b), len(b) + len(c))

    def row_edge(self, part: slice) -> tuple[Floats, Floats]:
        x = states_in(part, len(self.b)).astype(float)
        return x, x @ self.W.T + self.c

    def log_weights(self, x: Floats, inputs: Floats) -> Floats:
        logs: Floats = x @ self.b + softplus(inputs).sum(axis=1)
        return logs

    def weights(self, x: Floats, inputs: Floats) -> tuple[float, Floats]:
        return exponentiate(self.log_weights(x, inputs))

    def means(self, x: Floats, inputs: Floats) -> tuple[float, Floats]:
        log_mass, weights = self.weights(x, inputs)
        h, x = (np.hstack([means, np.ones((len(x), 1))]) for means in (expit(inputs), x))
        return log_mass, (weights / weights.sum() * h.T) @ x
