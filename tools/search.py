"""A Sphinx extension that tells the search page the book's names, for search.js to put first.

A name is a chapter's number, a term, or the title of a result, a section, a figure or an exercise.
A term is a few words that a chapter sets in italics or in bold, outside its exercises and folded
boxes, as it does where it defines one.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .mentions import chapter_number

_CHAPTER, _RESULT, _TERM, _HEADING, _FIGURE, _EXERCISE = range(6)  # the better kind of hit first
_FIGURE_DATA = re.compile(r'class="rbm-mount"><script type="application/json">(.*?)</script>')
_PHRASE = re.compile(r"[^\W\d][\w’–-]*( [\w’–-]+){0,3}")  # so no sentence, and no "1. Sort."


def collect_names(app: Sphinx, doctree: Any) -> None:
    found = [*_titles(doctree)]
    if str(app.env.doc2path(app.env.docname)).endswith(".ipynb"):
        found += [*_terms(doctree), *_figures(doctree)]
    if (number := chapter_number(app.env.docname)) is not None:
        found.append((_CHAPTER, f"Chapter {number}", ""))
    app.env.metadata[app.env.docname]["names"] = found


def _titles(doctree: Any) -> Iterator[tuple[int, str, str]]:
    for title in doctree.findall(nodes.title):
        if ids := title.parent["ids"]:
            kind = _RESULT if "theorem" in title.parent["classes"] else _EXERCISE
            is_heading = isinstance(title.parent, nodes.section)
            yield _HEADING if is_heading else kind, title.astext(), ids[0]


def _terms(doctree: Any) -> Iterator[tuple[int, str, str]]:
    for node in doctree.findall(lambda node: isinstance(node, nodes.emphasis | nodes.strong)):
        term = " ".join(node.astext().split())
        anchor = nodes.make_id(f"term {term}")
        if _PHRASE.fullmatch(term) and anchor not in doctree.ids and not _set_aside(node):
            node["ids"].append(anchor)
            doctree.ids[anchor] = node
            yield _TERM, term, anchor


def _figures(doctree: Any) -> Iterator[tuple[int, str, str]]:
    """The anchor stands before a cell's output, which the reader's own code may replace."""
    for output in list(doctree.findall(nodes.container)):
        if "cell_output" in output["classes"]:
            html = "".join(raw.astext() for raw in output.findall(nodes.raw))
            for data in _FIGURE_DATA.findall(html):
                title = json.loads(data)["spec"]["title"]
                anchor = nodes.make_id(f"figure {title}")
                if anchor not in doctree.ids:
                    doctree.ids[anchor] = target = nodes.target(ids=[anchor])
                    output.parent.insert(output.parent.index(output), target)
                    yield _FIGURE, title, anchor


def _set_aside(node: Any) -> bool:
    if node is None:
        return False
    return bool({"exercise", "predict", "dropdown"} & set(node["classes"])) or _set_aside(
        node.parent
    )


def add_to_search_page(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        names = [
            {"kind": kind, "name": name, "page": docname, "anchor": anchor}
            for docname in sorted(app.env.found_docs)
            for kind, name, anchor in app.env.metadata[docname].get("names", ())
        ]
        data = json.dumps(names).replace("<", "\\u003c")
        app.add_js_file(None, body=f"const BOOK_NAMES = {data};")
        app.add_js_file("search.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", collect_names, priority=620)  # once the boxes have anchors
    app.connect("html-page-context", add_to_search_page)
    return {"parallel_read_safe": True}
