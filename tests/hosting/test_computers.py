"""When a computer speaks, answers, waits and moves."""

from random import Random

import pytest

from civicgames import Deal, IllegalAction, SetupError, eupg, keepit
from civicgames.bots import LanguageBot, RandomBot
from civicgames.hosting import Player, Table
from civicgames.talk import Accept, Decline, Message, Pact, Pledge
from tests.hosting.tables import move, play_on, players, say, settled, voting
from tests.support import every_game

TWO_AND_TWO = players(None, None, "negotiator", "heuristic")


@every_game
def test_computers_alone_play_to_the_end_and_a_seed_repeats_it(game):
    seated = players("negotiator", "negotiator", "heuristic", "random")
    first, second = (settled(Table.start(game, seated, seed=5)) for _ in range(2))
    assert first.match.outcome
    assert first == second


def test_computers_wait_until_each_person_has_voted_or_is_ready():
    table = settled(voting(TWO_AND_TWO)[0])
    assert (table.match.to_act, table.screen(None).bargaining) == ((0, 1, 2, 3), (0, 1))
    table = settled(move(table, keepit.Vote(0, "yes")))
    assert table.match.to_act == (1, 2, 3)
    assert settled(table.receive(1, {"type": "ready"})).match.to_act == (1,)
    assert not settled(table.time_out(1)).match.view(None).bill


def test_after_a_restart_nobody_waits_for_a_person_who_has_voted():
    table = move(voting(TWO_AND_TWO)[0], keepit.Vote(0, "yes"))
    older_save = table.match.to_json()
    assert Table.from_json(older_save).screen(None).bargaining == (1,)
    ready = table.receive(1, {"type": "ready"})
    assert Table.from_json(ready.to_json()).screen(None).bargaining == ()


def test_a_time_out_ends_the_bargaining_of_a_person_with_no_move():
    table = Table.start(eupg, players(None, "heuristic", "heuristic", "heuristic"), seed=0)
    table = settled(move(table, table.match.legal_actions(0)[0]))
    assert table.screen(0).bargaining == (0,)
    table = table.time_out(0)
    assert (table.screen(0).bargaining, len(table.match.stand_ins)) == ((), 1)
    with pytest.raises(IllegalAction):
        table.time_out(0)


@pytest.mark.parametrize("seat", [2, 3])
def test_a_computer_answers_a_pact_outside_any_debate(seat):
    table = Table.start(keepit, TWO_AND_TWO, seed=1, deal=Deal(first=[0]))
    table = say(table, Pact(0, (Pledge(0, "yes", proposer=seat), Pledge(seat, "yes", proposer=0))))
    answer = table.advance().match.conversation(None).remarks[-1].remark
    assert (type(answer), answer.seat) == ({2: Accept, 3: Decline}[seat], seat)
    assert table.advance().advance() is None


def test_a_computer_never_moves_for_a_party_that_has_a_person():
    table = Table.start(eupg, players(None, *["negotiator"] * 5), seed=0, deal=Deal(first=[0]))
    assert table.screen(0).idle_partners == (4,)
    assert 4 in settled(table).match.to_act
    movers = {action.seat for action in play_on(table).match.actions}
    assert 0 in movers
    assert 4 not in movers


@pytest.mark.parametrize("choice", ["yes", "no"])
def test_a_computer_withdraws_its_offer_whichever_way_it_votes(choice):
    table, card = voting()

    class Offerer:
        def speak(self, game, view, conversation, rng):
            pledges = (Pledge(0, "yes", card), Pledge(3, "yes", card))
            return None if conversation.remarks else Pact(3, pledges)

        def choose(self, game, view, actions, rng, conversation):
            return keepit.Vote(3, choice)

    seated = players(None, None, None, "mine")
    table = settled(Table.from_match(table.match, seated, bots={"mine": Offerer()}))
    assert table.screen(0).pacts[0].can_accept
    for seat in range(3):
        table = table.receive(seat, {"type": "ready"})
    assert settled(table).screen(0).pacts == ()


def test_a_computer_keeps_to_the_talk_that_the_host_allows():
    table, card = voting(whispers=False)
    pledges = (Pledge(0, "no", card), Pledge(3, "no", card))

    class Whisperer(RandomBot):
        def speak(self, game, view, conversation, rng):
            return [Message(3, "psst", to=(0,)), Pact(3, pledges, to=(0,), text="hush")]

    seated = players(None, None, None, "mine")
    table = Table.from_match(table.match, seated, bots={"mine": Whisperer()}).advance(Random(0))
    assert [line.remark for line in table.screen(0).remarks] == [Pact(3, pledges)]


def test_a_computer_that_takes_a_seat_is_not_waited_for():
    table = voting(TWO_AND_TWO)[0].hand_over(1, Player("Robo", "heuristic"))
    assert table.screen(None).bargaining == (0,)
    assert settled(move(table, keepit.Vote(0, "yes"))).match.votes


class Async:
    async def choose(self, game, view, actions, rng):
        return actions[0]


class Awaitable:
    def choose(self, *arguments):
        return Async().choose(*arguments)


class Cheat:
    def choose(self, game, view, actions, rng):
        return keepit.Vote(0, "yes")


@pytest.mark.parametrize(
    ("bot", "words"), [(Async(), "async"), (Awaitable(), "async"), (Cheat(), "no legal move")]
)
def test_a_bot_that_a_table_cannot_use_is_refused(bot, words):
    with pytest.raises(SetupError, match=words):
        Table.start(keepit, players("mine", "mine"), bots={"mine": bot}).advance()


@pytest.mark.parametrize(("reply", "stand_ins"), [("", (0,)), ("MOVE: 1", ())])
def test_a_models_fallback_is_a_stand_ins_move(reply, stand_ins):
    bots = {"model": LanguageBot(lambda prompt: reply, talks=False)}
    table = Table.start(keepit, players(*["model"] * 4), seed=1, bots=bots)
    while not table.match.step:
        table = table.advance()
    assert table.match.stand_ins == stand_ins
