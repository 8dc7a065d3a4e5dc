"""The checks for chapter 10."""

import numpy as np

from ..constructions import pairwise
from ..distribution import Distribution
from ..inference.divergence import kl
from ..numerics.arrays import Bits
from ..numerics.logspace import softmax
from ..numerics.states import all_states
from .forms import as_items, shown
from .judge import Check, Trial


def from_spins(trial: Trial) -> None:
    n = trial.n
    couplings, fields = np.triu(trial.halves(n, n) / 2 + 0.125, 1), trial.halves(n) / 2
    if trial.seed % 4 == 3:  # some spins are not coupled
        couplings *= trial.rng.integers(2, size=(n, n))
    trial.barred.remove(pairwise.__name__)  # the work is the change of variables
    rbm = trial.rbm_from(trial.ask(couplings=couplings, fields=fields), most=n - 1)

    def left(values: Bits) -> float:
        logs = ((values @ couplings) * values).sum(axis=1) + values @ fields
        return kl(Distribution.from_table(softmax(logs)), rbm)

    v = all_states(n)
    found = left(2 * v - 1)
    slip = "Expand (2v[j] - 1)(2v[l] - 1). Each coupling also shifts the biases of both its bits."
    if left(v) <= 1e-6:
        slip = "That is the model for bits of 0 and 1. Put 2v - 1 for each spin."
    elif found < 1e-3:
        slip = "Nearly. Is eps small enough?"
    trial.require(found <= 1e-6, "a KL of at most 1e-06 from the Ising model", found, slip)


def stuck_pair(trial: Trial) -> None:
    m = 1 if trial.seed == 5 else trial.n
    # All the columns of signs that there can be without a stuck pair, and one more, or a few.
    signs = 2 * all_states(m)[: 2 ** (m - 1)] - 1
    signs = trial.rng.permutation([*signs, *trial.rng.choice(signs, trial.in_turn(1, 1, 1, 1, 3))])
    W = (signs * trial.rng.choice([-1, 1], (len(signs), 1))).T * trial.rng.choice([-1, 1], (m, 1))
    W = W * trial.rng.integers(1, 13, W.shape) / 4
    came = trial.ask(W=W, slips={"no result": "Is the return missing? Opposite columns count too."})
    expected = "two different bits, counted from 0, on which all the shares have one sign"
    pair = trial.numbers(as_items(came, any_order=True) or came, (2,), expected)
    trial.require(len(set(pair) & set(range(W.shape[1]))) == 2, expected, shown(came))
    products = W[:, pair.astype(int)].prod(axis=1)
    slip = "Compare the columns of W, one for each bit. They must agree in every row, or in none."
    trial.require(len(set(np.sign(products))) == 1, expected, came, slip)


CHECKS: dict[str, Check] = {"10.4": from_spins, "10.5": stuck_pair}
