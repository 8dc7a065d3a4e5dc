"""Pack the runner and its Python into a folder of the site.

A page on disk may neither fetch a file nor load a module. So Python travels as base64 in one
classic script, which the first Run adds to the page.
"""

import base64
import gzip
import json
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from ..fetch import MODULES, ROOT, npm_packages, numpy_wheel
from .bytecode import bytecode
from .zips import Files, unzipped, zipped

_HERE = Path(__file__).parent
_ENTRIES = {"runner": "main.js", "editor": "editor.js", "worker": "worker.js"}
_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
# Taken from the build's own environment, so that the page has the notebooks' versions. They need
# none of their compiled parts.
_PURE = (
    *("anywidget", "comm", "ipywidgets", "psygnal", "traitlets", "typing_extensions"),
    *("chardet", "tqdm"),
)
# Those parts of IPython that read a cell's magics, and show its value.
_IPYTHON = (
    "IPython/core/inputtransformer2.py",
    "IPython/utils/tokenutil.py",
    "IPython/lib/pretty.py",
)


def write_bundle(folder: Path) -> None:
    npm_packages()
    parts = python_files({})
    folder.mkdir(parents=True, exist_ok=True)
    bundled = _write_scripts(folder)
    parts["worker.js"] = (folder / "worker.js").read_bytes()
    (folder / "worker.js").unlink()
    packed = {
        name: base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
        for name, data in parts.items()
    }
    (folder / "files.js").write_text(f"window.rbmPythonFiles = {json.dumps(packed)};\n", "ascii")
    notices = _notices(bundled, unzipped(parts["packages.zip"]))
    (folder / "NOTICES.txt").write_text(notices, encoding="utf-8")
    shutil.copy(_HERE / "passed.html", folder)


def python_files(modules: Files) -> Files:
    """Pyodide's own files, and packages.zip, which holds the page's packages and ``modules``."""
    packages = dict(_packages(numpy_wheel()))
    for_library, for_packages = bytecode(packages)
    parts = {name: (MODULES / "pyodide" / name).read_bytes() for name in _PYODIDE}
    parts["python_stdlib.zip"] = zipped(unzipped(parts["python_stdlib.zip"]) | for_library)
    parts["packages.zip"] = zipped(packages | for_packages | modules)
    return parts


def _write_scripts(folder: Path) -> set[str]:
    """Returns the npm packages that are in them."""
    entries = [f"{name}={_HERE / source}" for name, source in _ENTRIES.items()]
    listing = folder / "bundled.json"
    options = ["--bundle", "--minify", "--log-level=warning", f"--metafile={listing}"]
    esbuild = shutil.which("esbuild", path=MODULES / ".bin") or "esbuild"
    subprocess.run([esbuild, *entries, *options, f"--outdir={folder}"], cwd=ROOT, check=True)
    inputs = [path.split("/") for path in json.loads(listing.read_text("utf-8"))["inputs"]]
    listing.unlink()
    return {
        "/".join(path[1 : 2 + path[1].startswith("@")])
        for path in inputs
        if path[0] == "node_modules"
    }


def _packages(wheel: Path) -> Iterator[tuple[str, bytes]]:
    """What Python can import, by its path in site-packages."""
    for name, data in unzipped(wheel.read_bytes()).items():
        if "/tests/" not in name and not name.endswith((".pyi", ".a", ".h", "/")):
            yield name, data
    for package in _PURE:
        for file in distribution(package).files or ():
            is_used = file.suffix in (".py", ".bin")  # chardet keeps its tables in .bin files
            is_wanted = is_used or file.name == "METADATA" or _is_licence(str(file))
            if is_wanted and not {"..", "tests"} & set(file.parts):
                yield str(file), file.read_binary()
    for file in distribution("ipython").files or ():
        if str(file) in _IPYTHON or _is_licence(str(file)):
            yield str(file), file.read_binary()
    for root, folder in [(ROOT, "rbmlib"), (_HERE, "in_page")]:
        for path in sorted((root / folder).rglob("*.*")):
            if path.suffix in (".py", ".js", ".css", ".txt"):
                yield path.relative_to(root).as_posix(), path.read_bytes()


def _is_licence(name: str) -> bool:
    return ".dist-info/licen" in name.lower() or name.endswith("-notice.txt")


def _notices(bundled: Iterable[str], packages: dict[str, bytes]) -> str:
    version = json.loads((MODULES / "pyodide/package.json").read_text("utf-8"))["version"]
    parts = {f"Pyodide {version}, with bytecode added": (_HERE / "pyodide-notice.txt").read_bytes()}
    for package in sorted(bundled):
        parts[package] = next((MODULES / package).glob("LICENSE*")).read_bytes()
    parts |= {name: text for name, text in packages.items() if _is_licence(name)}
    return "\n\n".join(
        f"==== {name} ====\n\n{text.decode('utf-8', 'replace')}" for name, text in parts.items()
    )
