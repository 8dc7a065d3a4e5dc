"""The files that a cell writes outlast the page and a Stop, and outputs follow her modules."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from rbmlib import load
from tests.browser.reader import (
    add_below,
    download,
    open_file,
    outdated,
    output,
    press,
    run,
    status,
    write,
)

# A slow disk: every other write waits behind this one, until `isSlow` is unset.
SLOW_DOWN = """() => new Promise(resume => {
  indexedDB.open("rbm-files").onsuccess = ({ target }) => {
    const files = target.result.transaction("files", "readwrite").objectStore("files");
    const wait = () => window.isSlow && (files.count().onsuccess = wait);
    window.isSlow = true;
    resume(wait());
  };
})"""
SPY_ON_CONNECTIONS = """() => {
  const open = indexedDB.open.bind(indexedDB);
  window.connections = [];
  indexedDB.open = (...given) => {
    if (window.isBroken) throw new DOMException("", "UnknownError");
    const request = open(...given);
    request.addEventListener("success", () => connections.push(request.result));
    return request;
  };
}"""
ASKS_BEFORE_LEAVING = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
CHECKPOINTS = """import os, rbmlib as rb
os.remove("old.txt")
for step in range(300):
    with open("log.txt", "a") as log: print(step, file=log)
    with open("./last.txt", "w") as last: print(step, file=last)
    if step % 100 == 0: rb.save(rb.RBM([[step]], [0], [0]), "model.npz")
half = open("whole.txt", "w"); half.write("half"); half.flush()
"""
BACKUPS = """import os
os.rename("run", "backup"); os.mkdir("run")
open("run/a.txt", "w").write("second")
with open("b.tmp", "w") as file:
    file.write("better")
    os.replace("b.tmp", "b.txt")
open("c.txt", "w").close()
open("d.txt", "wb").write(bytes(50_000_001))
still_open = open("e.txt", "a"); os.rename("e.txt", "f.txt")"""
HELPER = {"helper.py": "n = 1 * int(open('size.txt').read())\nsize = lambda: n", "size.txt": "1"}
MOVES = """import os, tempfile
open("a/../a/late.txt", "w").write("2")
os.rename("a/", "b")
os.symlink("b/late.txt", "link.txt")
open("/tmp/elsewhere.txt", "w").write("3")
with tempfile.NamedTemporaryFile(dir=".") as file: file.write(b"4")"""


@pytest.fixture(scope="module")
def page(chapters, visit_once):
    return visit_once(chapters[4])


@pytest.fixture
def cell(page):
    cell = add_below(page.locator(".tag_remove-input").first)
    yield cell
    run(cell, "import pathlib; [path.unlink() for path in pathlib.Path().rglob('*.*')];")
    press(cell, "Remove")


def listed(page):
    return page.locator(".rbm-file-list .rbm-aside-item span")


def kept(page, name, folder):
    if page.locator(".rbm-file-list:not([open])").count():
        page.locator(".rbm-file-list summary").click()
    item = page.locator(".rbm-file-list .rbm-aside-item", has_text=name)
    return download(item.get_by_role("button", name="Download"), folder)


def stop_and_reload(cell, source):
    write(cell, f"{source}\nprint('looping')\nwhile True: pass")
    press(cell, "Run")
    expect(output(cell)).to_have_text("looping")
    press(cell, "Stop")
    expect(status(cell)).to_contain_text("Stopped.")
    cell.page.wait_for_function(f"!({ASKS_BEFORE_LEAVING})()")
    cell.page.reload()


def test_a_cell_is_done_only_once_its_file_is_stored(page, cell, tmp_path):
    run(cell, "open('a.txt', 'w').write('old')")
    assert not page.evaluate(ASKS_BEFORE_LEAVING)
    page.evaluate(SLOW_DOWN)
    write(cell, "open('a.txt', 'w').write('new'); print('written')")
    press(cell, "Run")
    expect(output(cell)).to_have_text("written")
    expect(cell.locator(".rbm-code-progress").first).to_have_text(re.compile(r"\d s"))
    expect(status(cell)).to_have_text("Running…")
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    page.evaluate("window.isSlow = false")
    expect(status(cell)).to_have_text("Done.")
    assert not page.evaluate(ASKS_BEFORE_LEAVING)
    page.reload()
    assert kept(page, "a.txt", tmp_path).read_text() == "new"


def test_a_stop_keeps_the_files_that_the_cell_had_closed(page, cell, tmp_path):
    run(cell, "for name in ('old', 'whole', 'log'): open(f'{name}.txt', 'w').write(name)")
    stop_and_reload(cell, CHECKPOINTS)
    expect(listed(page)).to_contain_text(["last.txt", "log.txt", "model.npz", "whole.txt"])
    expect(listed(page)).to_have_count(4)
    assert kept(page, "log.txt", tmp_path).read_text() == "log" + "".join(
        f"{step}\n" for step in range(300)
    )
    assert kept(page, "last.txt", tmp_path).read_text() == "299\n"
    assert kept(page, "whole.txt", tmp_path).read_text() == "whole"
    assert np.array_equal(load(kept(page, "model.npz", tmp_path)).W, [[200]])


def test_a_stop_after_renaming_loses_no_copy(page, cell, tmp_path):
    names = "'run/a.txt', 'b.txt', 'c.txt', 'd.txt', 'e.txt'"
    run(cell, f"import os; os.mkdir('run')\nfor name in {names}: open(name, 'w').write('first')")
    stop_and_reload(cell, BACKUPS)
    files = {"backup/a.txt": "first", "run/a.txt": "second", "b.txt": "better", "c.txt": ""}
    files |= {"d.txt": "first", "e.txt": "first"}  # the new ones are too large, and open
    assert {name: kept(page, name, tmp_path).read_text() for name in files} == files
    expect(listed(page)).to_have_count(len(files))


def test_a_failed_read_is_tried_again_and_never_deletes_a_file(page, cell, tmp_path):
    run(cell, "open('a.txt', 'w').write('hers')")
    page.reload()
    page.evaluate(SPY_ON_CONNECTIONS)
    assert kept(page, "a.txt", tmp_path).read_text() == "hers"
    page.evaluate("connections.forEach(one => one.close())")
    assert kept(page, "a.txt", tmp_path).read_text() == "hers"
    page.evaluate("connections.forEach(one => one.close()); window.isBroken = true")
    run(cell, "open('a.txt', 'a').write('!')")
    expect(page.locator(".rbm-notice")).to_contain_text("could not read a.txt, but still has it")
    press(page.locator(".rbm-notice"), "Close")
    page.evaluate("window.isBroken = false")
    run(cell)
    assert kept(page, "a.txt", tmp_path).read_text() == "hers!"
    run(cell, "import os; os.truncate('a.txt', 2)")
    assert kept(page, "a.txt", tmp_path).read_text() == "he"


def test_a_cell_says_so_if_the_browser_will_not_keep_its_file(chapters, visit):
    page = visit(chapters[4], before="indexedDB.open = () => { throw new DOMException() }")
    run(add_below(page.locator(".tag_remove-input").first), "open('a.txt', 'w').write('a')")
    expect(page.locator(".rbm-notice")).to_contain_text("a.txt will be gone after a reload")
    assert page.evaluate(ASKS_BEFORE_LEAVING)


def test_the_list_is_put_right_if_a_page_was_left_between_the_bytes_and_their_size(
    page, cell, tmp_path
):
    run(cell, "open('a.txt', 'w').write('a')")
    before = page.evaluate("Object.entries(localStorage).find(([key]) => key.endsWith('a.txt'))")
    run(cell, "open('a.txt', 'w').write('a' * 5000)")
    page.evaluate("record => localStorage.setItem(...record)", before)
    assert kept(page, "a.txt", tmp_path).read_text() == "a" * 5000
    expect(listed(page)).to_have_text(["a.txt, 5 kB"])


@pytest.mark.parametrize("name", ["helper.py", "size.txt"])
def test_an_output_is_marked_until_python_has_her_module_as_it_stands(page, cell, tmp_path, name):
    for file, text in HELPER.items():
        (tmp_path / file).write_text(text)
        open_file(page, tmp_path / file)
    run(cell, "from helper import size")
    lower = add_below(cell)
    assert run(lower, "size()") == "1\n"
    (tmp_path / name).write_text(HELPER[name].replace("1", "2"))
    open_file(page, tmp_path / name)
    expect(outdated(lower)).to_contain_text(f"the file {name} has changed")
    press(lower, "Update")
    expect(outdated(lower)).to_contain_text(f"Python read an older {name} when it imported")
    expect(output(lower)).to_have_text("1")
    last = add_below(lower)
    run(last, "import helper, importlib; importlib.reload(helper)")
    press(last, "Remove")
    press(lower, "Update")
    expect(output(lower)).to_have_text("2")
    expect(outdated(lower)).to_be_hidden()
    run(lower, "import sys; del sys.modules['helper']")
    press(lower, "Remove")


def test_the_list_follows_folders_links_and_temporary_files(page, cell):
    run(cell, "import os; os.mkdir('a'); open('a/early.txt', 'w').write('1')")
    run(cell, MOVES)
    names = ["b/early.txt", "b/late.txt", "link.txt"]
    expect(listed(page)).to_have_text([f"{name}, 1 kB" for name in names])
