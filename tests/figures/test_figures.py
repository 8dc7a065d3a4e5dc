"""What the chapters say that their figures show."""

from itertools import product

import numpy as np
import pytest

from rbmlib import DBN, RBM, Distribution, construct, figures, fit, greedy_prior, kl, up_down
from tests import oracle
from tests.cases import AWKWARD, T, random_rbm, random_target
from tests.figures.axes import cut_off


def at(figure, **values):
    for name, value in values.items():
        figure.controls[name].value = value
    assert not figure.error
    return figure.scene


def readouts(figure, **values):
    return [value for _, value in at(figure, **values)[-1]["values"]]


def test_one_weight_moves_every_bar():
    bars = at(figures.joint_table(), w=3)[2]
    assert np.sign(np.subtract(bars["model"], bars["before"])).tolist() == [-1] * 4 + [1] * 4


def test_twins_agree_and_an_off_unit_does_nothing():
    figure = figures.twin_rbms()
    gap, change = readouts(figure)
    assert gap == 0 < change
    assert readouts(figure, c=-np.inf) == [0, 0]


def test_a_sharp_unit_shrinks_the_rest_in_proportion():
    _, least, most = readouts(figures.one_pattern_unit(), a=40)
    assert least == most < 1


@pytest.mark.parametrize(("u", "a", "dips"), [("110", 10, 1), ("000", 10, 0), ("011", 2, 0)])
def test_which_units_have_a_dip(u, a, dips):
    exact = at(figures.kl_dip(), u=u, a=a)[1]["curves"][0]["y"]
    assert (min(exact) < 0) == dips
    assert exact[-1] > 0


def test_the_staircase_turns_unless_it_is_sharp():
    figure = figures.staircase()
    assert readouts(figure, a=40, lam1=0) == pytest.approx([np.log(1.2)] * 2, rel=1e-5)
    turns = [np.argmin(at(figure, a=a)[2]["curves"][0]["y"]) for a in (8, 12, 20, 40)]
    assert turns[0] < turns[1] < turns[2] < turns[3] == len(figure.scene[2]["x"]) - 1


@pytest.mark.parametrize("lam1", [-2, 1, 12])
def test_the_log_scores_are_steps_that_stay_put_at_any_height(lam1):
    figure = figures.staircase()
    two, four = (at(figure, view="log score", a=40, lam1=lam1, units=m)[1] for m in (2, 4))
    steps = np.log((1 + np.exp(lam1)) * T.masses / 0.1)
    assert four["target"] == pytest.approx([0, 0, 0, 0, *steps], rel=1e-5)
    assert four["model"] == pytest.approx(four["target"], abs=0.01)
    assert two["model"] == pytest.approx([0, 0, 0, 0, *steps[:2], 0, 0], abs=0.01)


@pytest.mark.parametrize("target", [T, AWKWARD["tiny masses"], random_target(4, 4)])
def test_the_log_scores_show_ground_and_steps_on_one_axis_at_every_extreme(target):
    figure, axes = figures.staircase(target), set()
    presets, k = figure.controls["preset"].options, figure.controls["units"].max
    for preset, units, lam1, a in product(presets, (0, k), (-2, 12), (2, 12, 40)):
        bars = at(figure, view="log score", preset=preset, units=units, lam1=lam1, a=a)[1]
        axes.add((low := bars["base"], high := bars["limits"][1]))
        roots = np.sqrt([*bars["model"], *bars["target"], *bars["before"]])
        heights = (roots + np.sqrt(-low)) / (np.sqrt(high) + np.sqrt(-low))
        assert 0.08 < heights.min() < heights.max() < 1
    assert len(axes) == 1


def test_a_sharp_unit_moves_one_row():
    assert np.flatnonzero(np.array(at(figures.one_cell_unit(), a=40)[1]["model"]) > 1e-6) == [1]


def test_xor_needs_sharp_units_and_no_height():
    figure = figures.conditional_staircase()
    before, after = (at(figure, a=4, units=units)[1]["model"][0] for units in (4, 8))
    assert 0.1 < before < after
    assert readouts(figure, a=12, lam1=1)[0] < 0.01 < readouts(figure, lam1=8)[0]


def test_the_three_priors_are_in_order_and_the_best_exaggerates():
    figure = figures.up_and_down()
    rbm, p1, dbn = readouts(figure)
    assert readouts(figure, prior="best")[2] < dbn == p1 < rbm
    prior = at(figure, s=1)[0]["marks"]
    assert prior[0] < 0.01
    assert prior[6] > 0.4


@pytest.mark.parametrize(("m", "scale"), [(1, 1), (3, 30), (5, 2)])
def test_up_and_down_over_a_lecturers_own_rbm_is_the_sum_over_its_joint_table(m, scale):
    first = random_rbm(m, 3, m, scale)
    figure, joint, p0 = (
        figures.up_and_down(T, first),
        oracle.joint_weights(first),
        T.probabilities(),
    )
    sent_up = p0 @ (joint / joint.sum(axis=1, keepdims=True))
    assert figure.scene[0]["model"] == pytest.approx(sent_up, rel=1e-5)
    assert figure.scene[1]["model"] == pytest.approx(joint / joint.sum(axis=0) @ sent_up, rel=1e-5)
    assert list(figure.controls) == ["prior"]
    alone, _, dbn = readouts(figure, prior="RBM's own")
    assert dbn == pytest.approx(alone)
    for prior in figure.controls["prior"].options:
        assert not [value for panel in at(figure, prior=prior) for value in cut_off(panel)]


def test_up_and_down_lines_a_target_up_with_the_rbms_names():
    parts = random_rbm(0, 3, 2)
    first = RBM(parts.W, parts.b, parts.c, names=["a", "b", "c"])
    figure = figures.up_and_down(Distribution(["100"], [1], names=["c", "a", "b"]), first)
    assert figure.scene[1]["target"] == [0, 1, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("preset", figures.cube_cover().controls["preset"].options)
def test_three_units_finish_each_cover(preset):
    figure = figures.cube_cover()
    assert readouts(figure, preset=preset, units=3)[1] <= 1e-3 < readouts(figure, units=2)[1]


@pytest.mark.parametrize(("beta", "layers"), [(0, 6), (1, 3)])
def test_when_the_gray_code_arrives(beta, layers):
    figure = figures.gray_code()
    assert readouts(figure, beta=beta, layers=layers)[1] <= 1e-4
    assert readouts(figure, layers=layers - 1)[1] > 1


@pytest.mark.parametrize(
    "make", [figures.kl_dip, figures.one_after_another, figures.staircase, figures.up_and_down]
)
@pytest.mark.parametrize("name", AWKWARD)
def test_a_readers_own_target_draws_at_every_end(make, name):
    figure = make(AWKWARD[name])
    for state in (
        [0] * len(figure.state),
        [len(c["options"]) - 1 for c in figure.spec["controls"]],
    ):
        figure.state = state
        assert not figure.error


def test_the_hidden_side_is_the_sum_over_the_joint_table():
    figure = figures.staircase()
    p_h = oracle.joint_weights(construct(T, a=8, lam1=2)).sum(axis=0)
    few = p_h[[0, 8, 4, 2, 1]] / p_h.sum()
    shown = at(figure, view="hidden side", a=8, lam1=2)[1]["model"]
    assert shown == pytest.approx([*few, 1 - few.sum()], rel=1e-5)
    assert at(figure, a=40, lam1=10)[1]["model"] == pytest.approx([0, *T.masses, 0], abs=1e-3)


def test_the_monomials_outnumber_the_dimensions_from_degree_seven():
    figure = figures.thin_surface()
    assert readouts(figure, degree=6) == [0, 343, 361]
    assert readouts(figure, degree=7) == [0, 512, 484]


def test_the_two_pairs_never_need_the_same_unit():
    figure = figures.parallel_paths()
    units = [readouts(figure, layer=layer) for layer in (1, 2, 3)]
    assert units == [["v₄", "v₃"], ["v₃", "v₄"], ["v₄", "v₃"]]


def test_each_seed_of_the_race_gets_what_fit_gives_it():
    for method, kls in figures.greedy_race(T, [0, 50], [3, 4], rate=0.3).items():
        for seed, found in zip([3, 4], kls[:, :, -1], strict=True):
            first = fit(T, 5, method=method, steps=50, rate=0.3, rng=seed)
            prior = greedy_prior(first, T)
            second = fit(prior, 10, method="cd", steps=50, rate=0.3, rng=100 + seed)
            models = first, up_down(first, T), DBN.stack(first, second)
            assert found == pytest.approx([kl(T, model) for model in models], rel=1e-9)


FOLLOWERS = [
    figures.kl_dip,
    figures.staircase,
    figures.up_and_down,
    figures.cube_cover,
    figures.gray_code,
]


@pytest.mark.parametrize("make", FOLLOWERS)
def test_a_figure_opens_on_the_target_it_is_given(make):
    counts, rows = {"001": 2, "010": 1, "111": 1}, ["001", "010", "001", "111"]
    for own in (Distribution.from_dict(counts), counts, rows):
        (bars,) = (panel for panel in make(own).scene if panel.get("target"))
        assert dict(zip(bars["labels"], bars["target"], strict=True))["001"] == 0.5


@pytest.mark.parametrize("make", FOLLOWERS)
def test_the_bars_of_four_bits_are_not_squashed_and_their_axis_stays_still(make):
    figure = make(Distribution.from_table(np.arange(16) % 5))

    def axis():
        (bars,) = (panel for panel in figure.scene if panel.get("target"))
        return max(bars["target"]), bars["limits"], bars["root"]

    tallest, (_, top), root = opening = axis()
    assert (tallest / top) ** (0.5 if root else 1) >= 0.3
    for i, control in enumerate(figure.spec["controls"]):
        if control["kind"] in ("slider", "stepper"):
            figure.state = [0 if j == i else position for j, position in enumerate(figure.state)]
            assert axis() == opening


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_the_cube_figures_reach_a_target_of_any_width(n):
    target = random_target(n, n)
    cover, gray = figures.cube_cover(target), figures.gray_code(target)
    assert readouts(cover, units=cover.controls["units"].max)[1] <= 1e-3
    for _, beta in gray.controls["beta"].options:
        assert readouts(gray, beta=beta, layers=2**n - 1)[1] <= 1e-4
        cube = gray.scene[0]
        assert len({(node["x"], node["y"]) for node in cube["nodes"]}) == 2**n
        assert sum(edge["name"] != "one flip" for edge in cube["edges"]) == 2**n - 2**beta


@pytest.mark.parametrize("make", FOLLOWERS)
@pytest.mark.parametrize(
    "target", [{"101": 1}, AWKWARD["tiny masses"], random_target(3, 3), random_target(4, 4)]
)
def test_the_axes_hold_a_readers_own_target(make, target):
    figure, rng = make(target), np.random.default_rng(0)
    for _ in range(15):
        sizes = [len(control["options"]) for control in figure.spec["controls"]]
        figure.state = [int(rng.choice([0, size - 1, rng.integers(size)])) for size in sizes]
        assert not figure.error
        assert not [value for panel in figure.scene for value in cut_off(panel)]


def test_a_wide_target_is_refused():
    with pytest.raises(ValueError, match="room for 5"):
        figures.staircase(Distribution.from_dict({"0" * 784: 1}))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: figures.gray_code(["01010"]), "room for 4"),
        (lambda: figures.up_and_down(T, random_rbm(0, 3, 6)), "first has 6 hidden units"),
        (lambda: figures.up_and_down(T, RBM.uniform(3)), "no hidden units"),
        (lambda: figures.up_and_down(T, random_rbm(0, 4, 2)), "3 bits"),
        (lambda: figures.up_and_down(T, T), "first must be"),
        (lambda: figures.image_sets([["01"]], 2), "dict from titles"),
        (lambda: figures.training_curves([0, 1], {"cd": [[1, 2]]}), r"\(seeds, 3, 2\)"),
        (lambda: figures.samples_and_scores({"a": [RBM.uniform(3)]}, T, T, 3), "two or more"),
    ],
)
def test_a_figure_names_what_it_cannot_draw(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@pytest.mark.parametrize(("w1", "w2", "on"), [(4, 4, 0.5), (-8, 2, 0.1), (0, 8, 0.9)])
def test_the_dot_lies_on_its_segment_and_on_the_side_of_its_weights(w1, w2, on):
    solid, _, values = at(figures.tetrahedron(), w1=w1, w2=w2, on=on)
    off_end, on_end, dot = np.array([place for _, place in solid["points"][-3:]])
    assert dot == pytest.approx((1 - on) * off_end + on * on_end, abs=1e-5)
    for x, y, height in (off_end, on_end):
        assert height == pytest.approx(x * y, abs=1e-5)
    side = np.sign(np.round(dot[2] - dot[0] * dot[1], 4))
    assert side == np.sign(w1 * w2) == np.sign(values["values"][0][1])


def test_five_faces_is_the_best_that_two_units_can_do():
    figure = figures.cross_ratios()
    assert readouts(figure) == ["5 of 6", "v₂ v₃"]
    logs = np.log(oracle.marginal(RBM([[3, 3, -3], [3, -3, 3]], [1, 2, 3], [-3, -3])))
    faces = [[0, 2, 4, 6], [1, 3, 5, 7], [0, 1, 4, 5], [2, 3, 6, 7], [0, 1, 2, 3], [4, 5, 6, 7]]
    assert figure.scene[1]["model"] == pytest.approx(logs[faces] @ [1, -1, -1, 1], rel=1e-5)
    for first, second in np.ndindex(8, 8):
        figure.state = [first, second, 0, 2]
        assert readouts(figure)[0] != "6 of 6"


@pytest.mark.parametrize("preset", figures.hinges().controls["preset"].options)
def test_each_hinge_brings_one_more_point_onto_the_target(preset):
    figure = figures.hinges()
    for units in range(8):
        model, target = (c["y"] for c in at(figure, preset=preset, units=units)[1]["curves"])
        assert model[: units + 1] == pytest.approx(target[: units + 1], abs=0.005)
        assert model[units + 1] == pytest.approx(target[units + 1], abs=0.7)
    assert readouts(figure)[0] == 14
    assert readouts(figure)[1] <= 0.01
    assert readouts(figure)[2] <= 1e-4


def test_early_hinges_can_be_nearer_the_target_but_not_nearer_their_aim():
    figure = figures.hinges()
    early, last = (readouts(figure, preset="exactly three ones", units=m)[1:] for m in (2, 7))
    assert [round(early[0], 5), round(last[0], 5)] == [0.00072, 0.00196]
    assert last[1] < early[1]


@pytest.mark.parametrize("weights", ["equal", "doubling", "random"])
def test_the_half_space_is_a_staircase_in_a_hadamard_matrix(weights):
    signs, curves, values = at(figures.sign_matrix(), weights=weights, D=5, percent=30)
    matrix = np.array([[int(sign + "1") for sign in row] for row in signs["rows"]])
    assert (matrix @ matrix.T == 32 * np.eye(32)).all()
    assert sorted(signs["inside"], reverse=True) == signs["inside"]
    total = matrix[np.arange(32) < np.array(signs["inside"])[:, None]].sum()
    assert [value for _, value in values["values"][1:]] == pytest.approx(
        [total, abs(total) / 1024], rel=1e-5
    )
    found, bound = (curve["y"] for curve in curves["curves"])
    assert np.less(found, bound).all()


@pytest.mark.parametrize(("D", "best"), [(2, 4 / 16), (6, 128 / 4096)])
def test_the_highest_correlation_that_the_controls_reach(D, best):
    figure = figures.sign_matrix()
    settings = product(figure.controls["weights"].options, range(10, 101, 10))
    assert max(readouts(figure, D=D, weights=w, percent=p)[2] for w, p in settings) == best
