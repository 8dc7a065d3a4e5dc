import io
import re
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from rbmlib import Distribution, TooLargeError, read_patterns
from rbmlib.files.read import MAX_BYTES

ROWS, NAMES = [[1, 0, 0], [0, 1, 1], [0, 1, 1], [1, 1, 0]], ("thé", "b", "c")
FRAME = pd.DataFrame(ROWS, columns=NAMES)
CLEAN, BARE = FRAME.to_csv(index=False), FRAME.to_csv(index=False, header=False)


pytestmark = pytest.mark.filterwarnings("error")


def read(text, **options):
    return read_patterns(io.StringIO(text, newline=""), **options)


def read_noting(text, **options):
    """The rows, their names, and the numbers of the lines that a warning names."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        rows = read(text, **options)
    named = re.findall(r"line (\d+) \(", " ".join(str(each.message) for each in caught))
    return np.asarray(rows).tolist(), rows.names, [int(number) for number in named]


def savetxt(**options):
    np.savetxt(file := io.StringIO(), ROWS, **options)
    return file.getvalue()


NAMED = [
    *(FRAME.to_csv(sep=sep, index=index) for sep in ",;\t " for index in (True, False)),
    *(FRAME.astype(kind).to_csv() for kind in (bool, float)),
    FRAME.astype(float).to_csv(sep=";", decimal=","),
    FRAME.set_axis(list("wxyz")).to_csv(),
    FRAME.set_axis([7, 1, 0, 5]).to_csv(),
    FRAME.to_csv(index_label="id", quoting=1),
    pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    FRAME.to_string(),
    savetxt(header="thé b c"),
    *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\r\r\n")),
    CLEAN.replace(",", " , "),
    '"thé" "b" "c"\n"1" 1 0 0\n"2" 0 1 1\n"3" 0 1 1\n"4" 1 1 0',
    '"thé" "b" "c"\n"2" 1 0 0\n"5" 0 1 1\n"7" 0 1 1\n"1" 1 1 0',
    '"thé" "b" "c"\n"Ann" 1 0 0\n"Bo" 0 1 1\n"Cy" 0 1 1\n"Di" 1 1 0',
    savetxt(header="thé,b,c", fmt="%d"),
]
UNNAMED = [
    *(BARE.replace(",", sep) for sep in (",", ";", "\t", "   ", "")),
    *(pd.DataFrame(ROWS).to_csv(index=index) for index in (True, False)),
    FRAME.to_csv(header=False),
    savetxt(),
    "pattern\n100\n011\n011\n110",
    ",pattern\n0,100\n1,011\n2,011\n3,110",
    BARE.replace("1", "TRUE").replace("0", "false"),
]


@pytest.mark.parametrize("text", NAMED + UNNAMED)
def test_every_way_of_writing_a_table_gives_the_same_rows(text):
    rows = read(text)
    assert np.asarray(rows).tolist() == ROWS
    assert rows.names == (NAMES if text in NAMED else None)


@pytest.mark.parametrize(
    ("text", "names", "lines"),
    [
        (savetxt(header="thé b c", footer="the end"), NAMES, [6]),
        (savetxt(header="Survey 1\nthé,b,c", delimiter=",", fmt="%d"), NAMES, [1]),
        (CLEAN.replace("\n", "\n,,\n"), NAMES, [2, 4, 6, 8, 10]),
        *((title + CLEAN, NAMES, [1, 2]) for title in ("Survey\n", "2024\n", "T,,\n", "sep=,\n")),
        ("A, b; c\n\n" + CLEAN, NAMES, [1, 3]),
        ("Table 1\n" + CLEAN.replace(",", " "), NAMES, [1, 2]),
        (CLEAN.replace("c\n", "c\n# autumn term\n"), NAMES, [2]),
        (CLEAN.replace(",", " ").replace("c\n", "c\n# first term only\n"), NAMES, [2]),
        (CLEAN + "# 1,1,1\n", NAMES, [6]),
        ("My survey\n" + BARE, None, [1]),
        ("Breakfast, 2024\n\n" + BARE, None, [1]),
    ],
)
def test_titles_comments_and_empty_rows_are_set_aside_by_name(text, names, lines):
    assert read_noting(text) == (ROWS, names, lines)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("smoker\nunknown\nrefused\n1\n0", [1, 2, 3]),
        ("pattern\nabsent\n0110\n1001", [1, 2]),
        ("tea toast\nY N\n1 0", [1, 2]),
        ("a\n1,0\n0,0", [1]),
        ("absent,absent\n1,0\n1,1", [1]),
        ("# 1,0\n1,1\n0,1", [1]),
        *((f"{damaged}\n101\n110", [1]) for damaged in ("0??", "OO1", "OOl", "01x", "ï»¿011")),
        *((f"{damaged}\n1\n0", [1]) for damaged in ("O", "ï»¿1", "?0")),
    ],
)
def test_a_line_that_may_be_a_damaged_row_is_named(text, lines):
    assert read_noting(text)[2] == lines


@pytest.mark.parametrize("text", ["id,a,b\n1,0,1", "id,a,b\n0,1,1\n1,0,1", "ï»¿,a,b\n0,1,1"])
def test_a_column_that_may_count_too_few_rows_is_named(text):
    with pytest.warns(UserWarning, match="3 bits.*column 1 may be labels") as caught:
        read(text)
    assert caught[0].filename == __file__


def test_a_long_list_of_lines_is_cut_short_and_counted():
    with pytest.warns(UserWarning, match=r"line 11 \('x'\) is set aside; so are 1,990 more\.$"):
        read("1,0\n" + "# x\n" * 2000)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("id,a,b\n1,0,1", {"index": True}, ([[0, 1]], ("a", "b"), [])),
        ("id,a,b\n1,0,1", {"index": False}, ([[1, 0, 1]], ("id", "a", "b"), [])),
        ("name,a\nAda,1\nBo,0", {"index": True}, ([[1], [0]], ("a",), [])),
        ("Ada,011\nBo,110", {"index": True}, ([[0, 1, 1], [1, 1, 0]], None, [])),
        ('"a","b"\n"1",0,1', {"index": True}, ([[0, 1]], ("a", "b"), [])),
        (",a\n1,0\n1,1", {"index": False}, ([[1, 0], [1, 1]], ("", "a"), [])),
        ("0,1\n1,1", {"header": True}, ([[1, 1]], None, [])),
        ("0 1\n5 1 1", {"header": True, "index": True}, ([[1, 1]], None, [])),
        ("1.1,1.2\n1,1", {"header": True}, ([[1, 1]], ("1.1", "1.2"), [])),
        ("yes,no\n1,1", {"header": np.True_}, ([[1, 1]], ("yes", "no"), [])),
        ("Title\na,b\n1,1\n1,0", {"header": True}, ([[1, 1], [1, 0]], ("a", "b"), [1])),
        ("bits\n0110", {"header": True}, ([[0, 1, 1, 0]], None, [])),
        ("a,b\n1,1", {"header": False}, ([[1, 1]], None, [1])),
        ("# my data\n1 1", {"header": False}, ([[1, 1]], None, [1])),
        ("False,True\n1,1", {"header": False}, ([[0, 1], [1, 1]], None, [])),
    ],
)
def test_header_and_index_settle_what_is_ambiguous(text, options, expected):
    assert read_noting(text, **options) == expected


@pytest.mark.parametrize("text", ["a\n1,0\n0,0", "a,b"])
def test_a_promised_header_must_fit(text):
    with pytest.raises(ValueError, match=r"line 1 .* is no header"):
        read(text, header=True)


@pytest.mark.parametrize("options", [{"header": 0}, {"index": "id"}])
def test_the_options_are_not_those_of_pandas(options):
    with pytest.raises(TypeError, match="True, False or None"):
        read(CLEAN, **options)


@pytest.mark.parametrize("seed", range(5))
def test_each_line_is_a_row_or_the_header_or_is_named(seed):
    rng, cells = np.random.default_rng(seed), [*"0101010101", "a", "b", "Y", "NA", "0?", "2", "#"]
    for _ in range(200):
        sep, width = rng.choice([*",; "]), rng.integers(1, 4)
        lines = [sep.join(rng.choice(cells, width)) for _ in range(rng.integers(1, 6))]
        lines = [line for line in lines if line != "#"]
        try:
            rows, names, named = read_noting("\n".join(lines), index=False)
        except ValueError:
            continue
        quiet = [line.split(sep) for i, line in enumerate(lines, 1) if i not in named]
        assert quiet in (found := [list(map(str, row)) for row in rows], [[*(names or ())], *found])


@pytest.mark.parametrize("names", [NAMES, ("Ü18", "Ärzte", "€")])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_names(encoding, names, tmp_path):
    (path := tmp_path / "data.csv").write_bytes((",".join(names) + "\n" + BARE).encode(encoding))
    for file in (path, str(path), io.BytesIO(path.read_bytes())):
        assert read_patterns(file).names == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_is_seen(encoding):
    text = ",a,b\n" + f"{'x' * 1000},0,1\n" * 300 + "Zoé,1,1\n"
    assert read_patterns(io.BytesIO(text.encode(encoding)))[-1].tolist() == [1, 1]


@pytest.mark.parametrize("data", [b"PK\x03\x04\x00\x00", b"\x81\x8d,a\n0,1", b"\xc3\xa9\n1\xc3"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(ValueError, match=r"not text.*UTF-8"):
        read_patterns(io.BytesIO(data))


def test_a_file_with_no_header_keeps_its_first_row():
    target = Distribution.from_samples(read("\ufeff1,0\n0,1\n0,1\n"))
    assert target.probabilities() == pytest.approx([0, 2 / 3, 1 / 3, 0])


@pytest.mark.parametrize("text", ["0??\n101\n110\n", "id,a\n1,0\n2,1\n3,1\n", "a,b\n0,1\n1,1\n"])
@pytest.mark.parametrize("option", ["header", "index"])
@pytest.mark.parametrize("choice", [False, True])
def test_numpys_true_and_false_settle_as_pythons_do(text, option, choice):
    def outcome(value):
        try:
            return read_noting(text, **{option: value})
        except ValueError as fault:
            return str(fault)

    assert outcome(np.bool_(choice)) == outcome(choice)


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_of_any_small_shape_come_back(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(2, size=rng.integers(1, 5, 2))).add_prefix("q")
    for sep in ",;\t":
        for index, header in [(False, False), (False, True), (True, True)]:
            text = frame.to_csv(sep=sep, index=index, header=header)
            expected = frame.to_numpy().tolist(), tuple(frame) if header else None, []
            assert read_noting(text) == read_noting(text, header=header, index=index) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n\n1,0\n1,2\n", "line 4: column 2 is '2'"),
        ("1,x,0\n1,0,0\n", "line 1: column 2 is 'x'"),
        ("x,y,1\n1,0,0\n", "line 1: column 1 is 'x'"),
        ("NA,NA\n1,0\n", "line 1: column 1 is 'NA'"),
        ("a,b\nx,y\n1,0\n", "line 1 .* not the one header of line 2"),
        ("a,b\nyes,no\nno,no\n", "line 2: column 1 is 'yes'"),
        ("a,b,c\n1,,0\n", "line 2: column 2 is ''"),
        ("a,b,c\n1,0,0\n#N/A,1,0\n", "line 3: column 1 is '#N/A'"),
        ("1,0,1\n1,0,\n", "line 2: it has 2 bits, but needs 3"),
        ("a,b,c\n1,0\n0,1\n", "line 1 .*a name for each column"),
        ("0,255\n255,0\n", "line 1: column 2 is '255'"),
        ("0.5 1\n1 0\n", "line 1: column 1 is '0.5'"),
        ("pattern\n#VALUE!\n0110\n1001", "line 2: column 1 is '#VALUE!'"),
        ("ï»¿1,0\n0,1\n", "line 1: column 1 is 'ï»¿1'"),
        ("1,0\n11\n", "line 2: column 1 is '11'"),
        (",a,b\nAnn,1,0\nBo,NA,NA\nCy,0,1\n", "line 3: column 2 is 'NA'"),
        ("101\n11\n", "line 2: it has 2 bits.*leading zeros"),
        ("011,10\n101,11\n", "line 1: column 1 is '011'"),
        ("name,a,b\nAda,1,0\nBo,0,1\n", "line 2: column 1 is 'Ada'.*index=True"),
        (",a\n1,0\n1,1\n0,1\n", "line 2: .*may be labels or bits"),
        (",a\n0,1\n1,\n2,0\n", "line 3: it has 0 bits"),
        ("a,b\n1,0\na,b\n0,1\n", "line 3: column 1 is 'a'"),
        ("a,b,c\nabsent,,\n1,0,1\n", "line 2: column 1 is 'absent'"),
        (",a,b\nAnn,,\nBo,1,0\nCy,0,1\n", "line 2: it has 0 bits"),
        ("1.1,1.2,2.1\n1,0,1\n", "line 1: .*header=True"),
        ("0\n011\n110\n", "line 2: it has 3 bits, but needs 1"),
        ("a,b\n", "line 1: column 1 is 'a'"),
        ("\n \n", "is empty"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_indexing_takes_the_names_along():
    rows = read(CLEAN)
    assert (rows[1:].names, rows[:, ::-1].names, rows[:, :-1].shape) == (NAMES, NAMES[::-1], (4, 2))
    assert rows[:, -1].tolist() == [0, 1, 1, 0]
    assert (2 * rows[0] - 1).tolist() == [1, -1, -1]
    assert (rows == 1).sum() == 7
    assert [part.names for part in train_test_split(rows)] == [NAMES, NAMES]


def test_columns_can_be_chosen_by_name():
    rows = read(CLEAN)
    assert rows["b"].tolist() == [0, 1, 1, 1]
    assert np.asarray(rows[:2, ["c", "thé"]]).tolist() == [[0, 1], [1, 0]]
    assert rows[["c", "b"]].names == ("c", "b")
    with pytest.raises(KeyError, match="called 'tea'"):
        rows["tea"]


def test_the_header_of_a_dummy_variable_is_not_a_row():
    text = pd.get_dummies(pd.Series([True, False]), dtype=int).to_csv(index=False)
    assert read_noting(text) == ([[0, 1], [1, 0]], ("False", "True"), [1])


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(TooLargeError, match="256 MiB"):
        read_patterns(path)


@pytest.mark.parametrize("count", [4, 50_000])
def test_memory_is_a_few_times_the_size_of_the_file(count, tmp_path):
    (path := tmp_path / "data.csv").write_bytes(b"0,1,1,0,1,0,0,1,1,0\n" * count)
    read_patterns(io.BytesIO(b"0,1"))  # the decoder loads its tables once
    tracemalloc.start()
    assert read_patterns(path).shape == (count, 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000 + 4 * path.stat().st_size
