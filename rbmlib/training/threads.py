"""Holding the BLAS to one thread: on small matrices more are slower, on busy cores much slower."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# The limit is the whole process's, and only the thread that set it can lift it. So of several
# fits at once, one sets it and lifts it, and the others leave it alone.
_in_charge = Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    if sys.platform == "emscripten" or not _in_charge.acquire(blocking=False):
        yield  # the page has one thread anyway
        return
    try:
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1, user_api="blas"):
            yield
    finally:
        _in_charge.release()
