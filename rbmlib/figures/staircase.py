"""Chapter 4: the construction of Theorem 2.4, one unit at a time."""

from dataclasses import replace
from functools import cache

import numpy as np
from ipywidgets import Dropdown, IntSlider, SelectionSlider, ToggleButtons

from ..constructions.universal import construct
from ..distribution import Distribution, as_distribution
from ..inference.divergence import kl
from ..inputs.checks import Table
from ..numerics.arrays import Floats
from ..numerics.logspace import softplus
from ..numerics.state_grid import log_weights
from ..numerics.states import all_states
from ..rbm import RBM
from ..widgets import Bars, Curve, Curves, Explorer, Readouts, Scene
from ..widgets.diagrams import Flow
from ..widgets.mass_flow import mass_flow
from ..widgets.wording import subscript
from .common import (
    RUNNING_EXAMPLE,
    first_units,
    is_running_example,
    mass_axis,
    sharpness,
    target_labels,
)

_LAMS = np.arange(-2, 13)
_SHARPNESS = [2, 4, 8, 12, 16, 20, 40]
_PRESETS = {
    "running example": RUNNING_EXAMPLE,
    "parity (ties)": Distribution(RUNNING_EXAMPLE.support, [1, 1, 1, 1]),
    "neighbours": Distribution(["000", "001", "011", "111"], [1, 2, 4, 8]),
}


def staircase(target: Table = None) -> Explorer:
    """Theorem 2.4 unit by unit, on three presets or on your own ``target``."""
    target = RUNNING_EXAMPLE if target is None else as_distribution(target, "target")
    names = target_labels(target)
    targets = _PRESETS if is_running_example(target) else {"your own": target}
    k = len(target.masses)

    @cache
    def model(preset: str, units: int, lam1: float, a: float) -> tuple[RBM, float]:
        whole = construct(targets[preset], a=a, lam1=lam1)
        rbm = first_units(whole, units)
        return rbm, kl(targets[preset], rbm)

    @cache
    def flow(preset: str, lam1: float, a: float) -> Flow:
        order = np.argsort(targets[preset].probabilities(), kind="stable")
        lifted = [names[i] for i in order[-k:]]
        return mass_flow(model(preset, k, lam1, a)[0], targets[preset], lifted, order)

    # No KL passes the highest score, which comes with the tallest and bluntest units.
    tallest = (model(preset, k, _LAMS[-1], _SHARPNESS[0])[0] for preset in targets)
    top_score = 1.05 * max(float(_log_scores(rbm).max()) for rbm in tallest)
    # The ground is at 0. So that it shows, the bars start a twelfth of the axis below it.
    base = -top_score / 121

    def stairs(preset: str, view: str, units: int, lam1: float, a: float) -> Scene:
        """Building the staircase.

        Patterns are sorted by target probability, and each added unit lifts the next one to its
        step. The first panel has a stacked column for the RBM after each unit, and a ribbon for
        each pattern. The grey, which is the mass off the support, drains away. The bars show the
        present step. Their log scores stand beside those of the finished staircase at a = ∞, whose
        ground is at 0. The hidden side gives the probability that no unit is on, that just one is,
        or two or more. The curve shows KL against λ₁. With all units in place it follows the dashed
        limit for a = ∞ at first, then turns upward when the units begin to lift other patterns.
        """
        p0 = targets[preset].probabilities()
        order = np.argsort(p0, kind="stable")
        ranked, zeros = [names[i] for i in order], int(np.sum(p0 == 0))
        rbm, divergence = model(preset, units, lam1, a)
        previous, _ = model(preset, max(units - 1, 0), lam1, a)
        log_smallest = np.log(targets[preset].masses.min())
        *limit, limit_here = np.log1p(zeros * np.exp(log_smallest - softplus(np.r_[_LAMS, lam1])))
        shown, latest, key = ranked, zeros + units - 1, {"before": "one unit ago"}
        if view == "probability":
            axis, goal = mass_axis("Probability", 1, target), p0[order]
            now, before = (m.probabilities()[order] for m in (rbm, previous))
        elif view == "log score":
            title = "log f(v), on a square-root scale"
            axis = {"title": title, "limits": (base, top_score), "root": True, "base": base}
            steps = softplus(lam1) + np.log(p0[order][zeros:]) - log_smallest
            goal, key["target"] = np.r_[np.zeros(zeros), steps], "at a = ∞"
            now, before = (_log_scores(m)[order] for m in (rbm, previous))
        else:
            axis = mass_axis("Which hidden units are on", 1, target)
            goal = np.array([0, *p0[order][zeros:], 0])
            now, before = (_units_on(m, k) for m in (rbm, previous))
            shown, latest = ["none", *(f"h{subscript(i + 1)}" for i in range(k)), "2+"], units
        exact = [model(preset, units, lam, a)[1] for lam in _LAMS]
        return [
            replace(flow(preset, lam1, a), reached=units),
            Bars(
                labels=shown,
                model=now,
                target=goal,
                before=before,
                names=key,
                highlight=[shown[latest]] if units else [],
                **axis,
            ),
            Curves(
                "KL(p₀ ‖ p)",
                "λ₁",
                _LAMS,
                [Curve("this RBM", exact), Curve("all units, a = ∞", limit, "theory")],
                limits=(1e-6, max(100, 10 ** np.ceil(np.log10(top_score)))),
                log=True,
                points=[(lam1, divergence)],
            ),
            Readouts({"KL of this RBM": divergence, "all units, a = ∞": limit_here}),
        ]

    return Explorer(
        stairs,
        preset=Dropdown(options=list(targets), description="target p₀"),
        view=ToggleButtons(options=["probability", "log score", "hidden side"], description="show"),
        units=IntSlider(k, min=0, max=k, description="units"),
        lam1=SelectionSlider(options=_LAMS.tolist(), value=1, description="λ₁"),
        a=sharpness(_SHARPNESS, 12),
    )


def _log_scores(rbm: RBM) -> Floats:
    return -rbm.free_energy(all_states(rbm.n_visible))


def _units_on(rbm: RBM, k: int) -> Floats:
    """The probability of no hidden unit on, of each of k alone, and of several."""
    h = np.eye(rbm.n_hidden + 1, rbm.n_hidden, -1, dtype=np.int64)
    few = np.exp(log_weights(h, rbm.W.T, rbm.c, rbm.b) - rbm.log_partition())
    return np.array([*few, *[0] * (k - rbm.n_hidden), max(0, round(1 - few.sum(), 12))])
