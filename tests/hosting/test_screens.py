"""What a seat is sent."""

import json

import pytest
from jsonschema import Draft202012Validator

from civicgames import LANGUAGES, keepit, to_data
from civicgames.hosting import Player, Table
from civicgames.hosting.schema import table_schema
from civicgames.talk import Accept, Message, Pact, Pledge
from tests.hosting.tables import move, people, play_on, players, say, voting
from tests.support import every_game, with_members


def pact_between(table, card, to=None):
    """Seats 0 and 1 both promise a yes."""
    table = say(table, Pact(0, (Pledge(0, "yes", card), Pledge(1, "yes", card)), to=to))
    return say(table, Accept(1, table.screen(1).pacts[0].pact.id))


@every_game
def test_a_screen_fits_the_schema_and_fits_a_chat_with_its_question_and_moves(game):
    seated = [Player("Ana" * 200), *players(None, "negotiator", "negotiator", "negotiator")[1:]]
    table = Table.start(game, seated, seed=4)
    schema = Draft202012Validator({"$defs": table_schema(game)["$defs"], "$ref": "#/$defs/Screen"})
    for language in LANGUAGES:
        table = play_on(table, 6)
        for screen in (table.screen(0, language=language), table.stop().screen(None)):
            schema.validate(json.loads(json.dumps(to_data(screen))))
            assert hash(screen)
            assert len(screen.text) <= 2000
            assert (screen.verdict or screen.prompt)[:40] in screen.text
            assert not screen.moves or f"1. {screen.moves[0].label[:40]}" in screen.text


def test_the_mark_changes_with_what_the_seat_learns_and_with_nothing_else():
    table, _ = voting(players(None, None, None, "heuristic"))
    whispered = say(table, Message(0, "psst", to=(1,)))
    assert whispered.screen(2) == table.screen(2)
    changes = [
        table,
        whispered,
        table.stop(),
        table.allow(whispers=False),
        table.receive(0, {"type": "ready"}),
        table.hand_over(2, Player("Zoe")),
        move(table, keepit.Vote(2, "no")),
    ]
    assert len({each.screen(1).mark for each in changes}) == len(changes)


@pytest.mark.parametrize("since", ["", "9-abc.0.0.0", 5, "1" * 5000])
def test_a_mark_that_is_not_of_this_game_starts_afresh(since):
    table = play_on(Table.start(keepit, people(), seed=0), 9)
    assert table.screen(0, since=since) == table.screen(0)


def test_a_reply_to_a_whisper_has_its_recipients():
    table = say(say(voting()[0], Message(0, "psst", to=(1, 3))), Message(2, "hello"))
    assert [line.reply_to for line in table.screen(1).remarks] == [(0, 3), None]


def test_the_promise_that_is_due_comes_first():
    table, card = voting()
    table = pact_between(say(table, Pact(1, (Pledge(1, "no", proposer=3),))), card)
    lines = table.screen(1).promises
    assert [line.due for line in lines] == [True, False, False]
    assert lines[0].promise.pledge == Pledge(1, "yes", card)
    assert lines[0].text in table.screen(1).text


def test_the_parties_are_told_when_an_offer_lapses():
    table, card = voting()
    table = say(table, Pact(0, (Pledge(1, "yes", card),)))
    for seat in range(4):
        table = move(table, keepit.Vote(seat, "no"))
    told = [any(news.kind == "lapsed" for news in table.screen(seat).news) for seat in range(4)]
    assert told == [True, True, False, False]


def test_every_pledge_on_offer_is_accepted_and_the_debated_card_comes_first():
    table, card = voting(players(None, None, "negotiator", "heuristic"))
    table = move(table, keepit.Vote(1, "no"))
    lines = table.screen(0, later_cards=True).pledges
    assert lines[0].pledge == Pledge(0, "yes", card)
    assert {line.pledge.seat for line in lines if line.group == "debated"} == {0, 2}
    assert list(dict.fromkeys(line.group for line in lines)) == ["debated", "next", "later"]
    assert all(table.match.why_not_say(Pact(0, (line.pledge,))) is None for line in lines)
    assert table.screen(0).pledges == tuple(it for it in lines if it.group != "later")
    assert table.screen(None).pledges == ()


def test_a_newcomer_gets_the_hand_and_no_whispers_and_the_past_keeps_its_name():
    table, card = voting()
    table = say(pact_between(table, card, to=(1,)), Message(0, "for all"))
    table = say(table, Pact(2, (Pledge(3, "no", card),), to=(0, 3)))
    before = table.screen(0)
    later = table.hand_over(0, Player("Zoe"))
    screen = later.screen(0, since=before.mark)
    assert (screen.since, screen.view.hand) == (None, before.view.hand)
    assert (len(screen.remarks), screen.pacts, screen.promises) == (1, (), ())
    assert "Ana" in screen.remarks[0].text
    assert screen.news[-1].text == "Zoe takes over from Ana."
    assert not any("Zoe" in news.text for news in screen.news[:-1])
    statuses = [promise.status for promise in later.match.conversation(1).promises]
    assert statuses == ["void", "open"]
    assert say(later, Pact(0, (Pledge(1, "yes", card),), to=(1,))).screen(0).pacts


def test_an_outside_game_with_no_optional_members_is_hosted():
    members = ("WORDS", "PLEDGES", "DEBRIEF", "TRADES", "votes_counted", "ended_early", "label")
    bare = with_members(keepit, NAME="bare", **dict.fromkeys(members))
    table = play_on(Table.start(bare, players(None, "random", "random"), seed=0), 4)
    assert table.screen(0).news
    assert table.screen(0).pledges == ()
    stopped = Table.from_json(table.stop().to_json(), game=bare).screen(0)
    assert (stopped.outcome.winners, stopped.to_act, stopped.moves) == ((), (), ())
    assert "nobody wins" in stopped.text
