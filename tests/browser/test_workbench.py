"""The workbench does its own arithmetic, so hold it to rbmlib."""

import re

import numpy as np
import pytest

from rbmlib import RBM, Distribution, kl, pattern_unit
from tests.browser.bench import bench_page
from tests.browser.reader import download
from tests.browser.site import CHAPTER_PAGES, number, table
from tests.cases import T

LABELS = [f"{i:03b}" for i in range(8)]


@pytest.fixture
def bench(visit, tmp_path, monkeypatch):
    return visit(bench_page(tmp_path, monkeypatch)).locator(".rbm-figure")


def build(bench, heights, a):
    bench.get_by_role("button", name="Remove the unit for 110").click()
    bench.get_by_role("slider", name="sharpness a").fill(f"{a:g}")
    rbm = RBM.uniform(3)
    for pattern, lam in heights.items():
        bench.get_by_role("button", name=f"Hidden unit for {pattern}").press("Space")
        bench.get_by_role("slider", name=f"λ for {pattern}").fill(f"{lam:g}")
        rbm = rbm.add_unit(*pattern_unit(pattern, a=a, lam=lam))
    return rbm


def masses(bench, panel=0):
    return np.array([number(cell) for cell in table(bench, panel)["target p₀"]])


def test_it_is_on_the_first_screen(site, visit):
    box = visit(site / CHAPTER_PAGES[0]).locator(".rbm-controls").bounding_box()
    assert box["y"] + box["height"] <= 800


@pytest.mark.parametrize(("units", "a"), [(0, 8), (3, 0), (4, 5.5), (6, 40), (8, 12)])
def test_its_numbers_are_rbmlibs(bench, units, a):
    rng = np.random.default_rng(units)
    heights = {str(u): rng.integers(-8, 21) / 2 for u in rng.permutation(LABELS)[:units]}
    rbm = build(bench, heights, a)
    shown = [number(cell) for cell in table(bench)["RBM p"]]
    assert shown == pytest.approx(rbm.probabilities(), rel=1e-3, abs=0)
    assert number(table(bench, 2)["nats"][0]) == pytest.approx(kl(T, rbm), rel=1e-3)
    flow = table(bench, 3)
    for m in range(units + 1):
        stage = RBM(rbm.W[:m], rbm.b, rbm.c[:m]).log_prob(flow["pattern"])
        shown = [number(cell) for cell in flow[f"{m} unit{'' if m == 1 else 's'}"]]
        assert shown == pytest.approx(np.exp(stage), rel=1e-3, abs=0)
    assert bench.locator(".rbm-edge").count() == 3 * units + 2  # two are in the legend


def test_the_challenge_can_be_met(bench):
    assert "matched" not in bench.inner_text()
    build(bench, {"000": 4, "011": 4.7, "101": 5.1, "110": 5.4}, 40)
    assert "matched" in bench.inner_text()


def test_the_keyboard_moves_a_bar_and_the_kl_follows(bench):
    bar = bench.get_by_role("slider", name="Target probability of 001")
    bar.press("PageUp")
    assert masses(bench) == pytest.approx([0.09, 0.1, 0, 0.18, 0, 0.27, 0.36, 0])
    rbm = RBM.uniform(3).add_unit(*pattern_unit("110", a=8, lam=1))
    expected = kl(Distribution.from_table(masses(bench)), rbm)
    assert number(table(bench, 2)["nats"][0]) == pytest.approx(expected, rel=1e-3)
    bar.press("End")
    bar.press("Home")
    assert masses(bench) == pytest.approx((np.arange(8) != 1) / 7, rel=1e-3)


@pytest.mark.parametrize("touch", [False, True])
def test_a_bar_can_be_dragged(site, visit, touch):
    page = visit(site / CHAPTER_PAGES[0], width=375, has_touch=touch, is_mobile=touch)
    grip = page.get_by_role("slider", name="Target probability of 011")
    grip.scroll_into_view_if_needed()
    box, scrolled = grip.bounding_box(), page.evaluate("scrollY")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if touch:
        screen = page.context.new_cdp_session(page)
        for kind, rise in [("Start", 0), ("Move", 30), ("Move", 60), ("End", None)]:
            points = [] if rise is None else [{"x": x, "y": y - rise}]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - 60, steps=3)
        page.mouse.up()
    assert page.evaluate("scrollY") == scrolled
    target = masses(page.locator(".rbm-figure"), panel=1)
    assert target[3] == pytest.approx(0.41, abs=0.02)
    assert target.sum() == pytest.approx(1, abs=1e-3)


def type_target(bench, entries):
    bench.get_by_text("Type the target").click()
    for field, entry in zip(bench.locator(".rbm-typed input").all(), entries, strict=True):
        field.fill(entry)
    field.press("Enter")


def test_a_typed_target_survives_a_preset_and_a_reload(bench):
    type_target(bench, ["", "5", "3,0", "0", "", "", "", "4/2"])
    own = [0, 0.5, 0.3, 0, 0, 0, 0, 0.2]
    assert masses(bench) == pytest.approx(own)
    bench.locator("select").select_option("ramp")
    bench.get_by_role("button", name="Hidden unit for 001").click()
    bench.page.reload()
    assert "2 hidden units" in bench.text_content()
    bench.locator("select").select_option("your own")
    assert masses(bench) == pytest.approx(own)


@pytest.mark.parametrize(
    ("entry", "message"), [("-1", "entry for 111"), ("1,000", "entry for 111"), ("0", "some mass")]
)
def test_a_mistyped_target_changes_nothing(bench, entry, message):
    type_target(bench, [""] * 7 + [entry])
    assert message in bench.inner_text()
    assert masses(bench) == pytest.approx(T.probabilities())


def drag(page, box, to):
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(*to, steps=5)
    page.mouse.up()


def test_a_drag_past_the_top_keeps_the_other_bars_and_is_undone_in_one_step(bench):
    box = bench.get_by_role("slider", name="Target probability of 011").bounding_box()
    drag(bench.page, box, (box["x"], 5))
    assert masses(bench) == pytest.approx([0.05, 0, 0, 0.6, 0, 0.15, 0.2, 0])
    bench.get_by_role("button", name="Undo").click()
    assert masses(bench) == pytest.approx(T.probabilities())


def test_a_double_click_removes_one_unit_and_undo_goes_back_past_a_reset(bench):
    build(bench, {"000": 1, "011": 2, "101": 3}, 8)
    bench.get_by_role("button", name="Remove the unit for 000").dblclick()
    assert "2 hidden units" in bench.text_content()
    bench.get_by_role("button", name="Reset").click()
    for units in (2, 3):
        bench.page.keyboard.press("Control+z")
        assert f"{units} hidden units" in bench.text_content()


def test_the_mouse_reaches_zero_and_any_height_can_be_typed(bench):
    box = bench.get_by_role("slider", name="λ for 110").bounding_box()
    field, seen = bench.get_by_role("textbox", name="Type λ for 110"), set()
    bench.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 14)
    bench.page.mouse.down()
    for x in range(int(box["width"] * 0.25), int(box["width"] * 0.4)):
        bench.page.mouse.move(box["x"] + x, box["y"] + 14)
        seen.add(field.input_value())
    bench.page.mouse.up()
    assert "0" in seen
    bench.get_by_role("button", name="Undo").click()
    assert field.input_value() == "1"  # the whole drag was one step
    field.fill("−1.386")
    field.press("Enter")
    assert "lam=-1.386" in bench.locator("pre").text_content()


def test_a_typed_height_is_taken_as_meant_or_refused_with_its_cause(bench):
    field = bench.get_by_role("textbox", name="Type λ for 110")

    def typed(entry):
        field.fill(entry)
        field.press("Enter")
        height = re.search(r"lam=(.*?)\)", bench.locator("pre").text_content())[1]
        return float(height), "".join(bench.get_by_role("alert").all_text_contents())

    for entry, value in [("ln 2", np.log(2)), ("−LN(1/3)", np.log(3)), ("2,5", 2.5)]:
        assert typed(entry) == (pytest.approx(value), "")
    assert typed("15") == (2.5, "Not taken: 15 is outside −4 to 10.")
    for entry in ("two", "", "ln 1/3", "ln", "0x2", "0/0", "1,000"):
        height, message = typed(entry)
        assert (height, field.input_value()) == (2.5, "2.5")
        assert "type a number" in message
    field.fill("3")
    bench.get_by_role("button", name="Reset").click()
    bench.get_by_role("button", name="Undo").click()
    assert typed("3") == (3, "")
    assert bench.get_by_role("button", name="Redo").get_attribute("aria-disabled") == "false"


def test_an_eighth_is_rounded_one_way_and_a_saved_picture_gives_no_orders(bench, tmp_path):
    build(bench, {"000": 1}, 0)  # which lifts every pattern alike
    bench.locator("select").select_option("ramp")
    shown = bench.locator(".rbm-value, .rbm-share.rbm-plain").all_text_contents()
    assert set(bench.locator(".rbm-value").all_text_contents()) == {"0.13"}
    assert "0.12" not in shown
    assert "drag" in bench.locator(".rbm-panels").text_content()
    picture = download(bench.get_by_role("button", name="Save SVG"), tmp_path).read_text("utf-8")
    words = re.findall(r"<text[^>]*>([^<]*)", picture)
    assert "target p₀" in words
    assert not re.search(r"drag|add|Point", " ".join(words))


def test_its_axis_holds_the_model(bench):
    build(bench, {"001": 10}, 40)
    assert bench.locator(".rbm-beyond").count() == 0
    assert max(map(number, table(bench)["RBM p"])) > 0.99


def test_a_classmates_link_can_be_pasted_and_turned_into_code(bench, capsys):
    link = "file:///C:/book/x.html?_figure=workbench&target=0_0_0_0.25_0_0_0.75_0&units=011*2_110*3&a=12"
    bench.get_by_role("button", name="Paste link").click()
    field = bench.get_by_role("textbox", name="A link to this figure")
    for wrong, message in [
        (link[:-20], "damaged"),
        ("?_figure=dip", "another figure"),
        ("hi", "not a link"),
    ]:
        field.fill(wrong)
        field.press("Enter")
        assert message in bench.inner_text()
    field.fill(link)
    field.press("Enter")
    names = {}
    exec(bench.locator("pre").text_content(), names)
    assert names["rbm"].c.tolist() == [-10, -9]
    assert float(capsys.readouterr().out) == pytest.approx(
        number(table(bench, 2)["nats"][0]), rel=1e-3
    )
