"""Saving a model to a file, and reading it back."""

from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np

from ..dbn import DBN
from ..discriminative import DiscriminativeRBM
from ..numerics.arrays import Array
from ..numerics.states import as_count
from ..rbm import RBM
from .archive import FilePath, read_archive, write_archive

Model: TypeAlias = RBM | DiscriminativeRBM | DBN

_VERSION = 4


def save(model: Model, path: FilePath) -> None:
    """Write an `RBM`, a `DiscriminativeRBM` or a `DBN` to ``path``, exactly as named.

    Only a saved model or an empty file is ever replaced, and not if it is write-protected. The
    file is written beside ``path`` and then renamed, so a save that fails leaves the old one whole.
    It is an uncompressed NumPy ``.npz`` archive with no pickled objects, which ``numpy.load`` can
    read without rbmlib. It holds these arrays and no others:

    ``rbmlib_version``
        An integer of shape (): the version of this format. It is the lowest that can hold the
        model, so that older releases read what they can: 4 with ``hidden_names`` or ``top_names``,
        else 3 for a DBN with ``upward`` biases, else 2 for a model with ``names``, else 1.
    ``kind``
        A Unicode string of shape (): ``"RBM"``, ``"DiscriminativeRBM"`` or ``"DBN"``.
    ``names``
        If the model has names: a Unicode array, with one for each visible unit or input.
    ``hidden_names``, ``top_names``
        Likewise: the hidden units' of an RBM or of a DBN's top, and the visible units' of that top.
    For an RBM
        ``W`` (hidden, visible), ``b`` (visible,) and ``c`` (hidden,).
    For a DiscriminativeRBM
        ``W`` (hidden, inputs), ``V`` (hidden, labels), ``c`` (hidden,) and ``d`` (labels,).
    For a DBN
        ``W``, ``b`` and ``c`` of the top RBM; ``depth``, an integer of shape () that counts the
        directed layers; and ``W0`` (upper, lower), ``b0`` (lower,), ``W1``, ``b1``, … of those
        layers, from the visible end up. ``c0`` (upper,), ``c1``, … are its ``upward`` biases.

    Weights and biases are float64, bit for bit those of the model; ``c`` may hold ``-inf``.
    """
    write_archive(_arrays(model), path, "rbmlib_version")


def load(path: FilePath) -> Model:
    """Read a model that `save` wrote. No code in the file is ever run.

    A file that is cut short, corrupted, not rbmlib's, or in a newer format raises ``ValueError``.
    So does a compressed one that would expand past both 64 MiB and ten times its size.
    """
    arrays = read_archive(path, "rbmlib_version")
    version = arrays["rbmlib_version"]
    if version.shape or version.dtype.kind not in "iu" or version < 1:
        raise ValueError(f"{path} was not written by rbmlib.save: it has no valid rbmlib_version.")
    if version > _VERSION:
        raise ValueError(
            f"{path} is in format version {version}, but this rbmlib reads only up to {_VERSION}. "
            "Upgrade rbmlib."
        )
    try:
        model = _model(arrays)
        expected = _arrays(model)
        if version != expected["rbmlib_version"]:
            raise ValueError(f"its arrays are not those of format version {version}.")
        if extra := arrays.keys() - expected.keys():
            raise ValueError(f"it has unexpected arrays {sorted(extra)}.")
    except KeyError as missing:
        raise ValueError(f"{path} is damaged: it has no array {missing}.") from None
    except ValueError as fault:
        raise ValueError(f"{path} is damaged: {fault}") from None
    return model


def _arrays(model: Model) -> dict[str, Any]:
    arrays = _parameters(model)
    top = model.top if isinstance(model, DBN) else model
    inner = {"hidden_names": getattr(top, "hidden_names", None)}
    if top is not model:
        inner["top_names"] = top.names
    arrays |= {key: np.array(x) for key, x in {"names": model.names, **inner}.items() if x}
    version = 4 if any(inner.values()) else 3 if "c0" in arrays else 2 if model.names else 1
    return {"rbmlib_version": np.int64(version), **arrays}


def _parameters(model: Model) -> dict[str, Any]:
    if isinstance(model, RBM):
        return {"kind": "RBM", "W": model.W, "b": model.b, "c": model.c}
    if isinstance(model, DiscriminativeRBM):
        return {"kind": "DiscriminativeRBM", "W": model.W, "V": model.V, "c": model.c, "d": model.d}
    if isinstance(model, DBN):
        arrays = {**_parameters(model.top), "kind": "DBN", "depth": np.int64(len(model.layers))}
        for i, (W, b) in enumerate(model.layers):
            arrays |= {f"W{i}": W, f"b{i}": b}
        return arrays | {f"c{i}": c for i, c in enumerate(model.upward)}
    raise TypeError(
        f"model must be an RBM, a DiscriminativeRBM or a DBN, not {type(model).__name__}. "
        "The call is save(model, path)."
    )


def _model(arrays: dict[str, Any]) -> Model:
    kind, names = str(arrays["kind"]), _names(arrays, "names")
    if kind == "RBM":
        return _rbm(arrays, names)
    if kind == "DiscriminativeRBM":
        return DiscriminativeRBM(arrays["W"], arrays["V"], arrays["c"], arrays["d"], names=names)
    if kind == "DBN":
        depth = as_count(arrays["depth"][()], "depth")
        layers = [(arrays[f"W{i}"], arrays[f"b{i}"]) for i in range(depth)]
        stacked = takewhile(lambda i: f"c{i}" in arrays, range(depth))
        upward = [arrays[f"c{i}"] for i in stacked]
        return DBN(layers, _rbm(arrays, _names(arrays, "top_names")), names=names, upward=upward)
    raise ValueError(f"its kind, {kind!r:.60}, is not a kind of model.")


def _rbm(arrays: dict[str, Any], names: Array | None) -> RBM:
    hidden_names = _names(arrays, "hidden_names")
    return RBM(arrays["W"], arrays["b"], arrays["c"], names=names, hidden_names=hidden_names)


def _names(arrays: dict[str, Any], key: str) -> Array | None:
    names: Array | None = arrays.get(key)
    if names is not None and (names.dtype.kind != "U" or names.ndim != 1):
        raise ValueError(f"its {key} are not a list of texts.")
    return names
