import subprocess
import sys
from collections.abc import Mapping
from functools import reduce

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from civicgames import Deal, IllegalAction, Match, SetupError, testing
from civicgames import deckmocracy as deck
from tests.docs import town_meeting
from tests.support import every_game, finished
from tests.testing import long_game
from tests.testing.drawn import AS_SHIPPED, examples


@pytest.mark.slow
def test_a_game_of_500_moves_is_covered_early_late_and_finished_with_no_health_check():
    steps = [match.step for match in examples(testing.playthroughs(long_game))]
    assert sum(step < 100 for step in steps) >= 10
    assert sum(250 < step < 500 for step in steps) >= 10
    assert sum(step < 2 for step in steps) <= 40
    assert sum(step == 500 for step in steps) >= 5


@every_game
def test_an_example_is_the_match_that_playing_its_moves_gives(game):
    for match in examples(testing.playthroughs(game), 4):
        played = reduce(Match.play, match.actions, Match.from_setup(game, match.state.setup))
        assert (match.state, match.events, match.cursor) == (
            played.state,
            played.events,
            played.cursor,
        )
        assert match.to_json() == played.to_json()


def test_a_game_on_the_bare_contract_conforms():
    assert testing.check_game(long_game, rules=long_game.Rules(40), games=3)["samples"]


@pytest.mark.parametrize("phase", ["move", "vote", "over"])
def test_a_phase_can_be_asked_for(phase):
    found = examples(testing.states(town_meeting, phase=phase), 20)
    assert {state.phase for state in found} == {phase}
    assert len(set(found)) > 10


@every_game
def test_every_phase_of_every_game_can_be_asked_for(game):
    for phase in game.Phase:
        assert {state.phase for state in examples(testing.states(game, phase=phase), 3)} == {phase}


@pytest.mark.parametrize("over", [True, False])
def test_finished_games_can_be_asked_for_or_left_out(over):
    found = examples(testing.playthroughs(deck, finished=over), 20)
    assert {match.outcome is not None for match in found} == {over}


def test_a_phase_that_never_comes_is_named_with_those_that_do():
    with pytest.raises(SetupError, match=r"'voting'.*move, over and vote"):
        examples(testing.states(town_meeting, phase="voting", players=3))
    with pytest.raises(SetupError, match="play and over, not 'voting'"):
        testing.states(deck, phase="voting")


def test_players_rules_and_pack_are_values_or_strategies():
    fixed = examples(testing.states(deck, rules=deck.Rules(teams=2)), 20)
    assert {state.setup.players for state in fixed} == {4, 6}
    strategy = testing.states(
        deck, players=st.sampled_from([2, 6]), rules=testing.rules(deck), pack=testing.packs(deck)
    )
    setups = [state.setup for state in examples(strategy, 60)]
    assert {setup.players for setup in setups} == {2, 6}
    assert len({setup.rules for setup in setups}) > 5
    assert len({setup.pack for setup in setups}) > 5
    with pytest.raises(SetupError, match="5 players cannot"):
        examples(testing.states(deck, players=5, rules=deck.Rules(teams=2)))


@every_game
@given(data=st.data())
def test_actions_are_legal_and_illegal_actions_are_not(game, data):
    state = data.draw(testing.states(game, finished=False))
    game.check_invariants(game.apply(state, data.draw(testing.actions(game, state))))
    with pytest.raises(IllegalAction):
        game.apply(state, data.draw(testing.illegal_actions(game, state)))


@every_game
def test_the_actions_of_a_finished_game_are_refused_with_the_remedy(game):
    with pytest.raises(SetupError, match=r"is over.*finished=False"):
        testing.actions(game, finished(game).state)


def test_every_legal_action_is_drawn():
    state = deck.new_game(2, deal=Deal.unshuffled())
    assert set(examples(testing.actions(deck, state))) == set(deck.legal_actions(state))


def test_a_name_for_a_game_or_a_state_for_a_match_is_refused():
    state = deck.new_game(2)
    for strategy in (testing.actions, testing.illegal_actions):
        with pytest.raises(SetupError, match="Give the game itself"):
            strategy("deckmocracy", state)
    with pytest.raises(SetupError, match="Give the game itself"):
        testing.deals("deckmocracy")
    with pytest.raises(SetupError, match="takes a Match"):
        testing.as_python(state)


@every_game
@settings(max_examples=10)
@given(data=st.data())
def test_deals_are_complete_for_a_table_or_suit_any(game, data):
    deal = data.draw(testing.deals(game, 4))
    assert game.new_game(4, deal=deal).setup.deal == deal
    loose = data.draw(testing.deals(game))
    for players in (game.PLAYERS[0], game.PLAYERS[-1]):
        dealt = game.new_game(players, deal=loose).setup.deal
        assert all(dealt[name] == order for name, order in loose.items())


@pytest.mark.slow
def test_a_failure_shrinks_to_few_players_a_plain_deal_and_few_moves():
    def a_trick_was_won(match):
        return any(isinstance(event, deck.TrickWon) for event in match.events)

    strategy = testing.playthroughs(deck, rules=testing.rules(deck), pack=testing.packs(deck))
    smallest = find(strategy, a_trick_was_won, settings=AS_SHIPPED)
    assert smallest.at(0) == Match.start(deck, 2, deal=Deal.unshuffled())
    assert smallest.step == 2


@pytest.mark.slow
def test_a_failure_prints_python_that_reproduces_it():
    @AS_SHIPPED
    @given(testing.states(deck))
    def nobody_wins_six_cards(state):
        assert max(deck.view(state, None).cards_won) < 6

    with pytest.raises(AssertionError) as caught:
        nobody_wins_six_cards()
    printed = "\n".join(caught.value.__notes__)
    source = printed[printed.index("# To reproduce") :].split("state = match.state")[0]
    scope = {}
    exec(source, scope)
    assert max(scope["match"].view(None).cards_won) >= 6
    assert scope["match"].step <= 6
    assert len(source) < 700


@every_game
@pytest.mark.parametrize("varied", [False, True])
def test_any_match_can_be_written_as_python(game, varied):
    match, scope = finished(game, varied=varied), {}
    exec(testing.as_python(match), scope)
    assert scope["match"] == match


def test_importing_the_library_imports_no_extra_and_a_missing_one_says_what_to_install():
    program = """
import sys, civicgames, civicgames.cli, civicgames.bots
for game in civicgames.GAMES.values():
    civicgames.Match.start(game, 4).to_json()
extras = {"hypothesis", "numpy", "pandas", "pyspiel", "pettingzoo", "tqdm", "scipy", "cloudpickle"}
assert not extras & set(sys.modules), extras & set(sys.modules)
sys.modules["hypothesis"] = None
try:
    import civicgames.testing
except civicgames.CivicGamesError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[testing]"' in done.stdout, done.stderr


@every_game
def test_from_type_gives_what_a_game_accepts(game):
    for kind, name in [(game.Rules, "rules"), (game.Pack, "pack"), (Deal, "deal")]:
        for value in examples(st.from_type(kind), 8):
            assert examples(testing.states(game, **{name: value}), 1)
    assert len(set(examples(st.from_type(game.Pack), 5))) > 1


def test_a_deal_does_not_stand_in_for_other_mappings():
    assert not any(isinstance(each, Deal) for each in examples(st.from_type(Mapping), 40))


def test_what_was_reached_is_reported(monkeypatch):
    told = set()
    monkeypatch.setattr("civicgames.testing.drawing.event", lambda *words: told.add(words))
    examples(testing.states(town_meeting), 40)
    assert {("phase vote",), ("action Move",), ("event Decided",), ("card park",)} <= told
    assert len({words for words in told if words[0] == "style"}) > 5
