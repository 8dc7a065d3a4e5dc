"""The chapters as a reader changes them, and the recipes in the appendices."""

import math
import re

import nbformat
import numpy as np
import pytest
from scipy.special import logsumexp

import rbmlib
from rbmlib import Distribution, fit, kl
from rbmlib.widgets import Explorer, Workbench
from tests import oracle
from tests.cases import parity
from tests.project import CHAPTERS

DEFINITION = re.compile(r"^target = .*$", re.M)
FOLLOWING = [CHAPTERS[i] for i in (0, 1, 2, 3, 4, 6, 8)]
TARGETS = {
    "three patterns": {"001": 0.5, "010": 0.3, "111": 0.2},
    "other masses": {"000": 0.4, "011": 0.05, "101": 0.35, "110": 0.2},
    "one pattern": {"010": 1},
    "uniform": {f"{i:03b}": 1 for i in range(8)},
    "nearly uniform": {f"{i:03b}": 1 + 1e-4 * (i == 5) for i in range(8)},
    "uneven": {"000": 1, "001": 1e-9, "111": 1e-4},
    "two bits": {"00": 1, "11": 3},
    "four bits": {"0000": 1, "0110": 2, "1110": 1, "1111": 3},
    "six bits": {"000111": 1, "110100": 3},
}


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def run(path, masses, monkeypatch):
    """Run a chapter on another target, and return the targets that its figures open on."""
    shown = []

    def record(figure):
        if isinstance(figure, Workbench):
            shown.append(figure.state["target"])
        else:
            shown.extend(panel["target"] for panel in figure.scene if panel.get("target"))

    for kind in (Explorer, Workbench):
        init = kind.__init__
        monkeypatch.setattr(
            kind, "__init__", lambda f, *a, _init=init, **k: _init(f, *a, **k) or record(f)
        )
    cells = [cell.source for cell in code_cells(path) if "savefig" not in cell.source]
    assert len(DEFINITION.findall("\n".join(cells))) == 1
    names = {}
    for source in cells:
        if (
            "fit(parity" not in source and "for n in range(2, 8)" not in source
        ):  # slow, and their own
            exec(DEFINITION.sub(f"target = {masses}", source), names)
    return shown


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.parametrize("path", FOLLOWING, ids=lambda path: path.stem)
def test_a_chapter_follows_the_readers_target(path, name, monkeypatch, capsys):
    target = Distribution.from_dict(TARGETS[name])
    chapter, n = int(path.name[:2]), target.n_visible
    if chapter in (0, 3, 4, 6) and n == 6:
        with pytest.raises(ValueError, match=f"The target has {n} bits"):
            run(path, TARGETS[name], monkeypatch)
        return
    shown = run(path, TARGETS[name], monkeypatch)
    assert len(shown) == {1: 0, 2: 0, 8: 2}.get(chapter, 1)
    printed = capsys.readouterr().out
    if chapter == 8 and n > 4:
        assert "they show the running example" in printed
        assert f"widths {n}-{n}-" in printed
    else:
        for table in shown:
            assert sorted(table) == pytest.approx(np.sort(target.probabilities()), rel=1e-5)
    assert not re.search(r"-0\.0*(?!\d)", printed)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_no_open_code_comes_before_the_first_figure(path):
    first = next(c for c in code_cells(path) if "hide-input" not in c.metadata.get("tags", ()))
    assert first.metadata.get("tags") == ["remove-input"]
    for cell in code_cells(path):
        if "hide-input" in cell.metadata.get("tags", ()):
            assert cell.source.startswith(f"# {cell.metadata.mystnb.code_prompt_show}\n")
            assert cell.metadata.jupyter.source_hidden
            assert not cell.outputs


@pytest.mark.parametrize("chapter", [5, 8])
@pytest.mark.slow
def test_a_chapter_notices_a_kl_that_is_five_percent_wrong(chapter, monkeypatch):
    right, names = rbmlib.kl, {}
    monkeypatch.setattr(rbmlib, "kl", lambda target, model: 1.05 * right(target, model))
    cells = code_cells(CHAPTERS[chapter])

    def run_all():
        for cell in cells:
            exec(cell.source, names)

    with pytest.raises(AssertionError):
        run_all()


@pytest.fixture(scope="module")
def two_layers():
    """The DBN of chapter 11, which exists only in the chapter's own code."""
    cells = [
        cell.source for cell in nbformat.read(CHAPTERS[11], 4).cells if cell.cell_type == "code"
    ]
    names = {}
    exec(cells[0], names)
    exec(next(cell for cell in cells if "def two_layers" in cell).split("\nfor D in")[0], names)
    return names["two_layers"]


@pytest.mark.parametrize(("D", "eps"), [(1, 1), (2, 1), (2, 1e-9)])
def test_the_dbn_for_the_inner_product_meets_its_guarantee(two_layers, D, eps):
    v = oracle.states(2 * D + 1)
    masses = (v[:, :D] * v[:, D:-1]).sum(axis=1) % 2 == v[:, -1]
    assert oracle.exact_divergence(masses, oracle.exact_dbn_table(two_layers(D, eps))) <= eps


@pytest.mark.parametrize("D", [1, 3, 16, 40])
def test_its_top_does_not_leak_at_widths_that_cannot_be_listed(two_layers, D):
    """Sum the scores by how many places are of each kind, with one pattern for all alike."""
    top, eps = two_layers(D, 0.1).top, 0.1

    def score(x, y, alpha, z):
        return -top.free_energy([*x, *y, *alpha, z])

    good, every = [], []
    for s in range(D + 1):
        on = np.arange(D) < s
        right = score(on, on, on, s % 2)
        # What one place's four (x, y) add up to, beside the one used, when its α is 1 and when 0.
        ways = []
        for j in (0, D - 1):
            bits = [np.where(np.arange(D) == j, bit, on) for bit in (0, 1)]
            ways.append(logsumexp([score(x, y, on, s % 2) for x in bits for y in bits]) - right)
        places = np.log(float(math.comb(D, s)))
        either_z = np.logaddexp(right, score(on, on, on, 1 - s % 2))
        good.append(places + right + (D - s) * np.log(3))
        every.append(places + either_z + s * ways[0] + (D - s) * ways[1])
    assert 0 < logsumexp(every) - logsumexp(good) <= eps * (1 / 31 + 1 / 4)


@pytest.mark.parametrize("seed", range(3))
def test_two_trained_units_never_beat_half_a_bit(seed):
    assert kl(parity(3), fit(parity(3), 2, penalty=0, rng=seed)) >= np.log(2) / 2
