"""The testing kit with talk."""

import pytest
from attrs import evolve
from hypothesis import Phase, given, settings
from hypothesis.stateful import run_state_machine_as_test

from civicgames import SetupError, analysis, eupg, keepit, testing, to_data, to_html, to_text
from civicgames.talk import Accept, Decline, Message, Pact
from civicgames.testing import secrecy
from tests.support import DEEP, every_game

FEW = settings(max_examples=200 if DEEP else 3)
UNSHRUNK = settings(phases=[Phase.generate], max_examples=100, stateful_step_count=8)


def test_playthroughs_have_every_kind_of_talk_and_print_as_python():
    seen = set()

    @settings(max_examples=40)
    @given(testing.playthroughs(eupg, players=4, talk=True))
    def look(match):
        heard, names = match.conversation(0), {}
        seen.update(type(said.remark) for said in heard.remarks)
        seen.update(promise.status for promise in heard.promises)
        exec(testing.as_python(match), names)
        assert names["match"] == match

    look()
    assert seen >= {Message, Pact, Accept, Decline, "open", "kept", "broken"}


@every_game
@pytest.mark.slow
def test_finished_twins_give_a_seat_the_same_talk_and_debrief(game):
    @FEW
    @given(testing.twins(game, talk=True, finished=True))
    def compare(twins):
        match, twin, seat = twins
        assert match != twin
        assert match.conversation(seat) == twin.conversation(seat)
        one, other = analysis.debrief(match, seat), analysis.debrief(twin, seat)
        for show in (to_data, to_text, to_html):
            assert show(one) == show(other)

    compare()


def test_twins_catch_a_count_of_remarks_and_the_failure_runs():
    @UNSHRUNK
    @given(testing.twins(eupg, talk=True))
    def count(twins):
        assert twins[0].to_json().count('"remark"') == twins[1].to_json().count('"remark"')

    with pytest.raises(AssertionError) as raised:
        count()
    names = {}
    exec(next(note for note in raised.value.__notes__ if "# To reproduce" in note), names)
    match, twin, seat = names["match"], names["twin"], names["seat"]
    assert match.conversation(seat) == twin.conversation(seat)
    assert match.to_json().count('"remark"') != twin.to_json().count('"remark"')


class Chat(testing.GameMachine):
    game = eupg
    options = {"talk": True, "players": 4}  # noqa: RUF012

    def on_start(self):
        self.remarks = []

    def on_say(self, remark):
        self.remarks.append(remark)

    def check(self):
        assert all(said.remark in self.remarks for said in self.match.conversation(0).remarks)

    def sent(self, seat):
        return to_data(self.match.conversation(seat))


def test_a_machine_passes_on_talk_and_catches_a_model_that_counts_whispers():
    class Counting(Chat):
        def sent(self, seat):
            return len(self.remarks)

    run_state_machine_as_test(Chat, settings=settings(FEW, stateful_step_count=8))
    with pytest.raises(AssertionError, match="gives away a secret"):
        run_state_machine_as_test(Counting, settings=UNSHRUNK)


def test_check_game_catches_a_debrief_that_leaks(monkeypatch):
    def leaky(match, seat):
        return evolve(analysis.debrief(match, seat), questions=match.state.setup.deal["laws"])

    monkeypatch.setattr(secrecy, "debrief", leaky)
    with pytest.raises(testing.ContractError, match="debrief gives away a secret"):
        testing.check_game(keepit, players=2, games=1)


def test_talk_is_true_or_false():
    with pytest.raises(SetupError, match="`talk` must be True or False"):
        testing.playthroughs(eupg, talk="yes")
