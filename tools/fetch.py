"""Fetch what the page's Python needs from npm and PyPI, once: ``python -m tools.fetch``.

Both clients check each download against a pinned hash.
"""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULES, CACHE = ROOT / "node_modules", ROOT / ".cache"
_NPM = ROOT / "package-lock.json", MODULES
_NUMPY = ROOT / "tools/runner/numpy.txt", CACHE / "numpy"
_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


class UnavailableError(Exception):
    """Something could not be fetched. The message is one line."""


def npm_packages() -> None:
    if not (npm := shutil.which("npm")):
        raise UnavailableError("npm is not installed")
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
    _once(*_NPM, [npm, "ci", *options], "npm ci")


def numpy_wheel() -> Path:
    pins, folder = _NUMPY
    options = ["--no-deps", "--only-binary=:all:", "--require-hashes", "--retries=1", *_PLATFORM]
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        *options,
        "-r",
        str(pins),
        "-d",
        str(folder),
    ]
    _once(pins, folder, command, "pip download")
    return next(folder.glob("*.whl"))


def is_fetched() -> bool:
    return _stamp(*_NPM).exists() and _stamp(*_NUMPY).exists()


def _stamp(pins: Path, folder: Path) -> Path:
    return folder / f".{hashlib.sha256(pins.read_bytes()).hexdigest()}"


def _once(pins: Path, folder: Path, command: list[str], name: str) -> None:
    """Fill ``folder`` afresh, unless it was filled from these very pins."""
    if (stamp := _stamp(pins, folder)).exists():
        return
    shutil.rmtree(folder, ignore_errors=True)
    run(command, name)
    stamp.touch()


def run(command: list[str], name: str) -> None:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, errors="replace")
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        raise UnavailableError(f"{name} failed ({errors[0][:120] if errors else 'no message'})")


if __name__ == "__main__":
    try:
        npm_packages()
        numpy_wheel()
    except UnavailableError as fault:
        sys.exit(str(fault))
