import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM

from rbmlib import RBM, Distribution, approximate, fit, kl
from tests.cases import T, parity, questionnaire, random_rbm, random_target
from tests.training.differences import flatten

METHODS = ["exact", "pcd", "cd", "up_down"]


def parameters(rbm):
    return flatten(rbm.W, rbm.b, rbm.c).tolist()


def mixture(rows, bits, high, low, share):
    """Rows from four groups, each with its own share of bits that are often on."""
    rng = np.random.default_rng(0)
    groups = np.where(rng.random((4, bits)) < share, high, low)
    return rng.random((rows, bits)) < groups[rng.integers(4, size=rows)]


def independent_log_likelihood(train, test):
    on = (np.sum(train, axis=0) + 0.5) / (len(train) + 1)
    return np.log(np.where(test, on, 1 - on)).sum(axis=1).mean()


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_fixes_the_model_however_the_data_are_given(method):
    rows = random_target(0, 9).sample(1000, rng=0)

    def run(data, rng):
        return parameters(fit(data, 2, method=method, rng=rng, steps=5))

    assert run(rows, 1) == run(Distribution.from_samples(rows), np.random.default_rng(1))
    assert run(rows, 1) != run(rows, 2)


@pytest.mark.parametrize("steps", [0, 4])
@pytest.mark.parametrize("method", METHODS)
def test_the_callback_keeps_the_start_and_every_step(method, steps):
    seen = {}
    last = fit(T, 2, method=method, rng=0, steps=steps, callback=seen.__setitem__)
    assert list(seen) == list(range(steps + 1))
    assert len({tuple(parameters(rbm)) for rbm in seen.values()}) == steps + 1
    assert parameters(seen[steps]) == parameters(last)
    assert parameters(last) == parameters(fit(T, 2, method=method, rng=0, steps=steps))
    assert not any(part.flags.writeable for part in (last.W, last.b, last.c))


def test_cd_and_up_down_share_their_start():
    cd, up_down = (fit(np.eye(400), 5, method=m, rng=0, steps=0) for m in ("cd", "up_down"))
    assert parameters(cd) == parameters(up_down)
    assert cd.W.std() == pytest.approx(0.1, rel=0.05)
    assert not cd.b.any()
    assert not cd.c.any()


@pytest.mark.parametrize(
    ("n", "m", "method"), [(64, 16, "exact"), (8, 500, "exact"), (2000, 16, "pcd"), (90, 90, "pcd")]
)
@pytest.mark.slow
def test_the_default_is_exact_where_that_is_quick(n, m, method):
    def stop_after_one(step, rbm):
        if step == 1:
            raise StopIteration

    chosen, named = (
        fit(np.eye(n)[:8], m, method=name, rng=0, steps=2, callback=stop_after_one)
        for name in (None, method)
    )
    assert parameters(chosen) == parameters(named)


@pytest.mark.parametrize("method", ["exact", "pcd"])
@pytest.mark.parametrize(
    "X",
    [
        [[0, 1, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 0, 1, 1]],
        [[0], [1], [1]],
        [[0, 1, 0], [0, 1, 1], [0, 1, 1]],
        [[0, 0, 0, 0]],
    ],
    ids=["three rows", "one column", "constant columns", "one row"],
)
@pytest.mark.slow
def test_the_defaults_learn_tiny_data(X, method):
    _, counts = np.unique(X, axis=0, return_counts=True)
    best = counts @ np.log(counts / len(X)) / len(X)
    assert fit(X, 4, method=method, rng=0).log_prob(X).mean() > best - 0.15


@pytest.mark.parametrize("method", ["exact", "pcd"])
@pytest.mark.slow
def test_the_defaults_nearly_match_the_source_of_many_rows(method):
    train, test = np.split(mixture(22_000, 16, 0.9, 0.1, 0.5), [20_000])
    entropy = np.log(4) - 16 * (0.9 * np.log(0.9) + 0.1 * np.log(0.1))  # of the group and the row
    assert fit(train, 6, method=method, rng=0).log_prob(test).mean() > -entropy - 0.2


@pytest.mark.parametrize(("method", "steps"), [("exact", None), ("pcd", 500)])
@pytest.mark.slow
def test_wide_sparse_rows_are_learnt_and_not_memorised(method, steps):
    train, test = np.split(mixture(400, 2000, 0.3, 0.003, 0.03), 2)
    rbm = fit(train, 4, method=method, rng=0, steps=steps)
    assert rbm.log_prob(test).mean() > independent_log_likelihood(train, test) + 10


@pytest.mark.slow
def test_the_defaults_beat_scikit_learn_on_held_out_digits():
    train, test = np.split(load_digits().data >= 8, [1200])
    theirs = BernoulliRBM(12, learning_rate=0.05, n_iter=50, random_state=0).fit(train)
    to_beat = RBM.from_sklearn(theirs).log_prob(test).mean()
    for method in (None, "pcd"):
        assert fit(train, 12, method=method, rng=0).log_prob(test).mean() > to_beat + 1


@pytest.mark.parametrize("method", ["pcd", "cd", "up_down"])
@pytest.mark.parametrize("rate", [1e5, 1e15])
def test_divergence_is_an_error(method, rate):
    with pytest.raises(ArithmeticError, match=r"diverged.*smaller rate"):
        fit(T, 3, method=method, rng=0, rate=rate)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": [[0, 255]]}, "data at row 0, column 1 is 255"),
        ({"data": [0, 1, 1]}, "data is a flat list"),
        ({"n_hidden": -1}, "n_hidden"),
        ({"method": "sgd"}, "one of.*'pcd'.*got 'sgd'"),
        ({"method": ["cd"]}, "one of"),
        ({"steps": 1.5}, "steps"),
        ({"method": "cd", "rate": 0}, "rate must be positive"),
        ({"method": "cd", "rate": np.nan}, "rate is nan"),
        ({"method": "exact", "rate": 0.1}, "no use for a rate"),
        ({"penalty": -1}, "penalty must be 0 or more"),
        ({"start": T}, "start must be of type RBM"),
        ({"start": random_rbm(0, 3, 1)}, "1 hidden units but n_hidden is 2"),
        ({"start": random_rbm(0, 4, 2)}, "3 bits but the model has 4"),
        ({"start": random_rbm(0, 3, 1).add_unit([0, 0, 0], -np.inf)}, "-inf"),
        ({"data": [[0.2, 0.9]]}, "greedy_prior, or sample"),
        ({"callback": []}, "callback must be a function"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit(**{"data": T, "n_hidden": 2, **arguments})


@pytest.mark.parametrize("method", ["exact", "pcd", "cd", "up_down"])
def test_a_callback_can_end_training(method):
    seen = []

    def stop_at_three(step, rbm):
        seen.append(rbm)
        if step == 3:
            raise StopIteration

    assert fit(T, 2, method=method, rng=0, callback=stop_at_three) is seen[-1]
    assert len(seen) == 4


def test_counts_give_the_same_model_as_their_rows():
    rows = ["01", "10", "01", "11"]
    for counts in (dict(Counter(rows)), Counter(rows), pd.Series(rows).value_counts()):
        assert parameters(fit(counts, 1, rng=0, steps=5)) == parameters(
            fit(rows, 1, rng=0, steps=5)
        )


def test_a_rate_selects_pcd():
    chosen, named = (fit(T, 2, method=m, rate=0.1, rng=0, steps=3) for m in (None, "pcd"))
    assert parameters(chosen) == parameters(named)


@pytest.mark.parametrize("method", METHODS)
def test_training_goes_on_from_a_start(method):
    start, seen = random_rbm(0, 3, 2), {}
    end = fit(T, 2, method=method, start=start, rng=0, steps=300, callback=seen.__setitem__)
    assert parameters(seen[0]) == pytest.approx(parameters(start))
    assert kl(T, end) < kl(T, start)


@pytest.mark.parametrize("method", METHODS)
def test_the_large_weights_of_a_constructed_start_are_no_divergence(method):
    target = Distribution.from_samples(["1" * 12, "0" * 12])
    sharp = approximate(target, eps=1e-12)
    start = RBM(5 * sharp.W, sharp.b, 5 * sharp.c - [30, 30])
    assert np.abs(start.c).max() > 1000
    assert kl(target, fit(target, 2, method=method, start=start, penalty=0, steps=5, rng=0)) < 0.1


@pytest.mark.parametrize("method", METHODS)
def test_a_penalty_shrinks_the_weights(method):
    sizes = [
        np.abs(fit(["00", "11"], 2, method=method, penalty=penalty, rng=0, steps=1500).W).max()
        for penalty in (0, 0.02)
    ]
    assert sizes[1] < 0.8 * sizes[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n", range(2, 7))
@pytest.mark.slow
def test_the_defaults_learn_parity(n):
    for seed in range(2):
        assert kl(parity(n), fit(parity(n), 2 * n, rng=seed)) <= 0.05
    assert kl(parity(n), fit(parity(n), 2 * n, penalty=0, steps=2000, rng=0)) <= 1e-3


def test_one_unit_learns_that_two_bits_agree():
    assert fit(["00", "11"], 1, rng=0).log_prob(["00", "11"]) == pytest.approx(
        np.log(0.5), abs=0.01
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_pcd_keeps_up_with_the_exact_gradient_at_the_same_size():
    train, test = np.split(load_digits().data >= 8, [1200])
    exact, sampled = (fit(train, 10, method=method, rng=0) for method in ("exact", "pcd"))
    gained = exact.log_prob(test).mean() - independent_log_likelihood(train, test)
    assert gained > 4
    assert exact.log_prob(test).mean() - sampled.log_prob(test).mean() < gained / 10


def test_exact_training_goes_on_until_the_gain_is_negligible():
    rows, seen = questionnaire(1000, kinds=8, questions=8), []
    rbm = fit(rows, 6, rng=0, callback=lambda step, _: seen.append(step))
    longer = fit(rows, 6, rng=0, steps=3 * seen[-1])
    assert 300 < seen[-1] < 3000
    assert kl(rows, rbm) < 1.05 * kl(rows, longer)


def test_fits_that_overlap_in_threads_leave_the_blas_as_it_was():
    # The first to start is the first to end, while the second is still under way.
    code = """
from threading import Event, Thread
from threadpoolctl import threadpool_info
from rbmlib import fit

def run(reached, go_on):
    fit(["00", "11"], 1, steps=0, callback=lambda *_: (reached.set(), go_on.wait()))

def first():
    run(first_in, second_in)
    first_out.set()
    all_done.wait()  # as in a pool, whose threads live on

before = threadpool_info()
first_in, second_in, first_out, all_done = (Event() for _ in range(4))
Thread(target=first, daemon=True).start()
first_in.wait()
run(second_in, first_out)
assert threadpool_info() == before
"""
    threads = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", code], check=True, env=threads)
