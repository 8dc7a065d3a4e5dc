"""Bytecode for the page's Python, which would otherwise spend most of its start compiling.

Only that Python can write it, so the build starts it under Node.js, once for each set of packages.
"""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from ..fetch import CACHE, ROOT, run
from .zips import Files, unzipped, zipped

_SCRIPT = Path(__file__).with_suffix(".mjs")


def bytecode(packages: Files) -> tuple[Files, Files]:
    """The files to add to the standard library, and those to add to ``packages``."""
    sources = {
        name: data
        for name, data in packages.items()
        if not name.startswith(("in_page/", "rbmlib/")) or name == "in_page/bytecode.py"
    }
    sources |= {path.name: path.read_bytes() for path in (_SCRIPT, ROOT / "package-lock.json")}
    digest = hashlib.sha256(zipped(sources))
    if not (kept := CACHE / f"bytecode-{digest.hexdigest()}.zip").exists():
        for outdated in CACHE.glob("bytecode-*.zip"):
            outdated.unlink(missing_ok=True)
        with TemporaryDirectory(dir=CACHE) as folder:
            given, made = Path(folder, "packages.zip"), Path(folder, "bytecode.zip")
            given.write_bytes(zipped(packages))
            run(["node", str(_SCRIPT), str(given), str(made)], "Python under Node.js 18 or later")
            made.replace(kept)
    files = unzipped(kept.read_bytes())
    return _under(".zip/", files), _under("/site-packages/", files)


def _under(folder: str, files: Files) -> Files:
    return {name.partition(folder)[2]: data for name, data in files.items() if folder in name}
