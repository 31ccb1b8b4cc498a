from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from civicgames import SetupError, deckmocracy
from civicgames.testing import GameMachine
from tests.docs import town_meeting
from tests.testing.drawn import reproduced

QUICK = settings(max_examples=15, stateful_step_count=12, phases=[Phase.generate])
SEEN = Counter()


class CountsCards(GameMachine):
    """A frontend's model: how many cards have been played."""

    game = deckmocracy

    def on_start(self):
        self.played = 0

    def on_move(self, action):
        self.played += 1

    def on_undo(self):
        self.played -= 1
        SEEN["undo"] += 1

    def on_illegal(self, action, refusal):
        SEEN[refusal.code] += 1

    def check(self):
        view = self.match.view(None)
        assert self.played == sum(view.cards_won) + len(view.trick)
        SEEN[view.phase] += 1


def test_a_sound_model_passes_and_meets_undos_refusals_and_the_end():
    run_state_machine_as_test(CountsCards, settings=settings(QUICK, max_examples=30))
    assert {"undo", "not-your-turn", "play", "over"} <= set(SEEN)


def test_a_model_that_drifts_late_in_the_game_is_caught_and_the_game_printed():
    class Drifts(CountsCards):
        options = {"players": 3}  # noqa: RUF012

        def on_move(self, action):
            self.played += 1 + (self.match.step == 55)

    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(Drifts, settings=QUICK)
    printed, scope = "\n".join(caught.value.__notes__), {}
    exec(printed[printed.index("# To reproduce") :].split("state = match.state")[0], scope)
    assert (scope["match"].step, scope["match"].state.setup.players) == (55, 3)


def test_options_steer_cards_into_play_and_end_the_game():
    last = []

    class Aimed(CountsCards):
        options = {"cards": ["media"], "until": lambda match: match.step >= 30}  # noqa: RUF012
        on_undo = GameMachine.on_undo

        def teardown(self):
            last.append(self.match)

    run_state_machine_as_test(Aimed, settings=QUICK)
    assert min(match.step for match in last) == 30
    for match in last:  # A card that marks trumps is drawn last, and so is played late.
        assert match.step == max(30, 1 + [action.card for action in match.actions].index("media"))


def test_a_misspelt_option_is_named():
    class Misspelt(CountsCards):
        options = {"card": ["media"]}  # noqa: RUF012

    with pytest.raises(SetupError, match=r"no option 'card'.*cards"):
        run_state_machine_as_test(Misspelt, settings=QUICK)


class Minutes(GameMachine):
    game = town_meeting

    def on_start(self):
        self.lines = []

    def on_move(self, action):
        self.lines.append(action.seat)

    def sent(self, seat):
        return self.lines


def test_a_model_that_instances_share_cannot_hide_its_leak():
    lines = []

    class Shared(Minutes):
        def on_start(self):
            lines.clear()

        def on_move(self, action):
            lines.append(action)

        def sent(self, seat):
            return {"log": lines}

    with pytest.raises(SetupError, match="changed while only another moved"):
        run_state_machine_as_test(Shared, settings=QUICK)


def test_a_twin_passes_a_discreet_model_and_catches_one_that_echoes_votes():
    class Echoes(Minutes):
        def on_move(self, action):
            self.lines.append(action)

    run_state_machine_as_test(Minutes, settings=QUICK)
    with pytest.raises(AssertionError, match="gives away a secret") as caught:
        run_state_machine_as_test(Echoes, settings=QUICK)
    scope = reproduced(caught.value)
    assert scope["match"].actions != scope["twin"].actions
