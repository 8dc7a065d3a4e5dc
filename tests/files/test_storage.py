import pickle
import struct
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rbmlib import DBN, RBM, DiscriminativeRBM, load, save
from tests.cases import T

FIXTURES = Path(__file__).parents[1] / "fixtures"
TOP = RBM([[0.1, -0.0], [1e-310, 1e15], [1 / 3, 2]], [-1, 2], [3, -np.inf, 4])
# The models in the fixtures. Those files stand for what readers have saved: never rewrite them.
VERSION_1 = {
    "rbm": TOP,
    "discriminative": DiscriminativeRBM([[1, 2]], [[3, 4, 5]], [0.6], [7, 8, 9]),
    "dbn": DBN([([[1], [2], [3]], [0.4]), ([[5, 6, 7], [8, 9, 10]], [11, 12, 13])], TOP),
}
VERSION_2 = {
    "rbm": RBM(TOP.W, TOP.b, TOP.c, names=["thé", "<b>, 2"]),
    "discriminative": DiscriminativeRBM([[1, 2]], [[3, 4]], [0.6], [7, 8], names=["x", ""]),
    "dbn": DBN(VERSION_1["dbn"].layers, TOP, names=["only"]),
}
STACKED = RBM([[0.5, -1]], [2, 3], [-np.inf])
VERSION_3 = {
    "dbn": DBN.stack(STACKED, VERSION_1["dbn"]),
    "named-dbn": DBN.stack(
        VERSION_2["rbm"], DBN.stack(RBM([[1, 2, 3]], [4, 5, 6], [7]), RBM([[8]], [9], [0]))
    ),
}
HIDDEN = RBM(TOP.W, TOP.b, TOP.c, names=["thé", "2"], hidden_names=["p", "q", "r"])
VERSION_4 = {"rbm": HIDDEN, "dbn": DBN.stack(RBM([[1], [2]], [3], [4, 5], names=["v"]), HIDDEN)}
MODELS = {
    **{f"hidden names, {name}": model for name, model in VERSION_4.items()},
    "a named top and no layers": DBN([], VERSION_2["rbm"]),
    **{f"stacked {name}": model for name, model in VERSION_3.items()},
    **VERSION_1,
    **{f"named {name}": model for name, model in VERSION_2.items()},
    "no units": RBM.uniform(3),
    "no layers": DBN([], TOP),
}


def contents(model):
    if isinstance(model, DBN):
        parts = [part for layer in model.layers for part in layer] + [*model.upward]
        return (
            DBN,
            model.names,
            [(part.shape, part.tobytes()) for part in parts],
            contents(model.top),
        )
    parts = [getattr(model, name) for name in "WVbcd" if hasattr(model, name)]
    names = model.names, getattr(model, "hidden_names", None)
    return type(model), names, [(part.shape, part.tobytes()) for part in parts]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.npz"


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_a_model_comes_back_bit_for_bit_under_the_name_given(model, tmp_path):
    save(model, str(tmp_path / "no suffix"))
    assert contents(load(tmp_path / "no suffix")) == contents(model)
    assert [file.name for file in tmp_path.iterdir()] == ["no suffix"]


@pytest.mark.parametrize("name", VERSION_1)
@pytest.mark.parametrize(("version", "models"), [(1, VERSION_1), (2, VERSION_2)])
def test_every_version_is_still_read_and_written(version, models, name, path):
    fixture = FIXTURES / f"{name}-v{version}.npz"
    assert contents(load(fixture)) == contents(models[name])
    save(models[name], path)
    with np.load(fixture) as old, np.load(path) as new:
        np.testing.assert_equal(dict(new), dict(old))


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def fill_the_disk(file, **arrays):
        file.write(b"PK")
        raise OSError("No space left on device")

    save(TOP, path)
    monkeypatch.setattr(np, "savez", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        save(RBM.uniform(1), path)
    assert contents(load(path)) == contents(TOP)
    assert list(path.parent.iterdir()) == [path]


def test_saving_again_keeps_links_and_permissions(path):
    save(RBM.uniform(1), path)
    path.chmod(0o600)
    (link := path.with_name("link")).symlink_to(path)
    save(TOP, link)
    assert contents(load(path)) == contents(TOP)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "write", [lambda path: path.write_text("0,1\n1,0\n"), lambda path: np.savez(path, W=np.eye(2))]
)
def test_a_file_that_is_no_model_is_never_replaced(write, path):
    write(path)
    before = path.read_bytes()
    with pytest.raises(FileExistsError, match="not a saved model"):
        save(TOP, path)
    assert path.read_bytes() == before


def test_an_empty_file_may_be_filled(path):
    path.touch()
    save(TOP, path)
    assert contents(load(path)) == contents(TOP)


def test_a_cut_file_is_refused(path):
    whole = (FIXTURES / "rbm-v1.npz").read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="cut short"):
            load(path)


@pytest.mark.slow
def test_no_corrupted_byte_gives_another_model(path):
    whole, refused = (FIXTURES / "dbn-v1.npz").read_bytes(), 0
    for i in range(len(whole)):
        path.write_bytes(whole[:i] + bytes([whole[i] ^ 1 << i % 8]) + whole[i + 1 :])
        try:
            model = load(path)
        except ValueError:
            refused += 1
        else:  # the byte was in a field that nothing reads, such as a date
            assert contents(model) == contents(VERSION_1["dbn"])
    assert refused > len(whole) / 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rbmlib_version": 5}, "version 5.*Upgrade"),
        ({"rbmlib_version": 4, "top_names": [7, 8]}, "top_names are not a list of texts"),
        ({"rbmlib_version": 2}, "not those of format version 2"),
        ({"rbmlib_version": 2, "names": ["a", "b"]}, "2 names for 1 bits"),
        ({"rbmlib_version": 2, "names": [7]}, "not a list of texts"),
        ({"rbmlib_version": None}, "not written by rbmlib"),
        ({"rbmlib_version": "1"}, "not written by rbmlib"),
        ({"kind": "Tree"}, "'Tree', is not a kind"),
        ({"b1": None}, "no array 'b1'"),
        ({"depth": 0}, "unexpected arrays"),
        ({"depth": 1.5}, "depth must be a whole number"),
        ({"b": [np.nan, 0]}, "damaged: b at position 0 is nan"),
        ({"b": np.array([1, None])}, "not written by rbmlib"),
    ],
)
def test_a_wrong_archive_is_named(changes, message, path):
    with np.load(FIXTURES / "dbn-v1.npz") as good:
        arrays = {**good, **changes}
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})
    with pytest.raises(ValueError, match=message):
        load(path)


@pytest.mark.parametrize("content", [b"0,1\n1,0\n", pickle.dumps(TOP)], ids=["csv", "pickle"])
def test_a_foreign_file_is_refused(content, path):
    path.write_bytes(content)
    with pytest.raises(ValueError, match="not written by rbmlib"):
        load(path)


def test_bad_arguments_are_named(path):
    with pytest.raises(TypeError, match="not Distribution"):
        save(T, path)
    with pytest.raises(FileNotFoundError, match="no folder"):
        save(TOP, path / "model.npz")
    with pytest.raises(FileNotFoundError):
        load(path)


@pytest.mark.parametrize("name", ["new/", ".", ""])
def test_a_folder_is_not_a_place_to_save(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="not a file"):
        save(RBM.uniform(2), name)
    assert not list(tmp_path.iterdir())


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    save(RBM.uniform(2), "~/model.npz")
    assert load("~/model.npz").n_visible == load(tmp_path / "model.npz").n_visible == 2


def test_a_write_protected_file_is_kept(path):
    save(TOP, path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"model\.npz is write-protected"):
        save(RBM.uniform(1), path)
    assert contents(load(path)) == contents(TOP)


def test_a_read_only_folder_is_named_and_the_draft_is_not(path, monkeypatch):
    def refuse(draft, mode):  # root may write anywhere, so the refusal is staged
        raise PermissionError(13, "Permission denied", str(draft))

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(PermissionError, match=r"Cannot save into .*model\.npz") as caught:
        save(TOP, path)
    assert ".tmp" not in str(caught.value)


def test_a_model_that_someone_compressed_still_opens(path):
    with np.load(FIXTURES / "dbn-v1.npz") as arrays:
        np.savez_compressed(path, **arrays)
    assert contents(load(path)) == contents(VERSION_1["dbn"])


@pytest.mark.parametrize("lies", [False, True])
def test_a_small_file_is_not_expanded_into_a_huge_one(lies, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("rbmlib_version.npy", bytes(80 << 20))
    if lies:
        path.write_bytes(path.read_bytes().replace(*(struct.pack("<I", n) for n in (80 << 20, 99))))
    tracemalloc.start()
    with pytest.raises(ValueError, match="not written by rbmlib"):
        load(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2e6


@pytest.mark.parametrize(("version", "models"), [(3, VERSION_3), (4, VERSION_4)])
def test_later_versions_still_open(version, models):
    for name, model in models.items():
        assert contents(load(FIXTURES / f"{name}-v{version}.npz")) == contents(model)
