"""Slow answers straight from the definitions. Nothing here calls rbmlib's arithmetic."""

import itertools
from collections import Counter

import mpmath as mp
import numpy as np

mp.mp.dps = 60


def states(n):
    return np.array(list(itertools.product([0, 1], repeat=n)), dtype=int).reshape(2**n, n)


def joint_weights(rbm):
    """exp(-E) with a row for each v and a column for each h."""
    return np.array(
        [
            [np.exp(h @ rbm.W @ v + rbm.b @ v + rbm.c[h == 1].sum()) for h in states(len(rbm.c))]
            for v in states(len(rbm.b))
        ]
    )


def marginal(rbm):
    weights = joint_weights(rbm)
    return weights.sum(axis=1) / weights.sum()


def exact_input(weights, bits, bias):
    """weights·bits + bias, without rounding."""
    times = Counter([*weights[np.asarray(bits) == 1].tolist(), float(bias)])  # many are equal
    return mp.fdot(times.items())


def _exact_weight(x, W, b, c):
    factors = (1 + mp.exp(exact_input(w, x, bias)) for w, bias in zip(W, c, strict=True))
    return mp.exp(exact_input(b, x, 0)) * mp.fprod(factors)


def exact_partition(rbm):
    W, b, c = (rbm.W, rbm.b, rbm.c) if len(rbm.b) <= len(rbm.c) else (rbm.W.T, rbm.c, rbm.b)
    return mp.fsum(_exact_weight(x, W, b, c) for x in states(len(b)))


def exact_probabilities(rbm, patterns):
    Z = exact_partition(rbm)
    return [_exact_weight(v, rbm.W, rbm.b, rbm.c) / Z for v in patterns]


def exact_divergence(masses, q):
    total = mp.fsum(float(p) for p in masses)
    pairs = [(float(p) / total, q_v) for p, q_v in zip(masses, q, strict=True) if p > 0]
    return float(mp.fsum(p * mp.log(p / q_v) for p, q_v in pairs))


def exact_kl(target, rbm):
    return exact_divergence(target.masses, exact_probabilities(rbm, target.support))


def exact_conditional(model, x):
    """p(y | x) of a discriminative RBM, for every label."""
    W = np.hstack([model.W, model.V])
    b = np.concatenate([np.zeros(len(x)), model.d])
    weights = [_exact_weight([*x, *y], W, b, model.c) for y in np.eye(len(model.d), dtype=int)]
    return [weight / mp.fsum(weights) for weight in weights]


def exact_dbn_table(dbn):
    table = exact_probabilities(dbn.top, states(len(dbn.top.b)))
    for W, b in reversed(dbn.layers):
        lower = [mp.mpf(0)] * 2 ** len(b)
        for h, mass in zip(states(len(W)), table, strict=True):
            shares = [mass]
            for x in (exact_input(w, h, bias) for w, bias in zip(W.T, b, strict=True)):
                off, on = 1 / (1 + mp.exp(x)), 1 / (1 + mp.exp(-x))
                shares = [share * side for share in shares for side in (off, on)]
            lower = [old + share for old, share in zip(lower, shares, strict=True)]
        table = lower
    return table


def exact_log_score(rbm, v):
    return mp.log(_exact_weight(v, rbm.W, rbm.b, rbm.c))
