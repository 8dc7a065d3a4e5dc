"""Print the performance appendix's tables, or some, as in `make bench TABLES=sums`."""

import argparse
import io
import os
import platform
from functools import partial
from importlib.metadata import version
from statistics import geometric_mean

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from rbmlib import (
    RBM,
    Distribution,
    approximate_pairwise,
    approximate_symmetric,
    approximate_with_pairs,
    read_patterns,
    represent,
)
from rbmlib.numerics import enumeration
from rbmlib.numerics.states import states_at
from tests.benchmarks import data, estimates, textbook, training
from tests.benchmarks.marking import marking_a_class
from tests.benchmarks.measure import best_time, peak_megabytes, row, table, timed
from tests.benchmarks.page import python_in_the_page
from tests.benchmarks.redraw import redraws
from tests.cases import random_rbm

SHAPES = [(20, 20), (16, 256), (24, 64), (784, 20)]


def log_partition(rbm):
    return RBM(rbm.W, rbm.b, rbm.c).log_partition()  # a copy, since a model remembers its answer


def smaller_layer(rbm):
    return (rbm.W, rbm.b, rbm.c) if rbm.n_visible <= rbm.n_hidden else (rbm.W.T, rbm.c, rbm.b)


def gradient(rbm):
    return enumeration.log_total_and_gradient(*smaller_layer(rbm))


def against_the_textbook(title, ours, baseline):
    table(title, "Visible × hidden", "Textbook (s)", "rbmlib (s)", "Ratio", "Largest difference")
    ratios = []
    for n, m in SHAPES:
        rbm = random_rbm(0, n, m, scale=0.5)
        expected, slow = best_time(baseline, *smaller_layer(rbm))
        found, fast = best_time(ours, rbm)
        pairs = zip(found, expected, strict=True) if ours is gradient else [(found, expected)]
        difference = max(np.abs(a - b).max() for a, b in pairs)
        ratios.append(slow / fast)
        row(f"{n} × {m}", f"{slow:.2f}", f"{fast:.4f}", f"{slow / fast:.0f}", f"{difference:.0e}")
    row("Geometric mean", "", "", f"{geometric_mean(ratios):.0f}", "")


def growth():
    table("Growth of log Z", "Visible × hidden", "Weights", "Time (s)", "Peak memory (MB)")
    sizes = [(n, 32, 0.5) for n in (18, 22, 26, 28)] + [(18, m, 0.5) for m in (256, 2048, 16384)]
    for n, m, scale in [*sizes, (18, 32, 10), (18, 32, 1000)]:
        rbm = random_rbm(0, n, m, scale)
        seconds, memory = best_time(log_partition, rbm)[1], peak_megabytes(log_partition, rbm)
        row(f"{n} × {m}", f"N(0, {scale}²)", f"{seconds:.3f}", f"{memory:.0f}")


def constructions():
    table("Constructions at their limits", "Function", "Bits", "Units", "Time (s)", "Memory (MB)")
    rng = np.random.default_rng(0)
    J = np.triu(rng.normal(size=(4096, 4096)), 1)
    for build in [
        partial(represent, Distribution.from_table(rng.random(2**12))),
        partial(approximate_symmetric, rng.random(1025), eps=1e-6),
        partial(approximate_with_pairs, states_at(rng.permutation(2**18)[:100_000], 18), eps=1e-6),
        partial(approximate_pairwise, J, rng.normal(size=4096), eps=1e-6),
    ]:
        (rbm, seconds), memory = best_time(build), peak_megabytes(build)
        sizes = f"{rbm.n_visible:,}", f"{rbm.n_hidden:,}"
        row(f"`{build.func.__name__}`", *sizes, f"{seconds:.2f}", f"{memory:.0f}")


def reading():
    table("Reading a CSV", "Rows × columns", "File (MB)", "Time (s)", "Peak memory (MB)")
    for rows, width in [(6000, 784), (60_000, 784), (100_000, 10), (1_000_000, 10)]:
        content = (b"0,1," * (width // 2) + b"\n") * rows
        seconds = timed(read_patterns, io.BytesIO(content))[1]
        memory = peak_megabytes(read_patterns, io.BytesIO(content))
        row(f"{rows:,} × {width}", f"{len(content) / 1e6:.0f}", f"{seconds:.1f}", f"{memory:.0f}")


def digits():
    training.on_digits("Log-likelihood on the shuffled digits", *data.digits(shuffled=True))
    training.on_digits("Log-likelihood on the digits in their stored order", *data.digits())


TABLES = {
    "sums": partial(against_the_textbook, "log Z", log_partition, textbook.log_total),
    "gradient": partial(
        against_the_textbook, "The gradient of log Z", gradient, textbook.log_total_and_gradient
    ),
    "growth": growth,
    "constructions": constructions,
    "digits": digits,
    "samples": training.on_small_samples,
    "surveys": training.on_surveys,
    "wide": training.on_wide_data,
    "parity": training.on_parity,
    "one-hot": training.on_one_hot_data,
    "classifying": training.classifying,
    "estimates": partial(estimates.estimates, estimates.trained_models),
    "new-estimates": partial(estimates.estimates, estimates.new_models),
    "reading": reading,
    "redraws": redraws,
    "page": python_in_the_page,
    "marking": marking_a_class,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="table", help=", ".join(TABLES))
    if unknown := set(wanted := parser.parse_args().tables or list(TABLES)) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()!r}; choose from {', '.join(TABLES)}")
    os.environ["RBMLIB_PROGRESS"] = "0"
    packages = [f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn")]
    print(platform.machine(), f"Python {platform.python_version()}", *packages, sep=", ")
    for pool in threadpool_info():
        if pool["user_api"] == "blas":
            print(pool["internal_api"], pool["version"], pool.get("architecture", ""), "one thread")
    with threadpool_limits(1):
        for name in wanted:
            TABLES[name]()


if __name__ == "__main__":
    main()
