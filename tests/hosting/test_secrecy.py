"""A host that uses only `Table` leaks no secret, and plays no move twice."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from civicgames import IllegalAction, testing, to_data
from civicgames.hosting import Player, Table
from civicgames.matches.reading import remarks_by_step
from civicgames.talk import Accept, Message, Pact
from tests.hosting.tables import move, play_on, players, say
from tests.support import DEEP, every_game


def hosted(match, handovers, saves, *, timing_out):
    """A table that has been sent a match's moves and remarks, with interruptions on the way."""
    count = match.state.setup.players
    table = Table.from_match(match.at(0).from_setup(match.game, match.state.setup), seated(count))
    remarks = remarks_by_step(match)
    for step, action in enumerate([*match.actions, None]):
        for remark in remarks.get(step, ()):
            with suppress(IllegalAction):  # A hand-over may have let its pact lapse.
                table = say(table, remark)
        if step in handovers and table.match.to_act:
            table = table.hand_over(handovers[step] % count, Player(f"Newcomer {step}"))
        if step in saves:
            table = Table.from_json(table.to_json())
        if action is not None:
            is_default = timing_out and action == table.match.default_action(action.seat)
            table = table.time_out(action.seat) if is_default else move(table, action)
    return table


def seated(count):
    return [Player(f"Player {seat}") for seat in range(count)]


STEPS = st.integers(0, 30)


@every_game
@settings(max_examples=200 if DEEP else 10)
@given(data=st.data(), handovers=st.dictionaries(STEPS, STEPS, max_size=2), save=STEPS)
def test_twins_get_the_same_screen(game, data, handovers, save):
    talks = data.draw(st.booleans())
    first, second, seat = data.draw(testing.twins(game, talk=talks))
    # Without promises, nothing at all shows whether a move was a stand-in's.
    one = hosted(first, handovers, {save}, timing_out=not talks)
    other = hosted(second, handovers, (), timing_out=False)
    assert to_data(one.screen(seat)) == to_data(other.screen(seat))


class Lesson(RuleBasedStateMachine):
    """Clients that resend, lag and whisper, and a host that interrupts them."""

    game = None

    def __init__(self):
        super().__init__()
        self.table = Table.start(self.game, players(None, None, None, "negotiator"), seed=0)
        self.offered, self.used = [], set()
        self.whispers = {}  # Each whisper's text, and the names of those who heard it.
        self.clients = dict.fromkeys([0, 1, None], (None, (), ()))
        self.newcomers = 0

    def attempt(self, seat, message):
        with suppress(IllegalAction):
            self.table = self.table.receive(seat, message)
            return True
        return False

    @rule(moves=st.integers(1, 30))
    def play_for_a_while(self, moves):
        self.table = play_on(self.table, moves)

    @rule(seat=st.integers(0, 2))
    def look(self, seat):
        screen = self.table.screen(seat)
        self.offered += [(seat, screen.cursor, each) for each in screen.moves]

    @precondition(lambda self: self.offered)
    @rule(index=st.integers(0, 20))
    def tap(self, index):
        seat, cursor, offered = self.offered[-1 - index % len(self.offered)]
        try:
            expected = not self.table.players[seat].bot
            self.table.match.play(offered.action, seen=cursor)
        except IllegalAction:
            expected = False
        assert self.attempt(seat, {"token": offered.token}) == expected
        if expected:
            assert (seat, cursor) not in self.used
            self.used.add((seat, cursor))
            assert not self.attempt(seat, {"token": offered.token})

    @rule(seat=st.integers(0, 2), to=st.integers(0, 3), pledge=st.none() | st.integers(0, 9))
    def whisper(self, seat, to, pledge):
        text, lines = f"secret {len(self.whispers)}.", self.table.screen(seat).pledges
        remark = Message(seat, text, to=(to,))
        if lines and pledge is not None:
            remark = Pact(seat, (lines[pledge % len(lines)].pledge,), to=(to,), text=text)
        if self.attempt(seat, {"remark": to_data(remark)}):
            self.whispers[text] = {self.table.players[each].name for each in (seat, to)}

    @rule(seat=st.integers(0, 2))
    def accept(self, seat):
        for pact in self.table.match.conversation(seat).open_pacts:
            self.attempt(seat, {"remark": to_data(Accept(seat, pact.id))})

    @precondition(lambda self: self.table.waiting_for)
    @rule()
    def time_out(self):
        self.table = self.table.time_out(self.table.waiting_for[0])

    @precondition(lambda self: self.table.match.to_act)
    @rule(seat=st.integers(0, 3), bot=st.sampled_from([None, None, "negotiator"]))
    def hand_over(self, seat, bot):
        self.newcomers += 1
        self.table = self.table.hand_over(seat, Player(f"Newcomer {self.newcomers}", bot))

    @precondition(lambda self: self.table.match.step > 20)
    @rule()
    def stop(self):
        self.table = self.table.stop()

    @rule()
    def restart(self):
        loaded = Table.from_json(self.table.to_json())
        assert loaded.screen(0) == self.table.screen(0)
        self.table = loaded

    @invariant()
    def each_client_has_all_its_news_and_only_its_own_whispers(self):
        for seat, (mark, news, remarks) in self.clients.items():
            screen = self.table.screen(seat, since=mark)
            kept = (news, remarks) if screen.since else ((), ())
            self.clients[seat] = screen.mark, kept[0] + screen.news, kept[1] + screen.remarks
            sent = json.dumps(to_data([screen, *self.clients[seat][2]]))
            name = None if seat is None else screen.players[seat].name
            for text, hearers in self.whispers.items():
                assert (text in sent) == (name in hearers)

    def teardown(self):
        for seat, (mark, news, remarks) in self.clients.items():
            whole = self.table.screen(seat)
            assert mark != whole.mark or (news, remarks) == (whole.news, whole.remarks)


@every_game
@pytest.mark.slow
def test_a_lesson_leaks_no_whisper_loses_no_news_and_plays_no_move_twice(game):
    lesson = type("Lesson", (Lesson,), {"game": game})
    limits = settings(max_examples=100 if DEEP else 8, stateful_step_count=20)
    run_state_machine_as_test(lesson, settings=limits)
