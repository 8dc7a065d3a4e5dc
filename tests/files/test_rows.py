import copy
import io
import pickle

import numpy as np
import pytest

from rbmlib import RBM, read_patterns

pytestmark = pytest.mark.filterwarnings("error")

ROWS = read_patterns(io.StringIO("c,a,b\n1,0,0\n1,1,0\n0,1,1\n"))
MODEL = RBM([[1, 2, 4]], [0.5, -1, 3], [0], names=["a", "b", "c"])
KEEPING = {
    "copy": lambda row: row.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "astype": lambda row: row.astype(bool),
    "comparison": lambda row: row > 0,
    "arithmetic": lambda row: 1 - (1 - row),
    "with an array": lambda row: np.ones(3) * row,
    "with another row": lambda row: row & ROWS[1],
    **{f"pickle {p}": lambda row, p=p: pickle.loads(pickle.dumps(row, p)) for p in (2, 5)},
}
LOSING = {
    "slice": lambda row: row[::-1],
    "take": lambda row: row.take([1, 2, 0]),
    "roll": lambda row: np.roll(row, 1),
    "reshape": lambda row: row.reshape(1, 3),
    "copy of a slice": lambda row: row[::-1].copy(),
    "pickle of a slice": lambda row: pickle.loads(pickle.dumps(row[::-1])),
    "with other names": lambda row: row & ROWS[0, ::-1],
}


@pytest.mark.parametrize("use", KEEPING.values(), ids=KEEPING)
def test_a_row_keeps_its_names_while_its_bits_stay_in_place(use):
    assert MODEL.log_prob(use(ROWS[0])) == MODEL.log_prob("001")


@pytest.mark.parametrize("use", LOSING.values(), ids=LOSING)
def test_a_row_that_has_lost_its_names_is_refused_by_a_model_with_names(use):
    bits = use(ROWS[0])
    with pytest.raises(ValueError, match=r"loses them.*np\.array\(v\)"):
        MODEL.log_prob(bits)
    assert type(MODEL)(MODEL.W, MODEL.b, MODEL.c).log_prob(bits) == MODEL.log_prob(np.array(bits))


def test_a_list_of_such_rows_is_treated_as_one_of_them_is():
    rows, unnamed = [row[::-1] for row in ROWS], type(MODEL)(MODEL.W, MODEL.b, MODEL.c)
    with pytest.raises(ValueError, match="loses them"):
        MODEL.log_prob(rows)
    np.testing.assert_equal(unnamed.log_prob(rows), MODEL.log_prob(np.array(rows)))


def test_a_table_keeps_its_names_when_copied_or_compared():
    expected = MODEL.log_prob(["001", "101", "110"])
    for table in (copy.deepcopy(ROWS), pickle.loads(pickle.dumps(ROWS)), ROWS == 1, ROWS != 0):
        np.testing.assert_equal(MODEL.log_prob(table), expected)


def test_sums_and_products_are_plain():
    assert type(ROWS[0].sum()) is type(ROWS[0] @ ROWS[1]) is np.int64
    assert type(ROWS[0] @ np.eye(3)) is type((ROWS == 1).mean(axis=0)) is np.ndarray


def test_a_copy_is_its_own_and_a_row_is_not_the_table():
    row = ROWS[0]
    twin = copy.copy(row)
    row += 1
    assert (row.names, row.tolist()) == (ROWS.names, [2, 1, 1])
    assert twin.tolist() == ROWS[0].tolist() == [1, 0, 0]
