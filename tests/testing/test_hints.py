import pytest
from hypothesis import Phase, find, settings
from hypothesis import strategies as st

from civicgames import Deal, SetupError, eupg, keepit, testing
from civicgames import deckmocracy as deck
from civicgames.testing.playing import card_ids
from tests.docs import town_meeting
from tests.support import DEEP, every_game
from tests.testing.drawn import AS_SHIPPED, examples


def passed(match):
    return {event.card for event in match.events if isinstance(event, keepit.LawPassed)}


@every_game
def test_any_card_can_be_steered_into_play(game):
    cards = card_ids(game.new_game(4).setup)
    for card in cards[:: 1 if DEEP else -17]:
        for match in examples(testing.playthroughs(game, cards=[card]), 2):
            states = [match.at(step).state for step in range(match.step + 1)]
            assert any(card in game.entering_play(state) for state in states)


def test_steered_laws_pass_at_varied_tables():
    found = examples(testing.playthroughs(keepit, cards=["dead-letters", "repeal"]), 25)
    assert all({"dead-letters", "repeal"} <= passed(match) for match in found)
    assert len({match.state.setup.players for match in found}) > 2


def test_a_game_that_does_not_say_what_is_in_play_is_steered_by_its_moves():
    found = examples(testing.states(town_meeting, cards=["theatre", "tram"]), 20)
    assert all({"theatre", "tram"} <= set(state.moved) for state in found)


def test_until_ends_the_game_at_the_first_position_where_it_holds():
    def two_laws(match):
        return len(passed(match)) == 2

    for match in examples(testing.playthroughs(keepit, until=two_laws), 15):
        assert two_laws(match)
        assert not two_laws(match.undo())


def test_a_deal_is_kept_and_what_it_leaves_open_varies():
    deal = Deal(concepts=["youth"], first=[4])
    setups = [s.setup for s in examples(testing.states(deck, deal=deal, cards=["rural"]), 25)]
    assert {(s.deal["concepts"][0], s.deal["first"][0]) for s in setups} == {("youth", 4)}
    assert len({setup.deal for setup in setups}) > 10
    drawn = examples(testing.states(deck, deal=st.sampled_from([deal, Deal(first=[1])])), 20)
    assert {state.setup.deal["first"][0] for state in drawn} == {1, 4}


def test_an_order_that_is_no_shuffle_is_kept_as_given():
    teams = ("ecology", "liberty", "ecology", "tradition", "solidarity")
    for match in examples(testing.playthroughs(eupg, deal=Deal(teams=teams), cards=["liberty"]), 9):
        assert match.view(None).parties == teams


@pytest.mark.parametrize(
    ("hints", "message"),
    [
        ({"cards": ["theater"]}, r"`cards` names 'theater'.*theatre"),
        ({"cards": "park"}, "`cards` must be a list of ids"),
        ({"finished": "yes"}, "`finished` must be True, False or None"),
        ({"until": lambda state: state.phase == "vote"}, "give match.state"),
        ({"until": True}, "`until` must be a function"),
        ({"deal": {"deck": ["park"]}}, "must be a civicgames.Deal"),
        ({"until": lambda match: match.step > 99, "players": 3}, "until=<lambda>"),
        ({"cards": ["theatre"], "deal": Deal(deck=town_meeting.PACK.ids("projects"))}, "'theatre'"),
    ],
)
def test_a_hint_that_cannot_be_met_is_named(hints, message):
    with pytest.raises(SetupError, match=message):
        examples(testing.states(town_meeting, **hints))


def test_a_strategy_that_never_fits_the_game_is_told_why():
    with pytest.raises(SetupError, match="players, not"):
        examples(testing.states(town_meeting, players=st.integers(20, 30)))


def test_an_until_that_never_holds_is_given_up_soon_and_only_searched_for_once():
    asked = []
    with pytest.raises(SetupError, match="until=append"):
        examples(testing.states(town_meeting, until=asked.append))
    assert 1_000 < len(asked) < 25_000


def test_games_often_stop_at_a_rare_event():
    found = examples(testing.states(keepit, cards=["impeachment"]))
    assert sum(keepit.Impeached in map(type, state.events) for state in found) >= 4


def test_a_card_that_no_drawn_pack_has_is_named():
    with pytest.raises(SetupError, match="`cards` names 'nothing'"):
        examples(testing.states(deck, pack=testing.packs(deck), cards=["nothing"]))


@pytest.mark.slow
def test_a_failure_that_needs_a_rare_card_shrinks_to_a_deal_with_it_on_top():
    quick = settings(AS_SHIPPED, max_examples=1000, phases=[Phase.generate, Phase.shrink])
    match = find(testing.playthroughs(keepit), lambda m: "gag-rule" in passed(m), settings=quick)
    assert "Deal.unshuffled({'laws': ['gag-rule']})" in testing.as_python(match)
    assert match.step <= 3 + 15


@pytest.mark.slow
def test_a_fault_that_arose_long_before_the_end_shrinks_to_its_card_too():
    def won(match):
        tricks = [event for event in match.events if isinstance(event, deck.TrickWon)]
        return any("minorities" in trick.cards for trick in tricks)

    quick = settings(AS_SHIPPED, max_examples=1000, phases=[Phase.generate, Phase.shrink])
    match = find(testing.playthroughs(deck), won, settings=quick)
    assert "Deal.unshuffled({'concepts': ['minorities']})" in testing.as_python(match)
    assert match.step == 2
