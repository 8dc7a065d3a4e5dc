"""Marking handed-in models, under the names with which they arrive."""

import pytest

from rbmlib import DBN, RBM, approximate, save
from tests.project import python_example
from tests.tools.mark.handed_in import marks
from tools.mark.__main__ import main
from tools.mark.homework import target_for
from tools.mark.sheet import Row, new_sheet, write_sheet


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "handed in").mkdir()
    return path


def right_for(number):
    return approximate(target_for(number), eps=0.01)


def test_the_target_that_is_given_out_is_the_one_that_is_marked():
    exec(python_example("book/appendix/teaching.md"), names := {})
    assert names["save"] is save
    for number in (1001, "00123", 20260001):
        given, marked = names["target_for"](number), target_for(str(number))
        assert given.probabilities().tolist() == marked.probabilities().tolist()


def test_the_homework_is_marked(folder):
    right = right_for(1001)
    save(right, folder / "1001.npz")
    save(right, folder / "1002.npz")  # a copy of a classmate's
    save(right_for(1003).add_unit([0] * 4, 0), folder / "1003.npz")
    save(RBM.uniform(3), folder / "1004.npz")
    save(DBN([], right_for(1005)), folder / "1005.npz")
    (folder / "1006.npz").write_text("my dog ate it")
    (folder / "1007.zip").write_text("")
    save(right_for(1008), folder / "final.npz")
    rows = marks(folder).values()
    assert [row["model"] for row in rows] == ["1", "0", "0", "0", "0", "", "", ""]
    assert [row["passed"] for row in rows] == [row["model"] for row in rows]
    reasons = ["same bytes: see 1002", "above 0.01", "6 hidden", "3 visible", "DBN"]
    reasons += ["not written by rbmlib", "unpack", "Rename the file"]
    assert [part in row["notes"] for part, row in zip(reasons, rows, strict=True)] == [True] * 8
    assert [float(row["model's KL"]) <= 0.01 for row in list(rows)[:2]] == [True, False]


def test_names_are_taken_as_they_arrive_and_duplicates_are_reported(folder):
    names = ["007 (1).npz", "007(2).NPZ", "007 - Copy (2).npz", "007 copy.npz", "Zoë/007.npz.npz"]
    litter = [".DS_Store", "._007.npz", "__MACOSX/007.npz", "Thumbs.db", ".ipynb_checkpoints/a"]
    for name in names + litter:
        (folder / name).parent.mkdir(exist_ok=True)
        save(right_for("007"), folder / name)
    rows = marks(folder)
    assert set(rows) == set(names)
    for name, row in rows.items():
        assert (row["student"], row["model"]) == ("007", "1")
        note = next(note for note in row["notes"].split(" | ") if "more than once" in note)
        assert {other for other in names if other in note} == set(names) - {name}


@pytest.mark.parametrize(
    ("name", "called", "student", "mark"),
    [
        ("01234567.npz", 1234567, "01234567", "1"),
        ("01234567.npz", "01234567", "01234567", "1"),
        ("1234567.npz", "01234567", "1234567", "1"),
        ("01234567.npz", 1234568, "01234567", "0"),
        ("20260006_hw1.npz", 20260006, "20260006", "1"),
        ("20260006_hw_1.npz", 1, "20260006", ""),
        ("20260006/model.npz", 20260007, "20260006", "0"),
        ("20260006/rbm_20261004.npz", 20260006, "20260006", "1"),
        ("Ada/model_20261005.npz", 20260006, "20261005", ""),
        ("smithjo_4107_900123_2026.npz", 20260006, "smithjo_4107", ""),
        ("cs_229_20260006_ada.npz", 20260006, "20260006", "1"),
        ("s20260006.npz", "s20260006", "20260006", "1"),
        ("20260006/model.npz", 20260006, "20260006", "1"),
        ("ab123.npz", "ab123", "ab123", "1"),
        ("1008 final.npz", 1008, "1008", "1"),
        ("20260006_20261005.npz", 20260006, "20260006", "1"),
        ("20260006_20261005.npz", 20260007, "", ""),
        ("lovelaceada_LATE_41_900_20260006-2.npz", 20260006, "lovelaceada_41", "1"),
        ("lovelaceada_41_900_20260006.npz", 20260007, "lovelaceada_41", "0"),
        ("lovelaceada_41_900_model.npz", 20260006, "lovelaceada_41", ""),
        ("anon_a7Xk2_9001234_model.npz", 20260006, "anon_a7Xk2", ""),
        ("LATE_anon_a7Xk2_9001234_20260006_hw.npz", 20260007, "anon_a7Xk2", ""),
        ("LATE_anon_a7Xk2_9001234_20260006.npz", 20260007, "anon_a7Xk2", "0"),
        ("jo4107_question_123456_9001234_model.npz", 20260006, "jo4107", ""),
        ("3_amigos_4107_9001234_model.npz", 20260006, "3_amigos_4107", ""),
        ("team_12_4107_9001234_model.npz", 20260006, "team_12", ""),
        ("jo_4107_9001234_20260006_hw.npz", 20260006, "jo_4107", "1"),
        ("jo_4107_9001234_20260006_hw.npz", 20260007, "jo_4107", ""),
        ("hw_2026_10_20260006.npz", 20260006, "20260006", "1"),
        ("HW_s20260006_attempt_2026-10-05-23-59-59_model.npz", 20260006, "s20260006", "1"),
    ],
)
def test_a_nought_needs_a_student_number(name, called, student, mark, folder):
    (folder / name).parent.mkdir(exist_ok=True)
    save(right_for(called), folder / name)
    (row,) = marks(folder).values()
    assert (row["student"], row["model"]) == (student, mark)


def test_one_number_from_two_accounts_earns_neither_a_mark(folder, capsys):
    for name in ("ada_41_900_020260006.npz", "bob_42_901_20260006.npz"):
        save(right_for(20260006), folder / name)
    for row in marks(folder).values():
        assert row["model"] == ""
        assert "the same student number" in row["notes"]
    assert "need your eyes: 2 of 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("=1+1", "'=1+1"),
        ("\t+1", "'+1"),
        ("-1", "'-1"),
        ("@A1", "'@A1"),
        ("a;=1", "a;'=1"),
        ("a\r\n=1", "a =1"),
        ("Zoë 李, a-b", "Zoë 李, a-b"),
        ("\udce9", r"\udce9"),
    ],
)
def test_a_students_text_stays_text(text, written, tmp_path):
    with new_sheet(path := tmp_path / "marks.csv") as file:
        write_sheet([Row(text, text, notes=[text])], file)
    _, line = path.read_text("utf-8-sig").splitlines()
    assert line.count(f'"{written}"') == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["handed in"], "marks.csv exists already"),
        (["handed in", "--output", "handed in/marks.csv"], "would be inside"),
        (["handed in", "--output", "nowhere/marks.csv"], "cannot be written"),
        (["handed in", "--output", "new.csv", "--seconds", "0"], "at least 1"),
        (["handed in/empty", "--output", "new.csv"], "holds no files"),
        (["nowhere"], "not a folder or a zip"),
        (["marks.csv"], "not a folder or a whole zip"),
    ],
)
def test_a_wrong_command_is_refused_and_nothing_is_lost(
    arguments, cause, folder, monkeypatch, capsys
):
    monkeypatch.chdir(folder.parent)
    (old := folder.parent / "marks.csv").write_text("last week's")
    (folder / "empty").mkdir()
    (folder / "1.npz").touch()
    before = set(folder.parent.rglob("*"))
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
    assert old.read_text() == "last week's"
    assert set(folder.parent.rglob("*")) == before
