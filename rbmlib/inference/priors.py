"""Priors for the hidden layer of an RBM whose weights are frozen (chapter 6)."""

from collections.abc import Callable

import numpy as np

from ..distribution import Distribution, lined_up
from ..inputs.checks import Table, require_type
from ..numerics.arrays import Floats
from ..numerics.least_squares import non_negative_least_squares
from ..numerics.logspace import expit, log_bernoulli
from ..numerics.progress import tracked
from ..numerics.states import all_states, chunks, require_table, states_in
from ..rbm import RBM

_TOLERANCE = 1e-9
_MAX_ROUNDS = 1000
_NEWCOMERS = 50  # states of h offered to each Newton step, beside those already in use
_INSTEAD = "Use fewer hidden units, or sample from rbm.hidden_probs(v)."


def greedy_prior(rbm: RBM, target: Table) -> Distribution:
    """p*(h) = Σᵥ p₀(v)·Q(h | v): the prior that maximises the variational bound.

    It is what a second layer should be trained on: ``fit(greedy_prior(rbm, target), n_hidden)``.
    The RBM may have up to 26 hidden units.
    """
    target = _checked(rbm, target)
    require_table(rbm.n_hidden, "A prior over h", _INSTEAD)
    return Distribution.from_table(_sent_up(rbm, target), names=rbm.hidden_names)


def up_down(rbm: RBM, target: Table) -> Distribution:
    """p₁: draw v from the target, then h given v, then a new v given h.

    The two layers may have up to 26 units between them.
    """
    target = _checked(rbm, target)
    instead = "Draw from p₁ with rbm.gibbs(target.sample(size), 1)."
    require_table(rbm.n_visible + rbm.n_hidden, "The step down from every h to every v", instead)
    prior, m = _sent_up(rbm, target), rbm.n_hidden
    p1 = _mixture(prior, lambda part: states_in(part, m) @ rbm.W + rbm.b, rbm.n_visible)
    return Distribution.from_table(p1, names=rbm.names or target.names)


def best_prior(rbm: RBM, target: Table) -> Distribution:
    """The prior π over h for which Σₕ π(h)·P(v | h) has the lowest KL from the target.

    The KL it gives is certified to be within 1e-9 nats of the lowest; several priors may do as
    well. The target's support times the ``2**n_hidden`` states of h may be at most ``2**26``.
    If no prior can be certified, which takes weights in the hundreds and masses far below 1e-16,
    it raises ``ArithmeticError``.
    """
    target = _checked(rbm, target)
    p, support, m = target.masses, target.support, rbm.n_hidden
    require_table(m + (len(p) - 1).bit_length(), "P(v | h) for every pattern and h", _INSTEAD)
    logs = np.empty((len(p), 2**m))
    for part in tracked(chunks(2**m, rbm.n_visible), "Summing over states"):
        logs[:, part] = log_bernoulli(support, states_in(part, m) @ rbm.W + rbm.b)
    likelihood = np.exp(logs - logs.max(axis=1, keepdims=True))  # scaling a row moves no optimum

    prior = np.bincount(likelihood.argmax(axis=1), p, minlength=2**m).astype(float)
    for _ in tracked(range(_MAX_ROUNDS), "Improving the prior"):
        # By Jensen's inequality no prior beats this one by more than log max(slope).
        slope = (p / (likelihood @ prior)) @ likelihood
        if np.log(slope.max()) <= _TOLERANCE:
            return Distribution.from_table(prior, names=rbm.hidden_names)
        prior = _newton_step(prior * slope, p, likelihood)  # prior·slope is a step of EM
    raise ArithmeticError(
        f"best_prior is still up to {np.log(slope.max()):.1e} nats from the best after "
        f"{_MAX_ROUNDS} rounds; greedy_prior gives a prior in closed form."
    )


def _newton_step(prior: Floats, p: Floats, likelihood: Floats) -> Floats:
    """Move towards the prior that is best for a quadratic model of the log-likelihood."""
    q = likelihood @ prior
    slope = (p / q) @ likelihood
    used = np.union1d(np.flatnonzero(prior > 1e-14), np.argsort(slope)[-_NEWCOMERS:])
    # To second order log(r) is -(r - 2)²/2 plus a constant, for r = new q / old q near 1. On
    # the simplex that is non-negative least squares, with one extra row to fix the scale.
    root = np.sqrt(p)[:, None]
    system = np.vstack([root / q[:, None] * likelihood[:, used] - 2 * root, np.ones(len(used))])
    weights = non_negative_least_squares(system, np.append(np.zeros(len(p)), 1))
    direction = -prior
    direction[used] += weights / weights.sum()
    # Stopping short of the full step keeps every q positive.
    change = likelihood @ direction / q
    for step in 0.99 * 0.5 ** np.arange(30):
        if p @ np.log1p(step * change) - step * direction.sum() > 0:
            moved: Floats = prior + step * direction
            return moved
    return prior


def _sent_up(rbm: RBM, target: Distribution) -> Floats:
    support = target.support
    return _mixture(target.masses, lambda part: support[part] @ rbm.W.T + rbm.c, rbm.n_hidden)


def _mixture(masses: Floats, logits_of: Callable[[slice], Floats], n: int) -> Floats:
    """A mixture of n independent bits, given the logits of a slice of its components at a time."""
    half = n // 2
    table = np.zeros((2**half, 2 ** (n - half)))
    for part in tracked(chunks(len(masses), table.shape[1] * n), "Summing over patterns"):
        first, last = map(_independent, np.hsplit(logits_of(part), [half]))
        table += (masses[part] * first.T) @ last
    return table.ravel()


def _independent(logits: Floats) -> Floats:
    signs = 2 * all_states(logits.shape[1]) - 1
    tables: Floats = expit(logits[:, None, :] * signs).prod(axis=2)
    return tables


def _checked(rbm: RBM, target: Table) -> Distribution:
    require_type(rbm, RBM, "rbm")
    if rbm.n_hidden == 0:
        raise ValueError("This RBM has no hidden units, so there is no h to go up to; add one.")
    return lined_up(target, rbm.n_visible, rbm.names)
