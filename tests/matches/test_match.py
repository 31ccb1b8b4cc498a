import copy
import pickle
from functools import reduce

import numpy
import pytest

from civicgames import IllegalAction, Match, Narrator, SetupError, deckmocracy, eupg, to_text
from tests.docs import town_meeting
from tests.docs.town_meeting import Vote
from tests.support import every_game, finished
from tests.testing import long_game


def voting():
    match = Match.start(town_meeting, 3, seed=0)
    return match.play(town_meeting.legal_actions(match.state)[0])


def code_of(step, *arguments, **options):
    with pytest.raises(IllegalAction) as caught:
        step(*arguments, **options)
    return caught.value.refusal.code


def test_play_undo_and_stepping():
    match = finished(deckmocracy)
    start = match.at(0)
    assert (match.step, start.actions, start.outcome) == (60, (), None)
    assert match.at(7).state == reduce(deckmocracy.apply, match.actions[:7], start.state)
    assert match.undo() == match.at(59) != match
    assert match.undo().play(match.actions[-1]) == match == match.at(60)
    assert match.at(1).events == start.state.events + match.at(1).state.events
    assert code_of(start.undo) == "nothing-to-undo"
    assert code_of(start.play, match.actions[9]) in ("not-in-hand", "not-your-turn")
    for step in (-1, 61, True, 1.0):
        with pytest.raises(SetupError, match="steps 0 to 60"):
            match.at(step)


def test_a_match_of_5000_moves_compares_copies_pickles_and_saves():
    def long():
        match = Match.start(long_game, 2, rules=long_game.Rules(5000))
        return reduce(Match.play, [long_game.Add(step % 2, 0) for step in range(5000)], match)

    match = long()
    twins = [long(), copy.deepcopy(match), pickle.loads(pickle.dumps(match))]
    twins.append(Match.from_json(match.to_json(), game=long_game))
    assert {match} == set(twins)
    assert {match.state} == {twin.state for twin in twins}


def test_meta_is_the_hosts_own_json():
    meta = {"names": ["Zoë", "\ud800"], "turn": {"seconds": 1.5, "late": None}}
    match = Match.start(deckmocracy, 2, seed=0, meta=meta)
    match.meta["names"].clear()
    assert Match.from_json(match.to_json()).meta == match.meta == meta
    assert match.with_meta({}) == match
    circular = {}
    circular["me"] = circular
    for bad in ([], {1: 2}, {"x": float("nan")}, {"x": 2**60}, {"x": {1}}, circular):
        with pytest.raises(SetupError, match="meta"):
            match.with_meta(bad)


def test_simultaneous_moves_do_not_refuse_each_other():
    match = voting()
    seen = match.cursor
    for seat in (2, 0, 1):
        match = match.play(Vote(seat, "yes"), seen=seen)
    assert match.events_since(seen) == match.state.events != ()
    assert match.events_since(match.cursor) == ()


def test_a_move_is_refused_if_its_seat_has_acted_since():
    match = voting()
    later = reduce(Match.play, [Vote(seat, "yes") for seat in range(3)], match)
    later = later.play(town_meeting.legal_actions(later.state)[0])
    assert code_of(later.play, Vote(0, "yes"), seen=match.cursor) == "already-acted"


def test_a_move_is_refused_unless_it_has_been_legal_all_the_while():
    match = voting()
    assert code_of(match.play, Vote(1, "no"), seen=match.undo().cursor) == "stale-move"
    assert code_of(match.play, "junk", seen=match.cursor) == "not-an-action"


def test_an_undone_cursor_is_refused_even_if_the_new_line_looks_the_same():
    fork = voting()
    undone = fork.play(Vote(0, "yes"))
    match = undone.undo().play(Vote(0, "no"))
    for host in (
        match,
        Match.from_json(match.to_json(), game=town_meeting),
        pickle.loads(pickle.dumps(match)),
    ):
        assert host.cursor == match.cursor
        assert code_of(host.play, Vote(1, "no"), seen=undone.cursor) == "unknown-cursor"
        assert code_of(host.events_since, undone.cursor) == "unknown-cursor"
        assert host.play(Vote(1, "no"), seen=fork.cursor).step == 3
    restarted = Match.from_json(undone.undo().to_json(), game=town_meeting)
    assert restarted.play(Vote(0, "yes")).cursor != undone.cursor


def test_a_cursor_reveals_no_vote():
    assert len({voting().play(Vote(0, choice)).cursor for choice in ("yes", "no")}) == 1


@pytest.mark.parametrize("cursor", ["", "0-", "9-abc", "0-abc", "9" * 5000 + "-a", 0, ["1"]])
def test_a_cursor_that_is_none_of_ours(cursor):
    assert code_of(voting().play, Vote(0, "yes"), seen=cursor) == "unknown-cursor"


def test_the_default_move_is_legal_and_only_for_a_seat_that_is_waited_for():
    match = voting()
    match = match.play(match.default_action(2))
    assert code_of(match.default_action, 2) == "not-your-turn"


def test_a_game_with_no_words_or_drawing_gets_plain_ones():
    match = Match.start(long_game, 2).play(long_game.Add(0, 3))
    narrator = Narrator(long_game, match.view(0), ["Ann", "Bob"])
    assert narrator.label(match.actions[0]) == "Add: amount 3"
    assert narrator.sentence(match.events[0]) == "Added: Ann."
    assert "(3,)" in to_text(match.view(0))
    assert "Step 1 of 1" in match.to_html(0)


def test_a_cursor_does_not_tell_which_of_a_team_moved():
    match = Match.start(eupg, 8, seed=1)
    one, other = (match.play(eupg.legal_actions(match.state, seat)[0]) for seat in (0, 4))
    assert (one.state, one.cursor) == (other.state, other.cursor)


@every_game
def test_a_match_where_a_state_belongs_is_an_error_of_ours(game):
    match = Match.start(game, 4, seed=1)
    action = match.legal_actions(match.to_act[0])[0]
    calls = {"apply": [action], "why_illegal": [action], "view": [0], "legal_actions": [0]}
    for name in ["to_act", "outcome", "check_invariants", *calls]:
        with pytest.raises(SetupError, match=r"give match\.state"):
            getattr(game, name)(match, *calls.get(name, []))
    assert not hasattr(match, "hands")


def test_meta_takes_numpy_integers_and_comes_with_a_setup():
    setup = deckmocracy.new_game(4, seed=1).setup
    match = Match.from_setup(deckmocracy, setup, meta={"rooms": [numpy.int64(7)]})
    assert Match.from_json(match.to_json()).meta == {"rooms": [7]}


@every_game
def test_a_clients_null_is_no_cursor(game):
    match = Match.start(game, 3, seed=0)
    move = match.legal_actions(match.to_act[0])[0]
    for play in (lambda: match.play(move, seen=None), lambda: match.play_all([move], seen=None)):
        with pytest.raises(IllegalAction) as caught:
            play()
        assert caught.value.refusal.code == "unknown-cursor"
