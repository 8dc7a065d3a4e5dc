"""The marker's rules are tested in this Python, since a start of Deno takes seconds."""

import json
from contextlib import chdir, contextmanager
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

import rbmlib.exercises
from tools.mark import marking
from tools.mark.inside import marker
from tools.runner.in_page.session import Session


class Desk:
    """Stands in for the sandbox. It has no limits, so it is only for code that ends."""

    def __init__(self, folder, stop):
        pass

    @contextmanager
    def start(self, request):
        lines = []
        with TemporaryDirectory() as folder, chdir(folder):
            marker.serve(json.dumps(request), lines.append)
        yield SimpleNamespace(next_event=lambda deadline: json.loads(lines.pop(0)))


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr(marking, "Sandbox", Desk)
    monkeypatch.setattr(marking, "at_once", lambda: 1)
    monkeypatch.setattr(marker, "new_session", lambda send: Session(send, {}))
    for name in ("check", "passes"):  # so that they are put back
        monkeypatch.setattr(rbmlib.exercises, name, getattr(rbmlib.exercises, name))
