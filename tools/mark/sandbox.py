"""The page's Python in a process of Deno's, with no rights, and with a cap on its memory."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread
from time import monotonic
from typing import Any

import psutil

from .. import ROOT
from ..fetch import UnavailableError, is_fetched
from ..runner.bundle import python_files

MAX_MEMORY_MB = 1000
_HERE = Path(__file__).resolve().parent
_MAX_LINE = 8000  # bytes of one event
_GLANCE = 0.02  # seconds between looks at the memory


class LostError(Exception):
    """The process can go no further. The message says what its code did."""


class StoppedError(Exception):
    """The lecturer has stopped the marking."""


class Sandbox:
    """Starts any number of processes, from a runtime that it writes into an empty ``folder``."""

    def __init__(self, folder: Path, stop: Event) -> None:
        if not is_fetched():
            raise UnavailableError("the page's Python. Install npm, and run `make book` online")
        try:
            from deno import find_deno_bin
        except ImportError:
            advice = "Run `pip install deno`, which has no build for musl or Windows on ARM"
            raise UnavailableError(f"Deno. {advice}") from None
        self._folder, self._stop = folder.resolve(), stop
        self._deno = find_deno_bin()  # here, since it is not safe to call from two threads
        files = python_files(_modules())
        files["sandbox.mjs"] = (_HERE / "sandbox.mjs").read_bytes()
        for name, content in files.items():
            (folder / name).write_bytes(content)

    @contextmanager
    def start(self, request: object) -> Iterator["Process"]:
        """Give ``request`` to `inside.marker.serve`, in a process that ends with the block."""
        script = str(self._folder / "sandbox.mjs")
        rights = ["--no-prompt", "--no-remote", "--no-npm", "--no-config", "--allow-read=."]
        # localStorage and caches need no permission. With a file for their folder, they fail.
        variables = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP"), script)
        variables |= {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
        variables |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        with subprocess.Popen(
            [self._deno, "run", *rights, script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self._folder,
            env=variables,
            start_new_session=True,  # so that Ctrl-C is not taken for the notebook's own exit
        ) as child:
            process = Process(child, request, self._stop)
            try:
                yield process
            finally:
                process.end()


def _modules() -> dict[str, bytes]:
    """`inside` and the session, under the names by which they import each other here."""
    paths = [*_HERE.glob("inside/*.py"), *ROOT.glob("tools/runner/in_page/*.py")]
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


class Process:
    def __init__(self, child: "subprocess.Popen[bytes]", request: object, stop: Event) -> None:
        self._child, self._stop, self._usage = child, stop, psutil.Process(child.pid)
        self._lines: Queue[bytes] = Queue(maxsize=100)  # so that a flood waits, in its own pipe
        self.complaint = ""  # the first line that was no event
        self._reader = Thread(target=self._talk, args=[json.dumps(request).encode()], daemon=True)
        self._reader.start()

    def next_event(self, deadline: float) -> dict[str, Any] | None:
        """None if ``monotonic()`` reaches the deadline first."""
        while monotonic() < deadline:
            if self._stop.is_set():
                raise StoppedError
            with suppress(psutil.NoSuchProcess):
                if self._usage.memory_info().rss > MAX_MEMORY_MB * 1e6:
                    raise LostError(f"took more than {MAX_MEMORY_MB:,} MB of memory")
            with suppress(Empty):
                if not (line := self._lines.get(timeout=_GLANCE)):
                    raise LostError("ended Python")
                with suppress(ValueError, RecursionError):  # Deno and her code can write too
                    if isinstance(event := json.loads(line), dict):
                        return event
                self.complaint = self.complaint or line.decode(errors="replace").strip()
        return None

    def end(self) -> None:
        self._child.kill()
        while self._reader.is_alive():
            with suppress(Empty):
                self._lines.get(timeout=_GLANCE)

    def _talk(self, request: bytes) -> None:
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        with suppress(OSError), self._child.stdin as pipe:  # it may have ended already
            pipe.write(request)
        while line := self._child.stdout.readline(_MAX_LINE):
            self._lines.put(line)
        self._lines.put(b"")
