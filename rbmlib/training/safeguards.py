"""What `fit` does by default, so as not to hand back a worse model than one within easy reach."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..constructions.pairs import pair_rbm
from ..distribution import Distribution
from ..inference.annealing import LEADS, log_partition_of
from ..numerics.arrays import Floats, Parameters
from ..numerics.progress import tracked
from ..numerics.state_grid import log_weights
from ..rbm import RBM
from . import exact, pcd
from .data import Data
from .request import Request
from .threads import one_thread

_LOOKS = 5  # at the model, in a run of PCD
_CHAINS, _ANNEALING_STEPS = 100, 300


@one_thread()
def from_a_smaller_model(request: Request, *, is_sample: bool) -> Request:
    """Start PCD from the largest model that is quick to fit exactly, with new units beside it."""
    data, m = request.data, request.n_hidden
    fewer = exact.quick_size(data, m, 4 if is_sample else 1)  # a small sample has less to teach
    path = islice(exact.train(request._replace(n_hidden=fewer)), exact.MAX_STEPS + 1)
    (smaller,) = deque(tracked(path, f"Training {fewer} units by exact"), maxlen=1)
    start = _padded(smaller, data, request.rng.normal(0, 0.01, (m - fewer, data.n_visible)))
    # The more of the model is trained already, the less it should be shaken.
    return request._replace(start=start, rate=pcd.first_rate(request) * max(1 / 4, 1 - fewer / m))


def ending_on_the_best(path: Iterator[Parameters], request: Request) -> Iterator[Parameters]:
    """The steps of PCD, and then a return to an earlier one if that was surely better."""
    data = request.data
    penalised = exact.PenalisedLoss(data, request.n_hidden, request.penalty)
    rng = np.random.default_rng(0)  # its own, so that looking does not change the steps
    best, least, doubt = None, math.inf, 0.0
    for step, parameters in enumerate(path):
        yield parameters
        if step % (pcd.STEPS // _LOOKS) == 0:
            log_Z, error, _ = log_partition_of(
                RBM(*parameters), data.sample(LEADS, rng), _CHAINS, _ANNEALING_STEPS, rng
            )
            loss = log_Z - float(data.masses @ log_weights(data.rows, *parameters))
            loss += request.penalty.cost(penalised.centred(*parameters) - penalised.anchor)
            if loss < least + 2 * math.hypot(error, doubt):
                best, least, doubt = parameters, loss, error
    if best is not None and best is not parameters:
        yield best


def keeping_every_pattern(path: Iterator[Parameters], request: Request) -> Iterator[Parameters]:
    """The steps, and then chapter 8's construction if they lost a pattern and it has room."""
    data, m = request.data, request.n_hidden
    for parameters in path:
        yield parameters
    if m == 0 or len(data.masses) > 2 * (m + 1) or data.gaps.any():
        return
    is_lost = RBM(*parameters).log_prob(data.rows) < np.log(data.masses / 2)
    if (
        is_lost.any()
        and (built := pair_rbm(Distribution(data.rows, data.masses), 1e-4)).n_hidden <= m
    ):
        idle = np.zeros((m - built.n_hidden, data.n_visible))
        yield _padded((built.W, built.b, built.c), data, idle)


def _padded(model: Parameters, data: Data, weights: Floats) -> Parameters:
    """With more units, each half on, which to first order in their weights change nothing."""
    (W, b, c), mean = model, data.mean
    return np.vstack([W, weights]), b - weights.sum(axis=0) / 2, np.append(c, -weights @ mean)
