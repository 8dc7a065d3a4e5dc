"""Chapter 5: van der Maaten's construction, one unit at a time."""

import numpy as np
from ipywidgets import Dropdown, FloatSlider, IntSlider

from ..constructions.conditional import one_unit_per_cell
from ..constructions.universal import lambdas
from ..numerics.logspace import entr
from ..numerics.states import all_states
from ..widgets import Bars, Explorer, Grid, Readouts, Scene
from .common import labels, sharpness

_TABLES = {
    "noisy XOR": np.array([[0.9, 0.1], [0.1, 0.9], [0.1, 0.9], [0.9, 0.1]]),
    "with zeros": np.array([[0.2, 0.3, 0.5], [1, 0, 0], [0, 0.5, 0.5], [0.9, 0, 0.1]]),
}


def conditional_staircase() -> Explorer:
    """The construction for all inputs, on noisy XOR and on three labels with zeros."""
    inputs = labels(2)

    def whole_table(preset: str, units: int, lam1: float, a: float) -> Scene:
        """A staircase in every row.

        Units are added row by row, one for each cell with positive target probability. The bars
        show each row's KL on a logarithmic scale. With a large, a finished row stays finished;
        with a small, later units leak into it.
        """
        table = _TABLES[preset]
        K = table.shape[1]
        cells = [(x, y) for x, row in enumerate(table) for y in row.argsort(stable=True) if row[y]]
        lams = np.concatenate([lambdas(np.log(np.sort(row[row > 0])), lam1) for row in table])
        rows, columns = np.transpose(cells)[:, :units]
        model = one_unit_per_cell(
            all_states(2)[rows], np.eye(K, dtype=int)[columns], lams[:units], a
        )
        logs = model.predict_log_proba(inputs)
        # Each row's KL at once: `kl`, with its checks, would double the time to tabulate.
        errors = (-entr(table) - table * logs).sum(axis=1).round(12).clip(min=0).tolist()
        latest = [(inputs[x], str(y)) for x, y in cells[:units][-1:]]
        return [
            Grid(
                "p(y | x)",
                inputs,
                [str(y) for y in range(K)],
                np.exp(logs),
                target=table,
                axes=("input x", "label y"),
                highlight=latest,
            ),
            Bars("KL in each row", inputs, errors, limits=(1e-6, 20), log=True),
            Readouts({"the largest KL of any row": max(errors)}),
        ]

    return Explorer(
        whole_table,
        preset=Dropdown(options=list(_TABLES), description="target p₀"),
        units=IntSlider(4, min=0, max=8, description="units"),
        lam1=FloatSlider(1, min=-2, max=8, step=1, description="λ₁"),
        a=sharpness([2, 4, 8, 12, 16, 24, 40], 12),
    )
