"""What shows only when rows are compared. Which of them counts is for the lecturer to decide."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from .sheet import MODEL, Row

_MAX_NAMED = 10


def note_duplicates(rows: list[Row]) -> None:
    def tasks(row: Row) -> list[tuple[str, str]]:
        return [(row.student.casefold().lstrip("0"), task) for task in row.marks if row.student]

    marked = [row for row in rows if row.marks]
    for group in _groups(marked, lambda row: [row.digest]):
        _note("The same bytes", group)
    for group in _groups(marked, tasks):
        _note("Handed in more than once", group)
    for group in _groups(marked, lambda row: [row.target] if row.target else []):
        if len({row.student.casefold().lstrip("0") for row in group}) > 1:
            _note("Not marked: another student gives the same student number", group)
            for row in group:
                row.marks[MODEL] = None


def _groups(rows: list[Row], keys: Callable[[Row], Iterable[Hashable]]) -> Iterator[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        for key in keys(row):
            groups[key].append(row)
    return (group for group in groups.values() if len(group) > 1)


def _note(what: str, group: list[Row]) -> None:
    for row in group:
        others = [other.file for other in group[: _MAX_NAMED + 1] if other is not row]
        more = f" and {len(group) - 1 - len(others)} more" * (len(group) - 1 > len(others))
        if (note := f"{what}: see {', '.join(others)}{more}.") not in row.notes:
            row.notes.insert(0, note)
