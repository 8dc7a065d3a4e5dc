"""The introduction with nothing but its workbench, which loads in a fraction of the time."""

from rbmlib.widgets import Workbench, live
from tests.cases import T


def bench_page(folder, monkeypatch):
    monkeypatch.setenv(live.STATIC, "1")
    mount = Workbench(T)._repr_mimebundle_()["text/html"]
    head = f"<style>{live.stylesheet()}</style><script>{live.page_script()}</script>"
    path = folder / "00-introduction.html"
    path.write_text(f'<meta charset="utf-8">{head}<div id="cell-1dedc1bc">{mount}</div>', "utf-8")
    return path.as_uri()
