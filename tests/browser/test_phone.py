from tests.browser.site import PAGES

SIDEWAYS = """() => [...document.querySelectorAll(".cell_output .highlight pre, table.table")]
  .filter(one => one.scrollWidth > Math.min(one.clientWidth, one.parentElement.clientWidth) + 1)
  .map(one => one.textContent.slice(0, 60))"""


def test_no_output_or_table_scrolls_sideways(site, visit):
    for name in (
        name
        for name in PAGES
        if any(part in name for part in ("00", "09", "notation", "performance"))
    ):
        page = visit(site / name, width=375, maths="notation" in name)
        assert page.evaluate(SIDEWAYS) == [], name
        page.close()
