"""As much of IPython as ipywidgets and rbmlib's figures import. The whole would double the wait.

The page has IPython's own code only for reading magics and for showing a cell's value.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def stand_in(display: Callable[..., None]) -> None:
    modules: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": object},
        "IPython.display": {"display": display, "clear_output": lambda wait=False: None},
    }
    for name, members in modules.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, __path__=[])
