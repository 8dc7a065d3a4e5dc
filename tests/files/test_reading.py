import io
import tracemalloc
from contextlib import nullcontext, suppress
from itertools import product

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


def outcome(text, **options):
    rows = read(text, **options)
    return np.asarray(rows).tolist(), rows.names


def savetxt(**options):
    np.savetxt(file := io.StringIO(), ROWS, **options)
    return file.getvalue()


NAMED = [
    *(FRAME.to_csv(sep=sep, index=index) for sep in ",;\t" for index in (True, False)),
    *(FRAME.astype(kind).to_csv() for kind in (bool, float)),
    FRAME.astype(float).to_csv(sep=";", decimal=","),
    FRAME.set_axis(list("wxyz")).to_csv(),
    FRAME.set_axis([7, 1, 0, 5]).to_csv(),
    FRAME.to_csv(index_label="id", quoting=1),
    pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    FRAME.to_csv(index_label="id") + ",,,\n",
    FRAME.to_string(index=False),
    *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", ",,,\n", "\n\n", "\r\r\n")),
    *(CLEAN.replace("1", yes).replace("0", no) for yes, no in [("Yes", "No"), ("YES", " no")]),
    CLEAN.replace(",", " , "),
    CLEAN.replace("c\n", "c,\n"),
    "thé,b,c\n" + BARE.replace("\n", ",\n"),
    f",,\n{CLEAN},,\n,,\n",
    CLEAN.replace("\n", "\n,,\n"),
    f"# thé,b,c,\n\n{BARE}",
    *(title + CLEAN for title in ("Survey\n", "2024\n\n", "T,,\n,,\n", "sep=,\n", "# A, b, c\n")),
    savetxt(header="thé b c"),
    savetxt(header="thé,b,c", fmt="%d"),
    savetxt(header="Survey 1\nthé,b,c", delimiter=",", fmt="%d"),
]
UNNAMED = [
    *(BARE.replace(",", sep) for sep in (",", ";", "\t", "   ", "")),
    FRAME.to_csv(header=False),
    savetxt(),
    savetxt(header="My survey"),
    "# 1,1,1\n" + BARE,
    BARE.replace("1", "TRUE").replace("0", "false"),
    BARE.replace("1", "Yes").replace("0", "No"),
]


@pytest.mark.parametrize("text", NAMED + UNNAMED)
def test_every_way_of_writing_a_table_gives_the_same_rows(text):
    rows = read(text)
    assert np.asarray(rows).tolist() == ROWS
    assert rows.names == (NAMES if text in NAMED else None)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        *((f"{first}\n0110\n1001", {}) for first in ("O11O", "0??0", "absent", "ï»¿0110", "0")),
        *((f"{first}\n1,0\n0,0", {}) for first in ("0,1", "False,True", "Yes,No", "1,x", "x,x")),
        *((f"{first}\n1,0\n0,0", {}) for first in ("0,255", "0.5,0.7", "My survey")),
        ("Yse\nYes\nNo", {}),
        (",0,1\n0,1,1\n1,0,0", {"skip_incomplete": True}),
        ("ann,01l0\nbo,0110\ncy,0101", {"index": True}),
        ("name,No,Yes\nann,1,0", {"index": True}),
    ],
)
def test_a_first_line_that_may_be_either_is_refused_with_both_readings(text, options):
    with pytest.raises(ValueError, match=r"line 1 .* may be the header \(.*=True\) or a row \("):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("id,a,b\n1,0,1", {"index": True}, ([[0, 1]], ("a", "b"))),
        ("id,a,b\n1,0,1", {"index": False}, ([[1, 0, 1]], ("id", "a", "b"))),
        ("name,a\nAda,1\nBo,0", {"index": True, "header": True}, ([[1], [0]], ("a",))),
        ("Ada,011\nBo,110", {"index": True}, ([[0, 1, 1], [1, 1, 0]], None)),
        ("1000,10\n1001,01\n1002,11", {"index": True}, ([[1, 0], [0, 1], [1, 1]], None)),
        ('"a" "b"\n"1" 0 1', {"index": True}, ([[0, 1]], ("a", "b"))),
        (FRAME.to_string(), {"index": True}, (ROWS, NAMES)),
        (",a,b\n1,0,0\n1,1,0", {"index": False}, ([[1, 0, 0], [1, 1, 0]], ("", "a", "b"))),
        ("0,1\n1,1", {"header": True}, ([[1, 1]], ("0", "1"))),
        ("0,1,2\n1,1,0", {}, ([[1, 1, 0]], ("0", "1", "2"))),
        ("# of pets,2024\n1,0\n0,1", {"header": True}, ([[1, 0], [0, 1]], ("of pets", "2024"))),
        ("# of pets,Tea\n3,0\n2,1", {"columns": ["Tea"]}, ([[0], [1]], ("Tea",))),
        *(
            ('# kids,"Tea, any"\n1,0\n1,1', options, ([[1, 0], [1, 1]], ("# kids", "Tea, any")))
            for options in ({}, {"header": True}, {"columns": ["# kids", "Tea, any"]})
        ),
        ("# kids,Tea\n1,0", {"columns": ["# kids"]}, ([[1]], ("# kids",))),
        ("0,1\n1,1", {"header": False}, ([[0, 1], [1, 1]], None)),
        ("0 1\n5 1 1", {"header": True, "index": True}, ([[1, 1]], ("0", "1"))),
        ("1.1,1.2\n1,1", {"header": True}, ([[1, 1]], ("1.1", "1.2"))),
        ("yes,no\n1,1", {"header": np.True_}, ([[1, 1]], ("yes", "no"))),
        ("a,a\n1,1", {"header": True}, ([[1, 1]], ("a", "a"))),
        ("Title\na,b\n1,1\n1,0", {"header": True}, ([[1, 1], [1, 0]], ("a", "b"))),
        ("# a b\n0,0", {"header": True}, ([[0, 0]], ("a", "b"))),
        ("# 2019,2020\n0,0", {"header": True}, ([[0, 0]], ("2019", "2020"))),
        ("# id,a\nAnn,\nBo,1", {"columns": ["a"], "skip_incomplete": True}, ([[1]], ("a",))),
        ("1\t\n\t1", {"false_values": [""]}, ([[1, 0], [0, 1]], None)),
        ("a,b\n?,0\n1,1", {"skip_incomplete": True}, ([[1, 1]], ("a", "b"))),
        ("# a b\n0 1", {"header": True}, ([[0, 1]], ("a", "b"))),
        ("bits\n0110", {"header": True}, ([[0, 1, 1, 0]], None)),
        ("# my data\n1 1", {"header": False}, ([[1, 1]], None)),
        ("False,True\n1,1", {"header": np.False_}, ([[0, 1], [1, 1]], None)),
    ],
)
def test_header_and_index_settle_what_is_ambiguous(text, options, expected):
    assert outcome(text, **options) == expected


def test_a_first_row_is_not_lost_to_a_header_or_for_being_empty():
    with pytest.raises(ValueError, match="3 cells wide"):
        read_patterns(io.StringIO("# tea jam\n0,0,0\n1,0,1"), header=True)
    with pytest.raises(ValueError, match="line 1 may be no one's answers"):
        read_patterns(io.StringIO(",,\n1,,1\n,1,1"), false_values=[""])


@pytest.mark.parametrize("options", [{"header": 0}, {"index": "id"}])
def test_the_options_are_not_those_of_pandas(options):
    with pytest.raises(TypeError, match="True, False or None"):
        read(CLEAN, **options)


@pytest.mark.parametrize("seed", range(5))
def test_damage_to_one_cell_is_refused_wherever_it_is(seed):
    rng = np.random.default_rng(seed)
    for _ in range(200):
        sep, labelled = rng.choice([*",;\t"]), bool(rng.integers(2))
        cells = rng.choice(["0", "1"] if rng.integers(2) else ["No", "Yes"], rng.integers(2, 5, 2))
        cells = cells.astype(object)
        cells[tuple(rng.integers(cells.shape))] = rng.choice(["O", "l", "Yse", "3", "?", "", "NA"])
        rows = [[f"name {i}"] * labelled + list(row) for i, row in enumerate(cells)]
        with pytest.raises(ValueError, match=r"line \d"):
            read("\n".join(map(sep.join, rows)), index=labelled or None)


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
    with pytest.raises(ValueError, match=r"not text.*UTF-8.*open.path, encoding="):
        read_patterns(io.BytesIO(data))


def test_a_file_with_no_header_keeps_its_first_row():
    target = Distribution.from_samples(read("\ufeff1,0\n0,1\n0,1\n"))
    assert target.probabilities() == pytest.approx([0, 2 / 3, 1 / 3, 0])


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_of_any_small_shape_come_back(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(2, size=rng.integers(1, 5, 2)))
    for table, sep, index, header in product([frame, frame.add_prefix("q")], ",;\t", *[(0, 1)] * 2):
        options = {"header": bool(header), "index": bool(index)}
        text = table.to_csv(sep=sep, **options)
        expected = table.to_numpy().tolist(), tuple(map(str, table)) if header else None
        assert outcome(text, **options) == expected
        if header or not index or len(frame) > 2:  # or the labels are bits too
            with suppress(ValueError) if frame.shape[1] < 3 else nullcontext():
                assert outcome(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n\n1,0\n1,2\n", r"line 4: column 2 \('b'\) is '2'"),
        ("1,x,0\n1,0,0\n", "line 1 .*correct 'x'"),
        ("NA,NA\n1,0\n", "line 1: column 1 is blank"),
        ("a,b\nx,y\n1,0\n", "line 2: column 1 .* is 'x'"),
        (
            "a,b,c\n1,,0\n",
            r"line 2: column 2 \('b'\) is blank.*keep_blanks=True.*skip_incomplete=True",
        ),
        ("a,b,c\n1,0,0\n#N/A,1,0\n", "line 3: column 1 .* is blank"),
        ("# kids,2024\n1,0\n", r"line 1 .*header=True\) or a comment \(pass header=False"),
        *((f"# {names}\n1,0\n", "or a comment") for names in ("tea jam", "2019,2020")),
        ("# kids,tea\n1,0,1\n", "line 1 .* or a comment"),
        ("Yes\n\nNo\n", "line 2: column 1 is blank"),
        ("0.0,1.0\nTrue,False\n", "may be the header"),
        ("1,0,1\n1,0,\n", "line 2: column 3 is blank"),
        ("1,0,\n1,0,1\n", "line 1: column 3 is blank"),
        ("a,b,c\n1,0\n0,1\n", "line 2 .* is 2 cells wide, but the table is 3"),
        ("a,b\n1,0,1\n0,1,1\n", "line 2 .* is 3 cells wide, but the table is 2.*index=True"),
        ("a,b,\n" + "1,0,\n" * 1000 + "1,0,1", "line 1002 .* is 3 cells wide"),
        ("0110\n1001\nx,y\n1,0\n", "line 3 .* is 2 cells wide"),
        ("a,b\n1,0\n# 1,1\n", "line 3: column 1 .* is '# 1'"),
        ('a,b\n1,0\n"1,1\n0,0\n', "line 3: .*quote left open"),
        ("101\n11\n", "line 2: it has 2 bits.*leading zeros"),
        ("011,10\n101,11\n", "line 1: column 1 is '011'"),
        ("name,a,b\nAda,1,0\nBo,0,1\n", r"line 2: column 1 .* is 'Ada'.*columns=\['a', 'b'\]"),
        ("Ada,1,0\nBo,0,1\n", "line 1 .*index=True"),
        (",a,b\n1,0,0\n1,1,0\n0,1,1\n", "line 2: .*may be labels or bits"),
        ("a,b\n1,0\na,b\n0,1\n", "line 3: column 1 .* is 'a'"),
        (",a,b\nAnn,,\nBo,1,0\nCy,0,1\n", "line 2: column 2 .* is blank"),
        ("a,b\n", "line 1 .* no rows"),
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


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(TooLargeError, match="256 MiB"):
        read_patterns(path)


@pytest.mark.parametrize("count", [4, 20_000])
def test_memory_is_a_few_times_the_size_of_the_file(count, tmp_path):
    (path := tmp_path / "data.csv").write_bytes(b"0,1,1,0,1,0,0,1,1,0\n" * count)
    read_patterns(io.BytesIO(b"1,0"))  # the decoder loads its tables once
    tracemalloc.start()
    assert read_patterns(path).shape == (count, 10)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000 + 4 * path.stat().st_size
