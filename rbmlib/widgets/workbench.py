"""The figure in which the reader builds an RBM by hand."""

from typing import TYPE_CHECKING

import numpy as np

from ..constructions.unit import pattern_unit
from ..distribution import Distribution, as_distribution
from ..inference.divergence import kl
from ..inputs.checks import Table
from ..numerics.states import all_states, bit_string
from ..rbm import RBM
from .encoding import encode
from .live import LiveFigure
from .mass_flow import mass_flow
from .scene import Bars, Edge, Network, Node, Readouts, Scene
from .wording import subscript, written

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .still import Still

MAX_BITS = 4

_DESCRIPTION = (
    "Bars compare the target, drawn as outlines, with the RBM's probabilities, drawn filled. "
    "The button under a bar adds a hidden unit for that pattern to the network. Raising the "
    "unit's λ lifts its bar and lowers the rest. The sharpness a keeps it from lifting other "
    "patterns too. The meter shows the KL divergence from the target on a logarithmic scale. "
    "The last panel shows the probabilities after each unit as a stacked column, with a ribbon "
    "for each pattern. The patterns to which the target gives nothing are grey."
)


class Workbench(LiveFigure):
    """Match a ``target`` of up to 4 bits by adding pattern units by hand.

    It opens with one unit, for the most probable pattern. In Jupyter, ``rbm`` and ``target``
    follow what the reader does.
    """

    def __init__(self, target: Table) -> None:
        target = as_distribution(target, "target")
        if (n := target.n_visible) > MAX_BITS:
            raise ValueError(
                f"The target has {n} bits, and the workbench has room for the bars of {MAX_BITS}. "
                "Choose fewer columns, or build the RBM with rbmlib.approximate."
            )
        states, table = all_states(n), target.probabilities()
        ones = states.sum(axis=1)
        presets = {
            "starting target": table,
            "even parity": ones % 2 == 0,
            "two corners": ones % n == 0,
            "ramp": np.arange(1, 2**n + 1),
        }
        start = {
            "target": table.tolist(),
            "units": [{"pattern": int(table.argmax()), "lam": 1}],
            "a": 8,
        }
        spec = {
            "kind": "Workbench",
            "name": "workbench",
            "title": "Match the target",
            "description": _DESCRIPTION,
            "labels": [bit_string(state) for state in states],
            "presets": [[name, (row / row.sum()).tolist()] for name, row in presets.items()],
            "start": start,
        }
        self._names = target.names
        super().__init__(spec=spec, state=start)

    @property
    def rbm(self) -> RBM:
        """The RBM that the reader has built."""
        labels = self.spec["labels"]
        rbm = RBM(np.zeros((0, len(labels[0]))), np.zeros(len(labels[0])), [], names=self._names)
        for unit in self.state["units"]:
            pattern = labels[unit["pattern"]]
            rbm = rbm.add_unit(*pattern_unit(pattern, a=self.state["a"], lam=unit["lam"]))
        return rbm

    @property
    def target(self) -> Distribution:
        """The target as it now stands."""
        return Distribution(self.spec["labels"], self.state["target"], names=self._names)

    def plot(self) -> "Figure":
        """The workbench as it stands, as a matplotlib Figure to save with ``savefig``."""
        return self._still()

    def _still(self) -> "Still":
        from .still import still

        labels = self.spec["labels"]
        heights = [
            f"λ for {labels[u['pattern']]} = {written(u['lam'])}" for u in self.state["units"]
        ]
        settings = [f"a = {written(self.state['a'])}", *heights]
        return still(self.spec["title"], encode(self._scene()), settings)

    def _scene(self) -> Scene:
        """What the view computes for itself."""
        rbm, target, labels = self.rbm, self.target, self.spec["labels"]
        (m, n), p, p0 = rbm.W.shape, rbm.probabilities(), target.probabilities()
        lifted = [labels[unit["pattern"]] for unit in self.state["units"]]
        tiers = -(-m // (6 if n < 4 else 5))  # as many rows as the hidden units need
        nodes = [Node(u, (i + 0.5) / m, 0.22 * (i % tiers) - 0.07) for i, u in enumerate(lifted)]
        nodes += [Node(f"v{subscript(j + 1)}", (j + 0.5) / n, 1) for j in range(n)]
        edges = [Edge(i, m + j, weight) for (i, j), weight in np.ndenumerate(rbm.W)]
        names = {"target": "target p₀", "model": "RBM p"}
        top = np.ceil(10 * max(p.max(), p0.max()) - 1e-9) / 10
        return [
            Bars("Probability of each pattern", labels, p, target=p0, names=names, limits=(0, top)),
            Network(f"The RBM: {m} hidden unit{'' if m == 1 else 's'}", nodes, edges),
            mass_flow(rbm, target, lifted, np.argsort(p0 > 0, stable=True)),
            Readouts({"KL(p₀ ‖ p)": kl(target, rbm)}),
        ]
