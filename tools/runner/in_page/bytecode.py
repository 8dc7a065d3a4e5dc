"""Run by the build, in the page's own Python: compile the modules that a first Run imports."""

import sys
from importlib import import_module
from py_compile import PycInvalidationMode, compile
from zipfile import ZipFile, ZipInfo

from .entry import start

_WANTED = ("numpy.random", "rbmlib.exercises", "rbmlib.figures", "charset_normalizer", "tqdm")
_OURS = ("in_page", "rbmlib")  # which change too often for their bytecode to be kept


def write(path: str) -> None:
    """A zip of .pyc files, each under the path at which Python will look for it."""
    start(print)
    for name in _WANTED:
        import_module(name)
    with ZipFile(path, "w") as archive:
        for name, module in sorted(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if not spec or name != spec.name or name.startswith(_OURS):
                continue
            if not (spec.origin or "").endswith(".py"):
                continue
            with open("/tmp/source.py", "wb") as source:
                source.write(spec.loader.get_data(spec.origin))
            unchecked = PycInvalidationMode.UNCHECKED_HASH
            compile(source.name, "/tmp/code.pyc", spec.origin, True, invalidation_mode=unchecked)
            # In a zip the bytecode lies beside its source, and in a folder under __pycache__.
            place = f"{spec.origin}c" if ".zip/" in spec.origin else spec.cached
            with open("/tmp/code.pyc", "rb") as code:
                archive.writestr(ZipInfo(place), code.read())
