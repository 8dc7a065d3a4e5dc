"""Chapter 9 on a reader's file, with no code of hers but the call that reads it."""

from itertools import takewhile

import numpy as np
import pytest

from tests.files.forms import QUESTIONS, answers, google, microsoft, words
from tests.project import CHAPTERS
from tests.test_chapters import code_cells

pytestmark = pytest.mark.slow


def run(arguments):
    names = {}
    for cell in takewhile(lambda cell: "digits" not in cell.source, code_cells(CHAPTERS[9])):
        exec(cell.source.replace("read_patterns(file,", f"read_patterns({arguments},"), names)
    return names


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("write", "seed"), [(google, 0), (microsoft, 1)])
def test_a_messy_export_of_80_people_beats_independent_bits_on_others(write, seed, tmp_path):
    rng = np.random.default_rng(seed)
    (file := tmp_path / "hers.csv").write_bytes(write(words(answers(80, rng), rng, 0.1), rng))
    names = run(f"{str(file)!r}, columns={QUESTIONS}")
    assert (names["rbm"].names, len(names["seen"]), len(names["held"])) == (
        tuple(QUESTIONS),
        60,
        20,
    )
    others = answers(5000, rng)
    on = others.mean(axis=0)  # the best that independent bits could do
    independent = np.log(np.where(others, on, 1 - on)).sum(axis=1).mean()
    assert names["rbm"].log_prob(others).mean() > independent + 0.5


def test_the_split_does_not_stop_the_chapter(tmp_path):
    table = answers(24, np.random.default_rng(0)).astype(float)
    order = np.random.default_rng(0).permutation(24)
    table[order, 0] = [np.nan, *[1] * 22, 0]  # its only no would be held out
    table[order, 1] = [0, 1, *[np.nan] * 22]  # and this has no answer there
    np.savetxt(file := tmp_path / "hers.csv", table, delimiter=",")
    assert np.isfinite(run(repr(str(file)))["scores"]).all()


def test_a_survey_needs_no_complete_row(tmp_path, capsys):
    table = answers(80, np.random.default_rng(0)).astype(float)
    table[range(80), np.arange(80) % 8] = np.nan
    np.savetxt(file := tmp_path / "hers.csv", table, delimiter=",")
    assert np.isfinite(run(repr(str(file)))["scores"]).all()
    assert "60 to learn from (0 complete)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("size", "width", "has_header"),
    [(2000, 5, False), (2000, 40, True), (2000, 1, True), (100_000, 6, True)],
    ids=["no header", "40 columns", "one column", "100,000 rows"],
)
def test_the_chapter_follows_the_readers_file(size, width, has_header, tmp_path):
    rng = np.random.default_rng(0)
    table = (rng.random((size, 1)) < 0.3) ^ (rng.random((size, width)) < 0.1)
    columns = [f"q{j}" if has_header else f"v{j + 1}" for j in range(width)]
    header = ",".join(columns) if has_header else ""
    np.savetxt(file := tmp_path / "hers.csv", table, "%d", ",", header=header, comments="")
    names = run(f"{str(file)!r}, header={has_header}")

    seen, held, rbm = names["seen"], names["held"], names["rbm"]
    assert sorted([*seen.tolist(), *held.tolist()]) == sorted(table.tolist())
    assert (len(held), rbm.names) == (size // 4, tuple(columns))
    # Every column is a noisy copy of one coin, so the best model is known.
    ones = held.sum(axis=1)
    given = [0.1**wrong * 0.9 ** (width - wrong) for wrong in (ones, width - ones)]
    best = np.log(0.7 * given[0] + 0.3 * given[1]).mean()
    for model in (rbm, names["dbn"]):
        assert model.log_prob(held).mean() == pytest.approx(best, rel=0.05)
    k = width // 2
    odds = 3 / 7 * 9.0 ** (2 * held[0, :k].sum() - k)
    assert names["chances"][k:] == pytest.approx(0.1 + 0.8 * odds / (1 + odds), abs=0.1)
