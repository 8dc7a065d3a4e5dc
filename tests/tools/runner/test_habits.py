"""What a reader types out of habit from Jupyter works, or gets a sentence."""

import re

import pytest

from tests.tools.runner.page import Page


def shown(source):
    page = Page("from rbmlib import kl\nk = 3", (None, source))
    return page.run(1), page.failed


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("%matplotlib inline\nprint(k)", r"%matplotlib does nothing in the page.\n3\n"),
        ("%load_ext autoreload\n%autoreload 2\nk", r"(%\w+ does nothing.*\n){2}3\n"),
        *(
            (f"{pip} install {package}\nk", r"The page cannot install packages.*JupyterLab.\n3\n")
            for pip in ("%pip", "!pip", "!python -m pip", "pip")
            for package in ("numpy-financial", "IPython")
        ),
        ("%time j = k + 1\nj", r"Wall time: [\d.]+ .?s\n4\n"),
        ("j = %time k + 1\nj", r"Wall time: .*\n4\n"),
        ("%%time\nj = k\nj + 1", r"Wall time: .*\n4\n"),
        ("def f(j):\n    %time print(j + k)\nf(1)", r"4\nWall time: .*\n"),
        ("%timeit -n 2 -r1 print(k)", r"3\n3\n.* ± .* per loop .* 1 × 2 loops\)\n"),
        ("%%timeit -n1 -r2 j = k\nprint(j)", r"3\n3\n.* 2 × 1 loops\)\n"),
        ("kl?", r"(?s)Signature: kl\(.*Type: function\n\n\w.*"),
        ("kl??", r"(?s)Signature: kl.*"),
        ("?k", r"(?s)Type: int.*"),
        ("    j = k\n    print(j)", r"3\n"),
        (">>> print(k)", r"3\n"),
        ("print('''\n%time ?\n!x''')", r"\n%time \?\n!x\n"),
        ("", ""),
        ("'é'; 'é';  # quiet", ""),
    ],
)
def test_the_plain_ones_work(source, expected):
    text, failed = shown(source)
    assert re.fullmatch(expected, text), text
    assert not failed


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("%debug", "not debug. For more, press Download my work"),
        ("%%bash\nls", "not bash"),
        ("!wget x", "not !wget x"),
        ("files = !dir", "not !dir"),
        ("nothing?", "NameError"),
        ("%timeit -o k", "only the options -n and -r"),
        ("%time 1 / 0", "ZeroDivisionError"),
        ("input()", "Write the value in the cell"),
        ("open('x.csv')", "Open file"),
        ("import torchy", "JupyterLab"),
        ("raise SystemExit", "SystemExit"),
        ("return 1", "SyntaxError"),
        ("k\0", "null bytes"),
        ("if k:\n    k\n  k", "IndentationError"),
    ],
)
def test_an_error_says_what_to_do_and_hides_the_runner(source, advice):
    text, failed = shown(source)
    assert advice in text
    assert failed
    assert "in_page" not in text


def test_an_underscore_is_the_last_value_until_she_sets_it():
    page = Page.of_hers("1 + 1", "_ * 3", "_ = 5", "7", "_")
    assert [page.run(i) for i in (0, 1, 1, 2, 3, 4)] == ["2\n", "6\n", "18\n", "", "7\n", "5\n"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("for i in range(3): print('step', i, end='\\r')", "step 2"),
        (
            "for i in range(10**4): print(f'\\rstep {i}', end='')\nprint('\\nend')",
            "step 9999\nend\n",
        ),
        ("print('a\\nlong line\\rshort')", "a\nshortline\n"),
        ("print('a\\r\\nb')", "a\nb\n"),
    ],
)
def test_a_carriage_return_overwrites_its_line(source, expected):
    assert shown(source)[0] == expected
