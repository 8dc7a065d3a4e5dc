"""`fit`: it checks the request, picks the method and watches each step."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice

import numpy as np

from ..distribution import as_distribution, lined_up
from ..inputs.checks import Seed, Table, as_generator, require_type, warn
from ..inputs.numbers import as_number
from ..numerics.arrays import Parameters
from ..numerics.enumeration import require_enumerable
from ..numerics.progress import tracked
from ..numerics.states import as_count
from ..rbm import RBM
from . import cd, exact, pcd, safeguards, up_down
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


def fit(
    data: Table,
    n_hidden: int,
    *,
    method: str | None = None,
    rng: Seed = None,
    steps: int | None = None,
    rate: float | None = None,
    start: RBM | None = None,
    penalty: float | None = None,
    callback: Callable[[int, RBM], object] | None = None,
) -> RBM:
    """Train an RBM with ``n_hidden`` hidden units on rows, a dict of counts or a `Distribution`.

    A pattern counts in proportion to its mass, so rows and their Distribution give the same
    model. With no ``method``, it is ``"exact"`` where a step adds up at most 2²⁵ terms: 2^narrow
    layer × wide layer, plus patterns × weights. Otherwise, or if you give a ``rate``, it is
    ``"pcd"``. Those two are the ones to use on real data.

    ``"exact"``
        Maximum likelihood by L-BFGS, with the exact gradient; it takes no ``rate``. Unless you give
        ``steps``, it stops once 100 steps gain under 0.2% of the KL and penalty that are left, or
        after 10,000. The smaller layer may have up to 30 units, though each one doubles the time.
        It starts from independent bits. A small problem also tries up to seven starts with large
        weights, which parity needs, and follows the best.
    ``"pcd"``
        Persistent contrastive divergence from independent bits, for 5,000 ``steps``, with centred
        units and chains that can jump between modes. The rate falls in a straight line to zero
        from ``rate``, by default 25/√(visible × hidden) and at most 1. Unless you give ``steps``,
        the model is scored every 1,000 of them, and the best is returned. If you give no ``method``
        or ``rate`` either, it goes on from the largest model that is quick to fit exactly.
    ``"cd"``
        Contrastive divergence with one Gibbs step, CD-1.
    ``"up_down"``
        Descent on KL(p₀ ‖ p₁), by its exact gradient; p₁ is what `up_down` returns. The number of
        distinct patterns, or of bits, times ``2**n_hidden`` may be at most ``2**24``.

    The last two are plain, so that they can be compared: for a given ``rng`` they start from the
    same N(0, 0.1²) weights and zero biases, and take 10,000 ``steps`` at a constant ``rate`` of
    0.1, with no penalty. A step of ``"cd"`` or ``"pcd"`` uses all the data if there are at most
    128 distinct patterns, and otherwise a sample of 128.

    ``start`` is an RBM of the same size to go on from. ``"exact"`` first nudges any unit whose
    weights are all zero, or are another unit's.

    ``penalty`` adds penalty/2 × ΣW² to the loss per row, and 0 gives plain maximum likelihood.
    ``"exact"`` also pulls the biases, as strongly, towards those of independent bits. The default
    depends on the data, and leaves weights past ±12, as in a constructed ``start``, alone:

    A small sample
        gets the strength that does best on held-out rows, in three folds. A sample is rows, or
        whole counts less any common factor, with five patterns or more. It is small if it has
        under 1,000 rows, or 50 for each hidden unit where exact steps are very quick, and if new
        rows would surprise it: with k rows seen only once, (k + 1) × width > rows/10. Under 30
        rows, it must have 10, and k × width > 16. A list with no repeats, whose entropy is within
        log 3 of that of its independent bits, is a whole target and no sample: parity is one. So
        is a `Distribution.from_table`, or any with fractional weights, so **give a weighted sample
        your own** ``penalty``.
    Any other data
        get a penalty that is gentle on large weights, so that a rare pattern is kept:
        penalty/2 × Σ log(1 + W²), with penalty = 1/rows, but at most 0.01 and 2e-5 × visible.
        Probabilities count as the fewest rows that could hold them. If ``"exact"`` still halves a
        pattern's mass, and `approximate_with_pairs` has enough units, that is returned instead,
        unless you gave ``steps`` or ``start``.

    ``callback(step, rbm)`` is called with the starting model as step 0, and then after each step.
    It may raise ``StopIteration`` to end training there.

    Training that diverges raises ``ArithmeticError``. A finished model is checked, except under
    ``"up_down"``: if it is no better than independent bits, or has put its mass away from the
    data, there is a ``UserWarning``.

    To train a second layer, pass `greedy_prior` of the first, or sampled hidden states:
    ``p = first.hidden_probs(X)``, and then ``rng.random(p.shape) < p``.
    """
    data = as_distribution(data, "data")
    n_hidden, rng = as_count(n_hidden, "n_hidden"), as_generator(rng)
    if start is not None:
        _require_start(start, n_hidden)
        data = lined_up(data, start.n_visible, start.names, "data")
    names = start.names if start and start.names else data.names
    model = partial(RBM, names=names, hidden_names=start and start.hidden_names)
    is_quick, is_named = exact.work(data, n_hidden) <= exact.QUICK_WORK, method is not None
    if method is None:
        method = "exact" if is_quick and rate is None else "pcd"
    if not isinstance(method, str) or method not in _METHODS:
        raise ValueError(f"method must be one of {list(_METHODS)}, or None; got {method!r}.")
    train, default_steps, remedy = _METHODS[method]
    if callback is not None and not callable(callback):
        raise TypeError(f"callback must be a function of (step, rbm); got {callback!r:.60}.")
    steps = None if steps is None else as_count(steps, "steps")
    rate, given = _as_rate(rate, method), as_penalty(penalty)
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
    if method == "exact" and steps is None and not (given or is_sample or start):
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
