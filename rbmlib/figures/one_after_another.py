"""Chapter 3: Theorem 2.3, used again and again."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from ipywidgets import IntSlider

from ..constructions.one_more_unit import NoGainError, improve
from ..distribution import as_distribution
from ..inputs.checks import Table
from ..numerics.states import bit_string
from ..rbm import RBM
from ..widgets import Explorer, Readouts, Scene
from ..widgets.mass_flow import mass_flow
from .common import RUNNING_EXAMPLE, require_room

_CALLS = 8


def one_after_another(target: Table = RUNNING_EXAMPLE) -> Explorer:
    """Up to eight calls of `improve`, starting from the uniform RBM."""
    target = as_distribution(target, "target")
    require_room(target)
    rbm = RBM.uniform(target.n_visible)
    with suppress(NoGainError):
        for _ in range(_CALLS):
            rbm = improve(rbm, target)
    lifted = [bit_string(1 * (w > 0)) for w in rbm.W]
    flow = mass_flow(rbm, target, lifted, np.argsort(target.probabilities(), stable=True))
    kls = np.asarray(flow.divergences)

    def again(units: int) -> Scene:
        """One more unit, again and again.

        Each column is the RBM's distribution after one more call of improve, and each ribbon is one
        pattern. A new unit lifts its pattern to the target's share and shrinks all the others, even
        those that were right, so a pattern may need lifting again. The grey is the mass on patterns
        to which the target gives none.
        """
        gain = kls[units - 1] - kls[units] if units else "no unit yet"
        return [
            replace(flow, reached=units),
            Readouts({"KL(p₀ ‖ p)": kls[units], "the last unit's gain": gain}),
        ]

    m = rbm.n_hidden
    return Explorer(again, units=IntSlider(m, min=0, max=m, description="calls of improve"))
