"""The values that the analysis returns. None of them loads NumPy."""

from dicebox.analysis.results.accounts import Account, Decision
from dicebox.analysis.results.advice import Advice, Chances, Option
from dicebox.analysis.results.distribution import Distribution
from dicebox.analysis.results.review import Review
from dicebox.analysis.results.simulation import Estimate, Simulation
from dicebox.analysis.results.tournament import Forfeit, Placing, Tournament

__all__ = [
    "Account",
    "Advice",
    "Chances",
    "Decision",
    "Distribution",
    "Estimate",
    "Forfeit",
    "Option",
    "Placing",
    "Review",
    "Simulation",
    "Tournament",
]
