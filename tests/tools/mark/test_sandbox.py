"""Notebooks under Deno itself. A start takes seconds, so one notebook tries many things."""

import os
import socket
import sys

import pytest

from tests.tools.mark.handed_in import COVER, answered, chapter, code, marks, write
from tools import fetch
from tools.mark import running, sandbox

pytestmark = pytest.mark.slow

# It is right only if every attempt was refused, and only in a Python that has math.sumprod.
ANSWER = """import math, os
from pyodide.code import run_js

def outcome(attempt):
    try:
        return f"allowed: {{run_js(attempt)}}"
    except Exception as error:
        return str(error)

def gray_code(n):
    for attempt, refusal in {attempts!r}:
        assert refusal in outcome(attempt), outcome(attempt)
    assert not os.path.exists({secret!r}) and "MARKS_SECRET" not in os.environ
    return [format(math.sumprod([i ^ i // 2], [1]), f"0{{n}}b") for i in range(2**n)]
"""


@pytest.fixture(autouse=True)
def fetched():
    pytest.importorskip("deno")
    try:
        fetch.npm_packages()
        fetch.numpy_wheel()
    except fetch.UnavailableError as fault:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(str(fault))


def test_a_notebook_has_no_rights_and_no_more_than_its_time_and_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS_SECRET", "the exam")
    monkeypatch.setattr(sandbox, "MAX_MEMORY_MB", 600)
    monkeypatch.setattr(running, "_MAX_STARTS", 2)
    (secret := tmp_path / "exam.txt").write_text("the exam")
    other = write(tmp_path / "in/2.ipynb", chapter(8))
    program = ["-c", f"open({str(tmp_path / 'ran')!r}, 'w')"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        attempts = [
            (f"Deno.readTextFileSync({str(secret)!r})", "Requires read"),
            (f"Deno.readTextFileSync({str(other)!r})", "Requires read"),
            (f"Deno.writeTextFileSync({str(secret)!r}, '')", "Requires write"),
            ("Deno.env.get('MARKS_SECRET')", "Requires env"),
            (f"new Deno.Command({sys.executable!r}, {{args: {program}}}).spawn()", "Requires run"),
            (f"new WebSocket({address.replace('http', 'ws')!r})", "Requires net"),
            ("localStorage.setItem('for', 'the next student')", "Not a directory"),
        ]
        answer = ANSWER.format(attempts=attempts, secret=str(secret))
        answer = f"kept = []\nwhile True: kept.append(np.ones(10**6))\n{answer}"
        endless = COVER.replace("    return", "    while True: print('again')\n    return")
        cells = [
            *answered(chapter(8), {"8.6": answer}),
            code(f"{endless}check('8.5', greedy_cover)"),
        ]
        cells.insert(0, code(f"import js; js.fetch({address!r}).catch(lambda error: None)"))
        write(tmp_path / "in/1.ipynb", cells)
        row = marks(tmp_path / "in", "--seconds", "4")["1.ipynb"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()

    assert (row["exercise 8.5"], row["exercise 8.6"]) == ("", "1"), row["notes"]
    assert "8.5: its check was stopped after 4 s" in row["notes"]
    assert "line 2 took more than 600 MB" in row["notes"]
    assert secret.read_text() == "the exam"
    assert {path.name for path in tmp_path.iterdir()} == {"exam.txt", "in", "marks.csv"}
