"""The deep belief network."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from .distribution import Distribution
from .inputs.checks import Seed, Table, as_generator, require_type
from .inputs.names import Names, column_order
from .inputs.parameters import Fields, dbn_fields, restore
from .inputs.patterns import as_cells, as_patterns
from .numerics import enumeration
from .numerics.arrays import BLANK, Array, Bits, Floats
from .numerics.logspace import expit, log_bernoulli, logsumexp, toss
from .numerics.progress import tracked
from .numerics.states import as_sample_size, chunks, distinct, joined, require_table, states_in
from .rbm import RBM, live_parameters, sample_in_pieces

_LABEL = "Summing over layers"
_AS_AN_RBM = "To make an RBM of a prior, use approximate(prior, eps=...)."
_INSTEAD = "Use narrower layers. sample() needs only one narrow layer in the top RBM."


@dataclass(frozen=True, init=False, eq=False, repr=False)
class DBN:
    """An RBM on top of directed layers, each with P(lower = 1 | upper) = σ(upper @ W + b).

    It is immutable and copies its arguments. Exact probabilities sum over the two ends of one
    directed layer at a time, so those may have at most 26 units between them. The visible layer
    counts for ``probabilities`` but not for ``log_prob``, and the top's hidden layer never does.
    """

    layers: tuple[tuple[Floats, Floats], ...]
    """The ``(W, b)`` of each directed layer, from the visible end up. W is (upper, lower)."""
    top: RBM
    """The RBM whose visible units are the upper end of the last directed layer."""
    names: Names
    """The name of each visible unit, or None. Named data are lined up with these."""
    upward: tuple[Floats, ...]
    """For `hidden_probs` only: the hidden biases of the RBMs that the lowest layers came from."""

    def __init__(
        self,
        layers: Iterable[tuple[Table, Table]],
        top: RBM,
        *,
        names: Table = None,
        upward: Iterable[Table] = (),
    ) -> None:
        require_type(top, RBM, "top")
        vars(self).update(dbn_fields(layers, upward, names, top.n_visible, top.names), top=top)

    @classmethod
    def stack(cls, bottom_rbm: RBM, top_rbm: "RBM | DBN") -> Self:
        """Keep ``bottom_rbm``'s P(v | h), and let ``top_rbm`` be the prior over its h.

        ``top_rbm`` may itself be a DBN, so ``stack(a, stack(b, c))`` has three hidden layers.
        """
        require_type(bottom_rbm, RBM, "bottom_rbm", "For three RBMs, use stack(a, stack(b, c)).")
        if not isinstance(top_rbm, DBN):
            advice = _AS_AN_RBM if isinstance(top_rbm, Distribution) else "A DBN will do too."
            require_type(top_rbm, RBM, "top_rbm", advice)
            top_rbm = DBN([], top_rbm)
        if top_rbm.n_visible != bottom_rbm.n_hidden:
            raise ValueError(
                f"bottom_rbm has {bottom_rbm.n_hidden} hidden units but top_rbm has "
                f"{top_rbm.n_visible} visible units; they are one layer, so must agree."
            )
        order = column_order(bottom_rbm.hidden_names, top_rbm.names, "bottom_rbm") or slice(None)
        layers = [(bottom_rbm.W[order], bottom_rbm.b), *top_rbm.layers]
        upward = [bottom_rbm.c[order], *top_rbm.upward]
        return cls(layers, top_rbm.top, names=bottom_rbm.names, upward=upward)

    @property
    def n_visible(self) -> int:
        """The number of visible units."""
        return len(self.layers[0][1]) if self.layers else self.top.n_visible

    def hidden_probs(self, v: Table) -> Floats:
        """The usual features: means passed upward to the top RBM's hidden units.

        **This is not the posterior** P(h | v), in which each layer also hears from those above.
        The pass needs ``upward``, which `stack` takes from the RBMs that it is given.
        """
        if len(self.upward) < len(self.layers):
            raise ValueError(
                "The upward pass needs each layer's hidden biases, and this DBN was not given "
                "them. Build it with DBN.stack, or as DBN(dbn.layers, dbn.top, upward=[c, ...])."
            )
        means: Table = as_patterns(v, "v", self.n_visible, self.names)
        for (W, _), c in zip(self.layers, self.upward, strict=True):
            means = expit(means @ W.T + c)
        return expit(means @ self.top.W.T + self.top.c)

    def log_prob(self, v: Table) -> Floats:
        """The exact log-probability of one pattern or of many. Blanks are summed over."""
        v = as_cells(v, "v", self.n_visible, self.names)
        if not self.layers:
            return self.top.log_prob(np.where(v == BLANK, np.nan, v))
        rows, slots = distinct(np.atleast_2d(v))
        logs = _descend(self._log_prior, *self.layers[0], rows)
        return logs[slots].reshape(v.shape[:-1])[()]

    def probabilities(self) -> Floats:
        """The probabilities of all ``2**n`` patterns, in table order."""
        if not self.layers:
            return self.top.probabilities()
        _require_narrow(self.layers[0][0], "Use log_prob on the patterns you need.")
        return np.exp(_descend_to_table(self._log_prior, self.layers[:1]))

    def sample(self, size: int, *, rng: Seed = None) -> Bits:
        """``size`` exact samples: draw from the top RBM, then each layer given the one above."""
        size, rng = as_sample_size(size, self.n_visible), as_generator(rng)

        def down(state: Array) -> Array:
            for W, b in reversed(self.layers):
                state = toss(state @ W + b, rng)
            return state

        widest = max([self.top.n_visible, *(len(b) for _, b in self.layers)])
        pieces = sample_in_pieces(self.top, size, widest, rng)
        return joined(map(down, pieces), size, self.n_visible)

    @cached_property
    def _log_prior(self) -> Floats:
        """The log marginal of the first hidden layer, as a table."""
        n = self.top.n_visible
        require_table(n, f"A hidden layer of {n} units", _INSTEAD)
        for W, _ in self.layers[1:]:
            _require_narrow(W, _INSTEAD)
        return _descend_to_table(enumeration.log_table(*live_parameters(self.top)), self.layers[1:])

    def __setstate__(self, state: Fields) -> None:
        restore(DBN, self, state)

    def __repr__(self) -> str:
        widths = [*(len(b) for _, b in self.layers), self.top.n_visible, self.top.n_hidden]
        return f"<DBN: widths {'-'.join(map(str, widths))} from the visible end up>"


def _require_narrow(W: Floats, instead: str) -> None:
    upper, lower = W.shape
    require_table(upper + lower, f"Neighbouring layers of {lower} and {upper} units", instead)


def _descend(log_prior: Floats, W: Floats, b: Floats, lower: Bits) -> Floats:
    """log Σₕ p(h)·P(v | h) for each row v of ``lower``."""
    total = np.full(len(lower), -np.inf)
    for upper in tracked(chunks(len(log_prior), len(b)), _LABEL):
        logits = states_in(upper, len(W)) @ W + b
        for rows in tracked(chunks(len(lower), max(logits.shape)), _LABEL):
            joint = log_bernoulli(lower[rows], logits) + log_prior[upper]
            total[rows] = np.logaddexp(total[rows], logsumexp(joint))
    return total


def _descend_to_table(table: Floats, layers: tuple[tuple[Floats, Floats], ...]) -> Floats:
    """From the log marginal above these layers to the one below them."""
    for W, b in tracked(layers[::-1], _LABEL):
        pieces = (states_in(part, len(b)) for part in tracked(chunks(2 ** len(b), len(b)), _LABEL))
        table = np.concatenate([_descend(table, W, b, v) for v in pieces])
    return table
