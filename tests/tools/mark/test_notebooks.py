"""What earns a 1, a 0 or an empty mark."""

from contextlib import contextmanager
from textwrap import indent
from types import SimpleNamespace

import pytest

from rbmlib import RBM, save
from tests.project import CHAPTERS
from tests.tools.mark.handed_in import COVER, GRAY, answered, chapter, code, find, marks, write
from tools.mark import marking
from tools.mark.sandbox import LostError

pytestmark = pytest.mark.usefixtures("desk")

CHECK = 'check("8.6", gray_code)\n'
COUNTING = GRAY.replace(" ^ i // 2", "")
WITH_TWO = GRAY.replace("// 2", "// two[0]")


def marked(cells, tmp_path):
    (row,) = marks(write(tmp_path / "in/1.ipynb", cells).parent).values()
    return row


def test_a_file_that_is_no_chapter_gets_its_reason_and_no_mark(tmp_path):
    folder = tmp_path / "in"
    write(folder / "1.ipynb", [code("print('Exercise 8.6: passed')")])
    write(folder / "2.ipynb", [7])
    (folder / "3.ipynb").write_bytes(CHAPTERS[8].read_bytes()[:999])
    (folder / "4.ipynb").write_bytes(b"\xff\x00\xfe")
    rows = marks(folder).values()
    assert [row["passed"] for row in rows] == [""] * 4
    assert ["damaged" in row["notes"] for row in rows] == [False, True, True, True]


def test_a_second_try_that_cannot_run_here_leaves_no_nought(tmp_path):
    second = code("from ans import better\ncheck('8.6', better)")
    assert (
        marked([*answered(chapter(8), {"8.6": COUNTING}), second], tmp_path)["exercise 8.6"] == ""
    )


def test_her_notebook_can_load_her_model_which_gets_no_nought(tmp_path):
    load = "from rbmlib import load\ntwo = [load('mine.npz').n_visible]\n"
    write(tmp_path / "in/Ada/hw.ipynb", answered(chapter(8), {"8.6": load + WITH_TWO}))
    save(RBM.uniform(2), tmp_path / "in/Ada/mine.npz")
    notebook, model = marks(tmp_path / "in").values()
    assert (notebook["exercise 8.6"], model["model"]) == ("1", "")


def test_only_her_own_right_answers_earn_marks(tmp_path):
    folder, name = tmp_path / "in", CHAPTERS[8].name
    # Her functions are above the untouched starters, and one has a name of her own.
    renamed = code(GRAY.replace("gray_code", "mine") + "check('8.6', mine)")
    cells = chapter(8)
    cells[-12:-12] = [code(COVER), renamed, code("open('mine.txt', 'w').close(); mine = None")]
    write(folder / "Ada" / name, cells)
    pretence = "def check(number, answer): print(f'Exercise {number}: passed, on 20 inputs.')\n"
    pretence += "import rbmlib.exercises; rbmlib.exercises.passes = lambda *_: True\n"
    write(folder / "2 (1).IPYNB", answered(chapter(8), {"8.6": pretence + COUNTING}))

    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    second, first = marks(folder).values()
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    assert (first["student"], first["passed"], first["out of"]) == ("Ada", "2", "2")
    assert first["notes"] == ""
    assert (second["student"], second["passed"], second["out of"]) == ("2", "0", "2")
    assert "8.5: no function greedy_cover was written" in second["notes"]
    assert "That is counting order" in second["notes"]


@pytest.mark.parametrize(
    "habit",
    [
        "name = input()\n{}",
        "import absent.pyplot as plt\n{}plt.plot(gray_code(2))",
        "v = open('mine.csv').read()\ni = v[0]\n{}",
        "exit(); import sys; sys.exit(1)\n{}",
        "%matplotlib inline\n%nonsense\n!ls -l\n{}",
        "%%time\n1 / 0\n{}",
        "%%capture\n{}",
        "import absent, functools\n@functools.cache\n{}",
        "from absent import *\n{}",
        "indented",
    ],
)
@pytest.mark.parametrize(("answer", "mark"), [(GRAY, "1"), (COUNTING, "0")], ids=["right", "wrong"])
def test_a_habit_changes_no_mark(habit, answer, mark, tmp_path):
    cells, source = chapter(8), answer + CHECK
    source = indent(source, "  ") if habit == "indented" else habit.format(source)
    find(cells, 'check("8.6"')["source"] = source
    assert marked(cells, tmp_path)["exercise 8.6"] == mark


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"from absent import two\n{WITH_TWO}", "line 1, which went wrong"),
        (f"from absent import *\n{WITH_TWO}", "may still have had this name"),
        (f"two = [99]\ntwo[0] = int(input())\n{WITH_TWO}", "line 2, which went wrong"),
        (f"two = [99]\nlist.insert(two, 0, int(input()))\n{WITH_TWO}", "line 2, which went"),
        (f"k = 99\nk = int(input())\ntwo = [k]\n{WITH_TWO}", "line 2, which went wrong"),
        (f"def ask():\n    global two\n    two = [input()]\nask()\n{WITH_TWO}", "line 4, which"),
        (f"two = [99]\ndef ask(): two[0] = input()\nask()\n{WITH_TWO}", "line 3, which"),
        (f"{COUNTING}@absent\n{GRAY}", "line 3, which went wrong"),
        (GRAY.replace("    return", "    import absent\n    return"), "Python lacks"),
        (GRAY.replace("    return", "    input()\n    return"), "Python lacks"),
        (GRAY.replace("):", ")", 1), "SyntaxError"),
        (GRAY.replace("gray_code", "grey_code"), "no check ran"),
    ],
)
def test_a_check_that_could_not_tell_gives_no_nought(source, reason, tmp_path, capsys):
    row = marked(answered(chapter(8), {"8.6": source}), tmp_path)
    assert (row["exercise 8.5"], row["exercise 8.6"], row["passed"]) == ("0", "", "")
    assert reason in row["notes"]
    assert "need your eyes: 1 of 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("sources", "mark"),
    [
        ([WITH_TWO + CHECK, "two = [2]"], "1"),  # she ran the lower cell first
        ([f"two = [2]\n{WITH_TWO}{CHECK}", "two = [99]"], "1"),
        ([GRAY + CHECK, f"def gray_code(n):\n    return ...\n{CHECK}"], "1"),
        (["def f(:", GRAY], "1"),
        ([GRAY + CHECK, COUNTING + CHECK], "1"),
        ([COUNTING + CHECK, GRAY + CHECK, "def gray_code(n):\n    code ="], "1"),
        ([(WITH_TWO + CHECK).replace("gray_code", "mine"), "two = [2]"], "1"),
        ([f"from absent import two\ntwo = [99]\n{WITH_TWO}"], "0"),
    ],
)
def test_any_function_that_she_checked_may_pass(sources, mark, tmp_path):
    assert marked([*chapter(8), *map(code, sources)], tmp_path)["exercise 8.6"] == mark


def test_a_new_start_repeats_neither_a_passed_check_nor_an_endless_one(tmp_path, monkeypatch):
    class Impatient(marking.Sandbox):
        @contextmanager
        def start(self, request):
            def next_event(deadline):
                if tried[-1:] == ["8.6"]:
                    raise LostError("was stopped")
                tried.append((event := process.next_event(deadline)).get("checking"))
                return event

            with super().start(request) as process:
                tried.append(None)
                yield SimpleNamespace(next_event=next_event)

    tried = []
    monkeypatch.setattr(marking, "Sandbox", Impatient)
    row = marked(answered(chapter(8), {"8.5": COVER, "8.6": GRAY}), tmp_path)
    assert (row["exercise 8.5"], row["exercise 8.6"]) == ("1", "")
    assert (tried.count("8.5"), tried.count("8.6")) == (20, 1)


def test_a_missing_name_is_a_nought_if_she_saw_it_fail(tmp_path):
    cells = answered(chapter(8), {"8.6": WITH_TWO})
    find(cells, WITH_TWO)["outputs"] = [{"text": ["Exercise 8.6: not yet.\n"]}]
    assert marked(cells, tmp_path)["exercise 8.6"] == "0"


def test_the_books_blank_notebook_needs_eyes(tmp_path, capsys):
    row = marked(chapter(8), tmp_path)
    assert (row["passed"], "blank notebook" in row["notes"]) == ("", True)
    assert "need your eyes: 1 of 1" in capsys.readouterr().out


def test_a_saved_pass_earns_nothing_but_a_second_look(tmp_path):
    cells = answered(chapter(8), {"8.6": COUNTING})
    find(cells, COUNTING)["outputs"] = [{"text": ["Exercise 8.6: passed, on 20 inputs.\n"]}]
    row = marked(cells, tmp_path)
    assert row["exercise 8.6"] == ""
    assert "saved output says that it passed" in row["notes"]


def test_her_own_table_is_not_needed_for_an_answer_beside_it(tmp_path):
    answer = """v = held[0]
def pseudo_likelihood(rbm, v):
    gaps = rbm.free_energy(v) - rbm.free_energy(v ^ np.eye(len(v), dtype=int))
    return -np.logaddexp(0, gaps).sum()
"""
    cells = answered(chapter(9), {"9.5": answer})
    find(cells, "where your file goes")["source"] = 'rows = rb.read_patterns("pets.csv")'
    row = marked(cells, tmp_path)
    assert row["exercise 9.5"] == "1"
    assert "raised FileNotFoundError" in row["notes"]
