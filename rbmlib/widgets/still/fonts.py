"""A reader's names may have letters that matplotlib's own font lacks."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from matplotlib.font_manager import findfont, fontManager, get_font

_OWN = "DejaVu Sans"
_NO_FONT = "[no font installed]"


def drawable(names: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """The names, with a note for letters that no installed font has, and the families to use."""
    own = _letters(findfont(_OWN))
    families, missing = [_OWN], set(map(ord, "".join(names))) - own
    for font in sorted(fontManager.ttflist, key=lambda font: font.name):
        # Last Resort has every letter, as a box. A font may have been removed since it was listed.
        is_plain = (font.style, font.weight, font.size) == ("normal", 400, "scalable")
        is_fit = is_plain and not font.name.startswith("Last Resort") and Path(font.fname).exists()
        if missing and is_fit and missing & _letters(font.fname):
            families.append(font.name)
            missing -= _letters(font.fname)
    marked = [name.translate(dict.fromkeys(missing, "\0")) for name in names]
    return [re.sub("\0(.*\0)?", _NO_FONT, name) for name in marked], tuple(families)


@cache
def _letters(path: str) -> frozenset[int]:
    return frozenset(get_font(path).get_charmap())
