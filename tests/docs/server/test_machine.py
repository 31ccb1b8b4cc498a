"""Hypothesis plays each game through the server, in step with the engine."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test

from civicgames import Narrator, to_data
from civicgames.testing import GameMachine
from tests.docs.server.harness import lay_table, running, saved, seat_names
from tests.support import DEEP, every_game


class ServerMachine(GameMachine):
    def __init__(self):
        super().__init__()
        self.files, self.run = ExitStack(), ExitStack()
        self.folder = Path(self.files.enter_context(tempfile.TemporaryDirectory()))

    def on_start(self):
        self.names = seat_names(lay_table(self.folder, self.match))
        self.clients = {}
        self.start_server()

    def start_server(self):
        self.server = self.run.enter_context(running(self.folder))
        self.connected = set()

    def client(self, seat):
        """The seat's client. After a restart, it comes back with the cursor that it had."""
        if seat not in self.connected:
            before = self.clients.get(seat)
            key = "t-watch" if seat is None else f"t{seat}"
            self.clients[seat] = self.server.join(key, before and before.table["cursor"])
            if before:
                assert self.clients[seat].table["since"] == before.table["cursor"]
                self.clients[seat].log[:0] = before.log
            self.connected.add(seat)
        return self.clients[seat]

    def on_move(self, action):
        client = self.client(action.seat)
        offered = client.catch_up(self.match.undo())["moves"]
        assert to_data(action) in [move["action"] for move in offered]
        client.send(action)
        client.catch_up(self.match)

    def on_illegal(self, action, refusal):
        seated = action.seat in range(len(self.names))
        client = self.client(action.seat if seated else 0)
        client.catch_up(self.match)
        client.send(action)
        code = client.refusal()["code"]
        assert code in ((refusal.code, "malformed-action") if seated else UNSEATED)

    def check(self):
        for seat in self.connected:
            table = self.client(seat).catch_up(self.match)
            assert table["view"] == to_data(self.match.view(seat))
            legal = self.game.legal_actions(self.match.state, seat)
            assert [move["action"] for move in table["moves"]] == to_data(legal)
            assert bool(table["verdict"]) == bool(self.match.outcome)

    @rule(data=st.data())
    def read_the_log(self, data):
        client = self.client(data.draw(st.sampled_from([None, *range(len(self.names))])))
        self.check()
        narrator = Narrator(self.game, self.match.view(None), self.names)
        assert client.log == [narrator.sentence(event) for event in self.match.events]

    @rule()
    def restart(self):
        self.run.close()
        assert saved(self.folder) == self.match
        self.start_server()
        self.client(None)
        self.check()

    def teardown(self):
        self.run.close()
        self.files.close()
        super().teardown()


UNSEATED = ("not-your-seat", "malformed-action")


@every_game
@pytest.mark.slow
def test_the_server_agrees_with_the_engine(game):
    options = {} if DEEP else {"players": 3}
    machine = type("Machine", (ServerMachine,), {"game": game, "options": options})
    sizes = settings(max_examples=30 if DEEP else 4, stateful_step_count=20 if DEEP else 8)
    run_state_machine_as_test(machine, settings=sizes)
