"""The data sets that the benchmarks train on."""

import numpy as np
from sklearn.datasets import load_digits

TRAINING_ROWS = 1200


def digits(*, shuffled=False):
    """scikit-learn's 8 × 8 digits, binarised at 8: the training rows and the test rows."""
    images = (load_digits().data >= 8).astype(int)
    if shuffled:  # as in chapter 9
        images = np.random.default_rng(0).permutation(images)
    return np.split(images, [TRAINING_ROWS])


def votes(rows=1800, bills=1300, factors=12):
    """Wide rows. A voter is for or against each of some causes, and a bill touches a few."""
    rng = np.random.default_rng(0)
    stakes = rng.normal(0, 3, (factors, bills)) * (rng.random((factors, bills)) < 0.25)
    views = rng.choice([-1, 1], (rows, factors)) * rng.uniform(0.5, 1, (rows, factors))
    return (rng.logistic(size=(rows, bills)) < views @ stakes).astype(int)


def bars_and_stripes():
    """8 × 8 images of random whole rows or whole columns: 510 patterns, no two of them close."""
    rng = np.random.default_rng(0)
    images = rng.integers(2, size=(2000, 8, 1)).repeat(8, axis=2)
    return np.vstack([images[:1000], images[1000:].mT]).reshape(-1, 64)


def shifted_words():
    """Ten random bits, and the same moved one place to the left, to the right, or not at all."""
    rng = np.random.default_rng(0)
    words, shifts = rng.integers(2, size=(2000, 10)), rng.integers(-1, 2, 2000)
    return np.array([[*w, *np.roll(w, s)] for w, s in zip(words, shifts, strict=True)]).repeat(2, 1)


def codewords():
    """The 64 words of a random linear code on 80 bits, with 2% of the bits flipped."""
    rng = np.random.default_rng(0)
    words = rng.integers(2, size=(2000, 6)) @ rng.integers(2, size=(6, 80)) % 2
    return words ^ (rng.random(words.shape) < 0.02)
