"""L-BFGS (Nocedal, 1980) as a stream of steps. They can be watched, and stopped."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.progress import tracked

Objective: TypeAlias = Callable[[Floats], tuple[float, Floats]]  # a loss, and its gradient
Step: TypeAlias = tuple[Floats, Floats, float]  # a move, the change of slope, and their product

_MEMORY = 10  # steps
_SETTLED = 1e-9  # nats gained over the steps in memory. One step may gain nothing at a saddle
_PATIENCE = 100  # steps
_NEGLIGIBLE = 0.002  # the share of the height above the floor that those steps gain
_TRIALS = 30  # of a step's length
AUDITION = 100  # steps


def descend(objective: Objective, x: Floats, floor: float | None = None) -> Iterator[Floats]:
    """The start, and then each step downhill, until the loss settles.

    Given a ``floor`` that the loss cannot pass, it also ends once the gain is negligible.
    """
    yield x
    loss, slope = objective(x)
    history: deque[Step] = deque(maxlen=_MEMORY)
    losses = deque([np.inf] * _PATIENCE + [loss], maxlen=_PATIENCE + 1)
    while losses[-_MEMORY] - loss > _SETTLED:
        if floor is not None and losses[0] - loss < _NEGLIGIBLE * (loss - floor) + 1e-5:
            return
        if not (found := _search(objective, x, loss, slope, _direction(slope, history))):
            return
        new, loss, new_slope = found
        move, change = new - x, new_slope - slope
        history.append((move, change, move.dot(change)))
        x, slope = new, new_slope
        losses.append(loss)
        yield x


def after(objective: Objective, x: Floats, steps: int) -> Floats:
    """Where so many steps downhill lead."""
    path = tracked(islice(descend(objective, x), steps + 1), "Training", steps + 1)
    return deque(path, maxlen=1)[0]


def best_start(objective: Objective, starts: list[Floats], steps: int) -> Floats:
    """The start that has got lowest after a short run. The first wins a near tie."""
    if len(starts) == 1 or steps == 0:
        return starts[0]
    ends = (after(objective, x, min(steps, AUDITION)) for x in tracked(starts, "Trying starts"))
    losses = np.array([objective(x)[0] for x in ends])
    return starts[np.argmax(losses <= losses.min() + 1e-4)]


def _direction(slope: Floats, history: deque[Step]) -> Floats:
    """Newton's step, for the curvature that the remembered steps imply."""
    if not history:
        return -slope / max(1.0, float(np.linalg.norm(slope)))
    direction, shares = -slope, []
    for move, change, bend in reversed(history):
        shares.append(move.dot(direction) / bend)  # on short vectors dot takes half the time of @
        direction -= shares[-1] * change
    move, change, bend = history[-1]
    direction *= bend / change.dot(change)
    for (move, change, bend), share in zip(history, reversed(shares), strict=True):
        direction += (share - change.dot(direction) / bend) * move
    return direction


def _search(
    objective: Objective, x: Floats, loss: float, slope: Floats, direction: Floats
) -> tuple[Floats, float, Floats] | None:
    """A point along ``direction`` that meets Wolfe's conditions, with its loss and slope."""
    if (fall := slope @ direction) > -1e-20:
        return None
    short, long, length = 0.0, np.inf, 1.0
    for _ in range(_TRIALS):
        new_loss, new_slope = objective(new := x + length * direction)
        if not new_loss <= loss + 1e-4 * length * fall:  # it gains too little
            long = length
        elif new_slope @ direction < 0.9 * fall:  # it stops where the way is still steep
            short = length
        else:
            return new, new_loss, new_slope
        length = min((short + long) / 2, 4 * length)
    return None
