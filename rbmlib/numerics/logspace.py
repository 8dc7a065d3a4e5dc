"""The few functions that keep the arithmetic in logarithms."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Floats


def softplus(x: ArrayLike) -> Floats:
    """sp(x) = log(1 + eˣ), without overflow. np.logaddexp gives the same, several times slower."""
    return np.maximum(x, 0.0) + np.log1p(np.exp(-np.abs(x)))


def inverse_softplus(y: Floats) -> Floats:
    """The x with sp(x) = y, for y > 0."""
    return y + np.log(-np.expm1(-y))


def expit(x: ArrayLike) -> Floats:
    """σ(x) = 1 / (1 + e⁻ˣ)."""
    with np.errstate(over="ignore"):  # 1/∞ is the right answer
        result: Floats = 1 / (1 + np.exp(np.negative(x, dtype=float)))
    return result


def logit(p: Floats) -> Floats:
    """The x with σ(x) = p."""
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(-p)


def entr(p: Floats) -> Floats:
    """−p·log p, which is 0 at p = 0."""
    return -p * np.log(np.where(p > 0, p, 1))


def logsumexp(logs: Floats) -> Floats:
    """log Σ e^logs along the last axis. With no terms, or only −∞, it is −∞."""
    top = logs.max(axis=-1, initial=-np.inf)
    shift = np.where(np.isfinite(top), top, 0)
    with np.errstate(divide="ignore", over="ignore"):
        result: Floats = shift + np.log(np.exp(logs - shift[..., None]).sum(axis=-1))
    return result


def log_softmax(logs: Floats) -> Floats:
    """Each term's log share of the sum along the last axis."""
    logs = logs - logs.max(axis=-1, keepdims=True)  # first, or a huge term would eat the digits
    shares: Floats = logs - logsumexp(logs)[..., None]
    return shares


def softmax(logs: Floats) -> Floats:
    """Each term's share of the sum along the last axis."""
    terms = np.exp(logs - logs.max(axis=-1, keepdims=True))
    shares: Floats = terms / terms.sum(axis=-1, keepdims=True)
    return shares


def exponentiate(logs: Floats) -> tuple[float, Floats]:
    """log Σ e^logs, and the terms scaled so that the largest is 1. It overwrites ``logs``."""
    logs -= (top := logs.max())
    weights = np.exp(logs, out=logs)
    return float(top + np.log(weights.sum())), weights


def log_bernoulli(states: Array, logits: Floats) -> Floats:
    """log P(state) for independent bits: a row for each state, a column for each row of logits.

    Every term has the same sign, so nothing cancels however large the logits are. A blank has none.
    """
    costs: Floats = (states == 1) @ softplus(-logits).T + (states == 0) @ softplus(logits).T
    return -costs


def toss(logits: Floats, rng: np.random.Generator) -> Floats:
    """One independent bit for each log-odds, as a float, for the sake of matrix products."""
    # u < σ(x) is u·(1 + e⁻ˣ) < 1. Sampling is mostly this, so it is done in place.
    bits = np.negative(logits)
    with np.errstate(over="ignore", invalid="ignore"):
        np.exp(bits, out=bits)
        bits += 1
        bits *= rng.random(bits.shape)
    return np.less(bits, 1, out=bits)
