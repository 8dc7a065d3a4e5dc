"""What each release pickled still opens. Never rewrite these fixtures."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import rbmlib as rb
from rbmlib.training.data import as_data
from tests.project import ROOT

NAMES = {"1.0": None, **dict.fromkeys(["1.1", "1.2", "1.3"], ("tea", "café", "toast"))}
releases = pytest.mark.parametrize("release", NAMES)


def fixture(release):
    return ROOT / f"tests/fixtures/release-{release}.pickle"


def opened(release):
    return pickle.loads(fixture(release).read_bytes())


@releases
def test_a_pickle_opens_before_rbmlib_is_imported(release):
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['estimate'].value)"
    stored = fixture(release).read_bytes()
    assert float(subprocess.check_output([sys.executable, "-c", code], input=stored)) == 3.5


@releases
def test_the_models_are_whole(release):
    old, v = opened(release), rb.all_states(3)
    rbm = rb.RBM([[1, -2, 0.5], [0.25, 3, -1]], [0.5, -1, 2], [-0.5, -np.inf])
    dbn = rb.DBN.stack(rbm, rb.RBM([[2, -1]], [0.5, 0.25], [-1]))
    classifier = rb.DiscriminativeRBM([[1, -2, 0.5]], [[2, -1]], [0.5], [0, 1])
    np.testing.assert_equal(old["rbm"].log_prob(v), rbm.log_prob(v))
    np.testing.assert_equal(old["dbn"].log_prob(v), dbn.log_prob(v))
    np.testing.assert_equal(old["discriminative"].predict_proba(v), classifier.predict_proba(v))
    assert old["distribution"].probabilities().tolist() == [0, 0, 0, 0.25, 0, 0, 0.75, 0]
    assert rb.fit(old["distribution"], 1, rng=0).names == NAMES[release]
    for model in ("rbm", "dbn", "discriminative", "distribution"):
        assert old[model].names == NAMES[release]
    assert type(old["estimate"]) is rb.Estimate
    assert old["estimate"].standard_error == 0.125
    assert old["estimate"].log_prob("010") == -rbm.free_energy("010") - 3.5


@releases
def test_the_errors_keep_their_kinds_and_words(release):
    old = opened(release)
    for name, kind, words in [
        ("too_large", rb.TooLargeError, "27 bits"),
        ("no_gain", ValueError if release == "1.0" else rb.NoGainError, "No gain"),
        ("unreadable", ValueError, "bad.npz"),
    ]:
        assert isinstance(old[name], kind)
        assert words in str(old[name])


def test_a_sample_is_one_still():
    assert as_data(opened("1.3")["sample"]).counts.tolist() == [1, 2]


def test_hidden_names_and_upward_biases_are_whole():
    old = opened("1.2")
    assert old["rbm"].hidden_names == ("p", "q")
    assert old["dbn"].upward[0].tolist() == [-0.5, -np.inf]
    assert not old["rbm"].W.flags.writeable
    assert pickle.loads(pickle.dumps(old["rbm"])).hidden_names == ("p", "q")


@pytest.mark.parametrize("release", ["1.1", "1.2", "1.3"])
def test_the_rows_of_a_file_are_whole(release):
    old = opened(release)
    assert np.asarray(old["rows"]).tolist() == [[0, 1, 1], [1, 1, 0]]
    assert old["rows"].names == NAMES["1.1"]
    assert old["rows"]["café"].tolist() == [1, 1]
    assert old["row"].tolist() == [0, 1, 1]
