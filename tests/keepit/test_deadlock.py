"""The bots go back to passing laws after a run of noes."""

import pytest

from civicgames import Match, keepit
from civicgames.bots import HeuristicBot
from civicgames.research import simulate


@pytest.mark.parametrize("seed", range(4))
def test_a_card_that_everyone_voted_down_starts_no_endless_feud(seed):
    match = Match.start(keepit, 4, seed=seed)
    match = match.play(match.legal_actions(match.to_act[0])[0])
    for seat in range(4):
        match = match.play(keepit.Vote(seat, "no"))
    end = simulate(keepit, [HeuristicBot()] * 4, 1, start=match).match(0)
    assert end.outcome.reason == "final-law"
