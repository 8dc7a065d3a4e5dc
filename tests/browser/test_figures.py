"""Every live figure of the built book."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from rbmlib import RBM, construct, figures
from tests import oracle
from tests.browser.drawn import assert_drawn
from tests.browser.site import CHAPTER_PAGES, live_figures, number, picture, table
from tests.cases import T

REBUILT = {
    1: [figures.joint_table],
    2: [figures.twin_rbms, figures.one_pattern_unit],
    3: [figures.kl_dip, figures.one_after_another],
    4: [figures.staircase],
    5: [figures.one_cell_unit, figures.conditional_staircase],
    6: [figures.up_and_down],
    8: [figures.cube_cover, figures.gray_code, figures.thin_surface, figures.parallel_paths],
    10: [figures.tetrahedron, figures.cross_ratios, figures.hinges],
    11: [figures.sign_matrix],
}


def ends(figure):
    """For each control, the two keyboard actions that take it to its ends."""
    for control in figure.locator("input[type=range], select, .rbm-choices").all():
        if (buttons := control.locator("button")).count():
            yield [(buttons.first, "Enter"), (buttons.last, "Enter")]
        else:
            yield [(control, "Home"), (control, "End")]


def assert_sound(figure):
    assert not re.search(r"NaN|undefined|Infinity|\bnull\b", figure.inner_html())


@pytest.mark.parametrize("chapter", range(len(CHAPTER_PAGES)))
def test_every_figure_moves_resets_is_saved_is_linked_and_has_rbmlibs_numbers(site, visit, chapter):
    page, rng = visit(site / CHAPTER_PAGES[chapter]), np.random.default_rng(chapter)
    for figure in live_figures(page):
        controls = list(ends(figure))
        assert_moves_and_resets(figure, controls)
        for reset in figure.get_by_role("button", name="Reset").all():  # none, with no controls
            reset.click()
        assert_saved_and_linked(figure, controls)
    for twin in (make() for make in REBUILT.get(chapter, ())):
        assert_same_numbers(page.locator(f"[data-figure={twin.spec['name']}]"), twin, rng)


def assert_moves_and_resets(figure, controls):
    start = figure.locator(".rbm-panels").text_content()
    for actions in controls:
        pictures = set()
        for control, key in actions:
            control.press(key)
            assert_sound(figure)
            pictures.add(picture(figure))
        assert len(pictures) == 2
        figure.get_by_role("button", name="Reset").press("Enter")
        assert figure.locator(".rbm-panels").text_content() == start
    for end in (0, 1):
        for actions in controls:
            control, key = actions[end]
            control.press(key)
        assert len(table(figure)) >= 2
        assert_sound(figure)
    assert len(figure.locator("details p").last.text_content()) > 50


def assert_saved_and_linked(figure, controls):
    page = figure.page
    start = figure.locator(".rbm-panels").text_content()
    for (control, key), _ in controls:
        control.press(key)
    moved = figure.locator(".rbm-panels").text_content()

    with page.expect_download() as download:
        figure.get_by_role("button", name="Save SVG").click()
    svg = ElementTree.parse(download.value.path()).getroot()
    assert figure.locator(".rbm-heading").first.text_content() in "".join(svg.itertext())
    assert not any("class" in node.attrib for node in svg.iter())

    figure.get_by_role("button", name="Copy link").click()
    link = figure.locator(".rbm-link input").input_value()
    if moved == start:  # it has no controls, so its link holds only its name
        return
    figure.get_by_role("button", name="Reset").click()
    figure.get_by_role("button", name="Paste link").click()
    for address, expected in [(link + "%3Cb%3E%E0", start), (link[:-7], start), (link, moved)]:
        figure.locator(".rbm-link input").fill(address)
        page.keyboard.press("Enter")
        assert figure.locator(".rbm-panels").text_content() == expected
        assert ("damaged" in figure.inner_text()) == (address != link)


def assert_same_numbers(figure, twin, rng):
    for _ in range(3):
        twin.state = [int(rng.integers(len(c["options"]))) for c in twin.spec["controls"]]
        for i, control in enumerate(twin.spec["controls"]):
            box, position = figure.locator(".rbm-control").nth(i), twin.state[i]
            if control["kind"] == "menu":
                box.locator("select").select_option(index=position)
            elif control["kind"] == "buttons":
                box.locator("button").nth(position).click()
            else:
                box.locator("input").fill(str(position))
        for index, panel in enumerate(p for p in twin.scene if p["kind"] != "Readouts"):
            assert_drawn(panel, figure.locator(".rbm-panel").nth(index), table(figure, index))
        expected = [value for _, value in twin.scene[-1].get("values", [])]
        for text, value in zip(figure.locator("b").all_text_contents(), expected, strict=True):
            assert text == value or number(text) == pytest.approx(value, rel=1e-3)


def test_a_link_opens_its_figure_or_says_that_it_is_damaged(site, visit):
    link = "?_figure=workbench&target=0_0_0_0.25_0_0_0.75_0&units=011*2_110*3&a=12"
    page = visit((site / CHAPTER_PAGES[0]).as_uri() + link[:-20])
    assert "damaged" in page.locator(".rbm-figure").inner_text()
    page.goto((site / CHAPTER_PAGES[0]).as_uri() + link)
    assert "2 hidden units" in page.locator(".rbm-figure").text_content()


def test_a_control_that_a_link_lacks_takes_its_default(site, visit):
    page = visit((site / CHAPTER_PAGES[4]).as_uri() + "?_figure=stairs&a=40&units=2")
    assert page.locator(".rbm-figure output").all_text_contents() == ["2", "1", "40"]


def test_back_and_reload_restore_the_controls_and_the_picture(site, visit):
    page = visit((site / CHAPTER_PAGES[4]).as_uri() + "?_figure=stairs&a=40")
    figure = page.locator(".rbm-figure")
    figure.get_by_role("slider", name="λ₁").press("End")
    figure.locator("select").select_option("neighbours")
    moved = figure.inner_text()
    page.goto((site / "book/appendix/notation.html").as_uri())
    for come_back in (page.go_back, page.reload):
        come_back()
        assert figure.inner_text() == moved
        assert figure.get_by_role("slider", name="λ₁").input_value() == "14"
        assert figure.locator("select").input_value() == "2"


def test_the_trained_figures_agree_with_their_chapters_tables(site, visit):
    page = visit(site / CHAPTER_PAGES[7])
    printed = re.findall(r"(\d\.\d\d) ± \d\.\d\d\n", page.locator("article").inner_text())
    assert [text[:4] for text in page.locator(".rbm-readouts b").all_text_contents()] == printed

    assert list(table(page.locator(".rbm-figure")))[1:4] == ["seed 0", "seed 1", "seed 2"]

    page = visit(site / CHAPTER_PAGES[9])
    page.get_by_role("slider", name="hidden units").press("End")
    printed = re.search(r"constructed +(-\d+) +(-\d+)", page.locator("article").inner_text())
    shown = page.locator(".rbm-readouts b").all_text_contents()
    assert [round(number(text)) for text in shown] == [int(text) for text in printed.groups()]


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_bars_glide_unless_motion_is_reduced(site, visit, motion, glides):
    page = visit(site / CHAPTER_PAGES[4], reduced_motion=motion)
    for mark in (page.locator(".rbm-bar").first, page.locator(".rbm-block").first):
        assert (
            mark.evaluate("m => parseFloat(getComputedStyle(m).transitionDuration) > 0") == glides
        )


def test_a_single_step_glides_and_a_run_of_steps_does_not(site, visit):
    page = visit(site / CHAPTER_PAGES[0], reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(60)  # so the gaps between keys are the test's, however busy the machine
    slider, block = page.locator("input[type=range]").first, page.locator(".rbm-block").first
    for gap, glides in [(500, True), (20, False), (20, False), (500, True)]:
        page.clock.run_for(gap)
        slider.press("ArrowLeft")
        assert block.evaluate("b => getComputedStyle(b).transitionDuration != '0s'") == glides


def test_a_ribbon_gives_its_numbers_to_the_pointer_and_to_the_keyboard(site, visit):
    page = visit(site / CHAPTER_PAGES[4])
    flow, whole = page.locator(".rbm-panel").first, construct(T, a=12, lam1=1)
    stages = np.array([oracle.marginal(RBM(whole.W[:m], whole.b, whole.c[:m])) for m in range(5)])

    def assert_shows(v):
        tags = flow.locator(".rbm-pointing .rbm-share").all_text_contents()
        expected = [*stages[:, v], T.probabilities()[v]]
        assert [number(tag) for tag in tags] == pytest.approx(expected, rel=5e-3)
        factors = [number(text[2:]) for text in flow.locator(".rbm-factor").all_text_contents()]
        assert factors == pytest.approx(stages[1:, v] / stages[:-1, v], rel=5e-3)

    flow.locator(".rbm-ribbon").nth(5).locator(".rbm-minus").hover()
    assert_shows(0b011)
    page.mouse.move(0, 0)
    assert flow.locator(".rbm-trace").count() == 0
    page.get_by_role("slider", name="sharpness a").press("Tab")
    assert_shows(0b110)
    page.keyboard.press("ArrowDown")
    assert_shows(0b101)
    assert page.locator(":focus").get_attribute("aria-label").startswith("101: 0.125, then")
    page.keyboard.press("Tab")  # the ribbons are one stop
    assert flow.locator(".rbm-trace").count() == 0


def test_a_png_is_named_after_its_chapter_and_holds_the_picture(site, visit):
    page = visit(site / CHAPTER_PAGES[4])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PNG").click()
    name = "04-universal-approximation-building-the-staircase.png"
    assert download.value.suggested_filename == name
    pixels = np.array(Image.open(download.value.path()).convert("RGB"))
    assert pixels.shape[1] > 1920
    assert (pixels == (0x2F, 0x86, 0xC5)).all(axis=2).mean() > 0.01
