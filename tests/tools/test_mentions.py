import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from tests.project import ROOT

REFERENCES = """# References

- Nicolas Le Roux and Yoshua Bengio (2008). A title.
- Ilya Sutskever and Geoffrey E. Hinton (2008). A title.
- Geoffrey E. Hinton (2008). A title.
- Laurens van der Maaten (2011). A title.
- Hajnal, Maass and Pudlák (1993). A title.
"""
BOXES = ("Theorem 2.4", "Exercise 2.1 (prove)", "Exercise 2.10 (code)")
CASES = {
    "By Theorem\n2.4, done.": {"Theorem\n2.4": "02-two.html#theorem-2-4"},
    "*Exercises 2.1, 2.9 and 2.10.*": {
        "Exercises 2.1": "02-two.html#exercise-2-1",
        "2.10": "02-two.html#exercise-2-10",
    },
    "Chapter 2, 2 times; not chapter 1 or chapter 20.": {"Chapter 2": "02-two.html"},
    "Not `Theorem 2.4`, Theorem 2.41 or Hinton (2009).": {},
    "[As Theorem 2.4 says](https://example.org)": {"As Theorem 2.4 says": "https://example.org"},
    "Le Roux and\nBengio (2008)": {
        "Le Roux and\nBengio (2008)": "references.html#le-roux-bengio-2008"
    },
    "Sutskever and Hinton (2008) (see Hinton, 2008)": {
        "Sutskever and Hinton (2008)": "references.html#sutskever-hinton-2008",
        "Hinton, 2008": "references.html#hinton-2008",
    },
    "Van der Maaten’s (2011), 1 < 2 & Hajnal and others (1993)": {
        "Van der Maaten’s (2011)": "references.html#van-der-maaten-2011",
        "Hajnal and others (1993)": "references.html#hajnal-maass-pudlak-1993",
    },
}


@pytest.fixture(scope="module")
def paragraphs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    pages = {
        "01-one": "# One\n\n" + "\n\n".join(CASES),
        "02-two": "# Two\n\n"
        + "\n".join(f"```{{admonition}} {box}\n:class: theorem\n\nSo.\n```" for box in BOXES),
        "references": REFERENCES,
    }
    for name, text in pages.items():
        (folder / f"{name}.md").write_text(text, "utf-8")
    (folder / "conf.py").write_text(
        'extensions = ["myst_parser", "tools.anchors", "tools.mentions"]\n'
        'root_doc, html_theme = "01-one", "basic"'
    )
    out = folder / "html"
    # In a process of its own, since myst-nb changes Sphinx's defaults once another test loads it.
    subprocess.run([sys.executable, "-m", "sphinx", "-q", folder, out], cwd=ROOT, check=True)
    assert 'href="#hinton-2008"' not in (out / "references.html").read_text("utf-8")
    page = BeautifulSoup((out / "01-one.html").read_text("utf-8"), "html.parser")
    return dict(zip(CASES, page.select("#one > p"), strict=True))


@pytest.mark.parametrize("text", CASES)
def test_a_mention_becomes_a_link_and_the_words_stay(paragraphs, text):
    assert {a.text: a["href"] for a in paragraphs[text].select("a")} == CASES[text]
    assert paragraphs[text].text == text.removesuffix("(https://example.org)").translate(
        dict.fromkeys(map(ord, "*`[]"))
    )
