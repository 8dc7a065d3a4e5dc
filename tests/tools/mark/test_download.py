"""A course site's zip as it comes, and a run that is cut short."""

import sys

import pytest

from rbmlib import approximate, save
from tests.tools.mark.handed_in import (
    GRAY,
    SITES,
    answered,
    chapter,
    marks,
    notebook,
    sheet,
    zipped,
)
from tools.mark import download, marking, sandbox
from tools.mark.homework import target_for


@pytest.fixture
def model(tmp_path_factory):
    save(
        approximate(target_for(20260006), eps=0.01), path := tmp_path_factory.mktemp("m") / "m.npz"
    )
    return path.read_bytes()


def homework(answer=GRAY):
    return notebook(answered(chapter(8), {"8.6": answer}))


@pytest.mark.parametrize("site", SITES)
def test_each_student_has_her_own_marks_and_her_own_data(site, model, desk, tmp_path, capsys):
    answer = GRAY.replace("i // 2", "i // int(open('pets.csv').read())")
    files = {
        SITES[site](0, "20260006-2.npz"): model,
        SITES[site](0, "homework.ipynb"): homework(answer),
        SITES[site](0, "pets.csv"): "2",
        SITES[site](1, "homework.ipynb"): homework(answer + "# She has no such file."),
    }
    rows = marks(zipped(tmp_path / "all.zip", files))
    rows = [rows[name] for name in files]
    assert [row["student"] == rows[0]["student"] for row in rows] == [True, True, True, False]
    assert [row["model"] + row["exercise 8.6"] for row in rows] == ["1", "1", "", ""]
    assert "need your eyes: 1 of 4" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("notebook_name", "files", "asked"),
    [
        ("jo_41_900_hw-1.ipynb", {"jo_41_901_pets-1.csv": "2"}, "pets.csv"),
        ("jo_41_900_hw.ipynb", {"jo_41_902_a-1.csv": "9", "jo_41_901_a.csv": "2"}, "a.csv"),
        *(
            (f"{folder}hw.ipynb", {f"{folder}data/a.csv": "2", f"{folder}a.csv": "9"}, "data/a.csv")
            for folder in ("Jo_7_assignsubmission_file/", "Jo_7_assignsubmission_file_", "Jo/")
        ),
    ],
)
def test_her_files_are_where_her_code_looks(notebook_name, files, asked, desk, tmp_path):
    answer = homework(GRAY.replace("i // 2", f"i // int(open({asked!r}).read())"))
    rows = marks(zipped(tmp_path / "all.zip", {notebook_name: answer, **files}))
    assert rows[notebook_name]["exercise 8.6"] == "1"


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_with_no_flag_for_their_encoding_are_read(encoding, model, tmp_path):
    name = "Zoë".encode(encoding)
    archive = zipped(tmp_path / "all.zip", {f"{'Q' * len(name)}/20260006.npz": model})
    archive.write_bytes(archive.read_bytes().replace(b"Q" * len(name) + b"/", name + b"/"))
    assert list(marks(archive)) == ["Zoë/20260006.npz"]


def test_a_receipt_has_a_row_only_if_nothing_came_with_it(model, tmp_path):
    name = "HW_{}_attempt_2026-10-05-23-59-59{}".format
    files = {name("ada", ".txt"): "", name("ada", "_20260006.npz"): model, name("bob", ".txt"): ""}
    rows = marks(zipped(tmp_path / "all.zip", files)).values()
    assert [(row["student"], row["model"]) for row in rows] == [("ada", "1"), ("bob", "")]


def test_a_zip_writes_nothing_wherever_its_names_point(model, tmp_path, monkeypatch):
    (place := tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(place)
    names = ["../20260006.npz", f"{tmp_path}/20260006.npz", "c\\20260006.npz", "d\\"]
    rows = marks(archive := zipped(place / "all.zip", dict.fromkeys(names, model))).values()
    assert [row["model"] for row in rows] == ["1"] * 3
    assert set(tmp_path.rglob("*")) == {place.parent, place, archive, place / "marks.csv"}


def test_a_large_or_damaged_file_costs_only_its_row(model, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_MB", 1)
    files = {"1.npz": model, "2.npz": bytes(2 * 10**6), "20260006.npz": model}
    content = bytearray((archive := zipped(tmp_path / "all.zip", files)).read_bytes())
    content[200] ^= 255
    archive.write_bytes(content)
    first, second, third = marks(archive).values()
    assert [first["model"], second["model"], third["model"]] == ["", "", "1"]
    assert "it has 2.0 MB" in second["notes"]


@pytest.mark.parametrize("limit", ["MAX_ZIP_MB", "MAX_ZIP_FILES"])
def test_a_zip_past_its_limit_is_refused_at_once(limit, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(download, limit, 1)
    with pytest.raises(SystemExit):
        marks(zipped(tmp_path / "all.zip", {"1.npz": bytes(2 * 10**6), "2.npz": ""}))
    assert "holds 2 MB in 2 files" in capsys.readouterr().err
    assert not (tmp_path / "marks.csv").exists()


def test_a_link_is_not_followed(model, tmp_path):
    (tmp_path / "mine.npz").write_bytes(model)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/20260006.npz").symlink_to(tmp_path / "mine.npz")
    (row,) = marks(tmp_path / "in").values()
    assert row["model"] == ""
    assert "it is a link" in row["notes"]


@pytest.mark.parametrize("advice", ["make book", "pip install deno"])
def test_without_a_sandbox_the_models_are_still_marked(
    advice, model, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(sandbox, "is_fetched", lambda: "deno" in advice)
    monkeypatch.setitem(sys.modules, "deno", None)
    files = {"20260006.ipynb": homework(), "20260006.npz": model}
    unmarked, marked = marks(zipped(tmp_path / "all.zip", files)).values()
    assert (unmarked["passed"], marked["passed"]) == ("", "1")
    assert advice in unmarked["notes"]
    assert advice in capsys.readouterr().out


def test_ctrl_c_keeps_the_marks_so_far(desk, tmp_path, monkeypatch):
    def until_the_third(content, data, row, *rest):
        if row.student == "3":
            raise KeyboardInterrupt
        if row.student == "4":
            raise sandbox.StoppedError
        mark_notebook(content, data, row, *rest)

    mark_notebook = marking.mark_notebook
    monkeypatch.setattr(marking, "mark_notebook", until_the_third)
    with pytest.raises(SystemExit, match="marks so far are kept"):
        marks(zipped(tmp_path / "all.zip", {f"{i}.ipynb": homework() for i in (1, 2, 3, 4)}))
    rows = list(sheet(tmp_path / "marks.csv").values())
    assert [row["exercise 8.6"] for row in rows] == ["1", "1", "", ""]
    assert [row["notes"] for row in rows[2:]] == ["Not reached."] * 2
