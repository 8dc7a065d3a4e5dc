"""The restricted Boltzmann machine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np

from .inputs.checks import Seed, Table, as_generator
from .inputs.names import Names, with_number
from .inputs.parameters import Fields, rbm_fields, restore, with_bias, with_row
from .inputs.patterns import as_cells, as_pairs, as_partial_patterns, as_patterns, as_probabilities
from .numerics.arrays import BLANK, Array, Bits, Cells, Floats, Parameters
from .numerics.enumeration import draw, log_table, log_total, means, require_enumerable
from .numerics.logspace import expit, toss
from .numerics.progress import tracked
from .numerics.state_grid import log_weights
from .numerics.states import (
    as_count,
    as_sample_size,
    chunks,
    distinct,
    joined,
    require_table,
    states_at,
)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class RBM:
    """An RBM on binary units: p(v, h) = exp(h·Wv + b·v + c·h) / Z.

    It is immutable and copies its arguments. It may have no hidden units. Exact probabilities
    and exact samples need the *smaller* layer to have at most 30 units. The units keep any
    pandas labels of ``W``, ``b`` or ``c``, unless you give ``names`` or ``hidden_names``.
    """

    W: Floats
    """The weights, of shape (hidden, visible)."""
    b: Floats
    """The visible biases."""
    c: Floats
    """The hidden biases. A unit whose bias is ``-inf`` is always off."""
    names: Names
    """The name of each visible unit, or None. Named data are lined up with these."""
    hidden_names: Names
    """The same for the hidden units. A unit that is added later is named by a number."""

    def __init__(
        self, W: Table, b: Table, c: Table, *, names: Table = None, hidden_names: Table = None
    ) -> None:
        vars(self).update(rbm_fields(W, b, c, names, hidden_names))

    @classmethod
    def uniform(cls, n: int) -> Self:
        """The RBM with ``n`` visible units, no hidden units and zero biases."""
        n = as_count(n, "n", minimum=1)
        return cls(np.zeros((0, n)), np.zeros(n), [])

    @classmethod
    def from_sklearn(cls, estimator: Any) -> Self:
        """The same model as a fitted ``sklearn.neural_network.BernoulliRBM``."""
        parts = ("components_", "intercept_visible_", "intercept_hidden_")
        if missing := [part for part in parts if not hasattr(estimator, part)]:
            raise ValueError(
                f"estimator must be a fitted BernoulliRBM, but this {type(estimator).__name__} has "
                f"no {missing[0]}. Call its fit(X) first; from a Pipeline, pass the RBM's step."
            )
        W, b, c = (getattr(estimator, part) for part in parts)
        return cls(W, b, c, names=getattr(estimator, "feature_names_in_", None))

    @property
    def n_visible(self) -> int:
        """The number of visible units."""
        return len(self.b)

    @property
    def n_hidden(self) -> int:
        """The number of hidden units."""
        return len(self.c)

    def add_unit(self, w: Table, c: float) -> Self:
        """A new RBM with one more hidden unit, of weights ``w`` and bias ``c``."""
        W, biases = with_row(self.W, w, "w", self.names), with_bias(self.c, c)
        return replace(self, W=W, c=biases, hidden_names=with_number(self.hidden_names))

    def condition(self, known: Table) -> Self:
        """The RBM over the unknown bits, in their order, given the known ones.

        ``known`` is one pattern with gaps, such as ``"01??1"``. In a list, an array or a row of a
        DataFrame, None or NaN marks a gap too. With named bits it may be a dict of the known ones,
        such as ``{"tea": 1}``. The known bits only shift the hidden biases.
        """
        v, *others = np.atleast_2d(as_partial_patterns(known, "known", self.n_visible, self.names))
        if others:
            raise ValueError(f"known must be one pattern; for {1 + len(others)} rows, use impute.")
        if not (gaps := v == BLANK).any():
            raise ValueError('known leaves no bit to model; mark at least one with "?".')
        W, b, c = _given(v, self.W, self.b, self.c)
        return replace(self, W=W, b=b, c=c, names=self.names and tuple(compress(self.names, gaps)))

    def impute(self, rows: Table) -> Floats:
        """``rows``, with each gap replaced by p(bit = 1 | that row's known bits), exactly.

        A gap is NaN, or is marked as for `condition`. The columns come back in the model's order.
        A row may have up to 30 gaps, or any number if there are at most 30 hidden units.
        """
        cells = as_partial_patterns(rows, "rows", self.n_visible, self.names)
        (kinds, slots), (W, b, c) = distinct(np.atleast_2d(cells)), live_parameters(self)
        filled, gaps = kinds.astype(float), kinds == BLANK
        require_enumerable(gaps.sum(axis=1).max(), len(c), "Leave out the rows with so many gaps.")
        for i in tracked(np.flatnonzero(gaps.any(axis=1)), "Filling gaps"):
            filled[i, gaps[i]] = means(*_given(kinds[i], W, b, c))[2].clip(0, 1)
        return filled[slots].reshape(cells.shape)

    def transposed(self) -> Self:
        """The same joint distribution with the layers swapped, so that its p(v) is this p(h)."""
        if self.n_hidden == 0:
            raise ValueError("This RBM has no hidden units to become the visible ones; add one.")
        if len(off := np.flatnonzero(np.isinf(self.c))):
            raise ValueError(
                f"Hidden unit {off[0]} has the bias -inf, which a visible unit cannot have; "
                "leave that unit out, or give it a finite bias."
            )
        return type(self)(
            self.W.T, self.c, self.b, names=self.hidden_names, hidden_names=self.names
        )

    def energy(self, v: Table, h: Table) -> Floats:
        """E(v, h) = −(h·Wv + b·v + c·h). Many ``v`` and many ``h`` are paired row by row."""
        v, h = as_pairs(v, h, (self.n_visible, self.names), (self.n_hidden, self.hidden_names))
        # Selecting, not multiplying, keeps an off unit from giving 0 × -inf.
        energy: Floats = -(v @ self.b + np.where(h, v @ self.W.T + self.c, 0).sum(axis=-1))
        return energy

    def free_energy(self, v: Table) -> Floats:
        """F(v) = −b·v − Σ log(1 + exp(Wv + c)), so that p(v) = exp(−F(v)) / Z."""
        return -log_weights(self._patterns(v), self.W, self.b, self.c)

    def hidden_probs(self, v: Table) -> Floats:
        """P(hᵢ = 1 | v) for each hidden unit."""
        return expit(self._patterns(v) @ self.W.T + self.c)

    def visible_probs(self, h: Table) -> Floats:
        """P(vⱼ = 1 | h) for each visible unit.

        ``h`` may hold probabilities, such as ``hidden_probs(v)``. The result is then the usual
        mean-field reconstruction σ(h·W + b), which is not the average over h.
        """
        h = as_probabilities(h, "h", self.n_hidden, self.hidden_names)
        return expit(h @ self.W + self.b)

    def log_partition(self) -> float:
        """log Z, exactly, by a sum over the smaller layer. It is computed once and remembered."""
        return self._log_partition

    def log_prob(self, v: Table) -> Floats:
        """The exact log-probability of one pattern or of many.

        Blanks, marked as for `condition`, are summed over: it is that of a row's known bits.
        """
        cells, log_Z = as_cells(v, "v", self.n_visible, self.names), self.log_partition()
        rows, (W, b, c) = np.atleast_2d(cells), live_parameters(self)
        logs, has_gaps = log_weights(rows, W, b, c), rows.max(axis=1) == BLANK
        kinds, slots = distinct(rows[has_gaps])
        sums = [
            b @ (v == 1) + log_total(*_smaller_layer_first(*_given(v, W, b, c)))
            for v in tracked(kinds, "Summing over blanks")
        ]
        logs[has_gaps] = np.take(sums, slots)
        return np.minimum(logs.reshape(cells.shape[:-1]) - log_Z, 0.0)

    def probabilities(self) -> Floats:
        """The probabilities of all ``2**n`` patterns, in table order."""
        require_table(self.n_visible, "probabilities()", "Use log_prob on the patterns you need.")
        table = log_table(*live_parameters(self))
        return np.exp(table, out=table)

    def sample(self, size: int, *, rng: Seed = None) -> Bits:
        """``size`` exact, independent samples of the visible units, one per row."""
        size, n = as_sample_size(size, self.n_visible), self.n_visible
        return joined(sample_in_pieces(self, size, n, as_generator(rng)), size, n)

    def gibbs(self, v: Table, steps: int, *, rng: Seed = None) -> Bits:
        """The visible state after ``steps`` rounds of v → h → v, one chain per pattern."""
        states, rng = self._patterns(v), as_generator(rng)
        rows = np.atleast_2d(states)
        for _ in tracked(range(as_count(steps, "steps")), "Gibbs sampling"):
            for part in chunks(len(rows), max(self.W.shape)):
                h = toss(rows[part] @ self.W.T + self.c, rng)
                rows[part] = toss(h @ self.W + self.b, rng)
        return states

    def _patterns(self, v: Table) -> Bits:
        return as_patterns(v, "v", self.n_visible, self.names)

    @cached_property
    def _log_partition(self) -> float:
        instead = "For a trained model, use estimate_log_partition(rbm, data=X)."
        return log_total(*_smaller_layer_first(*live_parameters(self), instead))

    def __setstate__(self, state: Fields) -> None:
        restore(RBM, self, state)

    def __repr__(self) -> str:
        return f"<RBM: {self.n_visible} visible, {self.n_hidden} hidden>"


def live_parameters(rbm: RBM) -> Parameters:
    """W, b and c without the units that are switched off, which change nothing."""
    on = np.isfinite(rbm.c)
    return rbm.W[on], rbm.b, rbm.c[on]


def sample_in_pieces(rbm: RBM, size: int, widest: int, rng: np.random.Generator) -> Iterator[Array]:
    """Exact samples, so few at a time that they could be ``widest`` bits wide and stay small."""
    W, b, c = live_parameters(rbm)
    drawn = draw(*_smaller_layer_first(W, b, c, "RBM.gibbs gives inexact samples."), size, rng)
    for part in chunks(size, widest):
        states = states_at(drawn[part], min(W.shape))
        yield states if len(b) <= len(c) else toss(states @ W + b, rng)


def _given(v: Cells, W: Floats, b: Floats, c: Floats) -> Parameters:
    """The parameters over the gaps in v. Its known bits only shift the hidden biases."""
    return W[:, v == BLANK], b[v == BLANK], c + W @ (v == 1)


def _smaller_layer_first(W: Floats, b: Floats, c: Floats, instead: str = "") -> Parameters:
    require_enumerable(len(b), len(c), instead)
    return (W, b, c) if len(b) <= len(c) else (W.T, c, b)
