"""Chapter 9's figure for a reader's own table."""

import io
import re

import numpy as np
import pandas as pd
import pytest

from rbmlib import RBM, figures
from rbmlib.widgets.short_names import short_names
from tests import oracle
from tests.files.forms import CHORES, QUESTIONS


def fitted(m, n):
    rng = np.random.default_rng(n)
    table = pd.DataFrame(rng.integers(2, size=(50, n)), columns=[f"c{j}" for j in range(n)])
    parts = rng.normal(size=(m, n)), rng.normal(size=n), rng.normal(size=m)
    return RBM(*parts, names=list(table)), table


@pytest.mark.parametrize(("m", "n"), [(0, 3), (2, 1), (2, 5), (5, 3)])
def test_the_frequencies_are_sums_over_every_pattern_whatever_the_columns_order(m, n):
    rbm, table = fitted(m, n)
    figure = figures.named_columns(rbm, table[table.columns[::-1]])
    v, p = pd.DataFrame(oracle.states(n), columns=table.columns), oracle.marginal(rbm)
    if m:
        assert figure.scene[0]["rows"] == list(table)
        assert figure.scene[0]["weights"] == pytest.approx(rbm.W.T, rel=1e-5)
    for view in figure.controls["of"].options:
        figure.controls["of"].value = view
        shown = figure.scene[1 if m else 0]
        for label, model, seen in zip(shown["rows"], shown["model"], shown["target"], strict=True):
            on = table.columns.isin(label.replace(" &", ",").split(", "))
            asked = on | (view == "rows")  # a row also says what is off
            chances, rows = ((each.to_numpy() == on)[:, asked].all(axis=1) for each in (v, table))
            assert (model, seen) == pytest.approx((p @ chances, rows.mean()), rel=1e-5)
            assert max(model, seen) <= shown["maximum"]


def test_a_wide_table_is_drawn_and_one_past_the_limits_is_refused():
    assert len(figures.named_columns(*fitted(6, 60)).scene[1]["rows"]) == 60
    large, table = fitted(21, 21)
    assert figures.named_columns(large).plot().axes
    with pytest.raises(ValueError, match="at most 20 units"):
        figures.named_columns(large, table)
    with pytest.raises(ValueError, match="room for 200"):
        figures.named_columns(RBM.uniform(784))


@pytest.mark.parametrize(("m", "n"), [(1, 3), (3, 5), (5, 3)])
@pytest.mark.parametrize("bias", [0.5, -np.inf])
def test_each_unit_is_on_as_often_as_the_joint_table_says(m, n, bias):
    rbm, table = fitted(m, n)
    rbm = RBM(rbm.W, rbm.b, [bias, *rbm.c[1:]], names=rbm.names)
    v, h = oracle.states(n), oracle.states(m)
    joint = np.exp(v @ rbm.W.T @ h.T + (v @ rbm.b)[:, None] + np.where(h, rbm.c, 0).sum(axis=1))
    joint /= joint.sum()
    given = joint @ h / joint.sum(axis=1, keepdims=True)
    _, columns, units = figures.named_columns(rbm, table).scene
    assert columns["model"] == pytest.approx(joint.sum(axis=1) @ v, rel=1e-5)
    assert units["model"] == pytest.approx(joint.sum(axis=0) @ h, rel=1e-5)
    seen = given[table.to_numpy() @ 2 ** np.arange(n)[::-1]].mean(axis=0)
    assert units["target"] == pytest.approx(seen, rel=1e-5)
    assert figures.named_columns(rbm).scene[-1]["model"] == units["model"]


def named(names):
    rbm, table = fitted(2, len(names))
    return figures.named_columns(RBM(rbm.W, rbm.b, rbm.c, names=names), table.to_numpy())


def drawn_names(figure):
    return [" ".join(label.get_text().split()) for label in figure.plot().axes[0].get_yticklabels()]


def test_long_questions_are_wrapped_and_where_room_is_short_cut_between_words():
    figure = named(QUESTIONS)
    whole = [f"{j}. {' '.join(name.split())}" for j, name in enumerate(QUESTIONS, 1)]
    assert drawn_names(figure) == whole
    many = [f"{when}: {name}" for when in ("Monday", "Friday") for name in QUESTIONS]
    labels = named(many).slide().axes[0].get_yticklabels()
    for j, (label, name) in enumerate(zip(labels, many, strict=True), 1):
        number, *kept = re.findall(r"\w+", label.get_text())
        assert number == str(j)
        assert set() < set(kept) <= set(re.findall(r"\w+", name))
    labels = figure.slide().axes[0].get_yticklabels()
    assert all(c.split()[-1] in x.get_text() for c, x in zip(CHORES[2:], labels[2:], strict=False))


def test_noise_gets_no_colour():
    figure = figures.named_columns(RBM([[1e-8, -1e-8]], [0, 0], [0]))
    assert figure.plot().axes[0].collections[0].get_clim() == (-0.5, 0.5)


@pytest.mark.parametrize("complete", [0, 10])
def test_with_blanks_a_frequency_is_among_the_rows_that_answer_it(complete):
    rbm, table = fitted(2, 4)
    table = table.mask(
        (np.arange(50)[:, None] % 4 == range(4)) & (table.index >= complete)[:, None]
    )
    figure = figures.named_columns(rbm, table)
    assert figure.scene[1]["target"] == pytest.approx(table.mean().tolist(), rel=1e-5)
    assert figure.scene[2]["names"]["target"] == f"complete rows ({complete})"
    assert ("rows" in figure.controls["of"].options) == bool(complete)
    figure.controls["of"].value = "pairs"
    for pair, seen in zip(figure.scene[1]["rows"], figure.scene[1]["target"], strict=True):
        assert seen == pytest.approx(table[pair.split(" & ")].dropna().all(axis=1).mean(), rel=1e-5)


def test_a_grid_of_questions_keeps_a_word_from_each_of_its_sides():
    cases = [(when, where) for when in ("week", "month") for where in ("cinema", "zoo", "pool")]
    names = [f"In the past {a}, did you ever go to the {b} with a friend?" for a, b in cases]
    for (when, where), label in zip(cases, short_names(names, 26), strict=True):
        assert when in label
        assert where in label
        assert len(label) <= 26


@pytest.mark.parametrize("names", [QUESTIONS, ["x" * 99] * 3, ["a", "a", " "], ["茶", "咖啡"]])
def test_no_two_labels_are_alike(names):
    figure = named(names)
    for view in figure.controls["of"].options:
        figure.controls["of"].value = view
        assert len(set(labels := figure.scene[1]["rows"])) == len(labels)


@pytest.mark.filterwarnings("error")
def test_a_still_finds_a_font_for_a_name_or_says_that_there_is_none():
    # One of matplotlib's other fonts has the first letter. Unicode has not assigned the second.
    figure = named(["\U0001d49c", "a \U0003fff0\U0003fff1", "tea"])
    assert drawn_names(figure) == ["1. \U0001d49c", "2. a [no font installed]", "3. tea"]
    for picture in (figure.plot(of="pairs"), figure.slide(0), named(["茶", "咖啡"]).plot()):
        picture.savefig(io.BytesIO(), format="png", dpi=20)
