"""The checks for chapter 4."""

import numpy as np

from ..distribution import Distribution
from ..inference.divergence import kl
from ..rbm import RBM
from .judge import Check, Trial


def guaranteed(trial: Trial) -> None:
    N, eps = 2**trial.n, trial.in_turn(0.1, 1e-3, 1e-6, 0.5, 1e-10)
    table = trial.table(zeros=trial.in_turn(1, 0, N - 2, N - 1))
    if trial.seed >= 4 and trial.seed % 3 and np.count_nonzero(table) > 1:
        table[table.argmax()] = trial.in_turn(1e-15, 1e-5)
    target = Distribution.from_table(table)
    rare = "Is a pattern too rare to get a unit? That needs M * mass > 1."
    given = trial.ask(target=target, eps=eps, slips={"nan": rare})
    came = trial.rbm_from(given, most=len(target.masses))
    slip = _missing_half(came) or "Do the units leak, or is M too small?"
    left = kl(target, came)
    trial.require(left <= eps, f"a KL of at most {eps}", left, slip)


def lean_staircase(trial: Trial) -> None:
    table = trial.table()
    if trial.seed % 4 == 3:  # ties, for the least mass too
        table = np.ceil(table / table.max() * trial.in_turn(2, 1, 3))
    if trial.seed % 8 == 6:
        table[table.argmax()] = 1e-6
    target = Distribution.from_table(table)
    unsorted = "Is the support unsorted? The least probable pattern sets M, and needs no unit."
    came = trial.ask(target=target, slips={"nan": unsorted})
    rbm = trial.rbm_from(came, most=2**trial.n - 1)
    left, blunt = kl(target, rbm), "Nearly. Are the units sharp enough?"
    tallest = -rbm.free_energy(target.support[table.argmax()])
    is_one_over = abs(tallest - np.log1p(table.max() / table.min())) < 1e-4
    forgot = "A unit gives the score 1 + exp(lam). Is the -1 in log(score - 1) missing?"
    slip = _missing_half(rbm) or (forgot if is_one_over else blunt if left < 1e-3 else unsorted)
    trial.require(left <= 1e-8, "a KL of at most 1e-08", left, slip)


def _missing_half(rbm: RBM) -> str:
    return "Some weights are zero. Is the ½ missing?" if (rbm.W == 0).any() else ""


CHECKS: dict[str, Check] = {"4.5": guaranteed, "4.6": lean_staircase}
