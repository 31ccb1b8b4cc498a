"""The guide's host and chat bot play every game to its end, and leave no pact unanswered."""

import pytest

from civicgames import talk
from civicgames.hosting import Table
from tests.docs.running import run_examples
from tests.support import ROOT, code_blocks, every_game

PAGE = ROOT / "docs" / "frontends.md"


@pytest.fixture
def guide(monkeypatch, tmp_path):
    start = Table.start
    monkeypatch.setattr(Table, "start", lambda *args, **options: start(*args, seed=1, **options))
    return run_examples(PAGE, code_blocks(PAGE), monkeypatch, tmp_path / "guide")


def check_finished_with_every_pact_answered(table):
    assert table.match.outcome
    offered, closed = set(), set()
    for seat in range(len(table.players)):
        for said in table.match.conversation(seat).remarks:
            if isinstance(said.remark, talk.Pact) and seat in said.pact.waiting:
                offered.add((said.pact.id, seat))
            elif isinstance(said.remark, talk.Decline) or said.remark.seat == seat:
                closed.add((said.pact.id, seat))
    assert offered <= closed
    assert bool(offered) == (table.match.game.NAME != "deckmocracy")


@pytest.mark.slow
@every_game
def test_the_host(game, guide):
    guide.screens = {}
    check_finished_with_every_pact_answered(guide.host(game, guide.send, guide.next_message))


@pytest.mark.slow
@every_game
def test_the_chat_bot(game, guide, tmp_path):
    path, chats = tmp_path / "chat.json", {}

    def post(user, text, buttons):
        assert len(text) <= 2000
        chats[user] = [data for _, data in buttons]
        assert all(len(data) <= 32 for data in chats[user])

    guide.on_start(path, game, ["ana", "ben"], post)
    while presses := [(user, data[0]) for user, data in chats.items() if data]:
        user, data = min(presses, key=lambda press: not press[1].startswith("Accept "))
        guide.on_button(path, user, data, post)
    record = path.read_bytes()
    guide.on_button(path, user, data, post)
    assert path.read_bytes() == record
    check_finished_with_every_pact_answered(Table.from_json(record))
