"""Where a file's bits are, found in its first lines by the rules of `read_patterns`."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from difflib import get_close_matches
from itertools import dropwhile, islice, takewhile

from ..numerics.arrays import BLANK
from .lines import Line, find_separator, lines
from .spelling import OTHER, Spelling

_HEAD = 1000  # lines that settle the layout
_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")  # how pandas heads an index, then and later


class Layout:
    names: list[str]  # the header's cells, if there is one
    rows: list[Line]  # the first of them
    start: int  # the first line below the header, which may be a row of blanks
    width: int  # in cells, less any empty columns on the right
    columns: list[int]  # those to be read

    def __init__(
        self,
        text: str,
        skipped: Container[int],
        spelling: Spelling,
        header: bool | None,
        index: bool | None,
        wanted: list[str] | None,
    ) -> None:
        self.spelling, self.separator = spelling, find_separator(text, skipped, spelling)
        every_line = lines(text, self.separator, skipped)
        stripped = (line._replace(cells=[c.strip() for c in line.cells]) for line in every_line)
        head = list(islice((line for line in stripped if any(line.cells)), _HEAD))
        if not (table := [line for line in head if not line.is_comment]):
            raise ValueError("but for any comments, is empty. If it is an open file, was it read?")
        comment = head[len(head) - len(table) - 1] if head[0].is_comment else None
        names, rows = list[str](), table
        if comment and wanted and wanted[-1] in comment.cells and wanted[-1] not in table[0].cells:
            names = comment.cells
        elif header is not False:
            names, rows = self._header(comment, table, header, index)
        if not rows:
            raise ValueError(f"{table[0]} is a header with no rows below it.")
        self.names, self.rows = names, rows
        width = max(_filled(cells) for cells in [names, *(line.cells for line in rows)])
        self.width = min(width, len(names or rows[0].cells))
        above = [line.number for line in head if line.number < rows[0].number]
        self.start = max(above, default=0) + 1 if names or width > 1 else rows[0].number
        labels = 0 if wanted else self._labels(index)
        self.columns = self._find(wanted) if wanted else list(range(labels, self.width))
        if not self.columns:
            raise ValueError(f"{rows[0]} has nothing but a label. Is index=True a mistake?")

    def _header(
        self, comment: Line | None, table: list[Line], header: bool | None, index: bool | None
    ) -> tuple[list[str], list[Line]]:
        """The names, if there are any, and the lines below them."""
        bit, is_name, has_bits = self.spelling.bit, self.spelling.is_name, self.spelling.has_bits
        untitled = list(dropwhile(lambda x: not (any(x.cells[1:]) or has_bits(x.cells[0])), table))
        if untitled and all(is_name(cell) for cell in untitled[0].cells if cell):
            table = untitled
        first, *below = table
        cells = first.cells
        if index and below and _filled(below[0].cells) == len(cells) + 1:  # R gives labels no cell
            cells = ["", *cells] if header or all(map(is_name, cells)) else cells
        numbered = any(_counts([line.cells[0] for line in part]) for part in (table, below))
        own = [cell for cell in cells[1 if index or (numbered and index is None) else 0 :] if cell]
        is_row = all(bit(cell) == BLANK or has_bits(cell) for cell in own)
        may_be_a_row = is_row or (header and not all(map(is_name, own)))
        if may_be_a_row and comment and (names := self._commented(comment, first, header)):
            return names, table
        if header or _counts(own) or (len(set(own)) == len(own) > 1 and all(map(is_name, own))):
            return cells, below
        # pandas heads columns with 0 and 1, and the dummies of a question with its answers.
        are_answers = all(map(str.isalpha, own)) and sorted(map(bit, own)) == [0, 1]
        if is_row and own not in (["0"], ["0", "1"], ["0.0", "1.0"]) and not are_answers:
            return [], table
        doubt = f"{first} may be the header (pass header=True) or a row"
        if is_row:
            raise ValueError(f"{doubt} (pass header=False).")
        odd = next(cell for cell in own if bit(cell) == OTHER)
        raise ValueError(
            f"{doubt} (correct {odd!r:.60}, list it in true_values or false_values, or pass "
            'index=True for a label). If it is a title, begin it with "# ".'
        )

    def _commented(self, comment: Line, row: Line, header: bool | None) -> list[str]:
        """The names in the last comment above the rows, where np.savetxt puts them."""
        is_name, size = self.spelling.is_name, len(row.cells)
        splits = [comment.cells, re.split(r"\s*[,;\t]\s*", " ".join(comment.cells))]
        for names in splits:
            fits = len(names) == size or 1 < _filled(names) == _filled(row.cells)
            if fits and all(map(is_name, filter(None, names))):
                return names
        names = splits[self.separator == " " and len(comment.cells) != size]
        if len(names) == 1 and len(names[0].split()) == size:
            names = names[0].split()
        is_aside = len(names) == 1 or OTHER not in map(self.spelling.bit, names)  # or struck out
        has_repeats = len(set(row.cells)) < _filled(row.cells)  # so the row is no header
        if is_aside and not (header and has_repeats):
            return []
        if not header:
            raise ValueError(
                f"{comment} may be the header (pass header=True) or a comment (pass header=False)."
            )
        return names

    def _labels(self, index: bool | None) -> int:
        """How many columns on the left are labels."""
        unnamed = next((j for j, name in enumerate(self.names) if not _UNNAMED.fullmatch(name)), 0)
        if index is not None:
            return max(unnamed, 1) if index else 0
        column, first = [line.cells[0] for line in self.rows], self.rows[0]
        if unnamed and max(map(self.spelling.bit, column)) < BLANK and len({*column}) < len(column):
            raise ValueError(
                f"line {first.number}: having no name, column 1 may be labels or bits. "
                "Pass index=True if it is labels, or index=False if it is bits."
            )
        return max(unnamed, _counts(column) and len(first.cells) > 1)

    def _find(self, wanted: list[str]) -> list[int]:
        """Line breaks and doubled spaces cannot be seen in a spreadsheet, so they do not count."""
        if f"# {self.names[0]}" in wanted:  # so that was no mark of a comment
            self.names[0] = f"# {self.names[0]}"
        places = defaultdict(list)
        for j, name in enumerate(self.names):
            places[*name.split(),].append(j)
        for name in wanted:
            if not (found := places[*name.split(),]):
                nearest = get_close_matches(name, self.names, cutoff=0)
                raise ValueError(f"no column is called {name!r}. The nearest names are {nearest}.")
            if len(found) > 1:
                both = f"columns {found[0] + 1} and {found[1] + 1} are both {name!r}"
                raise ValueError(f"{both}. Rename one in the file.")
        return [places[*name.split(),][0] for name in wanted]

    def advice(self, column: int) -> str:
        """For a cell of this column that is no bit, going by what the first rows hold."""
        bit, is_name = self.spelling.bit, self.spelling.is_name
        rows = [line for line in self.rows if len(line.cells) >= self.width]
        uses = Counter(cell for line in rows for cell in set(line.cells))
        extra = list(
            takewhile(lambda x: all(is_name(c) and uses[c] == 1 for c in x.cells if c), rows)
        )
        if 0 < len(extra) < len(rows):
            return f"If the header has several rows, pass skiprows={[line.row for line in extra]}."
        found = [
            {c for c in (line.cells[j] for line in rows) if bit(c) != BLANK}
            for j in range(self.width)
        ]
        words = {cell for cells in found if len(cells) == 2 < len(rows) for cell in cells}
        if found[column] and found[column] <= words and len(found[column]) <= 2:
            return (
                f"The column holds {sorted(found[column])}: say which is which, with "
                "true_values=[...] and false_values=[...]. If one means no answer, blank it."
            )
        pairs = zip(self.names, found, strict=False)
        if names := [
            x for x, own in pairs if own and all(bit(c) < BLANK or c in words for c in own)
        ]:
            return f"Correct it, or pick the columns that hold answers: columns={names!r:.10000}"
        return "Correct it, list it in true_values or false_values, or pass index=True for a label."


def _filled(cells: list[str]) -> int:
    return max((j for j, cell in enumerate(cells, 1) if cell), default=0)


def _counts(cells: list[str]) -> bool:
    """Whether they go 0, 1, 2, ... or 1, 2, 3, ..., and so far enough to be no bits."""
    numbers = list(map(str, range(len(cells) + 1)))
    return len(cells) > 2 and cells in (numbers[:-1], numbers[1:])
