"""Time-outs, stops and hand-overs."""

import json
import pickle

import attrs
import pytest

from civicgames import (
    Deal,
    IllegalAction,
    Match,
    RecordError,
    eupg,
    house_rule,
    keepit,
    to_data,
    to_html,
)
from civicgames.core.scoring import Points, score
from civicgames.talk import Message, Pact, Pledge, debated
from tests.support import ROOT, every_game, finished, steps


def promised(law=None):
    """Keep It: seat 1 has promised a yes to the card under its vote, after `law` has passed."""
    deal = Deal.unshuffled(first=[0], laws=[law] if law else [])
    match = Match.start(keepit, 4, deal=deal)
    if law:
        match = match.play(keepit.Present(0, law))
        for seat in range(4):
            match = match.play(keepit.Vote(seat, "yes"))
        match = match.play(keepit.EndTerm(0))
    while not debated(keepit, match.view(None)):
        match = match.play(match.legal_actions(match.to_act[0])[0])
    (card,) = debated(keepit, match.view(None))
    return match.say(Pact(1, (Pledge(1, "yes", card),)))


def others_vote(match):
    for seat in (0, 2, 3):
        match = match.play(keepit.Vote(seat, "yes"))
    return match


def status(match):
    return match.conversation(None).promises[0].status


def test_a_time_out_is_the_default_move_with_a_mark_that_no_view_or_cursor_shows():
    match = promised()
    timed_out, own = match.time_out(1), match.play(match.default_action(1))
    assert (timed_out.stand_ins, own.stand_ins) == ((match.step,), ())
    assert (timed_out.actions, timed_out.cursor) == (own.actions, own.cursor)
    assert timed_out != own
    assert timed_out.undo().stand_ins == ()


def test_a_stand_in_voids_a_promise_only_when_the_vote_is_counted():
    match = promised()
    assert status(match.time_out(1)) == "open"
    assert status(others_vote(match.time_out(1))) == "void"
    assert status(others_vote(match.play(match.default_action(1)))) == "broken"


def test_a_secret_ballot_does_not_show_who_was_timed_out():
    match = promised("secret-ballot")
    timed_out, own = (
        others_vote(match.time_out(1)),
        others_vote(match.play(match.default_action(1))),
    )
    assert status(timed_out) == "unknown"
    assert timed_out.conversation(None) == own.conversation(None)


def test_a_later_time_out_does_not_excuse_a_vote_of_ones_own():
    match = promised("presidential-veto")
    president = match.view(None).president
    match = match.say(Pact(president, (Pledge(president, "no", proposer=president),)))
    for seat in range(4):
        match = match.play(keepit.Vote(seat, "yes"))
    assert match.conversation(None).promises[1].status == "open"
    while match.view(None).bill:
        match = match.time_out(match.to_act[0])
    assert match.conversation(None).promises[1].status == "broken"


def test_a_partners_time_out_voids_the_promise_of_its_party():
    match = Match.start(eupg, 5, deal=Deal.unshuffled(first=[0]))
    for seat in range(4):
        match = match.play(match.legal_actions(seat)[0])
    placement = next(it for it in match.legal_actions(0) if isinstance(it, eupg.Support))
    match = match.say(Pact(0, (Pledge(0, "yes", placement.amendment),)))
    timed_out, own = match.time_out(4), match.play(eupg.Pass(4))
    while own.to_act:
        passing = eupg.Pass(own.to_act[0])
        timed_out, own = timed_out.play(passing), own.play(passing)
    assert (status(timed_out), status(own)) == ("void", "broken")


@every_game
def test_a_stopped_match_is_over_and_scored_as_it_stands(game):
    for match in steps(finished(game))[:-1]:
        stopped, seat = match.stop(), match.to_act[0]
        view = stopped.view(seat)
        assert (stopped.state, stopped.to_act, view.to_act) == (match.state, (), ())
        assert stopped.legal_actions(seat) == ()
        assert stopped.outcome == view.outcome == stopped.views(None)[-1].outcome
        assert stopped.outcome.reason == "stopped"
        assert stopped.outcome.scores == getattr(match.view(None), "scores", view.outcome.scores)
        assert "stopped before its end" in to_html(view)
        with pytest.raises(IllegalAction, match="over"):
            stopped.play(match.legal_actions(seat)[0])
    assert finished(game).stop() == finished(game)


@every_game
def test_a_stop_keeps_uncounted_sealed_choices_secret(game):
    whole = finished(game)
    for match in (whole.at(step) for step in range(0, whole.step, 3)):
        seat = match.to_act[0]
        ends = [match.play(action) for action in match.legal_actions(seat)[:2]]
        if len(ends) == 2 and to_data(ends[0].view(None)) == to_data(ends[1].view(None)):
            first, second = (to_data(each.stop().view(None, recall=True)) for each in ends)
            assert first == second


def test_a_stop_is_scored_by_a_house_rule():
    def by_seat(state):
        return score([[Points(seat, "seat")] for seat in range(4)], "house")

    stopped = Match.start(house_rule(keepit, "by-seat", outcome=by_seat), 4).stop()
    assert (stopped.outcome.winners, stopped.outcome.reason) == ((3,), "stopped")


def test_a_stop_and_a_handover_void_open_promises():
    match = promised()
    assert status(match.stop()) == status(match.hand_over(1)) == "void"
    assert status(match.hand_over(2)) == "open"


def interrupted():
    match = promised().say(Message(1, "psst", to=(2,))).time_out(0).hand_over(1, former="Ben")
    return match.say(Message(1, "hello")).stop().say(Message(2, "well played"))


def test_a_record_and_a_pickle_keep_every_interruption():
    match = interrupted()
    for copy in (Match.from_json(match.to_json()), pickle.loads(pickle.dumps(match))):
        assert copy == match
        assert (copy.stand_ins, copy.stopped) == ((1,), True)
        assert [attrs.astuple(each) for each in copy.handovers] == [(2, 1, "Ben")]
        assert copy.conversation(1) == match.conversation(1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"stand_ins": [2]}, "move 2"),
        ({"stand_ins": [True]}, "stand_ins"),
        ({"stopped": False}, "its outcome"),
        ({"stopped": 1}, "stopped"),
        ({"format": 2}, "needs format 3"),
        ({"talk": [{"step": 0}]}, "a remark or a handover"),
        ({"talk": [{"step": 0, "handover": {"seat": 9, "former": ""}}]}, "seats are 0 to 3"),
    ],
)
def test_a_damaged_interruption_is_named(change, words):
    with pytest.raises(RecordError, match=words):
        Match.from_json(json.dumps(json.loads(interrupted().to_json()) | change))


@every_game
def test_the_stored_records_of_format_3_open_whole(game):
    text = (ROOT / f"tests/stored/record-3/{game.NAME}.json").read_text(encoding="utf-8")
    match, stored = Match.from_json(text), json.loads(text)
    assert (match.stopped, len(match.handovers)) == (True, 1)
    assert list(match.stand_ins) == stored["stand_ins"] != []
    assert json.loads(match.to_json())["talk"] == stored["talk"]
