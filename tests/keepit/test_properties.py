"""What holds under any laws: no card is made or lost, and every vote is counted by the rulings."""

from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civicgames import Deal, keepit
from civicgames.keepit import (
    Bar,
    Basis,
    CallVote,
    Elect,
    ElectionCounted,
    EndTerm,
    Flip,
    Offer,
    Pass,
    Phase,
    Power,
    Reading,
    Threshold,
    UsePower,
    Vote,
    VoteCounted,
    effects,
)
from tests.keepit.table import Table, law

HALF = Fraction(1, 2)
NAMED_THRESHOLDS = {
    effects.SimpleMajority(): Threshold(HALF, Basis.ENTITLED, ties_pass=False),
    effects.TiesPass(): Threshold(HALF, Basis.ENTITLED, ties_pass=True),
    effects.MajorityOfVotesCast(): Threshold(HALF, Basis.CAST, ties_pass=False),
    effects.TwoThirds(): Threshold(Fraction(2, 3), Basis.ENTITLED, ties_pass=True),
    effects.Unanimity(): Threshold(Fraction(1), Basis.ENTITLED, ties_pass=True),
}
FRANCHISES = {
    "president": effects.PresidentLosesVote(),
    "leaders": effects.LeaderLosesVote(),
    "lawless": effects.NoLawNoVote(),
    "barred": effects.PresidentPicksVoters(),
}
"""Who loses the vote, and by which effect."""

VAGUE = law("vague", readings=[Reading(text="One."), Reading(text="Two.")])

tables = st.sampled_from(keepit.PLAYERS)
weights = st.integers(1, 5)
ballots = st.text("yyyna", min_size=8, max_size=8)
thresholds = st.builds(
    lambda share, basis, ties: Threshold(share, basis, ties or share == 1),
    st.sampled_from(sorted({Fraction(n, d) for d in range(1, 7) for n in range(1, d + 1)})),
    st.sampled_from(Basis),
    st.booleans(),
)


def some_seats(players):
    return st.sets(st.integers(0, players - 1))


def carries(threshold, yes, no, abstain):
    bar = threshold.share * (yes + no if threshold.of is Basis.CAST else yes + no + abstain)
    return yes > 0 and (yes >= bar if threshold.ties_pass else yes > bar)


def assert_counted(table, choices, weights, threshold):
    """Cast these votes, check the count, and give whether the motion carried."""
    if any(weights):
        assert list(table.view().motion.weights) == weights
        table.vote(choices)
    totals = [sum(w for w, c in zip(weights, choices, strict=False) if c == each) for each in "yna"]
    tally = table.last(VoteCounted).tally
    assert [tally.yes, tally.no, tally.abstain] == totals
    assert tally.passed == carries(threshold, *totals)
    return tally.passed


def under_charter(data, *clauses):
    """A table at which some seats have passed a law, and seat 0 then one with these effects.

    Gives the table and the score of each seat.
    """
    players = data.draw(tables, "players")
    owners = data.draw(some_seats(players), "owners")
    table = Table("charter", players=players, extra=[law("charter", *clauses)])
    for seat in sorted(owners):
        table.enact(table.hand(seat)[-1])
    table.enact("charter")
    return table, [(seat in owners) + (seat == 0) for seat in range(players)]


# Majorities


@pytest.mark.parametrize(("effect", "threshold"), NAMED_THRESHOLDS.items(), ids=repr)
def test_a_named_threshold_decides_every_split_of_six_votes(effect, threshold):
    table = Table("charter", players=6, extra=[law("charter", effect)]).enact("charter")
    called = table.until(1).present().state
    for choices in combinations_with_replacement("yna", 6):
        table.state = called
        assert_counted(table, choices, [1] * 6, threshold)


@settings(max_examples=2 * settings.default.max_examples)
@given(st.data(), thresholds, st.sets(st.sampled_from(list(FRANCHISES))), weights, weights, ballots)
def test_a_card_passes_by_its_threshold_among_the_weighted_votes_of_those_entitled(
    data, threshold, franchises, president_weight, last_weight, choices
):
    table, scores = under_charter(
        data,
        effects.VotesNeeded(threshold),
        *[FRANCHISES[each] for each in sorted(franchises)],
        effects.PresidentCounts(president_weight),
        effects.LastPlaceCounts(last_weight),
        effects.VoteTwice(cost=0),
    )
    seats, level = range(len(scores)), len(set(scores)) == 1
    president = data.draw(st.sampled_from(seats), "president")
    groups = {
        "president": {president},
        "leaders": {seat for seat in seats if scores[seat] == max(scores) and not level},
        "lawless": {seat for seat in seats if not scores[seat]},
        "barred": data.draw(some_seats(len(seats)), "barred"),
    }
    last = {seat for seat in seats if scores[seat] == min(scores) and not level}
    doubled = data.draw(some_seats(len(seats)), "doubled")
    voteless = set().union(*[groups[each] for each in franchises])
    expected = [
        (seat not in voteless)
        * (president_weight if seat == president else 1)
        * (last_weight if seat in last else 1)
        * (2 if seat in doubled else 1)
        for seat in seats
    ]

    card = table.until(president).hand(president)[0]
    table.present(card)
    wishes = [Bar(president, seat) for seat in sorted(groups["barred"])]
    wishes += [UsePower(seat, Power.VOTE_TWICE) for seat in doubled]
    while idle := table.legal(Pass | CallVote):
        table.play(next((wish for wish in wishes if wish in table.legal()), idle[0]))

    passed = assert_counted(table, choices, expected, threshold)
    assert card in (table.faceup if passed else table.view().discards)


@given(st.data(), thresholds, weights, ballots)
def test_an_override_has_its_own_threshold_and_the_weights_of_a_card(data, needs, weight, choices):
    clauses = effects.Veto(), effects.Override(needs), effects.PresidentCounts(weight)
    table, scores = under_charter(data, *clauses)
    card = table.until(1).hand(1)[0]
    table.put(card).use(1, Power.VETO)
    expected = [weight if seat == 1 else 1 for seat in range(len(scores))]
    passed = assert_counted(table, choices, expected, needs)
    assert card in (table.faceup if passed else table.view().discards)


@given(st.data(), thresholds, thresholds, weights, ballots)
def test_a_flip_goes_by_its_own_threshold_with_one_vote_each(data, needs, other, weight, choices):
    on_cards = effects.VotesNeeded(other), effects.PresidentCounts(weight), FRANCHISES["leaders"]
    table, scores = under_charter(data, effects.FlipNeedsVote(needs), *on_cards)
    table.until(1).play(Flip(1, "charter"))
    passed = assert_counted(table, choices, [1] * len(scores), needs)
    assert ("charter" in table.faceup) != passed


@given(tables, thresholds, weights, ballots)
def test_a_reading_goes_by_a_simple_majority_with_one_vote_each(players, needs, weight, choices):
    charter = law("charter", effects.VotesNeeded(needs), effects.PresidentCounts(weight))
    table = Table("charter", "vague", players=players, extra=[charter, VAGUE]).enact("charter")
    table.until(1).put("vague").play(Offer(1, 1))
    agreed = assert_counted(table, choices, [1] * players, Threshold(HALF))
    assert (table.phase is Phase.VOTE) != agreed
    assert [each.reading for each in table.view().laws[1:]] == [1] * agreed


@given(tables, thresholds, weights, st.data())
def test_an_election_seats_a_clear_winner_who_has_enough_or_else_the_next_seat(
    players, needs, weight, data
):
    charter = law("charter", effects.Election(needs), effects.PresidentCounts(weight))
    table = Table("charter", players=players, extra=[charter]).enact("charter").play(EndTerm(0))
    candidates = st.sampled_from([0, 0, players - 1, players // 2, None])
    cast = data.draw(st.lists(candidates, min_size=players, max_size=players))
    table.play(*[Elect(seat, candidate) for seat, candidate in enumerate(cast)])

    votes, blank = [cast.count(seat) for seat in range(players)], cast.count(None)
    most = max(votes)
    won = votes.count(most) == 1 and carries(needs, most, players - blank - most, blank)
    winner = votes.index(most) if won else None
    assert table.last(ElectionCounted).winner == winner
    assert table.president == (winner if won else 1)


# Conservation


def cards_in_sight(views):
    """Every card that its holder or the whole table can see, once for each place that it is in."""
    view = views[views[0].president]
    decree = view.claim if view.claim and view.claim.power is Power.DECREE else None
    return [
        *[card for each in views for card in each.hand],
        *filter(None, view.handed_in),
        *[each.card for each in (view.bill, view.enactment, decree, *view.laws) if each],
        *view.discards,
    ]


@given(tables, st.booleans(), st.integers(0, 2**32))
def test_every_card_is_in_one_place_and_none_comes_back(players, shipped, seed):
    rng = Random(seed)
    pack = keepit.default_pack() if shipped else keepit.random_pack(rng)
    deck = rng.sample(pack.ids("laws"), len(pack.laws))
    deal = Deal.unshuffled(laws=deck, first=[0])
    rules = keepit.random_rules(players, pack, rng)
    state = keepit.new_game(players, deal=deal, rules=rules, pack=pack)
    gone, left_hands, draw_pile = set(), set(), len(deck)
    while True:
        views = [keepit.view(state, seat) for seat in range(players)]
        view, in_sight = views[0], cards_in_sight(views)
        drawn = set(deck[: len(deck) - view.draw_pile])
        held = {card for each in views for card in each.hand}
        assert len(in_sight) == len(set(in_sight))
        assert drawn - gone >= set(in_sight)
        assert len(drawn) == len(in_sight) + view.unseen_discards + sum(view.point_cards)
        assert view.hand_sizes == tuple(len(each.hand) for each in views)
        assert view.draw_pile <= draw_pile
        assert not held & left_hands
        if view.outcome:
            break
        gone, left_hands, draw_pile = drawn - set(in_sight), drawn - held, view.draw_pile
        seat = rng.choice(view.to_act)
        legal = keepit.legal_actions(state, seat)
        yes = Vote(seat, "yes")
        state = keepit.apply(
            state, yes if yes in legal and rng.random() < 0.5 else rng.choice(legal)
        )
