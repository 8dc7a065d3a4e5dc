"""An ``interact`` that survives export."""

import inspect
import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import traitlets

from .controls import Control
from .encoding import encode, tabulate
from .live import LiveFigure
from .scene import Scene
from .wording import setting

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .still import Still

MAX_FRAMES = 20_000


class Explorer(LiveFigure):
    """A figure that calls ``draw`` with its controls' values, and shows the panels returned.

    Each keyword names an argument of ``draw`` and gives its control: an ipywidgets IntSlider,
    FloatSlider, FloatLogSlider, SelectionSlider, ToggleButtons, RadioButtons, Dropdown or
    Checkbox. Its stops are read once. Setting its ``value`` from Python redraws the figure, and
    its ``description``, ``disabled`` and ``continuous_update`` are followed too.

    The first line of ``draw``'s docstring is the title, and the rest is the text description.
    ``draw`` must be pure: in Jupyter it runs at every change, but for the built book it is
    tabulated over every combination of the controls, of which there may be 20,000.
    """

    scene = traitlets.Any().tag(sync=True)
    drawn = traitlets.Any().tag(sync=True)  # the state that the scene shows
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, draw: Callable[..., Scene], /, **controls: Any) -> None:
        if not callable(draw):
            raise TypeError(f"draw must be a function that returns panels; got {draw!r:.60}.")
        self._draw = draw
        self._controls = [Control(name, widget) for name, widget in controls.items()]
        self._moving = False
        super().__init__(spec=self._describe(), state=self._positions(), scene=self._current())
        self.drawn = self.state
        self.observe(self._view_moved, "state")
        for control in self._controls:
            traits = ["value", "disabled", "continuous_update", "description"]
            control.widget.observe(self._control_moved, traits)

    @property
    def controls(self) -> dict[str, Any]:
        """The ipywidgets controls, by name."""
        return {control.name: control.widget for control in self._controls}

    def plot(self, /, **values: Any) -> "Figure":
        """The figure as a matplotlib Figure, to save with ``savefig``. It needs no display.

        Each keyword gives a control a value for this picture only, and a slider's may lie between
        its stops. The other controls are drawn as they stand.
        """
        return self._still(**values)

    def slide(self, panel: int | None = None, /, **values: Any) -> "Figure":
        """A 16:9 matplotlib Figure, 7.5 inches high, in type of at least 14 pt.

        It shows one ``panel``, counted from 0, or else all of them under the read-outs. Keywords
        are as for `plot`. The axes keep their places from one setting to the next, so a loop makes
        a build-up. What cannot fit at that size of type is refused.
        """
        from .still import slide

        return slide(self.spec["title"], *self._scene_at(values), panel)

    def _still(self, /, **values: Any) -> "Still":
        from .still import still

        return still(self.spec["title"], *self._scene_at(values))

    def _scene_at(self, values: dict[str, Any]) -> tuple[list[dict[str, Any]], list[str]]:
        """The scene with these values in place of the controls' own, and its settings in words."""
        if unknown := [name for name in values if name not in self.controls]:
            raise ValueError(
                f"{self.spec['title']!r} has no control named {unknown[0]!r}. "
                f"Its controls are: {', '.join(self.controls) or 'none'}."
            )
        arguments, settings = {}, []
        for control in self._controls:
            name = control.name
            arguments[name], shown = control.take(values[name]) if name in values else control.now()
            settings.append(setting(control.label, shown))
        return encode(self._draw(**arguments)), settings

    def _describe(self) -> dict[str, Any]:
        name = getattr(self._draw, "__name__", "figure").strip("<>")
        text = inspect.getdoc(self._draw) if inspect.isroutine(self._draw) else None
        title, _, description = (text or name).partition("\n")
        return {
            "kind": "Explorer",
            "name": name.replace("_", "-"),
            "title": title.removesuffix("."),
            "description": " ".join(description.split()),
            "controls": [control.describe() for control in self._controls],
        }

    def _positions(self) -> list[int]:
        return [control.position() for control in self._controls]

    def _current(self) -> list[dict[str, Any]]:
        return encode(self._draw(**{name: w.value for name, w in self.controls.items()}))

    def _view_moved(self, _: object) -> None:
        if self.state == self._positions():
            return
        self._moving = True  # a reset moves several controls, and should draw once
        try:
            for control, position in zip(self._controls, self.state, strict=True):
                control.move_to(position)
        finally:
            self._moving = False
        self._control_moved(None)

    def _control_moved(self, _: object) -> None:
        if self._moving:
            return
        with self.hold_sync():
            self.state, self.spec = self._positions(), self._describe()
            self.drawn = self.state
            try:
                self.scene, self.error = self._current(), ""
            except Exception as error:  # Jupyter would hide it in a log, and leave a stale picture
                self.error = f"{type(error).__name__}: {error}"

    def _page_data(self) -> dict[str, Any]:
        stops = [control.values for control in self._controls]
        if (frames := math.prod(map(len, stops))) > MAX_FRAMES:
            raise ValueError(
                f"{self.spec['title']!r} has {frames:,} combinations of its controls, and a page "
                f"can store {MAX_FRAMES:,}; use larger steps or fewer controls."
            )
        every = (dict(zip(self.controls, s, strict=True)) for s in itertools.product(*stops))
        return super()._page_data() | tabulate(self._draw(**values) for values in every)
