"""Telling whether a name holds what it held before, without keeping a copy."""

import hashlib
import pickle
from types import SimpleNamespace


def digest(thing: object) -> str | None:
    """None for a thing that cannot be told, such as a generator or an open file."""
    state = hashlib.sha256()
    try:
        pickle.dump(thing, SimpleNamespace(write=state.update), protocol=5)
    except Exception:
        return None
    return state.hexdigest()[:12]
