"""What the rulebook says always holds, as one property each, over random games."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from civicgames import InvariantError
from civicgames import ontheboard as game
from tests.ontheboard.tables import (
    CLIMATE,
    DATA,
    PACK,
    PARTIES,
    PORTFOLIOS,
    fill_in,
    formed,
    play,
    random_line,
    told,
    vote,
)

players = st.sampled_from(game.PLAYERS)
seeds = st.integers(0, 2**32)
soft_powers = st.integers(1, 4)
delegations = st.lists(st.sampled_from(PARTIES), min_size=10, max_size=10).map(
    lambda meps: tuple(meps.count(party) for party in PARTIES)
)
priority_lists = st.lists(st.permutations(PORTFOLIOS), min_size=3, max_size=6)


class RandomGame:
    """Every state of one random game, and what can be seen at its end."""

    def __init__(self, count, seed, may_pass):
        self.arguments = count, seed, may_pass
        line = random_line(count, seed, rules=game.Rules(may_pass=may_pass))
        self.states = [state for _, state in line]
        self.seats = range(count)
        self.end = game.view(self.states[-1], None, recall=True)

    def __repr__(self):
        return f"RandomGame{self.arguments}"

    def views(self):
        return [game.view(state, None) for state in self.states]

    def events(self, kind):
        return [event for event in self.end.recall.history if isinstance(event, kind)]

    def holder(self, portfolio):
        return self.end.commission[PORTFOLIOS.index(portfolio)]


games = st.builds(RandomGame, players, seeds, st.booleans())


def submitted(meps, soft):
    """The state after seat 0 submits Climate Protection, at a table with these choices."""
    wants = [PORTFOLIOS[seat:] for seat in range(len(soft))]
    return play(formed(CLIMATE, wants=wants, meps=meps, soft=soft), game.Submit(0, CLIMATE))


def for_climate(meps):
    return sum(meps[PARTIES.index(party)] for party in PACK.law(CLIMATE).parties)


def before_the_council(soft):
    supporters = tuple(10 * (party == PACK.law(CLIMATE).parties[0]) for party in PARTIES)
    return submitted([supporters] * len(soft), soft)


def appointments(lists, seed):
    state = game.new_game(len(lists), seed=seed)
    for seat, wants in enumerate(lists):
        state = fill_in(state, seat, wants=wants)
    return told(state, game.CommissionerAppointed)


# Conservation


@given(games)
def test_card_conservation_each_law_is_in_exactly_one_place(played):
    for state in played.states:
        places = state.stack + state.agenda + state.acquis + state.defeated
        assert sorted(places) == sorted(PACK.ids("laws"))


@given(games)
def test_the_agenda_has_five_laws_while_there_are_enough(played):
    for view in played.views():
        assert len(view.agenda) == min(5, 23 - len(view.acquis) - len(view.defeated))


@given(games)
def test_each_player_keeps_a_charter_of_its_own(played):
    dealt = tuple(game.view(played.states[0], seat).charter for seat in played.seats)
    assert played.end.revealed_charters == dealt
    assert len(set(dealt)) == len(played.seats)


@given(games)
def test_each_player_has_10_meps_and_they_keep_their_party(played):
    assert {sum(meps) for meps in played.end.meps} == {10}
    assert played.end.parliament == tuple(map(sum, zip(*played.end.meps, strict=True)))


@given(games)
def test_each_player_has_5_markers_and_at_least_one_on_each_power(played):
    for seat in played.seats:
        power = game.view(played.states[-1], seat).powers[seat]
        assert (power.soft, power.hard) in [(1, 4), (2, 3), (3, 2), (4, 1)]


@given(games)
def test_a_priority_list_has_each_portfolio_once(played):
    assert {tuple(sorted(each)) for each in played.end.priorities} == {tuple(sorted(PORTFOLIOS))}


# The Commission


@given(priority_lists, seeds)
def test_commission_the_highest_bid_among_the_eligible_takes_each_portfolio(lists, seed):
    appointed = appointments(lists, seed)
    assert tuple(each.portfolio for each in appointed) == PORTFOLIOS
    for each in appointed:
        assert each.bids == tuple(9 - ranked.index(each.portfolio) for ranked in lists)
        assert each.seat in each.eligible
        assert each.bids[each.seat] == max(each.bids[seat] for seat in each.eligible)


@given(priority_lists, seeds)
def test_commission_the_eligible_are_those_under_the_cap_or_at_last_those_with_none(lists, seed):
    seats, held = range(len(lists)), Counter()
    for each in appointments(lists, seed):
        with_none = [seat for seat in seats if not held[seat]]
        under_cap = [seat for seat in seats if held[seat] < (3 if len(lists) < 5 else 2)]
        is_short = len(with_none) == 9 - held.total()
        assert list(each.eligible) == (with_none if is_short else under_cap)
        held[each.seat] += 1


@given(games)
def test_commission_a_tie_goes_to_the_roll_off(played):
    for each in played.events(game.CommissionerAppointed):
        tied = [seat for seat in each.eligible if each.bids[seat] == each.bids[each.seat]]
        rolled = played.states[0].setup.deal[f"roll-off-{each.portfolio}"]
        assert each.seat == min(tied, key=rolled.index)


@given(priority_lists, seeds)
def test_commission_everyone_holds_at_least_one_portfolio_and_at_most_the_cap(lists, seed):
    for wishes in (lists, lists[:1] * len(lists)):  # The second time, all lists are identical.
        held = Counter(each.seat for each in appointments(wishes, seed))
        assert (held.total(), sorted(held)) == (9, list(range(len(lists))))
        assert max(held.values()) <= (3 if len(lists) < 5 else 2)


@given(games)
def test_commission_only_the_responsible_commissioner_chooses_a_law(played):
    for event in played.events(game.LawSubmitted | game.LawTrashed):
        assert event.seat == played.holder(PACK.law(event.law).responsible)


# The Parliament


@given(st.lists(delegations, min_size=3, max_size=6))
def test_parliament_majority_is_more_meps_for_than_against(meps):
    state = submitted(meps, soft=[2] * len(meps))
    yes = sum(map(for_climate, meps))
    no = 10 * len(meps) - yes
    (voted,) = told(state, game.ParliamentVoted)
    assert (voted.tally.yes, voted.tally.no) == (yes, no)
    assert voted.tally.passed == (yes > no) == (state.phase == "council")


@given(st.lists(delegations, min_size=3, max_size=6))
def test_parliament_soft_power_is_offered_without_a_majority_to_a_proposer_with_a_supporter(meps):
    state = submitted(meps, soft=[1] * len(meps))
    has_majority = 2 * sum(map(for_climate, meps)) > 10 * len(meps)
    offers = [it for it in game.legal_actions(state) if isinstance(it, game.UseSoftPower)]
    assert [it.seat for it in offers] == ([0] if for_climate(meps[0]) and not has_majority else [])


@given(games)
def test_parliament_majority_with_soft_power_multiplies_only_the_proposers_supporters(played):
    for before, after in pairwise(played.states):
        for used in told(after, game.SoftPowerUsed):
            view = game.view(before, used.seat)
            (card,) = [each for each in view.agenda if each.law == used.law]
            own = sum(view.meps[used.seat][PARTIES.index(party)] for party in card.parties)
            yes = card.parliament.yes + own * (view.powers[used.seat].soft - 1)
            assert (used.meps, used.tally.yes, used.tally.no) == (own, yes, card.parliament.no)
            fell = used.law in game.view(after, None).defeated
            assert used.tally.passed == (yes > card.parliament.no) == (not fell)


# The Council


@given(st.data(), st.lists(soft_powers, min_size=3, max_size=6))
def test_council_majority_is_more_than_half_of_the_players(data, soft):
    ballots = st.text("yn", min_size=len(soft), max_size=len(soft))
    votes = data.draw(ballots.filter(lambda votes: votes.count("y") != votes.count("n")))
    view = game.view(vote(before_the_council(soft), votes), None)
    assert (CLIMATE in view.acquis) == (votes.count("y") > len(soft) / 2)
    assert view.revealed_powers == ()


@given(st.data(), st.sampled_from([4, 6]))
def test_council_majority_in_a_tie_is_more_hard_power_for_than_against(data, count):
    soft = data.draw(st.lists(soft_powers, min_size=count, max_size=count))
    votes = data.draw(st.permutations("yn" * (count // 2)))
    hard = Counter()
    for choice, own in zip(votes, soft, strict=True):
        hard[choice] += 5 - own
    view = game.view(vote(before_the_council(soft), votes), None)
    assert (CLIMATE in view.acquis) == (hard["y"] > hard["n"])
    assert view.revealed_powers == tuple(range(count))


# A law's way


@given(games)
def test_a_law_is_enacted_exactly_when_the_parliament_and_the_council_are_both_for_it(played):
    counts = played.events(game.ParliamentVoted | game.SoftPowerUsed)
    parliament = {each.law for each in counts if each.tally.passed}
    council = {each.law for each in played.events(game.CouncilVoted) if each.tally.passed}
    council |= {each.law for each in played.events(game.CouncilSupported)}
    assert {it.law for it in played.events(game.CouncilVoted | game.CouncilSupported)} == parliament
    assert set(played.end.acquis) == council


@given(st.integers(3, 6), seeds)
def test_a_red_box_has_its_effect_exactly_when_the_other_law_has_met_its_fate(count, seed):
    pack = game.random_pack(Random(seed))
    for _, state in random_line(count, seed, pack):
        view = game.view(state, None)
        fates = dict.fromkeys(view.acquis, "enacted") | dict.fromkeys(view.defeated, "defeated")
        for card in view.agenda if view.phase == "agenda" else ():
            law = pack.law(card.law)
            met = [box for box in law.conditions if fates.get(box.law) == box.fate]
            unmet = [box for box in law.conditions if box not in met]
            moved = {box.party: box.effect == "party-supports" for box in met if box.party}
            stances = dict.fromkeys(law.parties, True) | moved
            assert set(card.parties) == {party for party, is_for in stances.items() if is_for}
            assert card.council_supports == any(box.effect == "council-supports" for box in met)
            assert (card.submitter is None) == any(box.effect == "unlocks" for box in unmet)


# Secrets


@given(games)
def test_a_charter_is_secret_until_the_end_and_a_power_split_until_it_is_used(played):
    used = set()
    for view in played.views():
        used |= {each.seat for each in told(view, game.SoftPowerUsed)}
        if any(each.hard for each in told(view, game.CouncilVoted)):
            used = set(played.seats)
        assert {seat for seat in played.seats if view.powers[seat]} == used
        assert (view.charter, bool(view.revealed_charters)) == (None, bool(view.outcome))


# Turns, points and the end


@given(games)
def test_a_player_is_skipped_exactly_when_responsible_for_no_card_on_the_agenda(played):
    for view in played.views():
        if view.phase == "agenda":
            holders = {played.holder(PACK.law(each.law).responsible) for each in view.agenda}
            assert holders.isdisjoint(each.seat for each in told(view, game.TurnSkipped))
            assert holders.issuperset(view.to_act)


@given(games)
def test_turns_go_clockwise_from_the_first_player(played):
    (first,) = played.events(game.FirstPlayerChosen)
    turns = played.events(game.LawSubmitted | game.LawTrashed | game.TurnPassed | game.TurnSkipped)
    for count, turn in enumerate(turns):
        assert turn.seat == (first.seat + count) % len(played.seats)


@given(games)
def test_a_law_pays_the_charters_that_wanted_its_fate(played):
    for event in played.events(game.LawEnacted | game.LawDefeated):
        for seat, charter in enumerate(map(PACK.charter, played.end.revealed_charters)):
            goals = charter.supports if event.law in played.end.acquis else charter.opposes
            assert event.charter_points[seat] == sum(g.points for g in goals if g.law == event.law)


@given(games)
def test_an_enacted_law_pays_1_point_to_each_player_with_a_commissioner_on_it(played):
    for event in played.events(game.LawEnacted):
        law = PACK.law(event.law)
        holders = {played.holder(each) for each in (law.responsible, *law.supporting)}
        assert event.commissioner_points == tuple(int(seat in holders) for seat in played.seats)


@given(games)
def test_scores_are_the_sum_of_their_breakdown(played):
    result = played.end.outcome
    sums = tuple(sum(line.points for line in lines) for lines in result.breakdown)
    assert result.scores == sums == played.end.scores


@given(games)
def test_the_game_ends_when_all_23_laws_are_decided_once(played):
    chosen = [event.law for event in played.events(game.LawSubmitted | game.LawTrashed)]
    decided = [event.law for event in played.events(game.LawEnacted | game.LawDefeated)]
    assert chosen == decided
    assert (len(decided), set(decided)) == (23, set(PACK.ids("laws")))


@given(games)
def test_the_winners_are_all_who_have_the_most_points(played):
    scores = played.end.scores
    assert played.end.outcome.winners == tuple(s for s in played.seats if scores[s] == max(scores))


# The game's own check


def test_the_invariants_notice_a_broken_state():
    state = play(formed(CLIMATE), game.Trash(0, CLIMATE))
    for law, fields in {
        "exactly one place": {"acquis": (DATA,)},
        "10 MEPs": {"meps": ((11, 0, 0, 0), *state.meps[1:])},
        "5 markers": {"powers": (game.PowerSplit(5, 0), *state.powers[1:])},
        "each portfolio once": {"priorities": (PORTFOLIOS[:1] * 9, *state.priorities[1:])},
        "made of the players' MEPs": {"meps": ((10, 0, 0, 0), *state.meps[1:])},
        "without a portfolio": {"commission": (0,) * 9},
        "over the cap": {"commission": (0, 0, 0, 0, 1, 2, 2, 3, 3)},
        "responsible for a card": {"waiting": (1,)},
        "since a law was last chosen": {"passed": (0,)},
        "public once it is used": {"revealed_powers": (1,)},
        "sum of the points": {"scores": (1, 0, 0, 3)},
        "what the charters": {"charters": state.charters[::-1]},
    }.items():
        with pytest.raises(InvariantError, match=law):
            game.check_invariants(evolve(state, **fields))
