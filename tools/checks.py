"""Finding the calls of ``check`` in a cell, for the page and for the marker."""

import re

_CHECK = re.compile(r"""\bcheck\(\s*["'](\d+\.\d+)["']\s*,\s*(\w*)""")


def checks_in(code: str) -> list[tuple[str, str]]:
    """For each call, the exercise's number and the name of the function that is checked."""
    return _CHECK.findall(code)
