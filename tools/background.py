"""Work that needs no page, done on another core while Sphinx reads the pages."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from sphinx.application import Sphinx


def while_reading(app: Sphinx, work: Callable[[Sphinx], None]) -> None:
    """It is over before the first page is written, and its error stops the build."""

    def start(_: Sphinx) -> None:
        pool = ThreadPoolExecutor(1)
        running = pool.submit(work, app)
        pool.shutdown(wait=False)
        app.connect("env-updated", lambda *_: running.result())

    app.connect("builder-inited", start)
