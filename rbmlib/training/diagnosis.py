"""Did training work? A model that has stalled or collapsed must not be returned in silence."""

import numpy as np

from ..inference.annealing import LEADS, anneal
from ..numerics.arrays import BLANK, Array
from ..numerics.state_grid import log_weights
from ..rbm import RBM
from .data import Data

NO_GAIN = 1e-3  # nats
WORTH_GAINING = 0.05
_SAMPLES = 100
_ANNEALING_STEPS = 300


def fault_of(
    rbm: RBM, data: Data, rng: np.random.Generator, exactly: bool, is_sample: bool = False
) -> str:
    """What went wrong, or "". log Z is summed ``exactly``, or else estimated."""
    if rbm.n_hidden == 0:
        return ""
    baseline = data.entropy_of_bits()
    drawn: Array
    if exactly:
        log_Z, drawn = rbm.log_partition(), rbm.sample(_SAMPLES, rng=rng)
    else:
        log_Z, _, _, drawn = anneal(rbm, data.sample(LEADS, rng), _SAMPLES, _ANNEALING_STEPS, rng)
    log_q = log_weights(data.rows, rbm.W, rbm.b, rbm.c) - log_Z
    if data.gaps.any():
        log_q = rbm.log_prob(np.where(data.rows == BLANK, np.nan, data.rows))
    gain = baseline + float(data.masses @ log_q)

    # At an optimum the model's own samples score about as well as the data do.
    excess = log_weights(drawn, rbm.W, rbm.b, rbm.c).mean() - log_Z - data.masses @ log_q
    if excess > max(10, baseline / 4):
        return f"collapsed: its own samples are {excess:.0f} nats more probable than the data"
    if gain < -max(WORTH_GAINING, baseline / 20):
        return f"stalled or collapsed: the model is {-gain:.2g} nats worse than independent bits"
    if is_sample:  # held-out rows may rightly have chosen to learn little
        return ""
    # Where one pattern is nearly all the data, there is little to gain, and yet it matters.
    possible, worthwhile = baseline - data.entropy(), np.clip(baseline / 4, 1e-6, WORTH_GAINING)
    if possible > worthwhile and gain < min(NO_GAIN, possible / 50):
        return "stalled: the model is no better than independent bits"
    # With a unit for each pattern, Theorem 2.4 leaves no excuse for losing one.
    if len(log_q) <= rbm.n_hidden and (log_q < np.log(data.masses / 20)).any():
        return "lost a pattern: it has under a twentieth of the mass that the data give it"
    return ""
