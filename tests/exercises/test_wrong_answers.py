"""Plausible wrong answers fail, with advice that fits them."""

import re

import numpy as np
import pytest

from rbmlib.exercises import check, passes
from tests.exercises.answers import RIGHT, altered

# For each exercise: a piece of the right answer, what a reader might write there, and the advice.
SLIPS = {
    "1.5": [
        ("softmax(logs)", "np.exp(logs)", "Divide by their sum"),
        ("h @ W", "h @ W.T", "transposed? W is (3, 2)"),
        ("h @ c + ", "", "hidden biases"),
        ("all_states(len(c))", "all_states(len(b) + 1)", "Check the shapes"),
        ("softmax(logs)", "softmax(logs)[::-1]", ""),
        ("softmax(logs)", "RBM(W.T, c, b).probabilities()", "numpy alone"),
        (
            "softplus(h @ W + b).sum()",
            "np.log(np.exp(all_states(len(b)) @ (h @ W + b)).sum())",
            "no list of the visible states",
        ),
    ],
    "1.6": [
        ("up @ down", "(up @ down).T", "transposed"),
        ("up @ down", "down @ up", "shape should be (4, 4)"),
        ("up @ down", "up @ down @ up @ down", ""),
        ("up @ down", "(up @ down).round(2)", ""),
        (" + c)", ")", ""),
    ],
    "2.4": [
        ("goal / (1 - goal) * (1 - q) / q - 1", "goal / q - 1", "renormalising"),
        ("a=100", "a=6", "sharp enough"),
        (" / q - 1)", " / q)", "p(u)"),
        ("lam=lam", "lam=max(lam, 0)", "p(u)"),
        ("pattern_unit(u,", "pattern_unit(u[::-1],", ""),
        ("rbm.add_unit(w, c)", "rbm", "one more unit"),
        ("rbm.add_unit(w, c)", "RBM([w], rbm.b, [c])", "one more unit"),
        ("rbm.add_unit(w, c)", "rbm.add_unit(w, c).add_unit(0 * w, 0)", "at most 2 hidden"),
    ],
    "2.5": [
        ('if mark == "?"]]', 'if mark == "?"][:1]]', "bit"),
        ('if mark == "?"]]', 'if mark == "?"][:2]]', ""),
        ('if mark == "?"]]', 'if mark == "?"][-1:]]', ""),
        ('[j for j, mark in enumerate(face) if mark == "?"]', 'face.find("?")', ""),
        ('mark == "?"', "False", "treated as a 0"),
        ("return w, c", 'return a * (w > 0), lam - face.count("1") * a', "½ missing"),
        ("return w, c", "return w.astype(int), c", ""),
        ("c = lam", "c = abs(lam)", ""),
        ("c = lam", "c = int(lam)", ""),
        ("return w, c", "return c, w", "a weight for each bit"),
    ],
    "3.5": [
        ("gains * (p0 > p)", "p0 - p", "largest shortfall"),
        (" * (p0 > p)", "", "only lift"),
        (" + rel_entr(1 - p0, 1 - p)", "", ""),
        ("gains * (p0 > p)", "p0 / p", ""),
        ("gains * (p0 > p)", "p0", ""),
        ("gains * (p0 > p)", "(p0 - p) / np.sqrt(p * (1 - p))", ""),
        ("rel_entr(p0, p)", "p0 * np.log(p0 / p)", ""),  # NaN at a zero of the target
        ("return best", "return best - len(p)", "a position"),
        ("return best", "return best + 0.5", "a position"),
        ("return best", "return True", "a position"),
    ],
    "3.6": [
        ("a=a", "a=400", "infinite a"),
        ("a=a", "a=7", ""),
        ("return best", "return best + 0.022", "gets lower"),
        ("return best", "return best - 0.022", "gets higher"),
        ("return best", "return round(best, 1)", ""),
        ("return best", "return left(best)", ""),
        ("return best", "return -1e300", "between"),
        ("(-5, 5)", "(0, 5)", ""),
        ("pattern_unit(u,", "pattern_unit(target.support[target.masses.argmax()],", ""),
    ],
    "4.5": [
        ("M * mass > 1", "True", "too rare"),
        ("M * mass > 1", "mass > 1e-3 and M * mass > 1", ""),
        ("6 * np.log(M)", "10", "leak"),
        ("6 * np.log(M)", "60", "leak"),
        ("4 * 2**target.n_visible / eps", "1e9", "M too small"),
        ("2**target.n_visible", "len(target.masses)", "M too small"),
        ("return rbm", "return RBM(rbm.W.clip(0), rbm.b, rbm.c)", "½ missing"),
        ("return rbm", "return rbm.add_unit(rbm.b, 0)", "at most 3 hidden"),
    ],
    "4.6": [
        ("target.masses.min()", "target.masses[0]", "unsorted"),
        ("target.masses.min()", "target.masses.min() / 2", "at most 3 hidden"),
        ("mass / least - 1", "mass / least", "the -1 in log"),
        ("a=90", "a=20", "sharp enough"),
        ("mass > least", "(u != target.support[target.masses.argmin()]).any()", ""),  # ties
    ],
    "5.4": [
        ("odds**2 - 1", "odds - 1", "Expected"),
        ("odds**2 - 1", "odds**2", ""),
        ("a=80", "a=12", "sharper"),
        ("(1 - noise) / noise", "9", ""),
        ("(1 - noise) / noise", "(1 - noise) // noise", ""),
        ('"0010", "1110"', '"0110", "1010"', "opposite of XOR"),
        ('"0010", "1110"', '"0010", "1110", "1111"', "at most 2 hidden"),
    ],
    "5.5": [
        ("b[k] + ", "", "label biases"),
        ("W @ x", "W.T @ x", "transposed"),
        ("softplus", "expit", "not a sigmoid"),
        ("range(len(b))", "range(3)", ""),
        (".sum()", "[0]", ""),
        ("softmax(logs)", "np.exp(logs)", ""),
        ("softmax(logs)", "DiscriminativeRBM(W, V, c, b).predict_proba(x)", "numpy alone"),
    ],
    "6.4": [
        ("p0 @ posterior", "p0 @ posterior / prior", "Multiply by the old prior"),
        ("down * prior", "down.T * prior", "transposed"),
        ("down * prior", "down", ""),
        ("p0 @ posterior", "posterior.mean(axis=0)", ""),
        ("p0 @ posterior", "prior", ""),
        ("p0 @ posterior", "p0 @ posterior * p0.sum() / (p0 / p0).mean()", "nan"),
    ],
    "6.5": [
        (" - np.log(up)", "", "denominator"),
        ("(p0 @ terms).sum()", "p0 @ np.log(down @ prior)", "log-likelihood"),
        ("np.log(prior) + ", "", ""),
        ("(p0 @ terms).sum()", "terms.sum() / len(p0)", ""),
        ("(p0 @ terms).sum()", "(p0 @ terms).sum() / np.log(2)", ""),
    ],
    "7.5": [
        ("p0 - rbm.probabilities()", "p0", "log Z"),
        ("p0 - rbm.probabilities()", "rbm.probabilities() - p0", "sign"),
        ("p0 - rbm.probabilities()", "(p0 - rbm.probabilities()) * (p0 > 0)", ""),
        ("->ij", "->ji", "transposed"),
        (", h, v)", ", h.round(), v)", ""),
    ],
    "7.6": [
        ("rbmlib.up_down(rbm, target)", "Distribution.from_table(rbm.probabilities())", "exact"),
        ("->ij", "->ji", "transposed"),
        ("up_down(rbm, target)", "up_down(rbm, up_down(rbm, target))", ""),
        ("over.masses", "0.1 * over.masses", ""),
        ("over.masses", "over.masses * np.isfinite(target.log_prob(over.support))", ""),
    ],
    "8.5": [
        (" and not {u, v} & used", "", "used twice"),
        ("== 1 and", "<= 2 and", "differ in one bit"),
        ("int(u, 2) ^ int(v, 2)", "int(u, 2) - int(v, 2)", "differ in one bit"),
        ("== 1 and", "== 0 and", "could pair"),
        ("== 1 and", "== 1 and u[0] == v[0] and", "could pair"),
        ("== 1 and", "== 1 and len(pairs) < 4 and", "could pair"),
        ("itertools.combinations(patterns, 2)", "itertools.pairwise(patterns)", "could pair"),
        ("return blocks", "return pairs", "singles left out"),
        ("return blocks", "return [*blocks, []]", ""),
        ("return blocks", "del patterns[1:]; return [patterns]", "exactly one block"),
    ],
    "8.6": [
        (" ^ (i >> 1)", "", "counting order"),
        ("return code", "return code[:-1]", "once"),
        ("return code", "return [*code, code[0]]", "once"),
        ("return code", "return set(code)", "a list"),
        ("return code", "return [int(v, 2) for v in code]", ""),
        ("return code", "return code if n <= 4 else sorted(code)", "n = 5"),
        ("return code", 'return code if n > 1 else ["00", "01", "11", "10"]', "n = 1"),
        ("return code", "return itertools.cycle(code)", "once"),
    ],
    "9.4": [
        ("max(", "min(", "least probable"),
        ("key=rbm.log_prob", "key=len", "most probable"),
        ('"01" if mark == "?" else mark', '"01"', "that fits"),
        ('"01" if', '("01" if known.count("?") < 3 else "0") if', "most probable"),
        ("return best", "return best[: known.count('?')]", "that fits"),
        ("return best", "return known", "that fits"),
    ],
    "9.5": [
        ("sum(terms)", "np.mean(terms)", "mean over the bits"),
        ("sum(terms)", "rbm.log_prob(v)", "needs Z"),
        ("sum(terms)", "-sum(terms)", ""),
        ("sum(terms)", "sum(terms[:2])", ""),
        ("v.copy()", "v", ""),
        ("1 - other[j]", "0", ""),
    ],
    "10.4": [
        ("4 * both, 2 * fields - 2 * both.sum(axis=0)", "both, fields", "bits of 0 and 1"),
        ("both.sum(axis=0)", "couplings.sum(axis=0)", "both its bits"),
        ("4 * both", "8 * both", ""),
        ("4 * both", "4 * abs(both)", ""),
        ("2 * fields", "-2 * fields", ""),
        ("eps=1e-6", "eps=0.1", "Is eps small enough"),
    ],
    "10.5": [
        (" or (shares < 0).all()", "", "pposite"),
        ("(shares > 0).all() or ", "", ""),
        ("(shares > 0).all() or", "shares.sum() > 0 or", "columns of W"),
        ("W[:, j] * W[:, k]", "W[:2, j] * W[:2, k]", "columns of W"),
        ("W[:, j] * W[:, k]", "W[:, j].astype(int) * W[:, k].astype(int)", ""),
        ("combinations(range(W.shape[1]), 2)", "pairwise(range(W.shape[1]))", ""),
        ("return j, k", "return j, j", "two different"),
        ("return j, k", "return j + 1, k + 1", ""),
        ("return j, k", "return 0, 1", "columns of W"),
    ],
    "11.4": [
        ("    on, off", "    W = np.roll(W, -1, axis=1)\n    on, off", "not the first"),
        ("W @ np.append(xy, 0)", "W @ xy", "one column more than xy"),
        (" - softplus(off)", "", "z = 0"),
        ("softplus(on) - softplus(off)", "expit(on) - expit(off)", "not a sigmoid"),
        ("softplus(on) - softplus(off)", "softplus(on - c) - softplus(off - c)", "biases"),
        ("softplus(on) - softplus(off)", "softplus(off) - softplus(on)", "sign"),
        ("softplus(on) - softplus(off)", "sum(softplus(on) - softplus(off))", "their sum"),
    ],
    "11.5": [
        ("(-1) ** np.arange(D)", "np.ones(D)", "alternate"),
        ("(-1) ** np.arange(D)", "np.r_[1, -np.ones(D - 1)]", "D = 3"),
        (" - 0.5", "", "halfway"),
        ("60 * W, -60", "6 * W, -6", "sharp"),
        ("np.eye(2 * D, above)", "0 * np.eye(2 * D, above)", "copy"),
        ("RBM.uniform(2 * D)", "RBM.uniform(2 * D).add_unit([0] * 2 * D, 0)", "at the top"),
        ("ands], top", "ands, (60 * np.eye(2 * D), skip - 30)], top", "at most three"),
    ],
}


@pytest.mark.parametrize(
    ("number", "old", "new", "advice"), [(n, *slip) for n in RIGHT for slip in SLIPS[n]]
)
def test_a_likely_slip_fails_and_is_shown(number, old, new, advice, capsys):
    check(number, altered(number, old, new))
    printed = capsys.readouterr().out
    assert re.search(r"not yet\.\nGiven:\n  \w+ = .*\nExpected: .*\nGot: ", printed, re.DOTALL)
    assert advice in printed
    assert not re.search("NameError|AttributeError|UnboundLocalError", printed)  # a typo above


@pytest.mark.parametrize("number", RIGHT)
def test_an_answer_that_is_right_only_on_small_inputs_fails(number):
    results = []

    def remembered(*given):
        if len(results) < 6:
            results.append(RIGHT[number](*given))
        return results[-1]

    assert not passes(number, remembered)


@pytest.mark.parametrize("start", "01")
def test_filling_the_gaps_one_bit_at_a_time_fails(start):
    def greedy(rbm, known):
        guess = known.replace("?", start)
        for j in (j for j, mark in enumerate(known) if mark == "?"):
            guess = min((guess[:j] + bit + guess[j + 1 :] for bit in "01"), key=rbm.free_energy)
        return guess

    assert not passes("9.4", greedy)


def test_filling_each_gap_with_its_own_best_value_fails():
    def by_marginals(rbm, known):
        p = rbm.condition(known).probabilities().reshape([2] * known.count("?"))
        ones = [np.take(p, 1, axis=j).sum() for j in range(p.ndim)]
        return known.replace("?", "{}").format(*(int(one > 0.5) for one in ones))

    assert not passes("9.4", by_marginals)


def test_no_advice_is_given_where_the_slip_is_unknown(capsys):
    check("11.4", altered("11.4", "softplus(on) - softplus(off)", "on - off"))
    assert capsys.readouterr().out.splitlines()[-1].startswith("Got:")


@pytest.mark.parametrize(
    ("number", "call"),
    [
        ("2.4", "improve(rbm, [u])"),
        ("3.5", "represent(Distribution.from_table(p))"),
        ("4.5", "approximate(target, eps=eps)"),
        ("4.5", "approximate_with_pairs(target, eps=eps)"),
        ("4.5", "construct(target, a=400, lam1=30)"),
        ("4.6", "approximate_with_pairs(target, eps=1e-9)"),
        ("4.6", "represent(target)"),
        ("10.4", "represent(Distribution.from_table([1, 2, 3, 4]))"),
    ],
)
def test_no_construction_does_the_work(number, call, capsys):
    check(number, altered(number, "    return ", f"    return {call}  # "))
    assert f"Got:      a call of {call.partition('(')[0]}\n" in capsys.readouterr().out
