"""Numbers and settings as text, written as the view writes them."""

import math
import re

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def nudged(value: float) -> float:
    """So that a half rounds away from zero, even one that arithmetic has left a hair short."""
    return value * (1 + 1e-12)


def written(value: float | str, digits: int = 4) -> str:
    """A number such as −2.5×10⁻⁴. Text stays as it is, but for JSON's spelling of infinity."""
    if isinstance(value, str) and value not in ("Infinity", "-Infinity"):
        return value
    size, sign = abs(float(value)), "−" if float(value) < 0 else ""
    if math.isinf(size):
        return f"{sign}∞"
    if size == 0 or 1e-3 <= size < 1e6:
        return f"{sign}{size if size.is_integer() else float(f'{nudged(size):.{digits}g}'):g}"
    mantissa, power = map(float, f"{nudged(size):.{digits - 1}e}".split("e"))
    factor = "" if mantissa == 1 else f"{mantissa:g}×"
    return f"{sign}{factor}10{f'{power:.0f}'.translate(_RAISED)}"


def brief(value: float) -> str:
    """Short enough to fit under a bar."""
    if (size := abs(value)) >= 1000:
        return written(value, 2)
    digits = f"{nudged(size):.{2 if size < 9.995 else 1 if size < 99.95 else 0}f}"
    return f"−{digits}" if value < 0 and float(digits) else digits


def setting(label: str, shown: str) -> str:
    """A control's value for a caption: "λ₁ = 4", but "target: D = 3"."""
    return f"{label} = {shown}" if re.fullmatch(r"[−\d.,∞]+", shown) else f"{label}: {shown}"
