"""Experiments with error bars. Needs the `research` extra for workers, intervals and plots."""

from civicgames.research.experiments import compare, league, simulate, tournament
from civicgames.research.playing import SimulationError
from civicgames.research.playtesting.report import Playtest, playtest
from civicgames.research.results import Comparison, Results
from civicgames.research.summaries import Estimate, Summary

__all__ = [
    "Comparison",
    "Estimate",
    "Playtest",
    "Results",
    "SimulationError",
    "Summary",
    "compare",
    "league",
    "playtest",
    "simulate",
    "tournament",
]
