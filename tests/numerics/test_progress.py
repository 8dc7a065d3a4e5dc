import itertools
import subprocess
import sys

import numpy as np
import pytest

from rbmlib import (
    DBN,
    all_states,
    approximate,
    best_prior,
    estimate_log_partition,
    fit,
    fit_conditional,
    greedy_prior,
)
from tests.cases import T, random_rbm

RBM = random_rbm(0, 3, 2)
LARGE = random_rbm(0, 20, 20)  # its sums come in several pieces
WORK = {
    "Summing over states": lambda: random_rbm(0, 20, 20).log_partition(),
    "Listing states": LARGE.probabilities,
    "Sampling": lambda: LARGE.sample(1, rng=0),
    "Scoring patterns": lambda: random_rbm(0, 40, 2000).free_energy(np.eye(40).repeat(30, 0)),
    "Gibbs sampling": lambda: RBM.gibbs("000", 3, rng=0),
    "Filling gaps": lambda: RBM.impute(["0??", "1??"]),
    "Choosing a penalty": lambda: fit_conditional(np.eye(40), np.arange(40) % 2, 0),
    "Training by exact": lambda: fit(T, 2, rng=0, steps=3),
    "Building units": lambda: approximate(np.eye(1100), eps=0.1),
    "Annealing": lambda: estimate_log_partition(random_rbm(0, 40, 40, 0.01), rng=0, steps=20),
    "Summing over layers": lambda: DBN.stack(random_rbm(0, 11, 11), random_rbm(0, 11, 2)).log_prob(
        all_states(11)
    ),
    "Summing over patterns": lambda: greedy_prior(random_rbm(0, 7, 20), all_states(7)),
    "Improving the prior": lambda: best_prior(RBM, T),
}


def set_clock(monkeypatch, seconds_per_look):
    monkeypatch.setattr("tqdm.std.time", itertools.count(0, seconds_per_look).__next__)
    monkeypatch.delenv("RBMLIB_PROGRESS", raising=False)


@pytest.mark.parametrize("label", WORK)
def test_only_long_work_shows_a_bar_and_it_can_be_switched_off(label, monkeypatch, capsys):
    set_clock(monkeypatch, 0.001)
    WORK[label]()
    assert capsys.readouterr() == ("", "")

    set_clock(monkeypatch, 40)
    WORK[label]()
    out, err = capsys.readouterr()
    assert out == ""
    assert label in err

    monkeypatch.setenv("RBMLIB_PROGRESS", "0")
    WORK[label]()
    assert capsys.readouterr() == ("", "")


def test_bars_return_after_an_interruption(monkeypatch, capsys):
    def interrupt(step, rbm):
        raise KeyboardInterrupt

    set_clock(monkeypatch, 40)
    with pytest.raises(KeyboardInterrupt):
        fit(T, 2, callback=interrupt)
    WORK["Gibbs sampling"]()
    assert "Gibbs" in capsys.readouterr().err


def test_a_bar_starts_no_thread():
    code = "import rbmlib, threading; rbmlib.RBM.uniform(2).gibbs('01', 3)\n"
    code += "assert threading.active_count() == 1"
    subprocess.run([sys.executable, "-c", code], check=True, env={"RBMLIB_PROGRESS": "1"})


def test_no_notebook_package_is_needed():
    code = "import sys, rbmlib; assert not {'ipywidgets', 'IPython', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)


def test_a_bar_shows_within_the_first_step(monkeypatch, capsys):
    def look(step, rbm):
        seen.append(capsys.readouterr().err)

    seen = []
    set_clock(monkeypatch, 40)
    fit(random_rbm(0, 18, 2).sample(50, rng=0), 18, steps=1, rng=0, callback=look)
    assert "Summing over states" in seen[1]


def test_away_from_a_terminal_a_bar_writes_little(monkeypatch, capsys):
    set_clock(monkeypatch, 0.1)
    RBM.gibbs("000", 3000, rng=0)  # five minutes, by that clock
    assert 2 <= capsys.readouterr().err.count("Gibbs") <= 12


def test_numpy_alone_serves_the_models_and_the_constructions():
    code = """
import os, sys
os.environ["RBMLIB_PROGRESS"] = "0"
import rbmlib as rb
target = rb.Distribution.from_dict({"01": 1, "10": 2})
rbm = rb.improve(rb.construct(target, a=5, lam1=0), target)
assert rb.kl(target, rb.approximate(target, eps=0.01)) < rb.kl(target, rbm)
rb.DBN.stack(rbm, rbm.transposed()).log_prob(rbm.gibbs(rbm.sample(3), 2))
rb.approximate_conditional(["0"], [[0.5, 0.5]], eps=0.1).predict("1")
rb.approximate_deep(rb.best_prior(rbm, target), eps=0.1)
assert not {"scipy", "tqdm", "threadpoolctl"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)
