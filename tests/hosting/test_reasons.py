"""A table tells why its bots voted as they did: truly, and without giving anything away."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civicgames import LANGUAGES, Deal, Match, RecordError, keepit, ontheboard, testing
from civicgames.bots import HeuristicBot
from civicgames.hosting import Player, Table
from civicgames.keepit.tooling.judgement.stances import Ground
from civicgames.talk import Pact, Pledge
from tests.hosting.tables import move, players, say, settled
from tests.keepit.table import Table as Position
from tests.support import DEEP, with_members


def reasons(table, seat=None, **options):
    return [it.text for it in table.screen(seat, **options).news if it.kind == "reason"]


def debate(card, *bots, game=keepit, **options):
    """Ana has just presented a card, the first of the game."""
    deal = Deal(first=[0], laws=[card])
    table = Table.start(game, players(None, *bots), seed=0, deal=deal, **options)
    return move(table, keepit.Present(0, card))


def counted(table):
    return settled(move(table, keepit.Vote(0, "yes")))


def test_each_bot_gives_its_reason_once_the_vote_is_counted():
    table = debate("property-qualification", "heuristic", "negotiator", "search", "random")
    table = settled(table.receive(0, {"type": "ready"}))
    assert table.match.to_act == (0,)
    assert reasons(table) == []
    mark, table = table.screen(0).mark, counted(table)
    assert reasons(table, 0, since=mark) == [
        "Ben voted no, since this could cost it its vote.",
        "Cem voted no, since this could cost it its vote.",
        "Dee played out possible games, and found no vote that did clearly better.",
    ]
    assert reasons(table, 0, since=table.screen(0).mark) == []
    assert reasons(table, language="de")[0].startswith("Ben stimmte mit Nein")


def test_every_ground_has_a_sentence_in_every_language():
    toss_up = {"ahead-yes", "ahead-no"}
    assert set(keepit.MOTIVES.sentences) == {*Ground} - {Ground.AHEAD} | toss_up
    table = settled(Table.start(keepit, players(*["heuristic"] * 4), seed=3))
    told = [reasons(table, language=language) for language in LANGUAGES]
    assert all(len(set(texts)) == len(LANGUAGES) for texts in zip(*told, strict=True))


@pytest.mark.parametrize("seed", range(20 if DEEP else 2))
def test_every_open_vote_of_the_heuristic_has_one_reason_that_names_its_choice(seed):
    rules = keepit.Rules(variant=bool(seed % 2))
    table = settled(Table.start(keepit, players(*["heuristic"] * 4), seed=seed, rules=rules))
    cast = [
        (vote.step, table.players[seat].name, choice)
        for vote in table.match.votes
        for seat, choice in enumerate(vote.choices)
        if choice
    ]
    told = [it for it in table.screen(None).news if it.kind == "reason"]
    assert cast
    for (step, name, choice), item in zip(cast, told, strict=True):
        assert item.step == step
        assert item.text.startswith(name)
        assert f"voted {choice}" in item.text or f"vote {choice}." in item.text


def test_a_secret_ballot_has_no_reasons():
    position = Position("secret-ballot").enact("secret-ballot").until(1).present()
    match = Match.from_setup(keepit, position.state.setup)
    for action in position.actions:
        match = match.play(action)
    table = Table.from_match(match, players("heuristic", None, "negotiator", "search"))
    table = settled(move(table, keepit.Vote(1, "yes")))
    assert len(table.match.votes) == 2
    assert reasons(table) == []
    assert "reasons" not in json.loads(table.to_json())["meta"]["progress"]


def test_only_our_own_bots_and_heuristic_are_explained():
    mine = {"heuristic": HeuristicBot()}
    assert reasons(counted(debate("roll-call", "heuristic", bots=mine))) == []
    other = with_members(keepit, heuristic=lambda view, actions, rng: actions[0])
    assert reasons(counted(debate("roll-call", "heuristic", game=other))) == []
    assert reasons(settled(Table.start(ontheboard, players(*["heuristic"] * 3), seed=0))) == []


def test_reasons_survive_a_save_before_and_after_the_count():
    table = settled(debate("mandate", "heuristic", "heuristic").receive(0, {"type": "ready"}))
    loaded = Table.from_json(counted(Table.from_json(table.to_json())).to_json())
    assert reasons(loaded) == reasons(counted(table))
    assert reasons(loaded)[0] == "Ben voted no, since this would strengthen a rival."


@pytest.mark.parametrize("change", [{"ground": "whim"}, {"seat": 3}, {"rival": -1}, {"step": 99}])
def test_a_saved_reason_that_does_not_fit_is_refused(change):
    record = json.loads(counted(debate("mandate", "heuristic", "heuristic")).to_json())
    record["meta"]["progress"]["reasons"][0] |= change
    with pytest.raises(RecordError, match="reason"):
        Table.from_json(json.dumps(record))


def test_a_newcomer_is_not_given_the_reason_of_a_bot_and_a_stop_tells_none():
    table = settled(debate("mandate", "heuristic", "heuristic").receive(0, {"type": "ready"}))
    assert reasons(table.stop()) == []
    assert [it[:3] for it in reasons(counted(table.hand_over(1, Player("Zoe"))))] == ["Cem"]
    assert [it[:3] for it in reasons(counted(table).hand_over(1, Player("Zoe")))] == ["Ben", "Cem"]


def promised(card, choice, to):
    """The reasons after a vote on which the negotiator in seat 1 gave its word, and that vote."""
    match = debate(card, "negotiator", None).match
    if choice:
        match = match.say(Pact(1, [Pledge(1, choice, card=card)], to=to))
    table = Table.from_match(match, players(None, "negotiator", None))
    table = counted(move(table, keepit.Vote(2, "yes")))
    return reasons(table, 0), table.match.votes[0].choices[1]


def test_a_negotiator_tells_of_a_promise_only_if_it_was_made_aloud():
    assert promised("mandate", "yes", None) == (["Ben voted as it had promised."], "yes")
    assert promised("mandate", "yes", [2]) == ([], "yes")
    assert promised("mandate", "no", [2]) == promised("mandate", None, None)


def test_a_negotiator_tells_of_a_broken_promise_only_if_all_heard_it():
    def after_cheating(to):
        table = debate("roll-call", None, "negotiator", None)
        table = say(table, Pact(1, [Pledge(1, "yes", card="roll-call")], to=to))
        for seat in (0, 1, 3):
            table = move(table, keepit.Vote(seat, "no"))
        table = move(settled(table), keepit.EndTerm(0))
        mark = table.screen(0).mark
        table = move(table, table.match.legal_actions(1)[0])
        for seat in (0, 1, 3):
            table = move(table, keepit.Vote(seat, "yes"))
        return reasons(settled(table), 0, since=mark)

    assert after_cheating(None) == ["Cem voted no, since Ben had broken a promise."]
    assert not any("promise" in text for text in after_cheating([2]))


def after_vote(match, kind, voters, seat):
    """What a seat is told of a vote cast by bots of one kind, by the votes, for several seeds."""
    count, told = match.state.setup.players, {}
    seated = [Player(f"P{it}", kind if it in voters else None) for it in range(count)]
    for seed in range(3):
        table, rng = Table.from_match(match, seated), Random(seed)
        while len(table.match.votes) == len(match.votes):
            table = table.advance(rng) or table.time_out(table.waiting_for[0])
        aloud = table.match.conversation(None).promises
        told[table.match.votes[len(match.votes)].choices, tuple(aloud)] = reasons(table, seat)
    return told


@pytest.mark.parametrize("kind", ["heuristic", "negotiator"])
@settings(max_examples=200 if DEEP else 6)
@given(data=st.data())
def test_twins_who_see_the_same_votes_get_the_same_reasons(kind, data):
    first, second, seat = data.draw(testing.twins(keepit, talk=True, phase="vote"))
    voters = set(first.to_act) - {seat}
    one, other = (after_vote(match, kind, voters, seat) for match in (first, second))
    assert all(one[votes] == other[votes] for votes in one.keys() & other.keys())
