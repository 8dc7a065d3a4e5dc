"""The discriminative RBM, a model of labels given inputs."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .inputs.checks import Table
from .inputs.names import Names
from .inputs.parameters import Fields, discriminative_fields, restore, with_bias, with_row
from .inputs.patterns import as_patterns
from .numerics.arrays import Bits, Floats
from .numerics.logspace import log_softmax
from .numerics.state_grid import log_weights


@dataclass(frozen=True, init=False, eq=False, repr=False)
class DiscriminativeRBM:
    """p(y | x) ∝ Σₕ exp(h·Wx + h·Vy + c·h + d·y), for a binary input x and a one-hot label y.

    Labels are numbered from 0. It is immutable and copies its arguments. Only the labels are
    ever enumerated, so its cost is linear in the numbers of inputs, labels and hidden units.
    """

    W: Floats
    """The input weights, of shape (hidden, inputs)."""
    V: Floats
    """The label weights, of shape (hidden, labels)."""
    c: Floats
    """The hidden biases. A unit whose bias is ``-inf`` is always off."""
    d: Floats
    """The label biases."""
    names: Names
    """The name of each input, or None. Named data are lined up with these."""

    def __init__(self, W: Table, V: Table, c: Table, d: Table, *, names: Table = None) -> None:
        vars(self).update(discriminative_fields(W, V, c, d, names))

    @property
    def n_hidden(self) -> int:
        """The number of hidden units."""
        return len(self.c)

    def add_unit(self, w: Table, v: Table, c: float) -> Self:
        """A new model with one more hidden unit: input weights w, label weights v and bias c."""
        W, V = with_row(self.W, w, "w", self.names), with_row(self.V, v, "v")
        return replace(self, W=W, V=V, c=with_bias(self.c, c))

    def predict_proba(self, x: Table) -> Floats:
        """p(y | x) for each label, for one input or for many."""
        return np.exp(self.predict_log_proba(x))

    def predict_log_proba(self, x: Table) -> Floats:
        """log p(y | x), which stays finite where the probability rounds to zero."""
        x = as_patterns(x, "x", self.W.shape[1], self.names)
        # With the label fixed, its column of V is just a shift of the hidden biases.
        logs = [log_weights(x, self.W, np.zeros(x.shape[-1]), self.c + v) for v in self.V.T]
        return log_softmax(np.transpose(logs) + self.d)

    def predict(self, x: Table) -> Bits:
        """The number of the most probable label, for one input or for many."""
        labels: Bits = self.predict_proba(x).argmax(axis=-1)
        return labels

    def __setstate__(self, state: Fields) -> None:
        restore(DiscriminativeRBM, self, state)

    def __repr__(self) -> str:
        hidden, inputs = self.W.shape
        return f"<DiscriminativeRBM: {inputs} inputs, {len(self.d)} labels, {hidden} hidden>"
