"""The example server, and ways to sit at its tables."""

import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

from starlette.testclient import TestClient

from civicgames import GAMES, Match, talk, to_data
from civicgames.hosting import Table
from tests.support import ROOT

SERVER = ROOT / "docs" / "examples" / "server"
sys.path.insert(0, str(SERVER))

import app  # noqa: E402
import classroom  # noqa: E402
import computers  # noqa: E402
import messages  # noqa: E402
import reviews  # noqa: E402
import room  # noqa: E402
import shelf  # noqa: E402

__all__ = ["app", "classroom", "computers", "messages", "reviews", "room", "shelf"]


def seat_names(match):
    return messages.marked_names(Table.from_match(match))


def start(name="deckmocracy", players=3):
    return Match.start(GAMES[name], players, seed=1)


def first_move(match, seat=None):
    return match.legal_actions(match.to_act[0] if seat is None else seat)[0]


def at_a_vote(players=3):
    """A game of Keep It in which all are about to vote on a card, and that card."""
    match = start("keepit", players)
    while not (len(match.to_act) == players and talk.debated(match.game, match.view(None))):
        match = match.play(first_move(match))
    return match, talk.debated(match.game, match.view(None))[0]


def vote(match, seat, choice):
    return next(move for move in match.legal_actions(seat) if move.choice == choice)


class Haggler:
    """A bot that offers seat 0 a vote for a vote, accepts any pact, and keeps its word."""

    def speak(self, game, view, conversation, rng):
        me = view.seat
        if asked := [pact for pact in conversation.open_pacts if me in pact.waiting]:
            return [talk.Accept(me, pact.id) for pact in asked]
        pledges = tuple(talk.Pledge(seat, "yes", talk.debated(game, view)[0]) for seat in (me, 0))
        if any(said.pact and said.pact.pledges == pledges for said in conversation.remarks):
            return []
        return [talk.Message(me, "Psst.", (0,)), talk.Pact(me, pledges, (0,), "Deal?")]

    def choose(self, game, view, actions, rng, *, conversation):
        mine = [it for it in conversation.promises if it.pledge.seat == view.seat]
        choice = next((it.pledge.choice for it in mine if it.status == "open"), "no")
        return next((it for it in actions if getattr(it, "choice", None) == choice), actions[0])


def lay_table(folder, match, bots=None, name="t", **meta):
    """Save a match as the server would. Its keys are `t0`, `t1`..., `t-watch` and `t-host`."""
    bots = bots or [None] * match.view(None).players
    match = match.with_meta(
        {
            "names": [f"<i>Pupil {seat}" for seat in range(len(bots))],
            "bots": bots,
            "seat_keys": [None if bot else f"{name}{seat}" for seat, bot in enumerate(bots)],
            "spectator_key": f"{name}-watch",
            "host_key": f"{name}-host",
            **meta,
        }
    )
    (folder / f"{name}.json").write_text(match.to_json(), encoding="utf-8")
    return match


def saved(folder, name="t"):
    return Match.from_json((folder / f"{name}.json").read_bytes())


class Client:
    """What the table's page does, without the browser."""

    def __init__(self, socket):
        self.socket, self.frames, self.log = socket, [], []
        self.receive()

    def receive(self):
        frame = self.socket.receive_json()
        self.frames.append(frame)
        if frame["type"] == "table":
            self.table = frame
            self.log = (self.log if frame["since"] else []) + frame["log"]
        return frame

    def until(self, wanted):
        while not wanted(self.table):
            assert self.receive()["type"] == "table", self.frames[-1]
        return self.table

    def catch_up(self, match):
        return self.until(lambda table: table["cursor"] == match.cursor)

    def send(self, action, seen=None):
        self.socket.send_json({"action": to_data(action), "seen": seen or self.table["cursor"]})

    def say(self, remark):
        self.socket.send_json({"remark": to_data(remark)})

    def ask(self, kind):
        """Send a request, and give the next frame."""
        self.socket.send_json({"type": kind})
        return self.receive()

    def refusal(self):
        frame = self.receive()
        assert frame["type"] == "refusal", frame["cursor"]
        return frame


@contextmanager
def running(folder, talk_time=60, catalogues=()):
    """The server, in this process. `join(key)` connects a client."""
    with (
        TestClient(app.create_app(folder, 0, talk_time, catalogues)) as server,
        ExitStack() as sockets,
    ):

        def join(key, cursor=None, **query):
            address = f"/ws/{key}?{urlencode(query | ({'cursor': cursor} if cursor else {}))}"
            return Client(sockets.enter_context(server.websocket_connect(address)))

        server.join = join
        yield server
