"""What a reader does with the cells of a page, by keys and clicks."""

import re

from playwright.sync_api import expect

_ENDED = re.compile(r"^(Done|It ended|A cell above ended|Stopped|Python could)")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def status(cell):
    return cell.locator(".rbm-code-status")


def output(cell):
    return cell.locator(".rbm-code-output")


def outdated(cell):
    return cell.locator(".rbm-outdated-note")


def code(cell):
    expect(cell.get_by_role("textbox")).to_be_visible()
    return "\n".join(cell.locator(".cm-line").all_text_contents())


def unfold(cell):
    if cell.locator("details:not([open]) > .cell_input").count():
        cell.locator("summary").first.click()


def write(cell, source):
    unfold(cell)
    press(cell, "Edit")
    expect(cell.get_by_role("textbox")).to_be_focused()
    cell.page.keyboard.press("Control+a")
    cell.page.keyboard.insert_text(source)


def run(cell, source=None):
    """Returns the cell's output."""
    if source is not None:
        write(cell, source)
    press(cell, "Run")
    expect(status(cell)).to_have_text(_ENDED)
    return output(cell).text_content()


def add_below(cell):
    press(cell, "Add cell")
    added = cell.locator("xpath=following-sibling::*[1]")
    expect(added.get_by_role("textbox")).to_be_focused()
    return cell.page.locator(f"#{added.get_attribute('id')}")


def open_file(page, path):
    """Returns what the page says of it."""
    with page.expect_file_chooser() as chooser:
        press(page, "Open file")
    chooser.value.set_files(path)
    notice = page.locator(".rbm-notice")
    expect(notice).to_contain_text(path.name)
    said = notice.locator("p").text_content()
    press(notice, "Close")
    return said


def download(control, folder):
    with control.page.expect_download() as started:
        control.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
