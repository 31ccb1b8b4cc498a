"""Who had power, and what decided a game. It needs no extra."""

from civicgames.analysis.debriefs import Debrief, debrief
from civicgames.analysis.findings import (
    Agreement,
    CloseVote,
    Influence,
    Moment,
    PromiseCount,
    Scoreboard,
)
from civicgames.analysis.indices import banzhaf, shapley_shubik
from civicgames.analysis.power import voting_power
from civicgames.analysis.reviews import Review, review

__all__ = [
    "Agreement",
    "CloseVote",
    "Debrief",
    "Influence",
    "Moment",
    "PromiseCount",
    "Review",
    "Scoreboard",
    "banzhaf",
    "debrief",
    "review",
    "shapley_shubik",
    "voting_power",
]
