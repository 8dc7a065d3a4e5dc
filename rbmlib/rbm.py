"""The restricted Boltzmann machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from .inputs.checks import Seed, Table, as_generator, warn
from .inputs.names import Names, as_names, new_model
from .inputs.numbers import as_parameter, frozen, with_row
from .inputs.patterns import as_partial_pattern, as_patterns, as_probabilities
from .numerics.arrays import Array, Bits, Floats, Parameters
from .numerics.enumeration import draw, log_table, log_total, require_enumerable
from .numerics.logspace import expit, toss
from .numerics.progress import tracked
from .numerics.state_grid import log_weights
from .numerics.states import as_count, as_sample_size, chunks, joined, require_table, states_at


@dataclass(frozen=True, init=False, eq=False, repr=False)
class RBM:
    """An RBM on binary units: p(v, h) = exp(h·Wv + b·v + c·h) / Z.

    It is immutable and copies its arguments. It may have no hidden units. Exact probabilities
    and exact samples need the *smaller* layer to have at most 30 units. The visible units keep
    any pandas labels of ``W`` or ``b``, unless you give ``names``.
    """

    W: Floats
    """The weights, of shape (hidden, visible)."""
    b: Floats
    """The visible biases."""
    c: Floats
    """The hidden biases. A unit whose bias is ``-inf`` is always off."""
    names: Names
    """The name of each visible unit, or None. Named data are lined up with these."""

    _hidden_names = None  # which transposed() brings to the front

    def __init__(self, W: Table, b: Table, c: Table, *, names: Table = None) -> None:
        W, b = as_parameter(W, "W", 2), as_parameter(b, "b", 1)
        c = as_parameter(c, "c", 1, may_be_off=True)
        m, n = len(c.array), len(b.array)
        W.require_shape((m, n), "(hidden, visible) = (len(c), len(b))")
        if n == 0:
            raise ValueError("b is empty, but an RBM needs at least one visible unit.")
        visible, hidden = W.names or b.names, W.T.names or c.names
        b, c = b.in_order(visible), c.in_order(hidden)
        vars(self).update(W=frozen(W.array), b=frozen(b), c=frozen(c))
        vars(self).update(names=as_names(names, n) or visible, _hidden_names=hidden)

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
        names = getattr(estimator, "feature_names_in_", None)
        W, b, c = (getattr(estimator, part) for part in parts)
        return new_model(cls, W, b, c, names=as_names(names, len(b)))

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
        bias = as_parameter(c, "c", 0, may_be_off=True).array
        W = with_row(self.W, w, "w", self.names)
        if self._hidden_names:
            warn("The new hidden unit has no name, so the others lose theirs and go by position.")
        return new_model(type(self), W, self.b, np.append(self.c, bias), names=self.names)

    def condition(self, known: Table) -> Self:
        """The RBM over the unknown bits, in their order, given the known ones.

        ``known`` is one pattern with gaps, such as ``"01??1"``. In a list, an array or a row of a
        DataFrame, None or NaN marks a gap too. With named bits it may be a dict of the known ones,
        such as ``{"tea": 1}``. The known bits only shift the hidden biases.
        """
        v, gaps = as_partial_pattern(known, "known", self.n_visible, self.names)
        if not len(gaps):
            raise ValueError('known leaves no bit to model; mark at least one with "?".')
        names = self.names and tuple(self.names[j] for j in gaps)
        parameters = self.W[:, gaps], self.b[gaps], self.c + self.W @ v
        return new_model(type(self), *parameters, names=names, _hidden_names=self._hidden_names)

    def transposed(self) -> Self:
        """The same joint distribution with the layers swapped, so that its p(v) is this p(h)."""
        if self.n_hidden == 0:
            raise ValueError("This RBM has no hidden units to become the visible ones; add one.")
        if len(off := np.flatnonzero(np.isinf(self.c))):
            raise ValueError(
                f"Hidden unit {off[0]} has the bias -inf, which a visible unit cannot have; "
                "leave that unit out, or give it a finite bias."
            )
        swapped = {"names": self._hidden_names, "_hidden_names": self.names}
        return new_model(type(self), self.W.T, self.c, self.b, **swapped)

    def energy(self, v: Table, h: Table) -> Floats:
        """E(v, h) = −(h·Wv + b·v + c·h). Many ``v`` and many ``h`` are paired row by row."""
        v, h = self._patterns(v), as_patterns(h, "h", self.n_hidden, self._hidden_names)
        if v.ndim == h.ndim == 2 and len(v) != len(h):
            raise ValueError(f"v has {len(v)} rows but h has {len(h)}; pair them, or give one h.")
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
        h = as_probabilities(h, "h", self.n_hidden, self._hidden_names)
        return expit(h @ self.W + self.b)

    def log_partition(self) -> float:
        """log Z, exactly, by a sum over the smaller layer. It is computed once and remembered."""
        return self._log_partition

    def log_prob(self, v: Table) -> Floats:
        """The exact log-probability of one pattern or of many."""
        return np.minimum(-self.free_energy(v) - self.log_partition(), 0.0)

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
        states, rng = self._patterns(v).copy(), as_generator(rng)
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
        return log_total(*_smaller_layer_first(self, instead))

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, so that a copy is read-only too.
        names = {"names": self.names, "_hidden_names": self._hidden_names}
        return type(self), (self.W, self.b, self.c), names

    def __repr__(self) -> str:
        return f"<RBM: {self.n_visible} visible, {self.n_hidden} hidden>"


def live_parameters(rbm: RBM) -> Parameters:
    """W, b and c without the units that are switched off, which change nothing."""
    on = np.isfinite(rbm.c)
    return rbm.W[on], rbm.b, rbm.c[on]


def sample_in_pieces(rbm: RBM, size: int, widest: int, rng: np.random.Generator) -> Iterator[Array]:
    """Exact samples, so few at a time that they could be ``widest`` bits wide and stay small."""
    W, b, c = live_parameters(rbm)
    drawn = draw(*_smaller_layer_first(rbm, "RBM.gibbs gives inexact samples."), size, rng)
    for part in chunks(size, widest):
        states = states_at(drawn[part], min(W.shape))
        yield states if len(b) <= len(c) else toss(states @ W + b, rng)


def _smaller_layer_first(rbm: RBM, instead: str) -> Parameters:
    W, b, c = live_parameters(rbm)
    require_enumerable(len(b), len(c), instead)
    return (W, b, c) if len(b) <= len(c) else (W.T, c, b)
