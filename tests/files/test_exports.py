import ast
import io
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

from rbmlib import read_patterns
from tests.files.forms import QUESTIONS, answers, google, microsoft, qualtrics, words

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


@pytest.mark.parametrize(
    ("yes", "no"), [("Y", "N"), ("Ja", "Nein"), ("Checked", "Unchecked"), ("1", "2"), ("2", "1")]
)
def test_each_error_names_the_argument_that_leads_on_to_the_answers(yes, no):
    rng = np.random.default_rng(0)
    said = words(bits := answers(40, rng), rng, 0.1, yes, no)
    content, options = qualtrics(said, rng), {}
    codes = [f"Q{j + 1}" for j in range(len(QUESTIONS))]
    for advice, step in [
        ("skiprows=[1, 2]", {"skiprows": [1, 2]}),
        (f"columns={codes}", {"columns": codes}),
        (f"{sorted([yes, no])}: say which", {"true_values": [yes], "false_values": [no]}),
        ("keep_blanks=True", {"keep_blanks": True}),
    ]:
        with pytest.raises(ValueError, match=re.escape(advice)):
            read(content, **options)
        options |= step
    np.testing.assert_equal(np.array(read(content, **options)), np.where(said == "", np.nan, bits))
    worded = read(content, **options | {"skiprows": [0, 2], "columns": QUESTIONS})
    assert (worded.names, len(worded)) == (tuple(QUESTIONS), 40)


@pytest.mark.parametrize("skiprows", [0, 2, [1], range(1, 4), [0, 3, 99]])
def test_rows_are_counted_as_pandas_counts_them(skiprows):
    content = b'a,"b\nc"\n\n1,0\n0,0\n1,1\n0,1\n'
    expected = pd.read_csv(io.BytesIO(content), skiprows=skiprows)
    assert np.array_equal(read(content, skiprows=skiprows, header=True), expected)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (b"Y,N,y\n1,0,no", {"true_values": ["Y"], "false_values": ["N"]}, [[1, 0, 1], [1, 0, 0]]),
        (b"a\n1.0\n2", {"true_values": [2], "false_values": [1], "header": True}, [[0], [1]]),
        (b"a,b\nx,\n,x", {"true_values": ["x"], "false_values": [""]}, [[1, 0], [0, 1]]),
        (b'Yes\n\nNo\n""\n\n', {"keep_blanks": True}, [[1], [np.nan], [0], [np.nan]]),
    ],
)
def test_a_readers_own_words(content, options, expected):
    np.testing.assert_equal(np.array(read(content, **options)), expected)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"a,b\n1,2\n0,1", {"false_values": [2]}, "line 3: column 1 .* is '0'"),
        (b"a,b\n1,2\n2,1", {"true_values": [2]}, "line 2: column 1 .* is '1'"),
        (b"a,b\n1,\n,\n,1", {"false_values": [""]}, "line 3 may be no one's"),
        (b"1,0", {"true_values": ["y"], "false_values": ["Y"]}, "in both"),
        (b"1,0", {"true_values": "Y"}, "must be a list"),
        (b"1,0", {"skiprows": [-1]}, "skiprows must be a whole number"),
        (b"1,0", {"keep_blanks": True, "skip_incomplete": True}, "not both"),
    ],
)
def test_what_her_words_leave_in_doubt_is_refused(content, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        read(content, **options)


def test_a_kept_blank_never_becomes_a_bit():
    rows = read(b"a,b\n1,\n0,1", keep_blanks=True)
    for blank in (rows[0][1], rows[0, 1], rows["b"][0], next(iter(rows))[1]):
        assert np.isnan(blank)
    assert np.array(rows[~np.isnan(rows).any(axis=1)], int).tolist() == [[0, 1]]
    for kind in (int, bool):
        with pytest.raises(ValueError, match="row 0, column 1 is missing"):
            np.array(rows, kind)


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
