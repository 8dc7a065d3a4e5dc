"""Scenes as JSON for the view: one at a time, or many with their common parts stored once."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from .scene import DIGITS, Panel, Readouts, Scene

# The fields that the view sets as text.
_TEXT = {"title", "x_label", "name", "label", "note", "shading"}


def encode(scene: Scene) -> list[dict[str, Any]]:
    """A scene in JSON's types, with numbers cut to the digits that a figure can show."""
    if not isinstance(scene, list | tuple) or not all(isinstance(p, Panel) for p in scene):
        raise TypeError(f"draw must return a list of panels such as Bars; got {scene!r:.80}.")
    return [{"kind": type(panel).__name__, **_fields(panel)} for panel in scene]


def _fields(panel: Panel) -> dict[str, Any]:
    if isinstance(panel, Readouts):  # as pairs, because JavaScript reorders an object's keys
        return {"values": [[str(k), _plain(v, k)] for k, v in panel.values.items()]}
    fields: dict[str, Any] = _plain(panel, panel.title)
    return fields


def _plain(value: Any, where: str) -> Any:
    if isinstance(value, float):
        if math.isnan(value):
            raise ValueError(f"{where!r} holds a NaN, which cannot be drawn.")
        # JSON has no infinity, but JavaScript's Number() reads this spelling of it.
        return float(f"{value:.{DIGITS}g}") if math.isfinite(value) else json.dumps(value)
    if value is None or isinstance(value, str | int):
        return value
    if type(value) is list:  # most of a scene, so it skips the tests below
        return [_plain(item, where) for item in value]
    if hasattr(value, "__array__"):
        return _plain(np.asarray(value).tolist(), where)
    if is_dataclass(value):
        value = {key: str(item) if key in _TEXT else item for key, item in vars(value).items()}
    if isinstance(value, Mapping):
        return {key: _plain(item, where) for key, item in value.items()}
    return [_plain(item, where) for item in value] if np.iterable(value) else float(value)


def tabulate(scenes: Iterable[Scene]) -> dict[str, Any]:
    """Many scenes as ``frames``, each the position of a scene in a ``pool`` of distinct parts.

    A part is a plain value, a flat list, ``{"l": positions}`` for a nested list, or
    ``{"k": position of the keys, "v": positions}`` for an object. page.js reads it back.
    """
    pool: list[Any] = []
    seen: dict[str, int] = {}

    def store(part: Any) -> int:
        if isinstance(part, dict):
            part = {"k": store(list(part)), "v": [store(item) for item in part.values()]}
        elif isinstance(part, list) and any(isinstance(item, list | dict) for item in part):
            part = {"l": [store(item) for item in part]}
        position = seen.setdefault(repr(part), len(pool))
        if position == len(pool):
            pool.append(part)
        return position

    frames = [store(encode(scene)) for scene in scenes]
    return {"frames": frames, "pool": pool}
