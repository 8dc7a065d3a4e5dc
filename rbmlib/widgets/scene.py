"""The panels that a figure is made of. They hold numbers and plain text, and draw nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Table
from ..inputs.numbers import as_floats, as_parameter
from ..inputs.patterns import as_rows
from ..numerics.arrays import Floats
from ..numerics.states import as_count, bit_string
from .diagrams import Flow, Signs, Solid, Tallies, Weights

Style: TypeAlias = Literal["model", "theory", "before", "target", "faint"]
DIGITS = 6  # of each number, which is more than a figure can show


@dataclass(frozen=True)
class Bars:
    """One bar per label: the model as a fill, the target as an outline, ``before`` as a ghost.

    ``marks`` are drawn as diamonds. ``names`` renames any of these four in the legend.
    ``highlight`` lists the labels to point at. The axis spans ``limits`` and never moves; a
    value beyond it is marked and labelled. It is linear, or ``log``, or by square ``root``.
    The bars rise from ``base``.
    """

    title: str
    labels: Sequence[str]
    model: ArrayLike
    _: KW_ONLY
    target: ArrayLike | None = None
    before: ArrayLike | None = None
    marks: ArrayLike | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    highlight: Sequence[str] = ()
    limits: tuple[float, float] = (0, 1)
    log: bool = False
    root: bool = False
    base: float = 0

    def __post_init__(self) -> None:
        _numbers(self.base, (), f"In {self.title!r}, base")
        _store_text(self, "labels", "highlight")
        _store_numbers(self, (len(self.labels),), "target", "before", "marks")
        _require_limits(self.title, self.limits, self.log)


@dataclass(frozen=True)
class Curve:
    """One line of a `Curves` panel. Lines that share a name share an entry in the legend.

    Its ``style`` is "model" (solid), "theory" (dashed), "before" (dotted), "target" (dash-dot)
    or "faint" (thin, for one run among many).
    """

    name: str
    y: ArrayLike
    style: Style = "model"

    def __post_init__(self) -> None:
        if self.style not in get_args(Style):
            raise ValueError(f"style must be one of {get_args(Style)}; got {self.style!r}.")


@dataclass(frozen=True)
class Curves:
    """Lines over a common, increasing ``x``, with a dot at each (x, y) of ``points``.

    The vertical axis is as in `Bars`.
    """

    title: str
    x_label: str
    x: ArrayLike
    curves: Sequence[Curve]
    _: KW_ONLY
    limits: tuple[float, float]
    log: bool = False
    root: bool = False
    points: Sequence[tuple[float, float]] = ()

    def __post_init__(self) -> None:
        x = as_floats(self.x, f"In {self.title!r}, x")
        shown = np.array([float(f"{number:.{DIGITS}g}") for number in x.flat])
        if x.ndim != 1 or len(x) < 2 or not np.isfinite(x).all() or (np.diff(shown) <= 0).any():
            raise ValueError(
                f"In {self.title!r}, x must be two or more increasing numbers, "
                f"which differ within {DIGITS} digits."
            )
        for curve in self.curves:
            _numbers(curve.y, x.shape, f"In {curve.name!r}, y")
        if len(self.points):
            _numbers(self.points, (len(self.points), 2), f"In {self.title!r}, points")
        _require_limits(self.title, self.limits, self.log)


@dataclass(frozen=True)
class Grid:
    """A table of shaded cells, darkest at ``maximum``.

    With a ``target`` or a ``before``, each cell holds small bars in the same roles as in `Bars`.
    ``axes`` says what the rows and the columns are; ``highlight`` lists (row, column) labels.
    """

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    model: ArrayLike
    _: KW_ONLY
    axes: tuple[str, str]
    target: ArrayLike | None = None
    before: ArrayLike | None = None
    highlight: Sequence[tuple[str, str]] = ()
    maximum: float = 1

    def __post_init__(self) -> None:
        _store_text(self, "rows", "columns", "axes")
        _store_numbers(self, (len(self.rows), len(self.columns)), "target", "before")
        vars(self)["highlight"] = [(str(row), str(column)) for row, column in self.highlight]
        _require_limits(self.title, (0, self.maximum), log=False)


@dataclass(frozen=True)
class Node:
    """A labelled node at (x, y), each from 0 to 1 and measured from the top left.

    ``note`` is written beside it. ``fill``, from 0 to 1, shades it in the model's colour.
    """

    label: str
    x: float
    y: float
    _: KW_ONLY
    note: str = ""
    fill: float = 0
    highlight: bool = False


@dataclass(frozen=True)
class Edge:
    """A line between two nodes, given by position. A large weight is thick, a negative dashed.

    A ``directed`` one has an arrow at its end. Give it a ``name`` if its weight only sets its
    look: the name then stands for it in the legend and in the table of numbers.
    """

    start: int
    end: int
    weight: float = 0
    highlight: bool = False
    directed: bool = False
    name: str = ""


@dataclass(frozen=True)
class Network:
    """Nodes and the edges between them.

    ``signed`` adds a legend for the weights' signs, and ``shading`` says there what a node's fill
    means.
    """

    title: str
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    _: KW_ONLY
    signed: bool = True
    shading: str = ""

    def __post_init__(self) -> None:
        for edge in self.edges:
            if not {edge.start, edge.end} <= set(range(len(self.nodes))):
                raise ValueError(f"{edge} names a node that {self.title!r} does not have.")


@dataclass(frozen=True)
class Images:
    """Patterns drawn as small pictures, ``width`` pixels across.

    If ``signed``, the rows are real numbers, a hidden unit's weights in each, on one scale.
    """

    title: str
    patterns: Table
    width: int
    _: KW_ONLY
    signed: bool = False

    def __post_init__(self) -> None:
        name = f"In {self.title!r}, patterns"
        given = self.patterns
        rows = as_parameter(given, name, 2).array if self.signed else as_rows(given, name)[0]
        if rows.shape[1] % as_count(self.width, "width", minimum=1):
            raise ValueError(f"{self.title!r} needs patterns that fill rows of {self.width}.")
        vars(self)["patterns"] = (
            rows if self.signed else [bit_string(row.astype(int)) for row in rows]
        )


@dataclass(frozen=True)
class Readouts:
    """Labelled numbers or short texts, shown after the other panels."""

    values: Mapping[str, float | str]

    def __post_init__(self) -> None:
        for name, value in self.values.items():
            if not isinstance(np.asarray(value, dtype=object)[()], Real | str):
                raise ValueError(f"The read-out {name!r} is {value!r:.60}, not a number or text.")


Panel: TypeAlias = (
    Bars | Curves | Grid | Network | Images | Readouts | Flow | Signs | Solid | Tallies | Weights
)
Scene: TypeAlias = Sequence[Panel]


def _numbers(values: Table, shape: tuple[int, ...], name: str) -> Floats:
    numbers = as_floats(values, name)
    if numbers.shape != shape:
        raise ValueError(f"{name} has shape {numbers.shape}, not {shape}.")
    return numbers


def _store_numbers(panel: Bars | Grid, shape: tuple[int, ...], *optional: str) -> None:
    fields = vars(panel)
    for name in ("model", *(name for name in optional if fields[name] is not None)):
        fields[name] = _numbers(fields[name], shape, f"In {panel.title!r}, {name}")


def _store_text(panel: Bars | Grid, *names: str) -> None:
    vars(panel).update({name: [str(label) for label in vars(panel)[name]] for name in names})


def _require_limits(title: str, limits: tuple[float, float], log: bool) -> None:
    low, high = limits
    if not (0 if log else -np.inf) < low < high < np.inf:
        kind = "positive" if log else "finite"
        raise ValueError(f"In {title!r}, the limits {limits} must be {kind} and increasing.")
