"""`match.votes`, against the moves that were made."""

import pytest

from civicgames import Deal, Match, deckmocracy, eupg, keepit, ontheboard, to_data
from tests.support import finished, play_on


@pytest.mark.parametrize("game", [eupg, keepit, ontheboard])
@pytest.mark.parametrize("seed", range(6))
def test_a_vote_adds_up_and_is_public_from_its_step(game, seed):
    match = finished(game, 4 + seed % 3, seed, varied=seed > 3)
    assert match.votes
    for vote in match.votes:
        assert sorted(sum(vote.voters, ())) == list(range(match.view(None).players))
        assert vote.passed == vote.tally.passed
        assert [each is None for each in vote.weights] == [each is None for each in vote.choices]
        if any(vote.choices):
            cast = list(zip(vote.choices, vote.weights, strict=True))
            totals = [sum(w for c, w in cast if c == side) for side in ("yes", "no", "abstain")]
            assert totals == [vote.tally.yes, vote.tally.no, vote.tally.abstain]
    first = match.votes[0]
    assert (match.at(first.step - 1).votes, match.at(first.step).votes[0]) == ((), first)
    assert to_data(first)["card"] == first.card


@pytest.mark.parametrize("game", [keepit, ontheboard])
def test_choices_and_proposers_are_those_of_the_moves(game):
    match = finished(game, 4, 2)
    actions = match.actions
    for vote in (each for each in match.votes if each.question == "card" and any(each.choices)):
        voted = sum(choice is not None for choice in vote.choices)
        cast = {move.seat: move.choice for move in actions[vote.step - voted : vote.step]}
        assert vote.choices == tuple(map(cast.get, range(4)))
        tabled = (it for it in actions if type(it).__name__ in ("Present", "Submit"))
        assert vote.proposers == tuple(it.seat for it in tabled if repr(vote.card) in repr(it))


def test_a_party_is_one_voter_and_placing_nothing_is_abstaining():
    match = Match.start(eupg, 6, seed=3)
    while match.to_act:
        match = match.play(match.default_action(match.to_act[0]))
    view = match.view(None)
    assert len(match.votes) == 4
    for vote in match.votes:
        party = view.pack.amendment(vote.card).party
        assert vote.proposers == tuple(seat for seat in range(6) if view.parties[seat] == party)
        assert vote.choices == tuple(
            "yes" if it == vote.proposers else "abstain" for it in vote.voters
        )


def test_a_secret_ballot_gives_only_its_totals():
    match = Match.start(keepit, 3, seed=1, deal=Deal(laws=["secret-ballot"], first=[0]))
    match = match.play(keepit.Present(0, "secret-ballot"))
    for seat in range(3):
        match = match.play(keepit.Vote(seat, "yes"))
    match = match.play(keepit.EndTerm(0)).play(keepit.Present(1, match.view(1).hand[0]))
    for seat, choice in enumerate(["yes", "no", "no"]):
        match = match.play(keepit.Vote(seat, choice))
    vote = match.votes[-1]
    assert (vote.choices, vote.weights) == ((None,) * 3, (None,) * 3)
    assert (vote.tally.yes, vote.tally.no, vote.passed) == (1, 2, False)


def test_a_game_with_no_votes_has_none():
    assert play_on(Match.start(deckmocracy, 2)).votes == ()
