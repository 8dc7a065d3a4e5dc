import ast
import io
from functools import partial

import numpy as np
import pytest

from rbmlib import read_patterns
from tests.files.forms import QUESTIONS, answers, google, microsoft, words

pytestmark = pytest.mark.filterwarnings("error")

WRITERS = {
    "Google": google,
    "Microsoft, semicolons": microsoft,
    "Microsoft, commas": partial(microsoft, separator=",", encoding="utf-8-sig"),
    "Microsoft, tabs": partial(microsoft, separator="\t", encoding="utf-16"),
}


def read(content, **options):
    return read_patterns(io.BytesIO(content), **options)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_the_complete_rows_of_the_chosen_questions_come_in_the_order_given(write, seed):
    rng = np.random.default_rng(seed)
    bits = answers(rng.integers(3, 80), rng)
    said = words(bits, rng, blanks=0.03)
    chosen = rng.permutation(len(QUESTIONS))[: seed + 1]
    names = [QUESTIONS[j] for j in chosen]
    rows = read(write(said, rng), columns=names, skip_incomplete=True)
    assert rows.names == tuple(names)
    assert np.array_equal(rows, bits[:, chosen][(said[:, chosen] != "").all(axis=1)])


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_the_error_lists_the_columns_to_ask_for(write):
    rng = np.random.default_rng(0)
    content = write(words(bits := answers(80, rng), rng), rng)
    with pytest.raises(ValueError, match=r"line 3: column . \('(Timestamp|Start time)'") as caught:
        read(content, header=True)
    listed = ast.literal_eval(str(caught.value).partition("columns=")[2])
    assert listed == QUESTIONS
    assert np.array_equal(read(content, columns=listed), bits)


def test_a_blank_is_named_by_the_line_of_the_file():
    content = b'Name,"Tea,\r\nhot",Remarks\r\nAda,Yes,"a\r\nb"\r\nBo,,\r\n'
    with pytest.raises(ValueError, match=r"line 5: column 2 \('Tea,\\nhot'\) is blank.*skip_inc"):
        read(content, columns=["Tea, hot"])


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (b"a,b\n,Maybe\n1,0", None, r"line 2: column 2 \('b'\) is 'Maybe'"),
        (b"a,b,c\n1,,0\n0,,1", None, r"column 2 \('b'\) is blank, and no row is complete"),
        (b"t,a,a\nx,1,0", ["a"], "columns 2 and 3 are both 'a'"),
        (b"time,tea,jam\nx,1,0", ["Tea"], r"no column is called 'Tea'.* are \['tea'"),
        (b"t,a,b\nx,1,0\ny,z,1,0", ["b"], "line 3 .* is 4 cells wide"),
        (b"t,a,b,c\nx,1,0,1\ny,1,0", ["a"], "line 3 .* is 3 cells wide"),
        (b'a,remarks\n1,"oh\n0,\n1,"fine"', ["a"], "line 2: .*quote left open"),
        (b"a,b\n1,0", ["a", "a"], "each column once"),
    ],
)
def test_skipping_incomplete_rows_hides_no_other_fault(content, columns, message):
    with pytest.raises(ValueError, match=message):
        read(content, columns=columns, skip_incomplete=True)


@pytest.mark.parametrize("columns", ["a", [], [0, 1], {"a", "b"}, 3])
def test_columns_are_names_in_an_order(columns):
    with pytest.raises(TypeError, match="list of names"):
        read(b"a,b\n1,0", columns=columns)
