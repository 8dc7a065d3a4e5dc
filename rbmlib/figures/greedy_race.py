"""Chapter 7: the experiment itself, whose results `training_curves` draws."""

from collections.abc import Sequence

import numpy as np

from ..dbn import DBN
from ..distribution import Distribution, as_distribution
from ..inference.divergence import kl
from ..inference.priors import greedy_prior, up_down
from ..inputs.checks import Table
from ..numerics.arrays import Floats
from ..rbm import RBM
from .train_together import train_together

_FIRST, _SECOND = 5, 10  # hidden units


def greedy_race(
    target: Table, steps: Sequence[int], seeds: Sequence[int], rate: float, layers: int = 2
) -> dict[str, Floats]:
    """For "cd" and "up_down", the KLs by (seed, model, step): of the first RBM, p₁ and the DBN.

    The first layer has 5 units. The second has 10, and is trained by "cd" with 100 + the seed.
    With ``layers=1`` there is no second, and no DBN.
    """
    target = as_distribution(target, "target")
    if len(target.masses) > 128 or target.n_visible > 16:
        raise ValueError("The race has room for 128 patterns of 16 bits; train yours with fit.")
    runs = {}
    for method in ("cd", "up_down"):
        firsts = train_together([target] * len(seeds), seeds, _FIRST, method, rate, steps)
        models: list[list[list[RBM | Distribution | DBN]]] = [
            [list(rbms), [up_down(rbm, target) for rbm in rbms]] for rbms in firsts
        ]
        if layers == 2:
            priors = [greedy_prior(rbms[-1], target) for rbms in firsts]
            seconds = train_together(priors, [100 + s for s in seeds], _SECOND, "cd", rate, steps)
            for run, below, above in zip(models, firsts, seconds, strict=True):
                run.append([DBN.stack(below[-1], rbm) for rbm in above])
        runs[method] = np.array([[[kl(target, m) for m in kind] for kind in run] for run in models])
    return runs
