import numpy as np
import pytest

from rbmlib import RBM, Distribution, fit
from rbmlib.training.data import as_data
from rbmlib.training.diagnosis import fault_of
from tests.cases import T, noisy_copies, parity

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "options", [{"penalty": 1}, {"rate": 0.01, "steps": 200}, {"method": "cd", "steps": 200}]
)
def test_a_stall_is_reported_at_the_callers_line(options):
    with pytest.warns(UserWarning, match="stalled.*independent bits. Try") as caught:
        fit(parity(4), 8, rng=0, **options)
    assert caught[0].filename == __file__


def test_a_stall_is_seen_where_no_layer_can_be_summed():
    with pytest.warns(UserWarning, match="stalled"):
        fit(noisy_copies(200), 40, penalty=10, rate=0.01, steps=100, rng=0)


def test_a_model_worse_than_independent_bits_is_reported():
    with pytest.warns(UserWarning, match="collapsed.*worse than independent"):
        fit(["111", "110"], 3, method="cd", rate=1e-6, steps=20, rng=0)


@pytest.mark.parametrize("exactly", [True, False])
def test_mass_away_from_the_data_is_found(exactly):
    rows, rng = noisy_copies(300), np.random.default_rng(0)
    data, sound = as_data(rows), fit(rows, 8, rng=0, steps=100)
    assert fault_of(sound, data, rng, exactly=exactly) == ""
    # One more unit, which the data never turn on, lifts the all-ones pattern far above them.
    lift = sound.free_energy("1" * 100) - sound.free_energy(rows).mean() + 30
    spoilt = sound.add_unit(np.full(100, 10), lift - 1000)
    assert "collapsed: its own samples" in fault_of(spoilt, data, rng, exactly=exactly)


def test_data_with_nothing_to_learn_raise_no_alarm():
    coins = Distribution.from_table(RBM(np.zeros((0, 3)), [1, 0, -1], []).probabilities())
    assert np.abs(fit(coins, 2, rng=0).probabilities() - coins.probabilities()).max() < 0.01
    assert fit(T, 0).n_hidden == 0


def test_a_stall_on_a_rare_pattern_is_reported_and_a_good_fit_is_not():
    skewed = {"000000": 999, "111111": 1}
    with pytest.warns(UserWarning, match="stalled"):
        fit(skewed, 2, method="pcd", steps=300, rng=0)
    assert np.exp(fit(skewed, 2, penalty=0, rng=0).log_prob("111111")) == pytest.approx(1e-3, 0.01)


def test_a_lost_pattern_is_reported_where_there_were_units_enough():
    with pytest.warns(UserWarning, match="lost a pattern"):
        fit({"0" * 40: 99, "1" * 20 + "0" * 20: 1}, 2, penalty=8e-4, rng=0)
