"""An anonymised match is the same game, with no name or typed word left."""

import pickle
from random import Random

import pytest
from attrs import evolve

from civicgames import Match, analysis, hosting, house_rule, keepit, talk
from civicgames.bots import NegotiatorBot
from civicgames.research import Results, simulate
from tests.support import every_game, finished

FORFEITS = keepit.Rules(
    punishment=keepit.Punishment.FORFEIT,
    forfeit="Sing for Zora.",
    penalties=[
        keepit.Penalty(law.id, keepit.Punishment.FORFEIT, "Bow to Zora.")
        for law in [law for law in keepit.default_pack().laws if law.is_table_law][::2]
    ],
)


class Gossip:
    """Bargains as the negotiator does, but names Zora in all that it says."""

    def __init__(self, word):
        self.word, self.bot = word, NegotiatorBot(0.5)

    def for_game(self, seat):
        return Gossip(self.word)

    def speak(self, game, view, conversation, rng):
        said = self.bot.speak(game, view, conversation, rng)
        said = [evolve(it, text=self.word) if isinstance(it, talk.Pact) else it for it in said]
        other = (view.seat + 1) % view.players
        return [*said, talk.Message(view.seat, self.word, to=rng.choice([None, (other,)]))]

    def choose(self, *arguments, conversation):
        return self.bot.choose(*arguments, conversation)


def named(game, word):
    """A game with talk, a time-out, a hand-over and a stop, and this word wherever one can go."""
    match = simulate(game, [Gossip(word)] * 4, 1, seed=2).match(0)
    match = match.at(min(match.step - 2, 150))
    players = [hosting.Player(f"{word} {seat}") for seat in range(4)]
    table = hosting.Table.from_match(match, players).with_meta({"school": word})
    table = table.time_out(match.to_act[0]).hand_over(1, hosting.Player(f"New {word}"))
    return table.match.say(talk.Message(0, word)).stop()


def traces(match):
    told = analysis.debrief(match)
    return f"{match.to_json()} {pickle.dumps(match)} {match.to_html(0)} {told._repr_html_()}"


def verdicts(match, seat):
    return [evolve(promise, pact="") for promise in match.conversation(seat).promises]


@every_game
def test_nothing_depends_on_what_was_typed_and_the_game_is_the_same(game):
    match = named(game, "Zora")
    shared = match.anonymised()
    assert "Zora" in match.to_json()
    assert "Zora" not in traces(shared)
    assert shared.to_json() == named(game, "Quentin").anonymised().to_json()
    assert Match.from_json(shared.to_json()) == shared == shared.anonymised()
    assert (shared.actions, shared.state, shared.outcome) == (
        match.actions,
        match.state,
        match.outcome,
    )
    assert (shared.stand_ins, shared.stopped, shared.meta) == (match.stand_ins, True, {})
    assert [it.step for it in shared.handovers] == [it.step for it in match.handovers]
    assert all(verdicts(shared, seat) == verdicts(match, seat) for seat in range(4))
    assert any(verdicts(shared, seat) for seat in range(4)) == hasattr(game, "PLEDGES")


def test_pacts_that_differed_only_in_their_words_stay_apart():
    match = Match.start(keepit, 3, seed=0)
    pledges = (talk.Pledge(1, "yes", proposer=0),)
    match = match.say(talk.Pact(0, pledges, text="Please.")).say(talk.Pact(0, pledges, text="Now!"))
    first, second = (pact.id for pact in match.conversation(1).open_pacts)
    heard = (
        match.say(talk.Decline(1, first)).say(talk.Accept(1, second)).anonymised().conversation(1)
    )
    ids = [said.pact.id for said in heard.remarks]
    assert ids[:2] == ids[2:]
    assert [promise.pact for promise in heard.promises] == [ids[1]] != [ids[0]]


@pytest.mark.parametrize("game", [keepit, house_rule(keepit, "ours")])
def test_forfeits_lose_their_words_and_are_still_forfeits(game):
    match, rng = Match.start(game, 4, seed=1, rules=FORFEITS), Random(0)
    while not any(isinstance(event, keepit.Punished) for event in match.state.events):
        match = match.play(rng.choice(match.legal_actions(match.to_act[0])))
    shared = match.anonymised()
    assert "Zora" in repr(match.events)
    assert "Zora" not in f"{shared.events} {shared.to_json()} {pickle.dumps(shared)}"
    assert [type(event) for event in shared.events] == [type(event) for event in match.events]


@every_game
def test_a_pack_of_ones_own_stays_and_so_do_the_results(game):
    match = finished(game, varied=True)
    assert match.anonymised().state.setup.pack == match.state.setup.pack
    assert Results.from_matches([match.anonymised()]).rows() == Results.from_matches([match]).rows()
