"""Estimating log Z by annealed importance sampling (Neal, 2001), when no layer can be enumerated.

paths.py runs the chains. Here they are started, judged, and checked against one another.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..distribution import lined_up
from ..inputs.checks import Seed, Table, as_generator, require_type
from ..inputs.numbers import RESOLUTION
from ..inputs.patterns import as_patterns
from ..numerics.arrays import Floats
from ..numerics.enumeration import MAX_UNITS
from ..numerics.logspace import expit, logit, logsumexp, softmax, toss
from ..numerics.state_grid import log_weights
from ..numerics.states import as_count, distinct, packed
from ..rbm import RBM, live_parameters
from .chains import Survey, find_modes
from .paths import run, run_on_h_alone

_FEW = 0.2  # the share of chains that must count, for the standard error to mean anything
_STIFF = 18  # a weight that chains do not cross. Trained units seldom reach it, and built ones do
LEADS = 400  # rows of the data, to lead the search for modes


@dataclass(frozen=True)
class Estimate:
    """What `estimate_log_partition` returns."""

    value: float
    """The estimate of log Z."""
    standard_error: float
    """Its standard error, in nats, from the spread of the chains' weights and what they missed."""
    _rbm: RBM = field(repr=False)

    def log_prob(self, v: Table) -> Floats:
        """The estimated log-probability of one pattern or of many. All share the one error.

        It raises ``ArithmeticError`` if these patterns alone show that the estimate is too low.
        """
        v = as_patterns(v, "v", self._rbm.n_visible, self._rbm.names)
        rows, slots = distinct(np.atleast_2d(v))
        logs = log_weights(rows, *live_parameters(self._rbm)) - self.value
        if (excess := logsumexp(logs)) > 4 * self.standard_error + 0.01:
            raise ArithmeticError(
                f"These patterns' probabilities add up to more than 1: log Z is at least "
                f"{excess:.2f} nats above its estimate, because the chains missed them. "
                "Pass them to estimate_log_partition as data."
            )
        return logs[slots].reshape(v.shape[:-1])[()]


def estimate_log_partition(
    rbm: RBM, *, data: Table = None, rng: Seed = None, chains: int = 100, steps: int = 10_000
) -> Estimate:
    """Estimate log Z by annealed importance sampling, or sum it exactly if that is less work.

    The `Estimate` it returns can stand in for ``rbm.log_prob``::

        estimate_log_partition(rbm, data=train, rng=0).log_prob(test).mean()

    A mode that no chain finds makes log Z too low, and does not show in the chains' spread. So a
    search for modes comes first, and the states that it sees are summed exactly. **Pass** ``data``
    **whenever you have it**, to lead the search: complete rows that the model should like.

    It raises ``ArithmeticError`` if a few chains hold nearly all the weight, which more ``steps``
    may mend. It does so at once if half the hidden units have a weight past ±18, as in the book's
    constructions, since chains cannot cross such a model. No check is a proof, so prefer
    ``rbm.log_partition()`` whenever it is within reach.
    """
    require_type(rbm, RBM, "rbm")
    chains, steps = as_count(chains, "chains", minimum=2), as_count(steps, "steps", minimum=5)
    rng, v = as_generator(rng), np.zeros((0, rbm.n_visible))
    if data is not None:
        v = lined_up(data, rbm.n_visible, rbm.names, "data").sample(LEADS, rng=rng).astype(float)
    is_stiff = np.abs(live_parameters(rbm)[0]).max(axis=1) > _STIFF
    exactly = f"With up to {MAX_UNITS} units in one layer, use rbm.log_partition()."
    if 2 * is_stiff.sum() >= len(is_stiff) and not _is_quicker_to_sum(rbm, chains * steps):
        raise ArithmeticError(
            f"Half the hidden units or more have a weight past ±{_STIFF}, which chains cannot "
            f"cross. {exactly} Or take a construction's from its proof, or fit with a penalty."
        )
    value, error, fault = log_partition_of(rbm, v, chains, steps, rng)
    if fault:
        way = f"{'Pass data, or raise' if data is None else 'Raise'} steps above {steps}."
        raise ArithmeticError(f"No estimate of log Z can be trusted here. {fault} {way} {exactly}")
    return Estimate(value, max(error, RESOLUTION * abs(value)), rbm)  # rounding is an error too


def log_partition_of(
    rbm: RBM, v: Floats, chains: int, steps: int, rng: Generator
) -> tuple[float, float, str]:
    """log Z, its error and any fault, by the method with fewer multiplications."""
    if _is_quicker_to_sum(rbm, chains * steps):
        return rbm.log_partition(), 0.0, ""
    return anneal(rbm, v, chains, steps, rng)[:3]


def _is_quicker_to_sum(rbm: RBM, steps: int) -> bool:
    narrow = int(min(live_parameters(rbm)[0].shape))
    return narrow <= MAX_UNITS and 1 << narrow <= steps * max(1, narrow)


class Verdict(NamedTuple):
    value: float
    error: float
    fault: str
    samples: Floats  # rough ones: of h from `_judge`, and of v from `anneal`


def anneal(rbm: RBM, v: Floats, chains: int, steps: int, rng: Generator) -> Verdict:
    """Two runs, by different paths. The rows ``v`` lead the search for modes."""
    W, b, c = live_parameters(rbm)
    # Z is the same with the layers swapped, so let h be the smaller, which has fewer states.
    is_swapped = len(c) > len(b)
    model, leads = ((W.T, c, b), v) if is_swapped else ((W, b, c), toss(v @ W.T + c, rng))
    survey, chains = find_modes(model, leads, 5 + steps // 200, rng), max(2, chains // 2)
    seen = rng.choice(survey.states, LEADS // 2, p=survey.shares)
    base = logit(0.02 + 0.96 * expit(seen @ model[0] + model[1]).mean(axis=0))
    logs, h = run(model, base, chains, steps, rng)
    ends = run_on_h_alone(model, np.vstack([h, seen]), chains, 2 * steps, rng)
    verdict = _combined(_judge(logs, h, survey, rng), _judge(*ends, survey, rng))
    return verdict if is_swapped else verdict._replace(samples=toss(verdict.samples @ W + b, rng))


def _combined(*runs: Verdict) -> Verdict:
    """No run errs far upwards, so one that falls clearly short of the highest has missed mass."""
    top = max(runs, key=lambda one: one.value)
    sound = [one for one in runs if not one.fault]
    agreed = [one for one in sound if top.value - one.value <= 2 * math.hypot(top.error, one.error)]
    if not agreed:
        return top
    precisions = np.array([one.error for one in agreed]) ** -2
    value = float(np.average([one.value for one in agreed], weights=precisions))
    # A run that is confined to part of the mass looks precise, so the highest keeps its say.
    return Verdict(value, math.hypot(precisions.sum() ** -0.5, top.value - value), "", top.samples)


def _judge(logs: Floats, h: Floats, survey: Survey, rng: Generator) -> Verdict:
    """The states that the search saw are summed exactly, and the chains stand for the others."""
    chains, weights = len(logs), softmax(logs)
    counted = 1 / (weights @ weights)
    if is_degenerate := counted < max(_FEW * chains, 1.5):
        # Such a run is only evidence against the others, and one chain's luck should not be.
        # By Markov's inequality, luck seldom multiplies a mean by more than the number of chains.
        second, first = np.sort(logs)[-2:]
        logs = logs.clip(max=max(second, first - np.log(chains)))
    is_new = ~np.isin(packed(h > 0), packed(survey.states))
    terms = np.append(survey.scores, logs[is_new] - np.log(chains))
    value = logsumexp(terms)
    samples = rng.choice(np.vstack([survey.states, h[is_new]]), chains, p=softmax(terms))
    # One more chain might have ended in a new state. Chains that together fall short of what is
    # known may be as short of the rest.
    spread = math.hypot((weights * is_new).std(ddof=1) * np.sqrt(chains), 1 / chains)
    shortfall = np.clip(value - logsumexp(logs) + np.log(chains), 0, np.log(chains))
    fault = f"The weights have degenerated: only {counted:.1f} of {chains} chains count."
    error = spread * float(np.exp(shortfall))
    return Verdict(float(value), error, fault if is_degenerate else "", samples)
