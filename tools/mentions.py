"""A Sphinx extension that links each mention of a numbered result, exercise, chapter or paper.

"Theorem 2.4" and "Exercises 8.1 and 8.2" lead to their boxes, and "chapter 6" to its page. "Neal
(2001)", "Neal, 2001" and "Hajnal and others (1993)" lead to their entries in the references.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

Goal = tuple[str, str]  # a page, and an anchor on it
Mention = tuple[int, int, Goal]  # where it starts and ends in a text, and where it leads

_KIND = r"(?P<kind>Theorem|Lemma|Proposition|Exercise|[Cc]hapter)"
_NUMBER = r"\d+(?:\.\d+)?"
_NUMBERED = re.compile(
    rf"\b{_KIND}(?:\s+{_NUMBER}|s\s+{_NUMBER}(?:(?:,|\s+and|\s+to)\s+{_NUMBER})*)"
)
_ENTRY = re.compile(r"(?P<authors>[^()]+) \((?P<year>\d{4}|undated)\)\. ")
_NOT_PROSE = nodes.reference | nodes.title | nodes.literal | nodes.math | nodes.FixedTextElement


def chapter_number(docname: str) -> int | None:
    """A chapter's file name begins with its number."""
    found = re.search(r"(?:^|/)(\d+)-[^/]*$", docname)
    return int(found[1]) if found else None


def collect_goals(app: Sphinx, doctree: Any) -> None:
    """Note what can be mentioned on this page: anchors by name, and papers by their citations."""
    docname = app.env.docname
    numbered = {
        title[0].lower(): box["ids"][0]
        for box in doctree.findall(nodes.admonition)
        if box["ids"] and (title := _NUMBERED.match(box[0].astext()))
    }
    if (number := chapter_number(docname)) is not None:
        numbered[f"chapter {number}"] = ""
    papers = dict(_papers(doctree)) if docname.endswith("references") else {}
    app.env.metadata[docname].update(numbered=numbered, papers=papers)


def _papers(doctree: Any) -> Iterator[tuple[str, str]]:
    """Give each entry an anchor, and yield it with a pattern for the ways to cite it."""
    for item in doctree.findall(nodes.list_item):
        if entry := _ENTRY.match(item.astext()):
            names, year = list(map(_surname, re.split(", | and ", entry["authors"]))), entry["year"]
            item["ids"].append(anchor := nodes.make_id(" ".join([*names, year])))
            forms = [" and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))]
            forms += [f"{names[0]} and others"] * (len(names) > 2)
            authors = "|".join(r"\s+".join(map(re.escape, form.split())) for form in forms)
            yield rf"\b(?i:{authors})(?:(?:['’]s)?\s+\({year}\)|,\s+{year})", anchor


def _surname(name: str) -> str:
    """All but the first name and the initials, which keeps "Le Roux" and "van der Maaten" whole."""
    first, *rest = name.split()
    return " ".join(word for word in rest if not word.endswith(".")) or first


def _numbered(text: str, goals: dict[str, Goal]) -> Iterator[Mention]:
    for found in _NUMBERED.finditer(text):
        for i, number in enumerate(re.compile(_NUMBER).finditer(text, *found.span())):
            if goal := goals.get(f"{found['kind'].lower()} {number[0]}"):
                yield number.start() if i else found.start(), number.end(), goal


def _cited(text: str, papers: dict[str, Goal]) -> Iterator[Mention]:
    for pattern, goal in papers.items():
        yield from ((*found.span(), goal) for found in re.finditer(pattern, text))


def _prose(node: Any) -> Iterator[list[Any]]:
    """Each run of neighbouring texts, since a line's end may fall inside a mention."""
    if isinstance(node, _NOT_PROSE | addnodes.desc_signature):
        return
    for is_text, run in groupby(node.children[:], lambda child: isinstance(child, nodes.Text)):
        if is_text:
            yield list(run)
        else:
            for child in run:
                yield from _prose(child)


def link_mentions(app: Sphinx, doctree: Any, docname: str) -> None:
    numbered, papers = (
        {
            name: (page, anchor)
            for page in app.env.found_docs
            for name, anchor in app.env.metadata[page].get(kind, {}).items()
        }
        for kind in ("numbered", "papers")
    )
    papers = {cited: goal for cited, goal in papers.items() if goal[0] != docname}
    for run in list(_prose(doctree)):
        text, parts, done = "".join(piece.astext() for piece in run), list[nodes.Node](), 0
        for start, end, (page, anchor) in sorted(
            [*_numbered(text, numbered), *_cited(text, papers)]
        ):
            # "Hinton (2008)" may be the end of a longer citation, and a chapter names itself.
            if start >= done and (anchor or page != docname):
                words = nodes.Text(text[start:end])
                link = make_refnode(app.builder, docname, page, anchor, words)
                parts, done = [*parts, nodes.Text(text[done:start]), link], end
        if parts:
            parent = run[0].parent
            at = next(i for i, child in enumerate(parent.children) if child is run[0])
            parent[at : at + len(run)] = [*parts, nodes.Text(text[done:])]


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", collect_goals, priority=620)  # once the boxes have anchors
    app.connect("doctree-resolved", link_mentions)
    return {"parallel_read_safe": True}
