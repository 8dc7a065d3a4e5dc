"""The data's half of the exact gradient, for rows whose blanks are summed over.

A row with few blanks is replaced by all its completions, each with its share of the row's mass.
For one with many it is cheaper to sum over h, given which the bits are independent. With
a = b + hW, its score is Σₕ exp(c·h + Σ_known vⱼaⱼ + Σ_blank softplus(aⱼ)).
"""

import numpy as np

from ..numerics.arrays import BLANK, Bits, Cells, Floats, Mask
from ..numerics.logspace import expit, logsumexp, softplus
from ..numerics.states import all_states, chunks

_TABLES = 32  # setting up the sum over h costs as much as this many rows


def plan(gaps: Bits, m: int) -> tuple[float, Mask]:
    """The terms for each visible unit in one gradient, and which rows are summed over h."""
    listed, states = max(m, 1) * np.exp2(gaps.clip(max=100)), 2.0 ** min(m, 100)
    by_h = listed > states
    mixed = float(listed[~by_h].sum() + (by_h.sum() + _TABLES) * states)
    return (mixed, by_h) if mixed < listed.sum() else (float(listed.sum()), np.zeros_like(by_h))


def completions(rows: Cells) -> tuple[Cells, Bits, Bits]:
    """Each way to fill each row, the row that it came from, and where each row's begin."""
    ways = 1 << (rows == BLANK).sum(axis=1)
    owner, starts = np.repeat(np.arange(len(rows)), ways), np.cumsum(ways) - ways
    filled, number = rows[owner], np.arange(len(owner)) - starts[owner]
    for column in filled.T:  # a completion's number, in binary, fills its blanks
        gap = column == BLANK
        column[gap] = number[gap] & 1
        number >>= gap
    return filled, owner, starts


def means_over_h(
    W: Floats, b: Floats, c: Floats, rows: Cells, p: Floats
) -> tuple[float, Floats, Floats, Floats]:
    """The means, over rows with masses p, of the log score and of h vᵀ, v and h."""
    h = all_states(len(c)).astype(float)
    a = h @ W + b
    free, on = softplus(a), expit(a)
    score, with_v, alone = 0.0, np.zeros_like(a), np.zeros(len(h))
    for s in chunks(len(rows), max(a.shape)):
        v, gaps = (rows[s] == 1).astype(float), (rows[s] == BLANK).astype(float)
        logs = v @ a.T + gaps @ free.T + h @ c
        totals = logsumexp(logs)
        q = p[s] * np.exp(logs.T - totals)  # each row's mass, shared out by its posterior over h
        score += float(p[s] @ totals)
        with_v += q @ v + q @ gaps * on
        alone += q.sum(axis=1)
    return score, h.T @ with_v, with_v.sum(axis=0), alone @ h
