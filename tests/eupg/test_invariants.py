"""The rulebook's invariants, one named property each, on games that Hypothesis makes up."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import eupg as game
from civicgames import testing
from civicgames.eupg import AmendmentDecided, Oppose, Pass, Propose, Rules, Support, majority
from tests.eupg.tables import OPEN, finish, revealed

TABLES = {"rules": testing.rules(game), "pack": st.just(game.default_pack()) | testing.packs(game)}
GAMES = testing.playthroughs(game, finished=True, **TABLES)


def party_of(match, action):
    return match.view(None).parties[action.seat]


def card_plays(match):
    return [action for action in match.actions if not isinstance(action, Pass)]


def can_place(view):
    """Whether the party holds an opinion on the subject of an amendment that it has none on."""
    subjects = {stance.plan for card in view.hand for stance in view.pack.opinion(card).stances}
    return any(
        view.pack.amendment(standing.amendment).stance.plan in subjects
        and view.party not in [each.party for each in standing.support + standing.opposition]
        for standing in view.standings
    )


# Cards


@given(GAMES)
def test_every_card_is_in_exactly_one_place(match):
    pack = match.state.setup.pack
    cards = [*pack.amendments, *pack.opinions]
    for step in range(len(match.actions) + 1):
        state = match.at(step).state
        table = game.view(state, None)
        views = [game.view(state, table.parties.index(party)) for party in set(table.parties)]
        places = [(view.party, card) for view in views for card in view.amendments + view.hand]
        for standing in table.standings:
            placed = standing.support + standing.opposition
            places += [(each.party, each.opinion) for each in placed]
            places.append((standing.proposer, standing.amendment))
        selected = {each.amendment for each in match.actions[:step] if hasattr(each, "amendment")}
        dropped = [it for it in pack.amendments if table.standings and it.id not in selected]
        playing = [it for it in cards if it.party in table.parties and it not in dropped]
        assert Counter(places) == Counter((card.party, card.id) for card in playing)


@given(testing.states(game, **TABLES))
def test_four_parties_play_or_three_with_three_players(state):
    parties = game.view(state, None).parties
    assert len(set(parties)) == min(len(parties), 4)


@given(st.sampled_from(game.PLAYERS), st.integers(0, 2**32))
def test_teams_are_as_even_as_can_be(players, seed):
    sizes = Counter(game.view(game.new_game(players, seed=seed), None).parties).values()
    assert max(sizes) - min(sizes) <= 1


@given(GAMES)
def test_each_party_proposes_exactly_one_of_its_own_amendments(match):
    view = match.view(None)
    proposals = [action for action in match.actions if isinstance(action, Propose)]
    assert sorted(party_of(match, each) for each in proposals) == sorted(set(view.parties))
    assert {(party_of(match, each), each.amendment) for each in proposals} == {
        (view.pack.amendment(each.amendment).party, each.amendment) for each in view.standings
    }


@given(GAMES)
def test_an_opinion_is_used_once_and_by_its_own_party(match):
    pack, plays = match.state.setup.pack, card_plays(match)
    assert len({each.opinion for each in plays}) == len(plays)
    assert all(pack.opinion(each.opinion).party == party_of(match, each) for each in plays)


@given(GAMES)
def test_a_party_has_at_most_one_opinion_on_an_amendment(match):
    places = [(party_of(match, each), each.amendment) for each in card_plays(match)]
    assert len(set(places)) == len(places)


@given(GAMES)
def test_every_opinion_is_logically_connected_to_its_amendment(match):
    pack = match.state.setup.pack
    for play in card_plays(match):
        aim, options = pack.amendment(play.amendment).stance, pack.opinion(play.opinion).stances
        agrees = {each.direction == aim.direction for each in options if each.plan == aim.plan}
        assert (not isinstance(play, Oppose)) in agrees


# The order of play


@given(GAMES)
def test_all_selections_are_revealed_at_once(match):
    parties = len(set(match.view(None).parties))
    for step in range(parties + 1):
        view = match.at(step).view(None)
        assert (len(view.parties_committed), view.selection) == (step, None)
        assert len(view.standings) == (parties if step == parties else 0)


@given(GAMES)
def test_a_placement_is_final(match):
    tables = [match.at(step).view(None).standings for step in range(len(match.actions) + 1)]
    for earlier, later in pairwise(filter(None, tables)):
        for before, after in zip(earlier, later, strict=True):
            assert set(before.support) <= set(after.support)
            assert set(before.opposition) <= set(after.opposition)


@given(GAMES)
def test_the_game_ends_when_every_party_has_passed_or_has_nothing_to_place(match):
    for step in range(len(match.actions) + 1):
        views = [match.at(step).view(seat) for seat in range(match.state.setup.players)]
        if views[0].standings:
            able = [it.seat for it in views if can_place(it) and it.party not in it.parties_passed]
            assert sorted(views[0].to_act) == able
            assert bool(views[0].outcome) == (not able)


@given(GAMES)
def test_a_pass_lasts_until_the_next_placement(match):
    passed = set()
    for step, action in enumerate(match.actions, 1):
        passed = passed | {party_of(match, action)} if isinstance(action, Pass) else set()
        view = match.at(step).view(None)
        assert set(view.parties_passed) == passed
        assert passed.isdisjoint(view.parties[seat] for seat in view.to_act)
    assert match.outcome.reason == ("debate-closed" if passed else "nothing-to-place")


# The majority


@given(GAMES)
def test_an_amendment_passes_exactly_when_enough_of_the_parties_support_it(match):
    view = match.view(None)
    parties = len(set(view.parties))
    support = Counter(it.amendment for it in card_plays(match) if not isinstance(it, Oppose))
    passing = {
        card
        for card, count in support.items()
        if (count >= 3 if view.rules.three_to_pass else 2 * count > parties)
    }
    decided = {it.amendment: it.passed for it in view.events if isinstance(it, AmendmentDecided)}
    assert decided == {card: card in passing for card in support}
    assert {line.subject for lines in view.outcome.breakdown for line in lines} == passing


@given(st.booleans(), st.sampled_from([3, 4]))
def test_a_vote_needs_more_than_half_of_the_parties_or_by_option_three(three_to_pass, parties):
    rules = Rules(three_to_pass=three_to_pass)
    needed = 3 if three_to_pass else parties // 2 + 1
    for supporters in range(parties + 1):
        assert majority.vote(rules, parties, supporters).passed == (supporters >= needed)
        assert majority.votes_missing(rules, parties, supporters) == max(needed - supporters, 0)


@st.composite
def teams(draw, parties):
    """Each seat's party. Among four parties, a team has 1 to 13 members."""
    playing = draw(st.permutations(OPEN.ids("parties")))[:parties]
    more = draw(st.lists(st.sampled_from(playing), max_size=12)) if parties == 4 else []
    return draw(st.permutations([*playing, *more]))


@pytest.mark.parametrize(
    ("parties", "three_to_pass", "needed"),
    [(3, False, 2), (3, True, 3), (4, False, 3), (4, True, 3)],
)
@given(data=st.data())
def test_parties_make_the_majority_whatever_their_sizes(parties, three_to_pass, needed, data):
    seating = data.draw(teams(parties))
    proposer, *rivals = data.draw(st.permutations(sorted(set(seating))))
    start = revealed(len(seating), rules=Rules(three_to_pass=three_to_pass), teams=seating)
    assert game.view(start, None).needed == needed

    def member(party):
        return data.draw(st.sampled_from([s for s, each in enumerate(seating) if each == party]))

    for support in range(1, parties + 1):
        friends, others = rivals[: support - 1], rivals[support - 1 :]
        critics = [party for party in others if data.draw(st.booleans())]
        moves = [Support(member(party), proposer, f"{party}-yes") for party in friends]
        moves += [Oppose(member(party), proposer, f"{party}-no") for party in critics]
        end = finish(start, *data.draw(st.permutations(moves)))

        passed = support >= needed
        count = AmendmentDecided(
            amendment=proposer, support=support, opposition=len(critics), passed=passed
        )
        points = {proposer: 3 - len(critics), **dict.fromkeys(friends, 1)} if passed else {}
        assert count in end.events
        assert game.outcome(end).scores == tuple(points.get(party, 0) for party in seating)


# Points


@given(GAMES)
def test_a_passed_amendment_pays_3_less_its_opposition_and_1_to_each_other_supporter(match):
    view, points = match.view(None), Counter()
    for standing in view.standings:
        if len(standing.support) >= view.needed:
            points[standing.proposer] += 3 - len(standing.opposition)
            points.update(it.party for it in standing.support if it.party != standing.proposer)
    assert match.outcome.scores == tuple(points[party] for party in view.parties)


@given(GAMES)
def test_opposition_costs_only_the_proposer(match):
    final, plays = match.view(None), card_plays(match)
    for kept in [action for action in plays if isinstance(action, Oppose)]:
        state = match.at(0).state
        for action in plays:
            if action is not kept:
                state = game.apply(state, action)
        (standing,) = [it for it in final.standings if it.amendment == kept.amendment]
        cost = [a - b for a, b in zip(game.view(state, None).scores, final.scores, strict=True)]
        assert cost == [not standing.missing and it == standing.proposer for it in final.parties]


@given(GAMES)
def test_teammates_score_alike_and_all_with_the_highest_score_win(match):
    parties, scores = match.view(None).parties, match.outcome.scores
    assert len(set(zip(parties, scores, strict=True))) == len(set(parties))
    assert match.outcome.winners == tuple(s for s, it in enumerate(scores) if it == max(scores))
