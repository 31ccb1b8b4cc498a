"""Bots that speak, and bots that take notes."""

import csv
import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from civicgames import GAMES, Match, SetupError, deckmocracy, eupg, keepit, ontheboard, talk
from civicgames.bots import RandomBot, say_for, speaking_turns
from civicgames.research import SimulationError, simulate
from tests.research.players import AsyncTrader, Trader


class Saying:
    def __init__(self, remarks=lambda seat: [talk.Message(seat, "Hear me.")]):
        self.remarks = remarks

    def speak(self, game, view, conversation, rng):
        rng.random()
        return self.remarks(view.seat)

    def choose(self, game, view, actions, rng, conversation):
        return RandomBot().choose(game, view, actions, rng)


@pytest.mark.parametrize("name", ["eupg", "keepit", "ontheboard"])
@pytest.mark.parametrize("rounds", [{}, {"talk_rounds": 0}, {"talk_rounds": 3}])
def test_bots_speak_when_cards_come_under_debate_and_move_as_if_silent(name, rounds):
    game = GAMES[name]
    match = simulate(game, [Saying(), RandomBot(), Saying()], 1, **rounds).match(0)
    assert match.actions == simulate(game, [RandomBot()] * 3, 1).match(0).actions
    cards = [set(talk.debated(game, match.at(step).view(None))) for step in range(match.step)]
    steps = [step for step, now in enumerate(cards) if now - (cards[step - 1] if step else set())]
    said = Counter((each.step, each.remark.seat) for each in match.conversation(None).remarks)
    assert steps
    assert said == Counter(
        [(step, seat) for step in steps for seat in (0, 2)] * rounds.get("talk_rounds", 2)
    )


def test_the_order_of_talk_favours_no_seat():
    match = simulate(eupg, [Saying()] * 3, 1).match(0)
    debate, rng = match.at(match.conversation(None).remarks[0].step), Random(0)
    orders = Counter(speaking_turns(debate, range(3), rng, 1) for _ in range(1200))
    assert len(orders) == 6
    assert min(orders.values()) > 160
    results = simulate(eupg, [Saying()] * 3, 20)
    assert {results.match(n).conversation(0).remarks[0].remark.seat for n in range(20)} == {0, 1, 2}


def test_talk_and_notes_are_the_same_however_the_games_are_played():
    def kept(bot=Trader, **options):
        results = simulate(ontheboard, [bot(), bot(), RandomBot(), bot()], 5, **options)
        notes = [results.notes(game, seat) for game in range(5) for seat in range(4)]
        return results.rows(), list(map(results.match, range(5))), notes

    here = kept()
    with ThreadPoolExecutor(2) as threads:
        assert here == kept(workers=2) == kept(executor=threads) == kept(AsyncTrader, workers=2)
    _, matches, notes = here
    assert all(match.conversation(0).promises for match in matches)
    assert [each and each["turns"] > 1 for each in notes[:4]] == [True, True, None, True]
    assert len({each["luck"][0] for each in notes if each}) == 15


def test_promises_are_a_long_table_and_their_text_stays_text():
    results = simulate(
        keepit, [Trader("=1+1")] * 3, 2, columns=lambda m: {"heard": len(m.conversation(0).remarks)}
    )
    table = results.promises()
    assert all(row["heard"] for row in results.rows())
    for game in (0, 1):
        match, rows = results.match(game), table[table["game"] == game]
        heard = {promise for seat in range(3) for promise in match.conversation(seat).promises}
        assert heard
        assert sorted(zip(rows["seat"], rows["pact"], rows["status"], strict=True)) == sorted(
            (each.pledge.seat, each.pact, each.status) for each in heard
        )
    assert table["whispered"].all()
    written = list(csv.DictReader(io.StringIO(results.to_csv(table="promises"))))
    assert {(row["text"], row["card"]) for row in written} == {("'=1+1", "")}


@pytest.mark.parametrize(
    ("remarks", "cause"),
    [
        (lambda seat: [talk.Message(seat, "First."), talk.Accept(seat, "none")], "No such pact"),
        (lambda seat: [talk.Message(seat, "x" * 501)], "Keep it short"),
        (lambda seat: [talk.Message(seat + 1, "I am you.")], "remarks of seat 0"),
        (lambda seat: "Hello", "not 'Hello'"),
    ],
)
def test_a_refused_remark_is_an_error(remarks, cause):
    with pytest.raises(SimulationError, match=f"seat 0, Saying, failed.*{cause}") as caught:
        simulate(eupg, [Saying(remarks), RandomBot(), RandomBot()], 1)
    assert talk.debated(eupg, Match.from_json(caught.value.record).view(None))


def test_a_remark_over_a_seats_limits_is_dropped():
    def flood(seat):
        pact = talk.Pact(seat, (talk.Pledge(1, "yes", proposer=2),))
        return [pact] * 60 + [talk.Message(seat, "x" * 500)] * 700

    results = simulate(eupg, [Saying(flood), RandomBot(), RandomBot()], 1, talk_rounds=1)
    said = Counter(type(each.remark) for each in results.match(0).conversation(0).remarks)
    assert said[talk.Pact] == 50
    assert 100 < said[talk.Message] < 600


def test_a_frontend_can_pass_on_one_remark_or_none():
    match, hello = Match.start(eupg, 3, seed=0), talk.Message(1, "Hello.")
    assert say_for(match, 1, None) == match
    assert say_for(match, 1, hello) == say_for(match, 1, iter([hello])) == match.say(hello)


def test_notes_are_asked_for_once_and_must_be_json():
    asked = []

    class Noting:
        def __init__(self, notes):
            self.notes = lambda: asked.append(1) or notes

        def choose(self, game, view, actions, rng):
            return actions[0]

    results = simulate(deckmocracy, [Noting(("a", 1))] * 2, 3)
    assert (results.notes(2, 1), len(asked)) == (["a", 1], 3)
    assert simulate(deckmocracy, [RandomBot()] * 2, 1).notes(0, 0) is None
    for place in ((3, 0), (0, 2), (0, -1)):
        with pytest.raises(SetupError):
            results.notes(*place)
    with pytest.raises(SimulationError, match="`notes` must return"):
        simulate(deckmocracy, [Noting({1, 2})] * 2, 1)
