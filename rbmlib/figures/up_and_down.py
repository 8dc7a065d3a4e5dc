"""Chapter 6: the data goes up to a prior, and comes down blurred."""

import numpy as np
from ipywidgets import FloatSlider, ToggleButtons

from ..constructions.universal import approximate
from ..dbn import DBN
from ..distribution import as_distribution, lined_up
from ..inference.divergence import kl
from ..inference.priors import best_prior, greedy_prior, up_down
from ..inputs.checks import Table, require_type
from ..rbm import RBM
from ..widgets import Bars, Explorer, Readouts, Scene
from .common import MAX_BITS, RUNNING_EXAMPLE, labels, mass_axis, target_labels

_PRIORS = ["RBM's own", "greedy p*", "best"]
_STRENGTHS = np.arange(0, 8.01, 0.25)


def up_and_down(target: Table = RUNNING_EXAMPLE, first: RBM | None = None) -> Explorer:
    """Proposition 3.1, with a real top RBM over a layer of noisy copies, or over your ``first``.

    Each layer may have up to 5 units. Your own RBM is drawn as it is, with no slider for ``s``.
    """
    if first is None:
        target = as_distribution(target, "target")
    else:
        require_type(first, RBM, "first")
        target = lined_up(as_distribution(target, "target"), first.n_visible, first.names)
        if first.n_hidden > MAX_BITS:
            raise ValueError(
                f"first has {first.n_hidden} hidden units, and this figure has room for the states "
                f"of {MAX_BITS}. For the numbers alone, use greedy_prior, up_down and best_prior."
            )
    names, n = target_labels(target), target.n_visible

    def copies(s: float) -> RBM:
        return RBM(2 * s * np.eye(n), [-s] * n, [-s] * n)

    def top_layer(rbm: RBM, prior: str) -> RBM:
        if prior == "RBM's own":
            return rbm.transposed()
        wanted = best_prior if prior == "best" else greedy_prior
        return approximate(wanted(rbm, target), eps=1e-10)

    every = [first] if first else [copies(s) for s in _STRENGTHS]
    tops = [(rbm, top_layer(rbm, prior)) for rbm in every for prior in _PRIORS]
    highest = max(top.probabilities().max() for _, top in tops)
    tallest = max(DBN.stack(rbm, top).probabilities().max() for rbm, top in tops)

    def blur(prior: str, s: float = 0) -> Scene:
        """Up once, down once.

        The first panel shows p*, the data sent up, and the second p₁, the same sent down again.
        Diamonds show the top RBM and the whole DBN. With the greedy prior they sit exactly on the
        bars. Where there is a slider for s, each hidden unit is a noisy copy of one visible unit,
        more faithful as s grows.
        """
        rbm = first or copies(s)
        top, sent_up, p1 = top_layer(rbm, prior), greedy_prior(rbm, target), up_down(rbm, target)
        dbn = DBN.stack(rbm, top)
        return [
            Bars(
                labels=labels(rbm.n_hidden),
                model=sent_up.probabilities(),
                marks=top.probabilities(),
                names={"model": "p*", "marks": "top RBM"},
                **mass_axis("Up: the hidden layer h", highest, sent_up if first else target),
            ),
            Bars(
                labels=names,
                model=p1.probabilities(),
                target=target.probabilities(),
                marks=dbn.probabilities(),
                names={"target": "p₀", "model": "p₁", "marks": "DBN"},
                **mass_axis("Down: the visible layer v", tallest, target),
            ),
            Readouts(
                {
                    "KL of the first RBM": kl(target, rbm),
                    "KL(p₀ ‖ p₁)": kl(target, p1),
                    "KL of the DBN": kl(target, dbn),
                }
            ),
        ]

    prior = ToggleButtons(options=_PRIORS, value="greedy p*", description="prior on h")
    if first:
        return Explorer(blur, prior=prior)
    s = FloatSlider(2.5, min=0, max=8, step=0.25, description="weight strength s")
    return Explorer(blur, prior=prior, s=s)
