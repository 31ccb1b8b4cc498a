from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from civicgames import Deal, IllegalAction, testing, to_data
from civicgames import deckmocracy as game
from tests.deckmocracy.referee import Referee
from tests.deckmocracy.tables import PACK, TABLES


@settings(max_examples=max(60, settings.default.max_examples))
@given(testing.playthroughs(game, finished=True, **TABLES))
def test_the_referee_agrees_on_every_move_and_on_the_score(match):
    setup, start = match.state.setup, match.at(0)
    referee = Referee(
        {each.id: (str(each.suit), each.value) for each in setup.pack.concepts},
        {each.id: each.concepts for each in setup.pack.objectives},
        setup.players,
        setup.rules.teams,
        setup.deal["concepts"],
        setup.deal["first"][0],
        [start.view(seat).secret_objectives for seat in range(setup.players)],
        start.view(None).open_objectives,
    )
    state = start.state
    for action in match.actions:
        assert {(each.seat, each.card) for each in game.legal_actions(state)} == referee.moves()
        assert game.outcome(state) is None
        state = game.apply(state, action)
        assert to_data(state.events) == referee.announce(action.seat, action.card)
        view = game.view(state, action.seat)
        assert list(view.hand) == referee.hands[action.seat]
        assert list(view.cards_won) == [len(cards) for cards in referee.won.values()]
        assert list(view.hand_sizes) == [len(hand) for hand in referee.hands]
        assert view.phase == state.phase == ("play" if referee.moves() else "over")
        assert view.draw_pile == len(referee.pile)
    assert not referee.moves()
    assert (match.outcome.scores, match.outcome.winners) == referee.result()


@given(testing.states(game))
def test_of_every_possible_play_just_the_listed_are_accepted(state):
    accepted = set()
    for seat in range(-1, 7):
        for card in PACK.ids("concepts"):
            try:
                game.apply(state, game.Play(seat, card))
            except IllegalAction:
                continue
            accepted.add(game.Play(seat, card))
    assert accepted == set(game.legal_actions(state))


@given(testing.playthroughs(game, finished=False), st.integers(0, 99))
def test_swapping_cards_that_a_seat_has_not_seen_changes_nothing_for_it(match, seed):
    setup, view = match.state.setup, match.view(0, recall=True)
    seen = {view.trump_card, *view.hand, *(action.card for action in match.actions)}
    hidden = [card for card in setup.deal["concepts"] if card not in seen]
    Random(seed).shuffle(hidden)
    deck = [card if card in seen else hidden.pop() for card in setup.deal["concepts"]]
    twin = game.new_game(setup.players, deal=Deal(setup.deal, concepts=deck))
    for action in match.actions:
        twin = game.apply(twin, action)
    assert (game.view(twin, 0, recall=True), twin.events) == (view, view.events)
