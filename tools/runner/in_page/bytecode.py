"""Run by the build, in the page's own Python: compile the modules that a first Run imports."""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from .entry import start

_WANTED = ("numpy.random", "rbmlib.exercises", "rbmlib.figures", "chardet", "tqdm")
_OURS = ("in_page", "rbmlib")  # which change too often for their bytecode to be kept


def write(path: str) -> None:
    """A zip of .pyc files, each under the path at which Python will look for it."""
    start(print)
    for name in _WANTED:
        import_module(name)
    with ZipFile(path, "w") as archive:
        for name, module in sorted(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if spec and spec.name == name and spec.has_location and not name.startswith(_OURS):
                _add(archive, spec)


def _add(archive: ZipFile, spec: Any) -> None:
    if not spec.origin.endswith(".py"):
        return
    # py_compile reads only plain files, and the standard library is a zip.
    source, code = Path("source.py"), Path("source.pyc")
    source.write_bytes(spec.loader.get_data(spec.origin))
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(code), spec.origin, doraise=True, invalidation_mode=mode)
    # In a zip the bytecode lies beside its source, and in a folder under __pycache__.
    place = f"{spec.origin}c" if ".zip/" in spec.origin else spec.cached
    archive.writestr(ZipInfo(place), code.read_bytes())
