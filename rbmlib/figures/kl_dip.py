"""Chapter 3: the change in KL as a new unit is turned up."""

from functools import cache

import numpy as np
from ipywidgets import SelectionSlider

from ..constructions.unit import pattern_unit
from ..distribution import Distribution, as_distribution
from ..inference.divergence import kl
from ..inputs.checks import Table
from ..numerics.states import all_states
from ..rbm import RBM
from ..widgets import Bars, Curve, Curves, Explorer, Readouts, Scene
from .common import RUNNING_EXAMPLE, mass_axis, pattern_buttons, sharpness, target_labels

_LAMS = np.arange(-5, 4.01, 0.25)
_SHARPNESS = [0, 1, 2, 3, 4, 6, 10, 20, 40]


def kl_dip(target: Table = RUNNING_EXAMPLE) -> Explorer:
    """Theorem 2.3: the change in KL against λ, beside the proof's first-order term."""
    target = as_distribution(target, "target")
    names, p0 = target_labels(target), target.probabilities()
    start = RBM.uniform(target.n_visible)
    p, kl_before = start.probabilities(), kl(target, start)
    limits, lift = _range_of_changes(target), np.exp(_LAMS[-1])
    axis = mass_axis("Probability", (1 + lift) / (len(p) + lift), target)

    @cache
    def grown(u: str, lam: float, a: float) -> tuple[RBM, float]:
        rbm = start.add_unit(*pattern_unit(u, a=a, lam=lam))
        return rbm, kl(target, rbm)

    @cache
    def slope(u: str, a: float) -> float:
        w, c = pattern_unit(u, a=a, lam=0)
        return float(np.exp(all_states(len(u)) @ w + c) @ (p - p0))

    def dip(u: str, lam: float, a: float) -> Scene:
        """The dip that proves Theorem 2.3.

        A pattern unit is added to the uniform RBM. The bars show the probabilities, and the curve
        the change in KL against λ, with the proof's first-order term dashed. For a pattern that
        the model underrates and a sharp enough unit, the curve dips below zero, then climbs.
        Below zero is better. The scale is stretched near zero, so that a shallow dip shows.
        """
        (rbm, after), S = grown(u, lam, a), slope(u, a)
        changes = [grown(u, height, a)[1] - kl_before for height in _LAMS]
        return [
            Bars(
                labels=names,
                model=rbm.probabilities(),
                target=p0,
                before=p,
                highlight=[u],
                **axis,
            ),
            Curves(
                "Change in KL, on a square-root scale",
                "λ",
                _LAMS,
                [Curve("exact", changes), Curve("first order", np.exp(_LAMS) * S, "theory")],
                limits=limits,
                root=True,
                points=[(lam, round(after - kl_before, 12))],
            ),
            Readouts({"KL before": kl_before, "KL after": after, "the sum S": round(S, 12)}),
        ]

    return Explorer(
        dip,
        u=pattern_buttons(target),
        lam=SelectionSlider(options=_LAMS.tolist(), value=0, description="height λ"),
        a=sharpness(_SHARPNESS, 10),
    )


def _range_of_changes(target: Distribution) -> tuple[float, float]:
    """An axis for all the settings at once, from step 2 of the proof."""
    v = all_states(target.n_visible)
    reach = np.exp(-np.multiply.outer(_SHARPNESS, (v[:, None] != v).sum(axis=2)) / 2)
    lifts = np.multiply.outer(np.exp(_LAMS), reach)
    changes = np.log1p(lifts.mean(axis=-1)) - np.log1p(lifts) @ target.probabilities()
    return min(-0.1, 1.25 * changes.min()), max(0.1, 1.1 * changes.max())
