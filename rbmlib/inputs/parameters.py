"""What a model is built from: checked, lined up by its labels, and made read-only."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np

from ..numerics.arrays import Floats
from .checks import Table
from .names import Names, as_names
from .numbers import as_parameter

Fields: TypeAlias = dict[str, Any]


def rbm_fields(W: Table, b: Table, c: Table, names: Table, hidden_names: Table) -> Fields:
    W, b = as_parameter(W, "W", 2), as_parameter(b, "b", 1)
    c = as_parameter(c, "c", 1, may_be_off=True)
    m, n = len(c.array), len(b.array)
    W.require_shape((m, n), "(hidden, visible) = (len(c), len(b))")
    if n == 0:
        raise ValueError("b is empty, but an RBM needs at least one visible unit.")
    visible, hidden = W.names or b.names, W.T.names or c.names
    return {
        "W": frozen(W.array),
        "b": frozen(b.in_order(visible)),
        "c": frozen(c.in_order(hidden)),
        "names": as_names(names, n) or visible,
        "hidden_names": as_names(hidden_names, m) or hidden,
    }


def discriminative_fields(W: Table, V: Table, c: Table, d: Table, names: Table) -> Fields:
    W, V, d = as_parameter(W, "W", 2), as_parameter(V, "V", 2), as_parameter(d, "d", 1)
    c = as_parameter(c, "c", 1, may_be_off=True)
    m, labels = len(c.array), len(d.array)
    # If only its columns can be the hidden units, let the error say that W is transposed.
    inputs = len(W.array) if W.array.shape[1] == m else W.array.shape[1]
    W.require_shape((m, inputs), "(hidden, inputs), with len(c) hidden units,")
    V.require_shape((m, labels), "(hidden, labels) = (len(c), len(d))")
    if inputs == 0 or labels == 0:
        raise ValueError(f"Found {inputs} inputs and {labels} labels; each must be at least 1.")
    hidden = W.T.names or V.T.names
    return {
        "W": frozen(W.array),
        "V": frozen(V.T.in_order(hidden).T),
        "c": frozen(c.in_order(hidden)),
        "d": frozen(d.in_order(V.names)),
        "names": as_names(names, inputs) or W.names,
    }


def dbn_fields(
    layers: Iterable[tuple[Table, Table]], upward: Table, names: Table, width: int, above: Names
) -> Fields:
    """``width`` and ``above`` are the size and the names of the top RBM's visible layer."""
    try:
        pairs = [(W, b) for W, b in layers]
    except (TypeError, ValueError):
        raise ValueError("layers must be a list of (W, b) pairs, such as [(W, b)].") from None
    if not np.iterable(upward) or len(biases := list(upward)) > len(pairs):
        raise ValueError("upward must be a list, with at most one vector of biases for each layer.")
    checked: list[tuple[Floats, Floats]] = []
    for i, (W, b) in reversed(list(enumerate(pairs))):
        W, b = as_parameter(W, f"layers[{i}]'s W", 2), as_parameter(b, f"layers[{i}]'s b", 1)
        W.require_shape((width, len(b.array)), "(width of the layer above, len(b))")
        if i < len(biases):
            c = as_parameter(biases[i], f"upward[{i}]", 1, may_be_off=True)
            if len(c.array) != width:
                raise ValueError(f"upward[{i}] has {len(c.array)} biases, but needs {width}.")
            # Biases with no labels of their own stand beside the rows of W, and move with them.
            c = c if c.names else c._replace(down=W.down)
            biases[i] = frozen(c.in_order(above or W.T.names))
        if (width := len(b.array)) == 0:
            raise ValueError(f"layers[{i}]'s b is empty; a layer needs at least one unit.")
        checked.insert(0, (frozen(W.T.in_order(above).T), frozen(b.in_order(W.names))))
        above = W.names or b.names
    names = as_names(names, width) or above
    return {"layers": tuple(checked), "upward": tuple(biases), "names": names}


def with_row(matrix: Floats, row: Table, name: str, names: Names = None) -> Floats:
    """A matrix, whose columns have these names, with a new unit's weights as its last row."""
    weights = as_parameter(row, name, 1).in_order(names)
    if len(weights) != matrix.shape[1]:
        raise ValueError(f"{name} has {len(weights)} weights, but needs {matrix.shape[1]}.")
    return np.vstack([matrix, weights])


def with_bias(biases: Floats, c: float) -> Floats:
    """The hidden biases, with a new unit's at the end."""
    return np.append(biases, as_parameter(c, "c", 0, may_be_off=True).array)


def frozen(array: Floats) -> Floats:
    """A copy held in bytes, so that neither its ``base`` nor its flags can make it writable."""
    return np.frombuffer(array.tobytes()).reshape(array.shape)


def restore(kind: Any, model: object, state: Fields) -> None:
    """Send a copied or unpickled model through its constructor, so that it is read-only too."""
    vars(model).update(state)
    # Release 1.2 pickled hidden_names and upward under a leading underscore.
    stored = {key.removeprefix("_"): value for key, value in vars(model).items()}
    kind.__init__(model, **{f.name: stored[f.name] for f in fields(kind) if f.name in stored})
    for field in fields(kind):
        vars(model).pop(f"_{field.name}", None)
