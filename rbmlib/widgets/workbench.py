"""The figure in which the reader builds an RBM by hand."""

import json
from dataclasses import replace
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
import traitlets
from IPython import get_ipython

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
_SHARPEST = 40  # the end of the view's slider

_DESCRIPTION = (
    "Bars compare the target, drawn as outlines, with the RBM's probabilities, drawn filled. "
    "The button under a bar adds a hidden unit for that pattern to the network. Raising the "
    "unit's λ lifts its bar and lowers the rest. The sharpness a keeps it from lifting other "
    "patterns too. The meter shows the KL divergence from the target on a logarithmic scale. "
    "The last panel shows the probabilities after each unit as a stacked column, with a ribbon "
    "for each pattern. The patterns to which the target gives nothing are grey."
)


State = dict[str, Any]
Kept = list[dict[str, Any]]  # a cell's machines, the latest first: a `start` target and a `state`


def _opening(table: list[float]) -> State:
    return {"target": table, "units": [{"pattern": int(np.argmax(table)), "lam": 1}], "a": 8}


class Workbench(LiveFigure):
    """Match a ``target`` of up to 4 bits by adding pattern units by hand.

    It opens with one unit, for the most probable pattern. In Jupyter, ``rbm`` and ``target``
    follow what the reader does, and the notebook holds her machine. In any kernel of JupyterLab's,
    the cell opens with the one that she left there, or with its units if the target has changed.
    nbconvert and nbval do not say which cell they run, so they see the opening machine.
    """

    # An echo from a busy kernel would take the view back through states that it has left.
    state = traitlets.Any().tag(sync=True, echo_update=False)
    cell = traitlets.Unicode().tag(sync=True)

    def __init__(self, target: Table) -> None:
        target = as_distribution(target, "target")
        if (n := target.n_visible) > MAX_BITS:
            raise ValueError(
                f"The target has {n} bits, and the workbench has room for the bars of {MAX_BITS}. "
                "Choose fewer columns, or build the RBM with rbmlib.approximate."
            )
        start = _opening(target.probabilities().tolist())
        spec = {
            "kind": "Workbench",
            "name": "workbench",
            "title": "Match the target",
            "description": _DESCRIPTION,
            "start": start,
        }
        self._names, self._is_resumed = target.names, False
        # JupyterLab sends the running cell's id and metadata. nbval and the build send neither.
        cell = (getattr(get_ipython(), "parent_header", None) or {}).get("metadata", {})
        super().__init__(spec=spec, state=start, cell=str(cell.get("cellId", "")))
        self.on_msg(self._view_moved)
        if self.cell:
            self.resume(json.loads(cell.get("rbm_workbench", {}).get("shown", "[]")))

    def resume(self, kept: Kept) -> None:
        """Go on from the machines that the reader has built in this workbench's cell.

        :meta private:
        """
        start, was_resumed, self._is_resumed = self.spec["start"], self._is_resumed, True
        alike = [one for one in kept if len(one["start"]) == len(start["target"])]
        if was_resumed or not alike or self.state != start:
            return
        for one in alike:
            if np.allclose(one["start"], start["target"], rtol=1e-10, atol=0):
                self.state = one["state"]
                return
        latest, opening = alike[0]["state"], _opening(alike[0]["start"])
        built = {part: latest[part] for part in ("units", "a")}
        if len(latest["target"]) == len(start["target"]) and opening | built != opening:
            self.state = start | built

    def _view_moved(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "state" in message:
            self.set_state({"state": message["state"]})
        else:
            self._show_still(update=True)
            self.send({})  # so that the view saves the notebook, now with this still

    @property
    def rbm(self) -> RBM:
        """The RBM that the reader has built."""
        return self._built(self.state["units"], self.state["a"])

    def _built(self, units: list[dict[str, Any]], a: float) -> RBM:
        labels, target = self._labels(), self.target
        n = target.n_visible
        rbm = RBM(np.zeros((0, n)), np.zeros(n), [], names=target.names)
        for unit in units:
            rbm = rbm.add_unit(*pattern_unit(labels[unit["pattern"]], a=a, lam=unit["lam"]))
        return rbm

    @property
    def target(self) -> Distribution:
        """The target as it now stands."""
        # A link may have brought a machine with other bits than those that have names.
        is_named = len(self.state["target"]) == len(self.spec["start"]["target"])
        names = self._names if is_named else None
        return Distribution(self._labels(), self.state["target"], names=names)

    def _labels(self) -> list[str]:
        return [bit_string(v) for v in all_states(len(self.state["target"]).bit_length() - 1)]

    def plot(self) -> "Figure":
        """The workbench as it stands, as a matplotlib Figure to save with ``savefig``."""
        return self._still()

    def slide(self, panel: int | None = None, /, **values: Any) -> "Figure":
        """A 16:9 matplotlib Figure of one ``panel``, counted from 0, or of all three.

        ``units=m`` shows only the first m of the reader's units, and ``a`` sets the sharpness, for
        this picture only. The axes stay still, so a loop over either makes a build-up.
        """
        from .still import slide

        if unknown := [name for name in values if name not in ("units", "a")]:
            raise ValueError(
                f"The workbench has no control named {unknown[0]!r}. Its controls are: units, a."
            )
        built = len(self.state["units"])
        m, a = values.get("units", built), values.get("a", self.state["a"])
        if isinstance(m, bool) or not isinstance(m, Integral) or not 0 <= int(m) <= built:
            raise ValueError(
                f"units must be a whole number from 0 to {built}, as many as the workbench has; "
                f"got {m!r:.60}."
            )
        if isinstance(a, bool) or not isinstance(a, Real) or not 0 <= float(a) <= _SHARPEST:
            raise ValueError(f"a must be a number from 0 to {_SHARPEST}; got {a!r:.60}.")
        scene = encode(self._scene(int(m), float(a), top=1))
        return slide(self.spec["title"], scene, [f"units = {m}", *self._settings(float(a))], panel)

    def _settings(self, a: float) -> list[str]:
        labels, units = self._labels(), self.state["units"]
        heights = [f"λ for {labels[unit['pattern']]} = {written(unit['lam'])}" for unit in units]
        return [f"a = {written(a)}", *heights]

    def _still(self) -> "Still":
        from .still import still

        units, a = self.state["units"], self.state["a"]
        tallest = max(self.rbm.probabilities().max(), *self.state["target"])
        scene = self._scene(len(units), a, top=np.ceil(10 * tallest - 1e-9) / 10)
        return still(self.spec["title"], encode(scene), self._settings(a))

    def _scene(self, m: int, a: float, *, top: float) -> Scene:
        """What the view computes for itself, up to unit ``m``. The bars' axis ends at ``top``."""
        units, target, labels = self.state["units"], self.target, self._labels()
        rbm, n, p0 = self._built(units[:m], a), target.n_visible, target.probabilities()
        lifted = [labels[unit["pattern"]] for unit in units]
        tiers = min(4, -(-len(units) // (4 if n < 4 else 3)))  # the rows that the units need
        nodes = [
            Node(u, (i + 0.5) / len(units), 0.22 * (i % tiers) - 0.07)
            for i, u in enumerate(lifted[:m])
        ]
        nodes += [Node(f"v{subscript(j + 1)}", (j + 0.5) / n, 1) for j in range(n)]
        edges = [Edge(i, m + j, weight) for (i, j), weight in np.ndenumerate(rbm.W)]
        flow = mass_flow(self._built(units, a), target, lifted, np.argsort(p0 > 0, stable=True))
        p, names = rbm.probabilities(), {"target": "target p₀", "model": "RBM p"}
        return [
            Bars("Probability of each pattern", labels, p, target=p0, names=names, limits=(0, top)),
            Network(f"The RBM: {m} hidden unit{'' if m == 1 else 's'}", nodes, edges),
            replace(flow, reached=m),
            Readouts({"KL(p₀ ‖ p)": kl(target, rbm)}),
        ]
