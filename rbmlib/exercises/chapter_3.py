"""The checks for chapter 3."""

import numpy as np

from ..constructions.unit import pattern_unit
from ..distribution import Distribution
from ..inference.divergence import kl
from ..rbm import RBM
from .forms import shown
from .judge import Check, Trial


def best_pattern(trial: Trial) -> None:
    p0, p = trial.target(), trial.table()
    if trial.seed == 1:  # here it matters what happens to the other patterns
        p0, p = np.array([0.6, 0.15, 0.125, 0.125]), np.array([0.4, 0.04, 0.28, 0.28])
    if trial.seed == 3:  # here a gain is far from its quadratic approximation
        p0, p = np.array([0.16, 0.02, 0.22, 0.6]), np.array([0.3, 0.0005, 0.2995, 0.4])
    given, position = trial.ask(p0=p0, p=p), "a position in the table"
    number = float(trial.numbers(given, (), position))
    trial.require(number in range(len(p)), position, shown(given))
    came = int(number)

    def left(u: int) -> float:
        """The KL after u is lifted to its target, if it is short."""
        lifted = p.copy()
        lifted[u] = max(p[u], (1 - p[u]) * p0[u] / (1 - p0[u]))
        return kl(Distribution.from_table(p0), Distribution.from_table(lifted))

    best = min(range(len(p)), key=left)
    slip = "The largest shortfall need not gain most." * int(came == (p0 - p).argmax())
    if came == np.nanargmax(p0 * np.log(p0 / p)) and not slip:
        slip = "The KL between two coins has two terms. Is one missing?"
    if p0[came] <= p[came]:
        slip = "The model does not underrate that pattern, and a unit can only lift."
    expected = f"{best}, which leaves a KL of {left(best):.4f}"
    trial.require(
        left(came) <= left(best) + 1e-9, expected, f"{came}, which leaves {left(came):.4f}", slip
    )


def best_height(trial: Trial) -> None:
    u, a = trial.bits(), trial.in_turn(6, 8, 7.5, 12)
    table, at = trial.table(), int(u, 2)
    # The odds of u are the uniform RBM's times this, which puts the dip between about -1.5 and 3.5.
    lift = trial.in_turn(4, 10, 1.6, 20, 2.5)
    table[at] = (1 - table[at]) * lift / (2**trial.n - 1)
    target = Distribution.from_table(table)
    trial.barred.clear()  # no construction finds this height, and watching slows a search
    lam = float(trial.numbers(trial.ask(target=target, u=u, a=a), (), "one number"))
    trial.require(abs(lam) <= 5, "a height between -5 and 5", lam)

    def left(height: float) -> float:
        return kl(target, RBM.uniform(trial.n).add_unit(*pattern_unit(u, a=a, lam=height)))

    slip = ""
    if abs(lam - np.log(lift - 1)) < 0.02:
        slip = "The chapter's formula is for an infinite a. A leak moves the bottom."
    # There is one dip, so its bottom is within 0.02 if the curve rises at that distance each way.
    for side, way in ((-1, "lower"), (1, "higher")):
        rises = left(lam + side * 0.0201) > left(lam + side * 0.02)
        came = f"{lam:.3f}, but the KL goes on falling as the height gets {way}"
        trial.require(rises, "the bottom of the dip, to within 0.02", came, slip)


CHECKS: dict[str, Check] = {"3.5": best_pattern, "3.6": best_height}
