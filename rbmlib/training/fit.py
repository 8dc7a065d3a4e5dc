"""`fit`: it checks the request, picks the method and watches each step."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice

import numpy as np

from ..inputs.checks import Seed, Table, as_generator, require_type, warn
from ..inputs.numbers import as_number
from ..inputs.patterns import COMPLETE_ROWS
from ..numerics.arrays import BLANK, Parameters
from ..numerics.enumeration import require_enumerable
from ..numerics.progress import tracked
from ..numerics.states import TooLargeError, as_count
from ..rbm import RBM
from . import cd, exact, pcd, safeguards, up_down
from .data import Data, as_data
from .diagnosis import fault_of
from .first_weights import flatten
from .held_out import best_penalty, is_small_sample
from .penalty import Penalty, as_penalty, gentle_penalty
from .request import Request
from .threads import one_thread

# Each method's routine, its default number of steps, and what to try if it fails.
_METHODS = {
    "exact": (
        exact.train,
        exact.MAX_STEPS,
        "more units, more steps, a smaller penalty or another rng",
    ),
    "pcd": (pcd.train, pcd.STEPS, 'more steps, another rate, penalty=0.01, or method="exact"'),
    "cd": (cd.train, 10_000, "more steps, or leaving out method and rate"),
    "up_down": (up_down.train, 10_000, ""),  # it does not aim at a good RBM, so is not judged
}
_DIVERGED = 1000  # a unit saturates at an input of 40, so no sound step leads this far
_PATIENCE = 8  # with blanks there is no PCD to turn to, so a step may cost this many quick ones


def fit(
    data: Table,
    n_hidden: int,
    *,
    weights: Table = None,
    method: str | None = None,
    rng: Seed = None,
    steps: int | None = None,
    rate: float | None = None,
    start: RBM | None = None,
    penalty: float | None = None,
    callback: Callable[[int, RBM], object] | None = None,
) -> RBM:
    """Train an RBM with ``n_hidden`` hidden units on a sample or a target.

    **The type says which it is.** Rows, `Distribution.from_samples`, a ``Counter`` and
    ``value_counts()`` are a *sample*, and the model is for new rows. A dict, and any other
    `Distribution`, is a *target*, to be matched. Rows may have ``weights``, of any scale. They may
    have blanks, marked as for `RBM.impute`, which are summed over by ``"exact"``. That assumes that
    whether a cell is blank depends only on the row's known cells.

    ``"exact"``
        Maximum likelihood by L-BFGS, until the gain is negligible, or for 10,000 ``steps``.
    ``"pcd"``
        Persistent contrastive divergence, for 5,000 ``steps``, at a ``rate`` that falls to zero.
    ``"cd"``, ``"up_down"``
        Chapter 7's CD-1, and its descent on KL(p₀ ‖ p₁). Both take 10,000 ``steps`` at a ``rate``
        of 0.1 with no penalty, from the same small weights for a given ``rng``.

    A named ``method`` is used alone. With none, it is ``"exact"`` where that is quick, and else
    ``"pcd"``, from a smaller exact fit. If a pattern then loses half its mass, and
    `approximate_with_pairs` has units enough, that is returned in its place.

    ``penalty`` adds penalty/2 × ΣW² to the loss per row. By default a small sample's is chosen on
    held-out rows, and any other is slight. ``start`` is an RBM of the same size to go on from.
    ``callback(step, rbm)`` sees the start and each step, and may raise ``StopIteration``.

    Training that diverges raises ``ArithmeticError``. If it stalls or collapses, there is a
    ``UserWarning``. The library reference has the rules in full, under "Training".
    """
    n_hidden, rng = as_count(n_hidden, "n_hidden"), as_generator(rng)
    if start is not None:
        _require_start(start, n_hidden)
    data = as_data(data, weights, start)
    model = partial(RBM, names=data.names, hidden_names=start and start.hidden_names)
    is_quick = data.gaps.any() or exact.work(data, n_hidden) <= exact.QUICK_WORK
    is_named = method is not None
    if method is None:
        method = "exact" if is_quick and rate is None else "pcd"
    if not isinstance(method, str) or method not in _METHODS:
        raise ValueError(f"method must be one of {list(_METHODS)}, or None; got {method!r}.")
    train, default_steps, remedy = _METHODS[method]
    if callback is not None and not callable(callback):
        raise TypeError(f"callback must be a function of (step, rbm); got {callback!r:.60}.")
    steps = None if steps is None else as_count(steps, "steps")
    rate, given = _as_rate(rate, method), as_penalty(penalty)
    if data.gaps.any():
        _require_summable(data, n_hidden, method)
    if method == "exact":
        require_enumerable(data.n_visible, n_hidden, 'Use method="pcd".')

    is_plain = method in ("cd", "up_down")
    if is_sample := not (given or is_plain) and n_hidden > 0 and is_small_sample(data, n_hidden):
        chosen = best_penalty(data, n_hidden, rng)
    else:
        chosen = given or (Penalty(0) if is_plain else gentle_penalty(data))
    begin = None if start is None else (start.W, start.b, start.c)
    request = Request(data, n_hidden, rng, steps, begin, rate, chosen)
    if method == "pcd" and steps is None and not (is_named or rate or start):
        request = safeguards.from_a_smaller_model(request, is_sample=is_sample)

    path, last = train(request), default_steps if steps is None else steps
    path = islice(path if method == "exact" else _bounded(path, method), last + 1)
    if method == "pcd" and steps is None:
        path = safeguards.ending_on_the_best(path, request)
    if method == "exact" and steps is None and not (is_named or given or is_sample or start):
        path = safeguards.keeping_every_pattern(path, request)
    total = None if method == "exact" else last + 1  # it may end at any step

    with one_thread() if method == "exact" else nullcontext():
        for step, parameters in enumerate(tracked(path, f"Training by {method}", total)):
            if callback is not None:
                try:
                    callback(step, rbm := model(*parameters))
                except StopIteration:
                    return rbm
    if callback is None:
        rbm = model(*parameters)
    if last and remedy and (fault := fault_of(rbm, data, rng, is_quick, is_sample)):
        warn(f'Training by "{method}" {fault}. Try {remedy}.')
    return rbm


def _require_summable(data: Data, n_hidden: int, method: str) -> None:
    if len(ticks := np.flatnonzero(data.rows.all(axis=0) & (data.rows == BLANK).any(axis=0))):
        name = repr(data.names[ticks[0]]) if data.names else ticks[0]
        raise ValueError(
            f"Column {name} has blanks and no 0, so it may be a tick box, whose blank means no. If "
            'so, write 0 for them, as read_patterns(..., false_values=[""]) does for every blank. '
            "If not, leave the column out."
        )
    if method != "exact":
        raise ValueError(
            f'Only "exact" sums over blanks. Leave out method and rate, or {COMPLETE_ROWS}.'
        )
    if (most := exact.quick_size(data, n_hidden, 1 / _PATIENCE)) < n_hidden:
        raise TooLargeError(
            f"With these blanks, a step for {n_hidden} hidden units would add up over "
            f"{_PATIENCE * exact.QUICK_WORK:,} terms. Use at most {most}, or {COMPLETE_ROWS}."
        )


def _as_rate(rate: float | None, method: str) -> float | None:
    if rate is not None and method == "exact":
        raise ValueError(
            'The method "exact" chooses its own step sizes and has no use for a rate. '
            'Leave rate out, or pass method="pcd".'
        )
    if rate is not None and (rate := as_number(rate, "rate")) <= 0:
        raise ValueError(f"rate must be positive; got {rate:g}.")
    return rate


def _bounded(path: Iterator[Parameters], method: str) -> Iterator[Parameters]:
    """The same steps, unless too large a rate sends them far from their start."""
    for step, parameters in enumerate(path):
        size = np.abs(flatten(*parameters)).max()
        if step == 0:
            limit = size + _DIVERGED
        if not size < limit:  # written so that NaN fails too
            raise ArithmeticError(
                f'Training by "{method}" diverged: at step {step} a parameter reached '
                f"{size:.3g}. Use a smaller rate or penalty."
            )
        yield parameters


def _require_start(start: RBM, n_hidden: int) -> None:
    require_type(start, RBM, "start")
    if start.n_hidden != n_hidden:
        raise ValueError(
            f"start has {start.n_hidden} hidden units but n_hidden is {n_hidden}; they must agree. "
            "To grow a model, use start.add_unit or improve first."
        )
    if np.isinf(start.c).any():
        raise ValueError("start has a unit with the bias -inf, which no step can move; drop it.")
