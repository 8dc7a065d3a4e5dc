"""Chapter 9: an RBM beside the table that it was fitted to."""

import re
from dataclasses import replace

import numpy as np
from ipywidgets import ToggleButtons

from ..inputs.checks import Table, require_type
from ..numerics.arrays import BLANK, Floats
from ..numerics.logspace import expit
from ..numerics.states import chunks, states_in
from ..rbm import RBM
from ..training.data import Data, as_data
from ..widgets import Bars, Explorer, Scene
from ..widgets.diagrams import Tallies, Weights
from ..widgets.short_names import length, short_names
from ..widgets.wording import subscript
from .common import round_up

_MAX_COLUMNS, _MAX_SUMMED, _LISTED = 200, 20, 12
_ROOM, _WRAPPED = 30, 66  # letters in a label: on one line, and on two or three
_KEY = {"target": "data", "model": "RBM"}
# A still may have no font for these scripts, and then only a number says which column is which.
_RARE_IN_FONTS = re.compile("[\u0900-\u1cff\u2e80-\U0010ffff]")


def named_columns(rbm: RBM, data: Table = None) -> Explorer:
    """The weights of ``rbm`` by column name, and how its frequencies compare with ``data``'s.

    It draws up to 200 columns. Long names are numbered and wrapped, or cut to the words that tell
    them apart. The frequencies, of hidden units too, are exact, so for them one layer must have at
    most 20 units. With blanks, each of the data's is among the rows that answer it.
    """
    require_type(rbm, RBM, "rbm")
    m, n = rbm.W.shape
    if n > _MAX_COLUMNS:
        raise ValueError(
            f"The RBM has {n} columns, and this figure has room for {_MAX_COLUMNS}. "
            "If they are pixels, use figures.image_sets."
        )
    if data is None and not m:
        raise ValueError("The RBM has no hidden unit, so no weights to draw. Pass its data too.")
    if data is not None and min(m, n) > _MAX_SUMMED:
        raise ValueError(
            f"Exact frequencies need a layer of at most {_MAX_SUMMED} units, and this RBM's have "
            f"{n} and {m}. Leave out the data, to see its weights alone."
        )
    if data is not None:
        data = as_data(data, model=rbm)
    names = rbm.names or (data and data.names) or [f"v{subscript(j + 1)}" for j in range(n)]
    names = [" ".join(name.split()) for name in names]
    units = [f"h{subscript(i + 1)}" for i in range(m)]
    both, on = (None, None) if min(m, n) > _MAX_SUMMED else _how_often(rbm)
    if data is None or both is None:
        labels, views = _labels(names, []), dict[str, Tallies]()
    else:
        labels, views = _frequencies(rbm, data, names, both)
    weights = [Weights("Each hidden unit's weights", labels, units, rbm.W.T)] if m else []
    usage = []
    if m and on is not None:
        v, masses, key = ([], [], _KEY) if data is None else _complete(data)
        seen = masses @ rbm.hidden_probs(v) if len(v) else None
        usage = [Bars("How often each unit is on", units, on, target=seen, names=key)]

    def columns(of: str = "") -> Scene:
        """The model, column by column.

        The shaded table has a row for each column of the data, and the weights of each hidden unit
        run down it. Columns that one unit gives the same sign tend to be on together. The bars
        compare how often something happens in the data, if there are any, and under the RBM.
        """
        return [*weights, *([views[of]] if views else []), *usage]

    if not views:
        return Explorer(columns)
    return Explorer(columns, of=ToggleButtons(options=list(views), description="frequencies of"))


def _labels(names: list[str], joined: list[str]) -> list[str]:
    """The names, if they serve alone and ``joined``. If not, they are numbered and cut short."""
    fit = max(map(length, names + joined)) <= _ROOM
    if fit and len(set(names)) == len(names) and not _RARE_IN_FONTS.search("".join(names)):
        return names
    return [f"{j}. {name}" for j, name in enumerate(short_names(names, _WRAPPED), 1)]


def _complete(data: Data) -> tuple[Table, Table, dict[str, str]]:
    """The rows with no blank, their shares, and a key that says how many they are."""
    whole, key = data.gaps == 0, _KEY
    if data.counts is not None and not whole.all():
        key = _KEY | {"target": f"complete rows ({data.counts[whole].sum():,})"}
    return data.rows[whole], data.masses[whole] / data.masses[whole].sum(), key


def _frequencies(
    rbm: RBM, data: Data, names: list[str], model: Floats
) -> tuple[list[str], dict[str, Tallies]]:
    def tallies(title: str, rows: list[str], model: Floats, seen: Floats) -> Tallies:
        return Tallies(title, rows, model, seen, _KEY, round_up(max(model.max(), seen.max())))

    on, asked = ((v.T * data.masses) @ v for v in (data.rows == 1, data.rows != BLANK))
    if not len(known := np.flatnonzero(asked.diagonal())):
        raise ValueError("The data are all blank. Leave them out, to see the weights alone.")
    seen = on / np.where(asked, asked, 1)
    first, second = np.nonzero(np.triu(asked, 1))
    worst = np.argsort(-np.abs(model - seen)[first, second].round(12), stable=True)[:_LISTED]
    at = first[worst], second[worst]
    pairs = [f"{names[j]} & {names[k]}" for j, k in zip(*at, strict=True)]
    if is_numbered := (labels := _labels(names, pairs)) != names:
        pairs = [f"columns {j + 1} & {k + 1}" for j, k in zip(*at, strict=True)]
    alone = [labels[j] for j in known], model[known, known], seen[known, known]
    views = {"columns": tallies("How often each column is on", *alone)}
    if pairs:
        views["pairs"] = tallies("Both on: the pairs fitted worst", pairs, model[at], seen[at])

    v, masses, key = _complete(data)
    if not len(common := np.argsort(-masses, stable=True)[:_LISTED]):
        return labels, views
    title = "The commonest rows, by what is on"
    rows = [", ".join(np.compress(row, names)) or "(none on)" for row in v[common]]
    if is_numbered or max(map(length, rows)) > _ROOM:
        title = "The commonest rows, a bit for each column"
        rows = ["".join(np.where(row, "1", "0")) for row in v[common]]
    commonest = tallies(title, rows, np.exp(rbm.log_prob(v[common])), masses[common])
    return labels, views | {"rows": replace(commonest, names=key)}


def _how_often(rbm: RBM) -> tuple[Floats, Floats]:
    """The chances that bits j and k are both on, and that unit i is, summed over one layer."""
    live = np.isfinite(rbm.c)  # the others are never on
    rbm = RBM(rbm.W[live], rbm.b, rbm.c[live])
    m, n = rbm.W.shape
    both, units = np.zeros((n, n)), np.zeros(len(live))
    if not m:
        on = expit(rbm.b)
        return np.outer(on, on) + np.diag(on * (1 - on)), units
    chances = (rbm if n <= m else rbm.transposed()).probabilities()
    for part in chunks(len(chances), max(m, n)):
        states = states_in(part, min(m, n))
        on = states.astype(float) if n <= m else rbm.visible_probs(states)
        # Given h the bits are independent, but a bit is not independent of itself.
        both += (on.T * chances[part]) @ on + np.diag(chances[part] @ (on * (1 - on)))
        units[live] += chances[part] @ (rbm.hidden_probs(states) if n <= m else states)
    return both, units
