"""Long column names, cut down to the words that tell them apart."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import add, eq

_WIDE = "\u2e80-\ud7ff"  # Chinese, Japanese and Korean, where one letter serves as a word
_WORD = re.compile(rf"(?:[{_WIDE}]|[^\s_{_WIDE}]{{1,16}})[\s_]*")


def length(text: str) -> int:
    """In Latin letters."""
    return len(text) + len(re.findall(f"[{_WIDE}]", text))


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Each name in about ``room`` letters, with … for what is left out. Its number stays."""
    numbers = ["".join(re.findall(r"^\d+\. ", name)) for name in names]
    names = list(map(str.removeprefix, names, numbers))
    split = [_WORD.findall(name) for name in names]
    keys = [[re.sub(r"[\W_]", "", word.casefold()) for word in words] for words in split]
    uses = Counter(key for own in keys for key in set(own))
    labels = []
    for j, (name, words) in enumerate(zip(names, split, strict=True)):
        if length(name) <= room or not words:
            labels.append(name)
            continue
        own, others = keys[j], keys[:j] + keys[j + 1 :]
        kept = _telling(own, [set(other) for other in others])
        start, end = _stem(own, others), _stem(own[::-1], [other[::-1] for other in others])
        # Then their neighbours, the rarer first, for as long as there is room.
        while fitting := [
            i
            for i in range(start, len(words) - end)
            if i not in kept and {i - 1, i + 1} & kept and length(_cut(words, kept | {i})) <= room
        ]:
            kept.add(min(fitting, key=lambda i: uses[own[i]]))
        labels.append(_cut(words, kept))
    return list(map(add, numbers, labels))


def _telling(words: list[str], rivals: list[set[str]]) -> set[int]:
    """The places of a few words that no rival has all of, if there are such. Long ones say more."""
    kept: set[int] = set()
    while True:
        best = min(words, key=lambda word: (sum(word in rival for rival in rivals), -len(word)))
        left = [rival for rival in rivals if best in rival]
        if kept and len(left) == len(rivals):
            return kept
        kept.add(words.index(best))
        rivals = left


def _stem(words: list[str], others: list[list[str]]) -> int:
    """How many of the first words begin two other names too, as those of a grid of questions do."""
    shared = sorted(sum(takewhile(bool, map(eq, words, other))) for other in others)
    return shared[-2] if len(shared) > 1 else 0


def _cut(words: list[str], kept: set[int]) -> str:
    text = "".join(word if i in kept else "…" for i, word in enumerate(words))
    return re.sub(r"[\s_,]*…+", "…", text)
