"""The tables of scenes that the built pages carry."""

import functools
import json

from bs4 import BeautifulSoup, SoupStrainer


@functools.cache
def stored_figures(path):
    only = SoupStrainer(class_="rbm-mount")
    mounts = BeautifulSoup(path.read_text("utf-8"), "html.parser", parse_only=only)
    return [json.loads(script.string) for script in mounts.select("script")]


def unpack(pool, position):
    if not isinstance(part := pool[position], dict):
        return part
    if "l" in part:
        return [unpack(pool, item) for item in part["l"]]
    return {key: unpack(pool, item) for key, item in zip(pool[part["k"]], part["v"], strict=True)}
