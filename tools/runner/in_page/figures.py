"""The figures that cells have shown, kept alive for the page's view to move."""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from .output import Send

Settings = Mapping[str, list[dict[str, Any]]]  # by cell

_TRAITS = ("spec", "state", "scene", "drawn", "error")


def is_figure(thing: object) -> bool:
    live = sys.modules.get("rbmlib.widgets.live")  # slow to import, so only if it is
    return live is not None and isinstance(thing, live.LiveFigure)


@dataclass
class _Shown:
    figure: Any
    cell: str
    sent: dict[str, Any]  # what the page has

    @property
    def traits(self) -> dict[str, Any]:
        return {name: getattr(self.figure, name) for name in _TRAITS if self.figure.has_trait(name)}


class Figures:
    def __init__(self, send: Send) -> None:
        self._send, self._numbers = send, count()
        self._shown: dict[int, _Shown] = {}
        self._settings: Settings = {}
        self._machines: Settings = {}

    def show(self, cell: str, figure: Any) -> None:
        if figure.spec["kind"] == "Workbench":
            figure.resume(self._machines.get(cell, []))
            _adopt(figure, self._books(cell))
        else:
            _adopt(figure, self._settings.get(cell, []))
        shown = self._shown[number := next(self._numbers)] = _Shown(figure, cell, {})
        shown.sent = shown.traits
        self._send({"figure": number, "traits": shown.sent})

    def forget(self, cell: str) -> None:
        self._shown = {number: one for number, one in self._shown.items() if one.cell != cell}

    def catch_up(self, settings: Settings, machines: Settings) -> None:
        """The book's own figure moves without Python, which must hear of it before a run."""
        self._settings, self._machines = settings, machines
        for shown in self._shown.values():
            _adopt(shown.figure, self._books(shown.cell))

    def _books(self, cell: str) -> list[dict[str, Any]]:
        """The setting of the book's figure, if that is on the screen."""
        return [one for one in self._settings.get(cell, ()) if one["isBooks"]][:1]

    def move(self, number: int, state: Any) -> None:
        if number in self._shown:
            self._shown[number].figure.state = state

    def report(self) -> None:
        """Send what has changed, by a move or because a cell has set a control."""
        for number, shown in self._shown.items():
            if (now := shown.traits) != shown.sent:
                shown.sent = now
                self._send({"redrawn": number, "traits": now})


def _adopt(figure: Any, settings: list[dict[str, Any]]) -> None:
    """Set a figure as the reader left its forerunner: the first of ``settings`` that suits it."""
    for setting in settings:
        if _rounded(setting["spec"]) == _rounded(figure.spec):
            figure.state = setting["state"]
            return
        if setting["spec"]["name"] == figure.spec["name"] and "controls" in figure.spec:
            moved = {
                control["name"]: control["options"][position]
                for control, position in zip(
                    setting["spec"]["controls"], setting["state"], strict=True
                )
                if position != control["start"]
            }
            figure.state = [
                new["options"].index(moved[new["name"]])
                if moved.get(new["name"]) in new["options"]
                else position
                for new, position in zip(figure.spec["controls"], figure.state, strict=True)
            ]
            return


def _rounded(spec: Any) -> Any:
    """The book's figures were computed on another machine, and may differ in a last digit."""
    return json.loads(json.dumps(spec), parse_float=lambda digits: round(float(digits), 12))
