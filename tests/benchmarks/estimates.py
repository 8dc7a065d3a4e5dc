"""How often an estimate of log Z is right, is refused, and misses."""

import warnings
from collections import Counter
from time import process_time

import numpy as np
from sklearn.neural_network import BernoulliRBM

from rbmlib import RBM, estimate_log_partition, fit
from tests.benchmarks import data
from tests.benchmarks.measure import row, table
from tests.cases import noisy_copies, questionnaire, side_by_side

TRAINERS = {
    "pcd": lambda X, m: fit(X, m, method="pcd", rng=0),
    "cd": lambda X, m: fit(X, m, method="cd", rng=0),
    "BernoulliRBM": lambda X, m: RBM.from_sklearn(BernoulliRBM(m, random_state=0).fit(X)),
}


def trained_models():
    """(name, rows, RBM, exact log Z). Each is two models side by side, whose log Z is their sum."""
    digits, rng = data.digits()[0], np.random.default_rng(0)
    others = {
        "prototypes": noisy_copies(),
        "one-hot": questionnaire(2000),
        "bars and stripes": data.bars_and_stripes(),
    }
    for method, train in TRAINERS.items():
        with warnings.catch_warnings(action="ignore"):  # bad models are welcome here
            one, twos = train(digits, 20), [train(Y, 20) for Y in others.values()]
        for (name, Y), two in zip(others.items(), twos, strict=True):
            rows = np.hstack([rng.choice(digits, 2000), rng.choice(Y, 2000)])
            exact = one.log_partition() + two.log_partition()
            yield f"digits beside {name}, {method}", rows, side_by_side(one, two), exact


def new_models():
    """Other kinds, in pairs."""
    rng, parts = np.random.default_rng(2026), []
    for n, m, gain in [(150, 18, 3), (150, 18, 6), (60, 22, 4), (22, 90, 2)]:
        # A Hopfield network's spin glass: each unit pulls towards a pattern or its opposite.
        W = gain * rng.choice([-2, 2], (m, n)) / np.sqrt(n)
        b, c = -W.sum(axis=0) / 2 + rng.normal(0, 0.2, n), -W.sum(axis=1) / 2
        parts.append((f"spin glass, gain {gain}", RBM(W, b, c)))
    for scale in (2, 8):  # a few heavy-tailed weights, among zeros
        W = scale * rng.standard_t(2, (20, 120)) * (rng.random((20, 120)) < 0.15)
        parts.append((f"sparse, scale {scale}", RBM(W, -W.sum(axis=0) / 2, -W.sum(axis=1) / 2)))
    for name, X in [("shifted words", data.shifted_words()), ("codewords", data.codewords())]:
        for method in ("pcd", "cd"):
            with warnings.catch_warnings(action="ignore"):
                parts.append((f"{name}, {method}", TRAINERS[method](X, 22)))
    # One model beside another whose layers are swapped, so that neither layer is small.
    for (name, one), (other, two) in zip(parts, parts[::-1], strict=True):
        two = two.transposed()
        both = side_by_side(one, two)
        rows = np.hstack([one.sample(2000, rng=rng), two.sample(2000, rng=rng)])
        yield f"{name} beside {other}", rows, both, one.log_partition() + two.log_partition()


def judged(rbm, exact, X):
    """The verdict, the same with its figures, and the time."""
    start = process_time()
    try:
        estimate = estimate_log_partition(rbm, data=X, rng=0)
    except ArithmeticError:
        return "refused", "refused", f"{process_time() - start:.0f}"
    error = estimate.value - exact
    verdict = "miss" if abs(error) > 3 * estimate.standard_error + 1e-3 else "right"
    verdict = "summed" if estimate.standard_error < 1e-6 and verdict == "right" else verdict
    shown = f"{error:+.3f} ± {estimate.standard_error:.3f}, {verdict}"
    return verdict, shown, f"{process_time() - start:.0f}"


def estimates(models):
    columns = "Without data", "Time (s)", "With data", "Time (s)"
    table("Errors in estimates of log Z", "Model", "Visible × hidden", *columns)
    counts = Counter()
    for name, X, rbm, exact in models():
        without, *left = judged(rbm, exact, None)
        with_data, *right = judged(rbm, exact, X)
        counts.update([f"without data: {without}", f"with data: {with_data}"])
        row(name, f"{rbm.n_visible} × {rbm.n_hidden}", *left, *right)
    print("", *(f"{kind}: {count}" for kind, count in sorted(counts.items())), sep="\n")
