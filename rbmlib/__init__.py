"""Exact computations and constructive proofs for restricted Boltzmann machines.

The names in ``__all__`` are the public interface. The modules behind them are private.
"""

from .constructions.conditional import approximate_conditional
from .constructions.deep import approximate_deep
from .constructions.interactions import represent
from .constructions.one_more_unit import NoGainError, improve
from .constructions.pairs import approximate_with_pairs
from .constructions.pairwise import approximate_pairwise
from .constructions.symmetric import approximate_symmetric
from .constructions.unit import pattern_unit
from .constructions.universal import approximate, construct
from .dbn import DBN
from .discriminative import DiscriminativeRBM
from .distribution import Distribution
from .files import old_names  # noqa: F401
from .files.read import read_patterns
from .files.storage import load, save
from .inference.annealing import Estimate, estimate_log_partition
from .inference.divergence import kl
from .inference.priors import best_prior, greedy_prior, up_down
from .numerics.states import TooLargeError, all_states
from .rbm import RBM
from .training.classifier import fit_conditional
from .training.fit import fit

__version__ = "1.4.0"

__all__ = [
    "DBN",
    "RBM",
    "DiscriminativeRBM",
    "Distribution",
    "Estimate",
    "NoGainError",
    "TooLargeError",
    "all_states",
    "approximate",
    "approximate_conditional",
    "approximate_deep",
    "approximate_pairwise",
    "approximate_symmetric",
    "approximate_with_pairs",
    "best_prior",
    "construct",
    "estimate_log_partition",
    "fit",
    "fit_conditional",
    "greedy_prior",
    "improve",
    "kl",
    "load",
    "pattern_unit",
    "read_patterns",
    "represent",
    "save",
    "up_down",
]
