"""What every check is made of: calling an answer on one input, and saying what was wrong."""

import copy
import re
from collections.abc import Callable, Mapping
from pkgutil import iter_modules
from typing import Any, TypeAlias, cast

import numpy as np

from .. import constructions
from ..numerics.arrays import Floats
from ..rbm import RBM
from .calls import explained, watching_modules
from .forms import as_numbers, drained, in_shape, shown

# A pattern unit is only a brick. Any other construction could do the reader's work for her.
_CONSTRUCTIONS = frozenset(
    module.name
    for module in iter_modules(constructions.__path__, f"{constructions.__name__}.")
    if not module.name.endswith(".unit")
)


class WrongAnswerError(Exception):
    """Its message is for the reader."""


class Trial:
    """One input for one answer. ``n`` is the number of bits, and starts small."""

    def __init__(self, answer: Callable[..., Any], seed: int, n: int) -> None:
        self.rng, self.n, self._answer, self._given = np.random.default_rng(seed), n, answer, ""
        self.seed = seed
        self.barred = set(_CONSTRUCTIONS)  # the modules that the answer may not call into

    def in_turn(self, *choices: Any) -> Any:
        """One choice for each trial, so that no kind of input is left to chance."""
        return choices[self.seed % len(choices)]

    def rbm(self, n_hidden: int | None = None) -> RBM:
        """With round numbers. Most have layers of different sizes, so that a transposed W shows."""
        m, n = self.n + self.in_turn(1, -1, 1, 0) if n_hidden is None else n_hidden, self.n
        return RBM(self.halves(m, n), self.halves(n), self.halves(m))

    def halves(self, *shape: int) -> Floats:
        return self.rng.integers(-4, 5, shape) / 2

    def table(self, zeros: int = 0) -> Floats:
        """An uneven distribution, with so many zeros."""
        counts = (1 + self.rng.permutation(2**self.n + 5)[: 2**self.n]) ** 2.0
        counts[self.rng.permutation(2**self.n)[:zeros]] = 0
        return np.asarray(counts / counts.sum())

    def target(self) -> Floats:
        """The table of a target. Like the book's own, it often has zeros."""
        return self.table(zeros=self.in_turn(0, 1, 2**self.n // 2))

    def bits(self) -> str:
        return "".join(self.rng.choice(["0", "1"], self.n))

    def with_gaps(self, gaps: int) -> str:
        """A pattern with so many of its bits left open, such as "1?0"."""
        return "".join(self.rng.permutation([*"?" * gaps, *self.bits()[gaps:]]))

    def ask(self, slips: Mapping[str, str] | None = None, **given: Any) -> Any:
        """Call the answer with these arguments. ``slips`` maps a word in a fault to advice."""
        self._given = "".join(f"\n  {name} = {shown(value)}" for name, value in given.items())
        arguments, slips = copy.deepcopy(list(given.values())), slips or {}
        try:
            with watching_modules(self.barred) as shortcuts:
                came = drained(self._answer(*arguments))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too is only a wrong answer
            text = explained(error, self._answer)
            known = {**_shape_slips(given), **slips}
            words = re.findall(r"\w+", text.partition("\n")[0])
            slip = next((advice for word, advice in known.items() if word in words), "")
            raise self.wrong("an answer", text, slip) from None
        if shortcuts:
            slip = "That construction would do the work for you. You may use pattern_unit."
            raise self.wrong("an answer of your own", f"a call of {shortcuts[0]}", slip)
        if came is ...:
            raise WrongAnswerError("not tried yet. Put your code in place of the three dots.")
        if came is None:
            raise self.wrong("an answer", "None", slips.get("no result", "Is the return missing?"))
        return came

    def equal(
        self,
        came: Any,
        expected: Any,
        slips: Mapping[str, Any] | None = None,
        what: str = "",
        otherwise: str = "",
    ) -> None:
        """``slips`` maps a piece of advice to the wrong answer that calls for it."""
        if not is_close(came, expected):
            known = (text for text, wrong in (slips or {}).items() if is_close(came, wrong))
            if (array := as_numbers(came)) is None:
                otherwise = "The answer should be made of real numbers, of an ordinary size."
            elif in_shape(array, np.shape(expected)) is None:
                otherwise = f"The shape should be {np.shape(expected)}, not {array.shape}."
            raise self.wrong(f"{what}{shown(expected)}", shown(came), next(known, otherwise))

    def require(self, holds: object, expected: str, came: Any, slip: str = "") -> None:
        if not holds:
            raise self.wrong(expected, came if isinstance(came, str) else shown(came), slip)

    def numbers(self, came: Any, shape: tuple[int, ...], expected: str) -> Floats:
        """What came as finite numbers of this shape."""
        array = in_shape(came, shape)
        self.require(array is not None and np.isfinite(array).all(), expected, shown(came))
        return cast(Floats, array)

    def rbm_from(self, came: Any, most: int) -> RBM:
        """What came as an RBM with n visible units and at ``most`` so many hidden ones."""
        expected = f"an RBM with {self.n} visible units and at most {most} hidden"
        self.require(isinstance(came, RBM), expected, shown(came))
        sizes = f"one with {came.n_visible} visible and {came.n_hidden} hidden"
        self.require(came.n_visible == self.n and came.n_hidden <= most, expected, sizes)
        return RBM(came.W, came.b, came.c)

    def wrong(self, expected: str, came: str, slip: str = "") -> WrongAnswerError:
        lines = [f"not yet.\nGiven:{self._given}", f"Expected: {expected}", f"Got:      {came}"]
        return WrongAnswerError("\n".join([*lines, slip]).rstrip())


Check: TypeAlias = Callable[[Trial], None]


def is_close(came: Any, expected: Any) -> bool:
    array = in_shape(came, np.shape(expected))
    return array is not None and np.allclose(array, expected, rtol=1e-5, atol=1e-6)


def _shape_slips(given: Mapping[str, Any]) -> dict[str, str]:
    arrays = {name: value for name, value in given.items() if isinstance(value, np.ndarray)}
    arrays |= {f"{name}.W": value.W for name, value in given.items() if isinstance(value, RBM)}
    shapes = "".join(f" {name} is {array.shape}." for name, array in arrays.items())
    advice = f"Check the shapes. Is a matrix transposed?{shapes}"
    return dict.fromkeys(("matmul", "broadcast", "aligned"), advice)
