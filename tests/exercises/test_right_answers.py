"""A right answer passes in any form, and by any method that its exercise allows."""

import pytest

from rbmlib.exercises import check
from tests.exercises.answers import RIGHT, altered

# For each exercise: a piece of the right answer, and other things that could stand there.
OTHER_WAYS = {
    "1.5": (
        "softmax(logs)",
        "list(softmax(logs))",
        "softmax(logs)[:, None]",
        "(p for p in softmax(logs))",
        "Distribution.from_table(softmax(logs))",
    ),
    "1.6": (
        "up @ down",
        "(up @ down).tolist()",
        "np.float32(up @ down)",
        "tuple(row @ down for row in up)",
    ),
    "2.4": (
        "rbm.add_unit(w, c)",
        "rbm.add_unit(*pattern_unit(u, a=40, lam=lam))",  # as sharp as the chapter's own
        "rbm.add_unit(w, c + 0.003)",
        "RBM([w, *rbm.W], rbm.b, [c, *rbm.c])",
    ),
    "2.5": (
        "return w, c",
        "return [list(w), c]",
        "return w[None], np.array([c])",
        "yield w; yield c",
    ),
    "3.5": (
        "return best",
        "return int(best)",
        "return np.uint8(best)",
        "return float(best)",
        "return np.array([best])",
        "p0 -= p; return best",
    ),
    "3.6": (
        "return best",
        "return best + 0.019",
        "return best - 0.019",
        "return np.array([best])",
        "return (best,)",
    ),
    "4.5": (
        "return rbm",
        "return RBM(rbm.W[::-1], rbm.b, rbm.c[::-1], names=list('abcde')[: rbm.n_visible])",
    ),
    "4.6": ("a=90", "a=70", "a=1000"),
    "5.4": ("a=80", "a=30", "a=1000"),
    "5.5": (
        "softmax(logs)",
        "tuple(softmax(logs))",
        "softmax(logs)[None]",
        "np.exp(logs) / np.exp(logs).sum()",
    ),
    "6.4": (
        "p0 @ posterior",
        "Distribution.from_table(p0 @ posterior)",
        "list(p0 @ posterior)",
        "np.matmul(p0, posterior, out=prior)",
    ),
    "6.5": (
        "(p0 @ terms).sum()",
        "float((p0 @ terms).sum())",
        "(p0 @ terms).sum(keepdims=True)",
        "np.array((p0 @ terms).sum())",
    ),
    "7.5": (
        'np.einsum("v,vi,vj->ij", p0 - rbm.probabilities(), h, v)',
        "((p0 * h.T) @ v - (rbm.probabilities() * h.T) @ v).tolist()",
        "sum(d * np.outer(*pair) for d, *pair in zip(p0 - rbm.probabilities(), h, v))",
    ),
    "7.6": (
        "mean(target) - mean(rbmlib.up_down(rbm, target))",
        "weight_gradient(rbm, target.probabilities())"
        " - weight_gradient(rbm, up_down(rbm, target).probabilities())",
        "list(mean(target) - mean(up_down(rbm, target)))",
    ),
    "8.5": (
        "return blocks",
        "return tuple(map(tuple, blocks))",
        "return [set(block) for block in blocks]",
        "return {frozenset(block) for block in blocks}",
        "return [np.array(block) for block in blocks]",
        "return [block if len(block) == 2 else block[0] for block in blocks]",
        "yield from blocks",
        "patterns.clear(); return blocks",
    ),
    "8.6": (
        "return code",
        "return tuple(code)",
        "return np.array(code)",
        "return np.array([list(map(int, v)) for v in code])",
        "return reversed(code)",
        "return [v[::-1] for v in code]",
    ),
    "9.4": (
        "return best",
        "return np.str_(best)",
        "return np.array([best])",
        "return list(best)",
        "return np.array([int(bit) for bit in best])",
    ),
    "9.5": ("sum(terms)", "np.sum(terms, keepdims=True)", "round(float(sum(terms)), 7)"),
    "10.4": ("eps=1e-6", "eps=1e-9", "eps=1e-4"),
    "10.5": (
        "return j, k",
        "return {j, k}",
        "return [k, j]",
        "return np.array([j, k], np.int32)",
        "return np.array([j]), np.array([k])",
        "W *= 0; return j, k",
    ),
    "11.4": (
        "softplus(on) - softplus(off)",
        "list(np.log(expit(-off) / expit(-on)))",
        "(softplus(on) - softplus(off))[:, None]",
    ),
    "11.5": ("60 * W, -60", "30 * W, -30", "1000 * W, -1000"),
}


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [(n, OTHER_WAYS[n][0], new) for n in RIGHT for new in OTHER_WAYS[n]],
)
def test_a_right_answer_passes(number, old, new, capsys):
    check(number, altered(number, old, new))
    assert capsys.readouterr().out.startswith(f"Exercise {number}: passed")
