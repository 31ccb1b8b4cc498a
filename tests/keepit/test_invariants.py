"""The rulebook's invariants, each a named property: the majorities, then whole games."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from civicgames import keepit
from civicgames.keepit import (
    Accuse,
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
    Present,
    Reading,
    Redraw,
    TermBegan,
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
    players = data.draw(tables, label="players")
    owners = data.draw(some_seats(players), label="owners")
    table = Table("charter", players=players, extra=[law("charter", *clauses)])
    for seat in sorted(owners):
        table.enact(table.hand(seat)[-1])
    table.enact("charter")
    return table, [(seat in owners) + (seat == 0) for seat in range(players)]


# Majorities


@given(tables, ballots)
def test_a_card_passes_only_if_more_than_half_of_the_players_vote_for_it(players, choices):
    table = Table("mandate", players=players).put("mandate", choices)
    passed = 2 * choices[:players].count("y") > players
    assert "mandate" in (table.faceup if passed else table.view().discards)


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
    president = data.draw(st.sampled_from(seats), label="president")
    groups = {
        "president": {president},
        "leaders": {seat for seat in seats if scores[seat] == max(scores) and not level},
        "lawless": {seat for seat in seats if not scores[seat]},
        "barred": data.draw(some_seats(len(seats)), label="barred"),
    }
    last = {seat for seat in seats if scores[seat] == min(scores) and not level}
    doubled = data.draw(some_seats(len(seats)), label="doubled")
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


@given(tables, thresholds, weights, ballots)
def test_an_impeachment_goes_by_its_own_threshold_with_one_vote_each(
    players, needs, weight, choices
):
    charter = law("charter", effects.Impeach(needs=needs), effects.PresidentCounts(weight))
    table = Table("charter", players=players, extra=[charter]).enact("charter").play(EndTerm(0))
    while UsePower(0, Power.IMPEACH) not in table.legal():
        table.idle()
    table.use(0, Power.IMPEACH)
    removed = assert_counted(table, choices, [1] * players, needs)
    assert table.president == (2 % players if removed else 1)


@given(tables, ballots, st.data())
def test_an_accusation_goes_by_a_simple_majority_of_the_other_players(players, choices, data):
    accused = data.draw(st.integers(1, players - 1), label="accused")
    table = Table("gag-rule", players=players).enact("gag-rule")
    table.play(EndTerm(0), Accuse(0, accused, "gag-rule"))
    jury = [int(seat not in (0, accused)) for seat in range(players)] if players > 2 else [0, 1]
    guilty = assert_counted(table, choices, jury, Threshold(HALF))
    assert [each.seat for each in table.view().sanctions] == [accused] * guilty


# Whole games, under any pack and options


class Game:
    """A game played by chance, with all its states, moves and events, and a spectator's views."""

    def __init__(self, players, shipped, seed):
        rng = Random(seed)
        self.players, self.name = players, f"Game({players}, {shipped}, {seed})"
        self.pack = keepit.default_pack() if shipped else keepit.random_pack(rng)
        self.rules = keepit.random_rules(players, self.pack, rng)
        state = keepit.new_game(players, seed=seed, rules=self.rules, pack=self.pack)
        self.states, self.moves = [state], []
        while waiting := keepit.to_act(state):
            seat = rng.choice(waiting)
            legal, yes = keepit.legal_actions(state, seat), Vote(seat, "yes")
            self.moves.append(yes if yes in legal and rng.random() < 0.5 else rng.choice(legal))
            state = keepit.apply(state, self.moves[-1])
            self.states.append(state)
        self.views = [keepit.view(state, None) for state in self.states]
        self.events = [event for state in self.states for event in state.events]

    def __repr__(self):
        return self.name

    def steps(self, kind):
        """Each move of this kind, between the view before it and the view after."""
        steps = zip(self.views, self.moves, self.views[1:], strict=False)
        return [step for step in steps if isinstance(step[1], kind)]


games = st.builds(Game, tables, st.booleans(), st.integers(0, 2**32))
fewer = settings(max_examples=settings.default.max_examples // 2)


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


def told(view, kind):
    return [event for event in view.events if isinstance(event, kind)]


def faceup_settings(view):
    """For each faceup law, the values that it gives to clauses."""
    faceup = [each for each in view.laws if each.faceup]
    return {each.card: view.pack.law(each.card).settings[each.reading] for each in faceup}


@given(games)
def test_every_card_is_in_one_place_and_none_comes_back(game):
    deck = game.states[0].setup.deal["laws"]
    gone, left_hands, draw_pile = set(), set(), len(deck)
    for state in game.states:
        views = [keepit.view(state, seat) for seat in range(game.players)]
        view, in_sight = views[0], cards_in_sight(views)
        drawn = set(deck[: len(deck) - view.draw_pile])
        held = {card for each in views for card in each.hand}
        assert len(in_sight) == len(set(in_sight))
        assert drawn - gone >= set(in_sight)
        assert len(drawn) == len(in_sight) + view.unseen_discards + sum(view.point_cards)
        assert view.hand_sizes == tuple(len(each.hand) for each in views)
        assert view.draw_pile <= draw_pile
        assert not held & left_hands
        gone, left_hands, draw_pile = drawn - set(in_sight), drawn - held, view.draw_pile


@given(tables, st.integers(0, 2**32))
def test_everyone_is_dealt_three_cards(players, seed):
    view = keepit.view(keepit.new_game(players, seed=seed), None)
    assert view.hand_sizes == (3,) * players
    assert view.draw_pile == len(view.pack.laws) - 3 * players


@fewer
@given(games)
def test_a_redraw_discards_the_hand_and_draws_three_unless_a_law_says_otherwise(game):
    for before, move, after in game.steps(Redraw):
        size = before.constitution.redraw if before.constitution.source("redraw") else 3
        discarded, drawn = told(after, keepit.HandDiscarded | keepit.CardsDrawn)[:2]
        assert (discarded.seat, discarded.count) == (move.seat, before.hand_sizes[move.seat])
        assert (drawn.seat, drawn.count) == (move.seat, min(size, before.draw_pile))


@fewer
@given(games)
def test_a_hand_is_secret_unless_a_law_opens_it(game):
    for view in game.views:
        assert (view.hand, any(view.handed_in)) == ((), False)
        assert (view.open_hands is not None) == view.constitution.open_hands


@fewer
@given(games)
def test_a_card_becomes_its_owners_law_only_by_a_vote_or_a_decree(game):
    owners, carried, decreed = {}, set(), set()
    for event in game.events:
        if isinstance(event, keepit.CardPresented):
            owners[event.card] = event.owner
            assert (event.owner != event.seat) == game.rules.variant
        elif isinstance(event, keepit.PowerUsed) and event.power is Power.DECREE:
            owners[event.card] = event.seat
            decreed.add(event.card)
        elif isinstance(event, VoteCounted) and event.motion.question == "card":
            carried |= {event.motion.card} if event.tally.passed else set()
        elif isinstance(event, keepit.LawPassed):
            assert event.card in (decreed if event.decreed else carried)
            assert event.owner == owners[event.card]


@fewer
@given(games)
def test_every_law_ever_passed_counts_toward_the_end(game):
    passed = 0
    for view in game.views:
        passed += len(told(view, keepit.LawPassed))
        assert view.laws_passed == passed


@fewer
@given(games)
def test_a_law_turns_over_only_by_a_flip_or_a_contradiction_and_the_newer_law_prevails(game):
    faceup, newest = {}, None
    for view in game.views:
        for event in view.events:
            if isinstance(event, keepit.LawPassed):
                faceup[event.card], newest = True, event.card
            elif isinstance(event, keepit.LawFlipped):
                faceup[event.card] = not faceup[event.card]
            elif isinstance(event, keepit.LawContradicted):
                assert event.by == newest != event.card
                faceup[event.card] = False
        assert all(each.faceup == faceup[each.card] for each in view.laws)


@given(st.data(), st.sampled_from([effects.Entrenched(), effects.EntrenchAll()]))
def test_an_entrenched_law_cannot_be_flipped_or_repealed(data, entrenchment):
    table, scores = under_charter(data, entrenchment, effects.Repeal("president", 0))
    table.until(data.draw(st.integers(0, len(scores) - 1), label="president"))
    exposed = set(table.faceup) - {"charter"} if entrenchment == effects.Entrenched() else set()
    assert {each.card for each in table.legal(Flip)} == exposed
    assert {each.card for each in table.legal(UsePower)} == exposed


@fewer
@given(games)
def test_a_power_needs_its_law_and_its_cost_and_is_used_once_a_term_unless_repeatable(game):
    used = set()
    for before, move, _ in game.steps(UsePower):
        grant, use = getattr(before.constitution, move.power.clause), (move.seat, move.power)
        assert before.hand_sizes[move.seat] >= grant.cost + (move.power is Power.DECREE)
        assert grant.repeatable or (before.term, use) not in used
        used.add((before.term, use))


@given(tables, ballots, st.data())
def test_in_the_variant_a_passed_card_scores_for_its_owner_and_the_president(players, votes, data):
    table = Table(players=players, variant=True)
    while table.phase is Phase.HAND_IN:
        table.play(data.draw(st.sampled_from(table.legal())))
    handed_in = table.view(0).handed_in
    assert [each.card for each in table.legal(Present)] == list(handed_in[1:])
    owner = data.draw(st.integers(1, players - 1), label="owner")
    table.put(handed_in[owner], votes)
    if table.phase is Phase.POINT:
        table.play(data.draw(st.sampled_from(table.legal())))
    passed = 2 * votes[:players].count("y") > players
    assert table.view().scores == tuple(passed and seat in (0, owner) for seat in range(players))


@fewer
@given(games)
def test_laws_that_contradict_are_never_faceup_together(game):
    for view in {view.laws: view for view in game.views}.values():
        for (one, first), (other, second) in combinations(faceup_settings(view).items(), 2):
            assert all(first[clause] == second[clause] for clause in first.keys() & second.keys())
            assert one not in game.pack.law(other).contradicts
            assert other not in game.pack.law(one).contradicts


@fewer
@given(games)
def test_the_rules_in_force_are_the_base_rules_and_the_faceup_laws(game):
    for view in {view.laws: view for view in game.views}.values():
        laws = faceup_settings(view)
        clauses = {clause: each[clause] for each in laws.values() for clause in each}
        for listing in ("entrenched", "table_laws"):
            clauses[listing] = tuple(card for card in laws if listing in laws[card])
        assert evolve(view.constitution, powers=(), provisions=()) == keepit.Constitution(**clauses)


@fewer
@given(games)
def test_only_the_president_acts_and_takes_two_different_actions_unless_a_law_says_so(game):
    taken = defaultdict(list)
    for view, move in zip(game.views, game.moves, strict=False):
        if isinstance(move, Present | Flip | Redraw):
            assert move.seat == view.president
            assert type(move) not in taken[view.term] or view.constitution.source("repeats")
            taken[view.term].append(type(move))
            limit = view.constitution.actions if view.constitution.source("actions") else 2
            assert len(taken[view.term]) <= limit


@fewer
@given(games)
def test_the_presidency_passes_clockwise_unless_a_law_says_otherwise(game):
    president = None
    for view in game.views:
        barred = {each.seat for each in view.events if isinstance(each, keepit.PassedOver)}
        for event in [each for each in view.events if isinstance(each, TermBegan)]:
            if president is not None and event.law is None:
                following = [(president + n + 1) % game.players for n in range(game.players)]
                assert barred >= set(following[: following.index(event.seat)])
            president = event.seat


@fewer
@given(games)
def test_a_punishment_lasts_for_one_round(game):
    term, ends = 0, {}
    for event in game.events:
        if isinstance(event, TermBegan):
            term = event.term
            assert all(last_term >= term for last_term in ends.values())
        elif isinstance(event, keepit.Punished) and event.punishment != "forfeit":
            ends[event.seat, event.punishment] = term + game.players
        elif isinstance(event, keepit.PunishmentEnded):
            assert ends.pop((event.seat, event.punishment)) == term


@fewer
@given(games)
def test_the_game_ends_at_once_on_the_final_law_the_third_point_or_the_last_card(game):
    for view in game.views:
        limit = max(min(2 * game.players + 1, 13) + view.constitution.extra_laws, 1)
        met = {
            "final-law": not game.rules.variant and view.laws_passed >= limit,
            "three-points": game.rules.variant and max(view.scores) >= 3,
            "deck-empty": view.draw_pile == 0,
            "stalemate": view.outcome and view.quiet_terms == 3 * game.players,
        }
        if view.outcome:
            assert met[view.outcome.reason]
        elif view.phase is not Phase.POINT:  # The President's point is awarded first.
            assert not any(met.values())
            assert view.quiet_terms <= 3 * game.players


@fewer
@given(games)
def test_the_players_with_the_most_cards_in_play_win(game):
    view = game.views[-1]
    owners = [each.owner for each in view.laws if each.faceup or view.constitution.facedown_scores]
    cards = [owners.count(seat) + points for seat, points in enumerate(view.point_cards)]
    assert list(view.outcome.scores) == cards
    assert list(view.outcome.winners) == [s for s, count in enumerate(cards) if count == max(cards)]
