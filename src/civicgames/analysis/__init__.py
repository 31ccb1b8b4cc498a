"""Who had power, and what decided a game. It needs no extra."""

from civicgames.analysis.indices import banzhaf, shapley_shubik
from civicgames.analysis.power import voting_power

__all__ = ["banzhaf", "shapley_shubik", "voting_power"]
