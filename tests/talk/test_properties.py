"""Talk changes no play, tells nobody what they did not hear, and is kept like any value."""

import copy
import pickle
from itertools import pairwise
from random import Random

import pytest

from civicgames import Match, to_data
from civicgames.core.base.tape import Tape, extended
from civicgames.matches.reading import remarks_by_step
from civicgames.talk import Accept, Message, Pact, Pledge
from tests.support import every_game, steps
from tests.talk.tables import any_remark, every_voting_game, talkative

VIEWERS = [None, *range(4)]


def retold(match, keep=lambda step, remark: True):
    """The match at each step, played afresh with some of its remarks."""
    again, remarks = Match.from_setup(match.game, match.state.setup), remarks_by_step(match)
    for step, action in enumerate((None, *match.actions)):
        again = again.play(action) if step else again
        for remark in remarks.get(step, ()):
            again = again.say(remark) if keep(step, remark) else again
        yield again


@every_game
def test_talk_changes_no_state_view_cursor_or_outcome(game):
    def play_of(match):
        views = [match.view(seat, recall=True) for seat in VIEWERS]
        return match.state, views, match.cursor, match.outcome, match.events, match.votes

    match = talkative(game.NAME)
    *_, silent = retold(match, lambda step, remark: False)
    assert silent != match
    for then in steps(match, 6):
        assert play_of(then) == play_of(silent.at(then.step))


@every_game
@pytest.mark.parametrize("seat", [None, 1])
def test_a_seat_that_is_not_addressed_notices_nothing(game, seat):
    *_, match = retold(talkative(game.NAME))  # Pickles differ if only one shares its strings.
    rng = Random(0)
    heard = {(said.step, said.remark) for said in match.conversation(seat).remarks}
    *_, quiet = retold(match, lambda step, remark: (step, remark) in heard)
    assert quiet != match
    ids = [
        said.pact.id for each in VIEWERS for said in match.conversation(each).remarks if said.pact
    ]
    for then in steps(match, 6):
        other = quiet.at(then.step)
        for show in (lambda it: it, to_data, repr, hash, pickle.dumps):
            assert show(then.conversation(seat)) == show(other.conversation(seat))
        tries = [any_remark(then, rng) for _ in range(30)] + [Accept(1, pact) for pact in ids]
        for remark in (each for each in tries if each.seat == seat):
            assert then.why_not_say(remark) == other.why_not_say(remark)
            if not then.why_not_say(remark):
                assert then.say(remark).conversation(seat) == other.say(remark).conversation(seat)
    early = min(match.step, 25)
    assert match.at(early).to_html(seat) == quiet.at(early).to_html(seat)


@every_voting_game
def test_remarks_are_only_added_and_a_promise_settles_once(game):
    line = list(retold(talkative(game.NAME)))
    for before, after in pairwise(match.conversation(0) for match in line):
        assert after.remarks[: len(before.remarks)] == before.remarks
        for old, new in zip(before.promises, after.promises[: len(before.promises)], strict=True):
            assert old == new or (old.status == "open" != new.status and old.pledge == new.pledge)
    assert after.promises
    assert all(it.status != "open" and it.settled > it.step for it in after.promises)
    assert after.open_pacts == ()


@every_game
def test_at_and_undo_keep_what_was_said_up_to_and_at_a_step(game):
    match = talkative(game.NAME)
    line = list(retold(match))
    for then in steps(match, 8):
        assert then == line[then.step]
        assert then.conversation(2) == line[then.step].conversation(2)
    assert match.undo() == line[-2]
    assert match.undo().conversation(0) == line[-2].conversation(0)


@every_game
def test_a_match_is_saved_pickled_and_copied_with_its_talk_at_any_step(game):
    for then in steps(talkative(game.NAME), 3):
        copies = Match.from_json(then.to_json()), pickle.loads(pickle.dumps(then))
        for back in (*copies, copy.deepcopy(then)):
            assert (back, hash(back), back.cursor) == (then, hash(then), then.cursor)
            assert list(map(back.conversation, VIEWERS)) == list(map(then.conversation, VIEWERS))


def test_equality_counts_the_words_the_listeners_and_the_step():
    start = talkative("keepit").at(0)
    move, hello = start.default_action(start.to_act[0]), Message(0, "Hello")
    matches = [
        start.play(move),
        start.play(move).say(hello),
        start.say(hello).play(move),
        start.play(move).say(Message(0, "Hello", (1,))),
        start.play(move).say(Message(0, "Hullo")),
    ]
    assert len(set(matches)) == len(matches)
    assert start.say(hello).play(move) in set(matches)


def test_two_lines_of_talk_from_one_match_stay_apart():
    start = talkative("keepit").at(0).say(Message(0, "Well?"))
    before = tuple(start.conversation(1).remarks)
    one, other = start.say(Message(1, "Yes")), start.say(Message(1, "No"))
    assert start.conversation(1).remarks == before
    assert [it.conversation(1).remarks[-1].remark.text for it in (one, other)] == ["Yes", "No"]


def test_the_same_pact_has_a_new_id_each_time():
    match, pact = talkative("keepit").at(0), Pact(0, (Pledge(1, "yes", proposer=2),))
    match = match.say(pact).say(pact)
    match = match.play(match.default_action(match.to_act[0])).say(pact).undo().say(pact)
    assert len({said.pact.id for said in match.conversation(0).remarks[-3:]}) == 3


def test_a_tape_shows_nothing_that_was_added_to_a_longer_one():
    tape = Tape("abc")
    assert extended(tape, "d") == tuple("abcd")
    assert (tape, tape[-1], tape[1:9], tape[::-1]) == (tuple("abc"), "c", ("b", "c"), tuple("cba"))
    assert "d" not in tape
    assert pickle.dumps(tape) == pickle.dumps(Tape("abc"))
    with pytest.raises(IndexError):
        tape[3]
