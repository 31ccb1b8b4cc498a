"""The rulebook's invariants, one named property each, on games that Hypothesis makes up."""

from hypothesis import given
from hypothesis import strategies as st

from civicgames import deckmocracy as game
from civicgames import testing
from tests.deckmocracy.tables import PACK, TABLES, one_trick, won_by_seat
from tests.support import finished

GAMES = testing.playthroughs(game, finished=True, **TABLES)


def views_of(state):
    return [game.view(state, seat) for seat in range(state.setup.players)]


def won_by_side(match, seat):
    sides, won = match.view(None).sides, won_by_seat(match)
    partners = [other for other, side in enumerate(sides) if side == sides[seat]]
    return {card for other, cards in enumerate(won) if other in partners for card in cards}


# Cards


@given(testing.states(game, **TABLES))
def test_cards_are_conserved(state):
    views = [game.view(state, seat, recall=True) for seat in range(state.setup.players)]
    seen = [card for view in views for card in view.hand] + list(views[0].trick)
    seen += [card for trick in views[0].recall.tricks for card in trick.cards]
    assert len(set(seen)) == len(seen) == 60 - views[0].draw_pile


@given(testing.states(game, **TABLES))
def test_everyone_holds_three_cards_until_the_pile_runs_out(state):
    view = game.view(state, None, recall=True)
    size = min(3, 60 // view.players - len(view.recall.tricks))
    played = [(view.leader + place) % view.players for place in range(len(view.trick))]
    assert view.hand_sizes == tuple(size - (seat in played) for seat in range(view.players))


@given(GAMES)
def test_every_card_is_played_once_and_won_once(match):
    cards = sorted(match.state.setup.pack.ids("concepts"))
    assert sorted(action.card for action in match.actions) == cards
    assert sorted(card for won in won_by_seat(match) for card in won) == cards


@given(testing.states(game, **TABLES))
def test_objectives_are_dealt_once_and_every_sides_have_the_same_sizes(state):
    views, pack = views_of(state), state.setup.pack
    secret = {view.sides[view.seat]: view.secret_objectives for view in views}.values()
    dealt = [card for cards in (*secret, views[0].open_objectives) for card in cards]
    rules = state.setup.rules
    assert len(set(dealt)) == len(secret) * rules.secret_objectives + rules.open_objectives
    assert len({tuple(len(pack.objective(it).concepts) for it in cards) for cards in secret}) == 1


# Sides


@given(testing.states(game, **TABLES))
def test_teams_alternate_round_the_table_and_share_objectives_and_won_cards_but_no_hand(state):
    views = views_of(state)
    sides = state.setup.rules.teams or len(views)
    assert views[0].sides == tuple(seat % sides for seat in range(len(views)))
    for one, partner in zip(views, views[sides:], strict=False):
        assert one.secret_objectives == partner.secret_objectives
        assert one.progress == partner.progress
        assert set(one.hand).isdisjoint(partner.hand)


# Tricks


@given(testing.states(game, **TABLES))
def test_any_card_in_the_hand_may_be_played(state):
    for view in views_of(state):
        cards = tuple(action.card for action in game.legal_actions(state, view.seat))
        assert cards == (view.hand if view.seat in view.to_act else ())


@given(st.lists(st.sampled_from(PACK.concepts), min_size=3, max_size=7, unique=True))
def test_no_card_in_a_trick_beats_the_winner(cards):
    trump, *trick = cards
    winner = trick[one_trick([each.id for each in trick], trump.id).view(None).leader]
    rank = lambda c: (c.suit == trump.suit, c.suit == trick[0].suit, c.value)  # noqa: E731
    assert winner == max(trick, key=rank)


@given(GAMES)
def test_a_trick_has_a_card_from_each_player_and_the_winners_side_takes_them_all(match):
    view = match.view(None, recall=True)
    assert {len(trick.cards) for trick in view.recall.tricks} == {view.players}
    takers = [view.sides[trick.seat] for trick in view.recall.tricks]
    assert view.cards_won == tuple(view.players * takers.count(it) for it in sorted({*view.sides}))


@given(GAMES)
def test_play_is_clockwise_from_the_winner_of_the_last_trick(match):
    view = match.view(None, recall=True)
    leaders = [match.state.setup.deal["first"][0], *(it.seat for it in view.recall.tricks[:-1])]
    seats = [(leader + place) % view.players for leader in leaders for place in range(view.players)]
    assert [action.seat for action in match.actions] == seats


@given(GAMES)
def test_the_pile_is_drawn_from_the_winner_clockwise_and_the_trump_card_last(match):
    players, deck = match.state.setup.players, match.state.setup.deal["concepts"]
    recalls = [match.view(seat, recall=True).recall for seat in range(players)]
    drawn = [
        recalls[(trick.seat + place) % players].received[3 + number]
        for number, trick in enumerate(recalls[0].tricks[:-3])
        for place in range(players)
    ]
    assert drawn == [*deck[3 * players + 1 :], match.view(None).trump_card]


# Points


@given(GAMES)
def test_a_side_scores_one_for_each_matching_concept_and_two_for_a_complete_objective(match):
    for view in views_of(match.state):
        won, cards = won_by_side(match, view.seat), view.secret_objectives + view.open_objectives
        wanted = [set(view.pack.objective(card).concepts) for card in cards]
        points = sum(len(concepts & won) + 2 * (concepts <= won) for concepts in wanted)
        assert view.outcome.scores[view.seat] == points


@given(GAMES)
def test_the_winners_have_most_points_then_most_matching_cards_then_most_cards(match):
    ranks = [
        (
            view.outcome.scores[view.seat],
            len({card for each in view.progress for card in each.won}),
            len(won_by_side(match, view.seat)),
        )
        for view in views_of(match.state)
    ]
    assert match.outcome.winners == tuple(s for s, rank in enumerate(ranks) if rank == max(ranks))


# Creating an objective


@given(st.integers(2, 6), st.integers(5, 9), st.lists(st.booleans(), max_size=12))
def test_an_objective_is_made_only_when_every_side_agrees_to_the_same_list(sides, size, amending):
    ids = PACK.ids("concepts")
    concepts, spare = list(ids[:size]), list(ids[size:])
    draft, agreed = game.Draft.propose(finished(game, sides).state, 0, "Ours", concepts), {0}
    while len(agreed) < sides:
        side = draft.reviewer
        assert (draft.objective, side in agreed) == (None, False)
        if amending and amending.pop():
            concepts.append(spare.pop())
            draft, agreed = draft.amend(side, add=concepts[-1:], remove=[concepts.pop(0)]), {side}
        else:
            draft, agreed = draft.confirm(side), agreed | {side}
    assert sorted(draft.objective.concepts) == sorted(concepts)
