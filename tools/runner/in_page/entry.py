"""What worker.js calls. Requests, answers and events all cross as JSON."""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .ipython import stand_in
from .output import Send
from .session import Session


def new_session(send: Send) -> Session:
    main = sys.modules["__main__"] = ModuleType("__main__")
    session = Session(send, vars(main))
    stand_in(session.kernel.display)
    return session


def start(post: Callable[[str], None]) -> Callable[[str, str], str]:
    session = new_session(lambda event: post(json.dumps(event)))
    methods: dict[str, Callable[..., Any]] = {"run": session.run, "move": session.kernel.move}
    return lambda method, arguments: json.dumps(methods[method](**json.loads(arguments)))
