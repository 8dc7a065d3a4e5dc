"""The figures in real JupyterLab, through a live kernel."""

import json
import re
import secrets
import shutil
import subprocess
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.site import BIN, ENV
from tests.project import CHAPTERS, ROOT
from tools.links import relink

CODE = [
    "import numpy as np\nfrom rbmlib import *\nfrom rbmlib import figures",
    "from rbmlib.widgets import Workbench",
    "figures.staircase()",
    "bench = Workbench(Distribution.from_dict({'011': 1, '110': 3}))\nbench",
    "print('built:', bench.rbm.n_hidden, bench.rbm.W[-1], bench.rbm.c[-1], bench.target)",
    "import os, time\nwhile os.path.exists('busy'): time.sleep(0.02)",
]
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
OPEN = """async path => {
  await (await jupyterapp.commands.execute("docmanager:open", { path })).sessionContext.ready;
}"""
KERNEL = {"name": "python3", "display_name": "Python 3"}
SPY = """() => {
  window.ran = [];
  jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id));
}"""
# JupyterLab's cell toolbar throws if it measures a MyST cell that is not yet rendered.
EXCUSE_THE_TOOLBAR = """["error", "unhandledrejection"].forEach(kind =>
  addEventListener(kind, event => {
    if ((event.error ?? event.reason)?.stack?.includes("OverlapsToolbar")) event.preventDefault();
  }))"""
# As the server would say of a read-only file, were the tests not run by root.
READ_ONLY = f"""{EXCUSE_THE_TOOLBAR};
const json = Response.prototype.json;
Response.prototype.json = async function () {{
  const answer = await json.call(this);
  return answer?.name === "renamed.ipynb" ? {{ ...answer, writable: false }} : answer;
}}"""
RESTARTED = ("Could not restore the debugger", "Canceled future", "Comm not found")
# What JupyterLab says of a widget whose kernel has gone.
NO_KERNEL = ("Could not send widget", "Error: widget model not found")


@pytest.fixture
def lab(tmp_path):
    notebook = nbformat.read(CHAPTERS[4], 4)
    boxes = [c for c in notebook.cells if re.search(r"[}#] (Theorem 2\.4|Solution 4\.1)", c.source)]
    shutil.copy(CHAPTERS[4], goal := tmp_path / CHAPTERS[4].name)
    link = new_markdown_cell(f"See [the bound]({goal.name}#the-leak-bound).")
    notebook.cells = [*map(new_code_cell, CODE), *boxes, link]
    nbformat.write(notebook, start := tmp_path / "test.ipynb")
    for path, text in relink([start, goal]).items():
        path.write_text(text, "utf-8")
    folders = ("JUPYTER_RUNTIME", "JUPYTER_CONFIG", "JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES")
    env = ENV | {f"{name}_DIR": str(tmp_path / name) for name in folders}
    env["RBMLIB_STILLS"] = "1"
    token = secrets.token_hex()
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"),
        f"--IdentityProvider.token={token}",
        # These three would otherwise reach for the network.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen([BIN / "jupyter-lab", *options], cwd=tmp_path, env=env)
    try:
        for _ in range(600):
            found = [path.read_text("utf-8") for path in tmp_path.glob("*/jpserver-*.json")]
            if any(text.endswith("}") for text in found):
                break
            time.sleep(0.1)
        yield f"{json.loads(found[0])['url']}lab/tree/test.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(30)


def opened(visit, address, **options):
    tall = {"width": 1280, "height": 3000}
    page = visit(address, viewport=tall, **{"before": EXCUSE_THE_TOOLBAR} | options)
    expect.set_options(timeout=60_000)
    page.wait_for_function(IDLE)
    return page


def restart_and_run_all(page):
    page.get_by_role("button", name="Restart the kernel and run all cells").click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()


def test_the_notebook_holds_her_machine(lab, visit, tmp_path):
    code = [*CODE[:2], CODE[3], "print('units:', bench.rbm.n_hidden, 'kernel', np.random.rand())"]
    blank = new_notebook(cells=[*map(new_code_cell, code)], metadata={"kernelspec": KERNEL})
    blank.cells[2].id = "bench"
    for name in ("hers", "other"):
        nbformat.write(blank, tmp_path / f"{name}.ipynb")
    old = (ROOT / "tests/fixtures/jupyter-storage-1.3.json").read_text("utf-8")
    quiet = {"expected": (*NO_KERNEL, *RESTARTED)}
    before = f"{EXCUSE_THE_TOOLBAR}; Object.assign(localStorage, {old})"
    page = opened(visit, lab.replace("test.ipynb", "hers.ipynb"), before=before, **quiet)
    restart_and_run_all(page)
    expect(page.get_by_text("moved from the browser into the notebook")).to_be_visible()
    expect(page.get_by_role("slider", name="λ for 000")).to_be_visible()
    page.get_by_role("button", name="Hidden unit for 001").click()
    restart_and_run_all(page)
    expect(page.get_by_text("units: 3 kernel")).to_be_visible()
    expect(page.locator(".rbm-banner")).to_have_count(0)

    def still():
        return page.locator(".rbm-fallback img").get_attribute("src").partition(",")[2]

    # With no Save of hers, the file comes to hold the machine and its still.
    earlier = still()
    page.get_by_role("button", name="Hidden unit for 111").click()
    page.wait_for_function(
        "old => !document.querySelector('.rbm-fallback img').src.endsWith(old)", arg=earlier
    )
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert still() in (tmp_path / "hers.ipynb").read_text("utf-8")

    page.evaluate("""async () => {
      const { context } = jupyterapp.shell.currentWidget;
      const pause = ms => new Promise(done => setTimeout(done, ms));
      await Promise.all([...Array(20).keys()].map(i => pause(5 * i).then(() => {
        context.model.setMetadata("saves", i);
        return context.save();
      })));
    }""")  # saves that overlap would wait on a dialog

    # Merging drops the metadata of all but the chosen cell.
    shutil.copy(tmp_path / "hers.ipynb", tmp_path / "renamed.ipynb")
    page.locator(".jp-InputPrompt").nth(1).click()
    page.keyboard.press("Shift+M")
    restart_and_run_all(page)
    expect(page.get_by_text("from a cell that was merged")).to_be_visible()
    restart_and_run_all(page)
    expect(page.get_by_text("units: 4 kernel")).to_be_visible()

    page.evaluate(OPEN, "other.ipynb")
    page.wait_for_function(IDLE)
    restart_and_run_all(page)
    expect(page.get_by_text("units: 1 kernel")).to_be_visible()

    next_day = lab.replace("tree/test", "workspaces/next/tree/renamed")
    page = opened(visit, next_day, before=READ_ONLY, **quiet)
    restart_and_run_all(page)
    expect(page.get_by_text("units: 4 kernel")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_role("slider", name="λ for 111")).to_be_hidden()
    expect(page.get_by_text("cannot be saved with your machine")).to_be_visible()


def test_figures_talk_to_the_kernel_and_links_lead_to_results(lab, visit, tmp_path):
    """One visit for both, since JupyterLab takes seconds to open."""
    page = opened(visit, lab, expected=(expected := []))

    def command(name, arguments=None):
        page.evaluate("([n, a]) => { jupyterapp.commands.execute(n, a) }", [name, arguments or {}])

    command("notebook:run-all-cells")
    expect(page.get_by_text("built: 1")).to_be_visible()
    expect(page.locator(".jp-MarkdownCell aside")).to_contain_text("Theorem 2.4")
    expect(page.locator(".jp-MarkdownCell details:not([open])")).to_contain_text("Solution 4.1")

    stairs = page.locator("[data-figure=stairs]")
    stairs.get_by_role("slider", name="units").press("Home")
    expect(stairs.locator(".rbm-readouts b").first).to_have_text("0.7996")
    for key in ("ArrowRight", "x", "ArrowUp"):  # the notebook's own keys, but for the figure here
        page.keyboard.press(key)
    expect(stairs.locator("output").first).to_have_text("2")
    expect(page.locator(".rbm-fallback:visible")).to_have_count(0)
    expect(page.get_by_text("22 / 20")).to_be_hidden()  # the code of the folded solution

    bench = page.locator("[data-figure=workbench]")
    report, busy = (page.locator(".jp-CodeCell .cm-content").nth(i) for i in (4, 5))
    (tmp_path / "busy").touch()
    busy.press("Control+Enter")
    bench.get_by_role("button", name="Hidden unit for 011").click()
    bench.get_by_role("slider", name="Target probability of 011").press("End")
    page.evaluate(SPY)
    height = bench.get_by_role("textbox", name="Type λ for 011")
    height.fill("2.5")
    height.press("Enter")
    expect(bench.get_by_role("slider", name="λ for 011")).to_have_value("2.5")
    report.press("Control+Enter")
    (tmp_path / "busy").unlink()
    expect(page.get_by_text("built: 2 [-4. 4. 4.] -5.5 <Distribution 011: 1>")).to_be_visible()

    # The workbench's cell runs again, with a number still being typed.
    height.fill("3")
    height.press("Shift+Enter")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("built: 2 [-4. 4. 4.] -5.0")).to_be_visible()
    bench.get_by_role("button", name="Undo").click()
    expect(height).to_have_value("2.5")

    for control in (height, stairs.get_by_role("slider", name="units")):
        control.click()
        page.keyboard.press("Control+s")
        page.wait_for_function("ran.splice(0).includes('docmanager:save')")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").nth(2)).to_have_text(re.compile(r"\[1\d\]"))

    expect(bench).to_have_css("background-color", "rgb(255, 255, 255)")
    command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(bench).to_have_css("background-color", "rgb(24, 29, 36)")

    expected.extend(NO_KERNEL)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    stairs.get_by_role("slider", name="units").press("Home")
    expect(stairs).to_contain_text("These numbers are stale")

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    expect(page.locator(".rbm-fallback img:visible")).to_have_count(2)
    saved = nbformat.read(tmp_path / "test.ipynb", 4).cells
    assert all("image/png" in saved[i].outputs[-1].data for i in (2, 3))

    page.set_viewport_size({"width": 1280, "height": 800})
    page.locator("a[href*='/files/']", has_text="the bound").click()
    expect(page.locator(".jp-mod-active aside", has_text="The leak bound")).to_be_in_viewport()
