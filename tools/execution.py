"""A Sphinx extension that executes the chapters side by side, and keeps myst-nb's cache honest.

jupyter-cache knows a result by the chapter's code alone. So each result also records what else it
came from: the library, Python, the installed packages and the files that the chapter read. It is
thrown away when any of them changes.
"""

import hashlib
import json
import os
import site
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache import get_cache  # type: ignore[import-untyped]
from jupyter_cache.base import CacheBundleIn  # type: ignore[import-untyped]
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

import rbmlib

from .files_read import digest

_KEPT = 60  # results: a few versions of each chapter, with solutions and without
_KERNEL_TOOLS = ("execution.py", "files_read.py", "kernels.py", "live_figures.py")
_WATCH = "__import__('tools.files_read').files_read.watch()"
_REPORT = "__import__('tools.files_read').files_read.report()"


def place_cache(app: Sphinx, config: Config) -> None:
    """By the sources, so that a build into another folder, as in the tests, shares it."""
    config.nb_execution_cache_path = str(Path(app.srcdir, "_build", ".jupyter_cache"))


def read_every_page(app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
    """Sphinx cannot see that a change to the library outdates a page."""
    return env.found_docs


def forget_outdated(app: Sphinx, *_: object) -> None:
    cache, now = get_cache(app.config.nb_execution_cache_path), _environment(app)
    for record in cache.list_cache_records():
        if record.data.get("environment") != now or any(
            digest(Path(name)) != found for name, found in record.data["files"].items()
        ):
            cache.remove_cache(record.pk)


def execute_missing(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    cache, environment = get_cache(app.config.nb_execution_cache_path), _environment(app)
    cache.change_cache_limit(_KEPT)
    missing = {}
    for docname in reversed(docnames):  # the later chapters take longest, so they start first
        if (path := Path(env.doc2path(docname))).suffix == ".ipynb":
            env.temp_data["docname"] = docname
            app.emit("source-read", docname, source := [path.read_text("utf-8")])
            notebook = nbformat.reads(source[0], 4)
            try:
                cache.get_cache_bundle(cache.match_cache_notebook(notebook).pk)
            except KeyError:
                missing[path] = notebook
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        timeout = app.config.nb_execution_timeout
        for run in as_completed(pool.submit(_execute, *job, timeout) for job in missing.items()):
            result = run.result()
            result.data["environment"] = environment
            cache.cache_notebook_bundle(result, check_validity=False, overwrite=True)
            seconds = result.data["execution_seconds"]
            print(f"Executed {Path(result.uri).name} in {seconds:.0f} s", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _execute(path: Path, notebook: Any, timeout: int) -> CacheBundleIn:
    started, cells = time.perf_counter(), notebook.cells
    notebook.cells = [new_code_cell(_WATCH), *cells, last := new_code_cell(_REPORT)]
    client = NotebookClient(notebook, timeout=timeout, record_timing=False)
    client.store_widget_state = False
    try:
        client.execute(cwd=str(path.parent))
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as fault:
        raise ExtensionError(f"{path.name} did not run to its end.\n{fault}") from None
    notebook.cells = cells
    files = json.loads("".join(output.text for output in last.outputs))
    data = {"execution_seconds": time.perf_counter() - started, "files": files}
    return CacheBundleIn(notebook, str(path), data=data)


def _environment(app: Sphinx) -> str:
    """A digest of what every chapter depends on. No kernel runs the library's JavaScript."""
    library = [
        (str(path), digest(path))
        for path in sorted(Path(rbmlib.__file__).parent.rglob("*"))
        if path.is_file() and path.suffix not in (".js", ".pyc")
    ]
    packages = [sorted(Path(folder).glob("*.*-info")) for folder in site.getsitepackages()]
    tools = [digest(Path(__file__).with_name(name)) for name in _KERNEL_TOOLS]
    parts = (str(app.srcdir), sys.version, library, packages, tools)
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", place_cache)
    app.connect("env-get-outdated", read_every_page)
    app.connect("env-before-read-docs", forget_outdated)
    app.connect("env-before-read-docs", execute_missing, priority=600)
    app.connect("build-finished", forget_outdated)  # in case of an edit while the chapters ran
    return {"parallel_read_safe": True}
