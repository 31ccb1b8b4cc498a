"""Conservation of cards and the majority rule, on tables that Hypothesis makes up."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import eupg as game
from civicgames import testing
from civicgames.eupg import AmendmentDecided, Oppose, Rules, Support
from tests.eupg.tables import OPEN, finish, revealed


@given(testing.playthroughs(game, rules=testing.rules(game), pack=testing.packs(game)))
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
