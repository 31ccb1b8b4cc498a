"""`voting_power`, against what the engine does with every coalition."""

from fractions import Fraction
from itertools import combinations, permutations
from math import factorial
from random import Random

import pytest

from civicgames import Deal, Match, SetupError, deckmocracy, eupg, keepit, ontheboard
from civicgames.analysis import voting_power
from tests.support import DEEP, finished


def pivots(players, wins):
    """Shapley-Shubik by its definition, with `wins` asked once for each coalition."""
    seats = range(players)
    won = {
        frozenset(each): wins(set(each))
        for size in range(players + 1)
        for each in combinations(seats, size)
    }
    counts = [0] * players
    for order in permutations(seats):
        for place, seat in enumerate(order):
            counts[seat] += won[frozenset(order[: place + 1])] > won[frozenset(order[:place])]
    return tuple(Fraction(count, factorial(players)) for count in counts)


def card_passes(state, coalition):
    """Play the vote out: the others vote no, and veto if they can."""
    card = keepit.view(state, None).bill.card
    while (view := keepit.view(state, None)).bill:
        seat = view.to_act[0]
        moves = keepit.legal_actions(state, seat)
        if view.phase == "vote":
            move = keepit.Vote(seat, "yes" if seat in coalition else "no")
        else:
            move = moves[-1] if seat in coalition else moves[0]
            assert view.phase == "payment" or isinstance(move, keepit.Pass) == (seat in coalition)
        state = keepit.apply(state, move)
    return card not in view.discards


VOTING_LAWS = [
    *("supermajority", "unanimous-consent", "benefit-of-the-doubt", "minority-rule"),
    *("handpicked-voters", "ostracism", "impartial-chair", "property-qualification"),
    *("weight-of-office", "small-states", "strongman", "money-talks"),
    *("presidential-veto", "tribune-of-the-people", "upper-house", "the-last-word", "gag-rule"),
]


def votes_on_cards(seed):
    """The start of each vote on a card, at an agreeable table that is dealt the voting laws."""
    rng = Random(seed)
    deal = Deal(laws=rng.sample(VOTING_LAWS, len(VOTING_LAWS)))
    state = keepit.new_game(3 + seed % 3, seed=seed, deal=deal)
    while keepit.to_act(state):
        view = keepit.view(state, None)
        if view.motion and view.motion.question == "card" and not view.committed:
            yield state
        moves = keepit.legal_actions(state, view.to_act[0])
        keen = [it for it in moves if isinstance(it, keepit.Present) or "'yes'" in repr(it)]
        state = keepit.apply(state, rng.choice(keen if keen and rng.random() < 0.9 else moves))


def test_keep_it_agrees_with_playing_out_every_coalition():
    seen, clauses = set(), set()
    for seed in range(300 if DEEP else 14):
        for state in votes_on_cards(seed):
            view = keepit.view(state, None)
            played = pivots(view.players, lambda seats, state=state: card_passes(state, seats))
            assert voting_power(keepit, view) == played
            seen.add(played)
            clauses |= {each.clause for each in view.constitution.provisions}
    assert len(seen) > 25
    assert {"veto", "override", "president_picks_voters", "vote_twice", "leader_votes"} < clauses


def council_passes(state, coalition):
    for seat in ontheboard.to_act(state):
        state = ontheboard.apply(state, ontheboard.Vote(seat, "yes" if seat in coalition else "no"))
    return ontheboard.view(state, None).last_vote


@pytest.mark.parametrize("players", [3, 4, 6])
def test_on_the_board_agrees_with_playing_out_every_coalition(players):
    seen = set()
    for seed in range(4):
        match = finished(ontheboard, players, seed)
        for vote in match.votes[:: 1 if players < 6 else 4]:
            state = match.at(vote.step - players).state
            view = ontheboard.view(state, 0)
            shown = len(view.revealed_powers) == players

            def wins(seats, state=state, shown=shown):
                tally = council_passes(state, seats).tally
                return tally.passed and (shown or tally.tie_break is None)

            assert voting_power(ontheboard, view) == pivots(players, wins)
            seen.add(voting_power(ontheboard, view))
    assert players != 4 or len(seen) > 1


def test_teammates_split_their_partys_share():
    view = Match.start(eupg, 6, seed=1).view(None)
    expected = tuple(Fraction(1, 4 * view.parties.count(party)) for party in view.parties)
    assert voting_power(eupg, view) == expected


def test_nobody_has_power_where_no_card_can_pass():
    match = Match.start(keepit, 2, deal=Deal(laws=["handpicked-voters", "austerity"], first=[0]))
    match = match.play(keepit.Present(0, "handpicked-voters"))
    match = match.play(keepit.Vote(0, "yes")).play(keepit.Vote(1, "yes")).play(keepit.EndTerm(0))
    match = match.play(keepit.Present(1, match.view(1).hand[0]))
    assert voting_power(keepit, match.view(None)) == (Fraction(1, 2),) * 2
    match = match.play(keepit.Bar(1, 0))
    assert voting_power(keepit, match.view(None)) == (0, 1)
    assert voting_power(keepit, match.play(keepit.Bar(1, 1)).view(None)) == (0, 0)


def test_a_game_with_no_votes_or_another_games_view_is_refused():
    match = Match.start(deckmocracy, 4)
    with pytest.raises(SetupError, match="no votes"):
        voting_power(deckmocracy, match.view(None))
    for wrong in (match.view(None), Match.start(keepit, 4), keepit.new_game(4), None):
        with pytest.raises(SetupError, match="takes a view of keepit"):
            voting_power(keepit, wrong)
