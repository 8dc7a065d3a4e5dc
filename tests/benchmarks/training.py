"""How well, and how fast, the models train."""

import warnings
from itertools import product

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import BernoulliRBM

from rbmlib import RBM, estimate_log_partition, fit, fit_conditional, kl
from tests.benchmarks import data
from tests.benchmarks.measure import row, table, timed
from tests.cases import parity, questionnaire

SEEDS = range(3)


def on_digits(title, train, test):
    def theirs(seed, **settings):
        return RBM.from_sklearn(BernoulliRBM(16, random_state=seed, **settings).fit(train))

    # Generous to scikit-learn: its settings are chosen on the test rows themselves.
    def tuned(epochs):
        grid = [
            {"learning_rate": rate, "batch_size": batch, "n_iter": epochs}
            for rate, batch in product([0.01, 0.02, 0.05, 0.1], [10, 40])
        ]
        return max(grid, key=lambda settings: theirs(0, **settings).log_prob(test).mean())

    short, long = tuned(100), tuned(400)
    learners = {
        "Independent bits": lambda seed: fit(train, 0, rng=seed),
        "BernoulliRBM, default": theirs,
        "BernoulliRBM, tuned, 100 epochs": lambda seed: theirs(seed, **short),
        "BernoulliRBM, tuned, 400 epochs": lambda seed: theirs(seed, **long),
        "`fit`, default": lambda seed: fit(train, 16, rng=seed),
        '`fit`, `"pcd"`': lambda seed: fit(train, 16, method="pcd", rng=seed),
        '`fit`, `"cd"`': lambda seed: fit(train, 16, method="cd", rng=seed),
    }
    table(title, "Model", "Training", "Test", "Test, range", "Time (s)")
    for name, learn in learners.items():
        models, seconds = zip(*(timed(learn, seed) for seed in SEEDS), strict=True)
        seen, unseen = ([rbm.log_prob(X).mean() for rbm in models] for X in (train, test))
        spread = f"{min(unseen):.2f} to {max(unseen):.2f}"
        row(name, f"{np.mean(seen):.2f}", f"{np.mean(unseen):.2f}", spread, f"{min(seconds):.1f}")
    print("\nTuned settings:", short, long)


def on_small_samples():
    columns = "Data", "Rows", "Independent bits", "Default", "Best fixed penalty", "Time (s)"
    table("Test log-likelihood with 10 units", *columns)
    sets = {"Digits": data.digits(shuffled=True), "One-hot": np.split(questionnaire(4000), 2)}
    for (name, (train, test)), size in product(sets.items(), (30, 60, 200)):
        default, seconds = timed(fit, train[:size], 10, rng=0)
        with warnings.catch_warnings(action="ignore"):  # the heaviest may stall
            fixed = [
                fit(train[:size], 10, rng=0, penalty=p) for p in 0.1 / 10 ** (np.arange(6) / 2)
            ]
        none, ours, *rest = (
            m.log_prob(test).mean() for m in (fit(train[:size], 0), default, *fixed)
        )
        row(name, size, f"{none:.1f}", f"{ours:.1f}", f"{max(rest):.1f}", f"{seconds:.1f}")


def on_surveys():
    table("The digits' top halves", "Rows", "Whole", "With weights", "With blanks")
    train, test = (images[:, :32] for images in data.digits(shuffled=True))
    rng = np.random.default_rng(0)
    for size in (100, 200, 1200):
        holed = np.where(rng.random((size, 32)) < 0.1, np.nan, train[:size])
        cases = [(train[:size], None), (train[:size], rng.lognormal(0, 1, size)), (holed, None)]
        fits = [timed(fit, rows, 8, weights=weights, rng=0) for rows, weights in cases]
        row(f"{size:,}", *(f"{rbm.log_prob(test).mean():.2f}, {s:.1f} s" for rbm, s in fits))


def on_wide_data():
    train, test = np.split(data.votes(), [1200])
    table("1,300 bits", "Hidden units", "Seed", "Test log-likelihood", "Time (s)")
    for m, seed in [(0, 0), (4, 0), (8, 0), *product([16], SEEDS)]:
        rbm, seconds = timed(fit, train, m, rng=seed)
        row(m, seed, f"{rbm.log_prob(test).mean():.1f}", f"{seconds:.0f}")


def on_parity():
    table("Parity: the worst KL of 50 seeds", "Bits", "Units", "Default", "penalty=0, steps=2000")
    for n in range(2, 7):
        worst = (
            max(kl(parity(n), fit(parity(n), 2 * n, rng=seed, **options)) for seed in range(50))
            for options in ({}, {"penalty": 0, "steps": 2000})
        )
        row(n, 2 * n, *(f"{divergence:.1g}" for divergence in worst))


def on_one_hot_data():
    train, test = np.split(questionnaire(4000), 2)
    table("One-hot answers", "Hidden units", "Test log-likelihood", "Time (s)")
    for m in (0, 16, 18, 19, 23, 48):
        rbm, seconds = timed(fit, train, m, rng=0)
        scorer = rbm if m <= 30 else estimate_log_partition(rbm, data=train, rng=0)
        row(m, f"{scorer.log_prob(test).mean():.1f}", f"{seconds:.0f}")


def classifying():
    labels = load_digits().target
    splits = [
        (*data.digits(shuffled=shuffled), *np.split(y, [data.TRAINING_ROWS]))
        for shuffled, y in [(True, np.random.default_rng(0).permutation(labels)), (False, labels)]
    ]
    learners = {
        "Logistic regression": lambda X, y, _: LogisticRegression(max_iter=1000).fit(X, y),
        **{
            f"`fit_conditional`, {m} units": lambda X, y, s, m=m: fit_conditional(X, y, m, rng=s)
            for m in (8, 16, 32)
        },
    }
    table("Test accuracy on the digits", "Model", "Shuffled", "Stored order", "Time (s)")
    for name, learn in learners.items():
        scores = []
        for train, test, y, truth in splits:
            models, seconds = zip(*(timed(learn, train, y, seed) for seed in SEEDS), strict=True)
            scores.append(f"{np.mean([model.predict(test) == truth for model in models]):.1%}")
        row(name, *scores, f"{min(seconds):.1f}")
