"""The debrief and the replay of games with stops, stand-ins and hand-overs."""

import pickle
import re

import pytest
from attrs import evolve

from civicgames import Match, eupg, keepit, ontheboard, talk, to_data, to_html, to_text
from civicgames.analysis import debrief
from tests.analysis.games import drawn
from tests.docs import town_meeting
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.support import every_game, finished, play_on, with_members
from tests.testing import long_game

CLASS = ["Ana", "Ben", "Cem", "Dora"]


def text_of(match, names=CLASS):
    return " ".join(to_text(debrief(match, names=names)).split())


def all_of_it(match):
    told = debrief(match)
    return to_data(told), to_html(told), sorted(told._reading.seen.stand_ins)


def stops(match):
    return [match.at(step).stop() for step in {*range(min(match.step, 9)), match.step // 2}]


@every_game
def test_a_game_stopped_early_has_a_page_that_claims_no_end(game):
    for match in stops(finished(game)):
        told, text = debrief(match), text_of(match)
        assert told.scores[-1].scores == match.outcome.scores
        assert "stopped" in told.questions[-1]
        assert not re.search("ended the game|very end|leads to the end|for good", text)
        assert ("<svg" in to_html(told)) == bool(match.step)
        assert pickle.loads(pickle.dumps(told)) == told


@pytest.mark.parametrize("game", [town_meeting, long_game, with_members(eupg, ended_early=None)])
def test_a_game_that_cannot_be_scored_at_a_stop_keeps_its_scores_and_has_no_winner(game):
    for match in stops(play_on(Match.start(game, game.PLAYERS[0], seed=1))):
        told = debrief(match)
        shown = getattr(match.view(None), "scores", told.scores[0].scores)
        assert told.scores[-1].scores == shown
        assert "nobody wins" in to_text(told)
        assert "lead" not in "".join([*told.questions, *(each.why for each in told.moments)])


def test_points_that_a_stop_brings_are_not_put_down_to_the_last_move():
    def with_a_bonus(state):
        usual = ontheboard.outcome(state)
        return usual and evolve(usual, scores=(0, 0, 0, 90), winners=(3,))

    game = with_members(ontheboard, outcome=with_a_bonus)
    told = debrief(play_on(Match.start(game, 4, seed=1), 70).stop())
    assert told.scores[-1].scores == (0, 0, 0, 90)
    facts = [fact for moment in told.moments for fact in moment.facts]
    assert all(getattr(fact, "points", 0) < 50 for fact in facts)
    assert not any(getattr(fact, "with_the_last_move", False) for fact in facts)


@pytest.mark.parametrize("game", [eupg, keepit, ontheboard])
def test_a_stop_shows_no_uncounted_choice_nor_who_was_timed_out_in_it(game):
    whole, compared = finished(game), 0
    for step, made in enumerate(whole.actions[:70]):
        before = whole.at(step)
        if len(before.to_act) > 1 and type(made).__name__ in ("Vote", "Propose", "SplitPower"):
            others = [before.play(each) for each in before.legal_actions(made.seat)[:2]]
            first, *rest = (all_of_it(it.stop()) for it in [before.time_out(made.seat), *others])
            assert rest == [first] * len(rest)
            compared += 1
    assert compared > 1


def replayed(match, timed_out):
    """The same moves, with some of them marked as a stand-in's."""
    again = Match.from_setup(match.game, match.state.setup)
    for step, action in enumerate(match.actions, 1):
        again = again._after_move(action, stand_in=step in timed_out)
    return again


def test_nothing_shows_who_was_timed_out_in_a_secret_ballot():
    for seed in range(30):
        match = drawn(keepit, seed, laws=("secret-ballot",))
        counts = {vote.step for vote in match.votes if not any(vote.choices)}
        if counts.intersection(each.step for each in debrief(match).moments):
            break
    else:
        pytest.fail("No moment came of a secret ballot.")
    cast = {step - back for step in counts for back in range(2)}
    cast = {step for step in cast if isinstance(match.actions[step - 1], keepit.Vote)}
    assert all_of_it(replayed(match, cast)) == all_of_it(replayed(match, ()))


def test_nothing_shows_which_member_of_a_party_moved_or_was_timed_out():
    one = other = Match.start(eupg, 8, seed=3)
    while one.to_act:
        seat = one.to_act[0]
        mate = max(eupg.party_members(one.view(None), seat))
        if one.step % 3 == 2:
            one, other = one.time_out(seat), other.time_out(mate)
        else:
            move = one.legal_actions(seat)[0]
            one, other = one.play(move), other.play(evolve(move, seat=mate))
    assert one.actions != other.actions
    assert all_of_it(one) == all_of_it(other)


def test_a_player_who_made_no_move_is_named_in_no_question_on_a_move_and_keeps_no_promise():
    match = Match.start(ontheboard, 4, seed=2)
    while match.to_act:
        for card in talk.debated(ontheboard, match.view(None)):
            pact = talk.Pact(1, [talk.Pledge(1, "no", card=card)])
            match = match if match.why_not_say(pact) else match.say(pact)
        match = match.time_out(1) if 1 in match.to_act else play_on(match, 1, seed=match.step)
    told = debrief(match)
    assert "kept" in {each.status for each in match.conversation(None).promises}
    assert told.promise_counts[1].void == told.promise_counts[1].made > 0
    assert (told.influences[1].votes, told.influences[1].decided) == (0, 0)
    assert [each.contenders for each in told.agreements] == [(0, 2), (0, 3), (2, 3)]
    assert "made themselves" in text_of(match)


def handed_over(*formers):
    """On The Board, where seat 1 votes, and then changes hands before that vote is counted."""
    whole = finished(ontheboard)
    votes = [
        step for step, it in enumerate(whole.actions, 1) if it.seat == 1 and hasattr(it, "choice")
    ]
    sealed = [step for step in votes if step not in {vote.step for vote in whole.votes}]
    match, leaving = whole.at(0), dict(zip(sealed[1:], formers, strict=False))
    for step, action in enumerate(whole.actions, 1):
        match = match.play(action)
        match = match.hand_over(1, former=leaving[step]) if step in leaving else match
    return match, [votes.index(step) + 1 for step in leaving], len(votes)


def votes_by_name(match):
    told = debrief(match, names=CLASS)
    return {told.contenders[each.contender].name: each.votes for each in told.influences}


def test_a_vote_belongs_to_whoever_cast_it_and_the_score_to_the_seat():
    match, (early,), votes = handed_over("Eve")
    assert votes_by_name(match) == dict.fromkeys(CLASS, votes) | {
        "Eve": early,
        "Ben": votes - early,
    }
    assert debrief(match).influences[-1].score == match.outcome.scores[1]
    assert "Ben takes over from Eve." in text_of(match)


def test_one_who_comes_back_is_one_player_and_a_namesake_is_another():
    match, (first, second), votes = handed_over("Ben", "Eve")
    assert (
        votes_by_name(match).items()
        >= {"Eve": second - first, "Ben": votes - second + first}.items()
    )
    match, (first,), _ = handed_over("Ben")
    assert votes_by_name(match)["Ben (2)"] == first
    assert votes_by_name(handed_over("")[0])["Seat 1"] == first


def test_the_page_of_a_match_has_the_names_of_each_step():
    match, _, _ = handed_over("<Eve>")
    pages = match.to_html(None, CLASS).split("<article")[1:]
    (handover,) = match.handovers
    assert not any("Ben" in each for each in pages[: handover.step])
    assert "<p>&lt;Eve&gt;" in pages[handover.step]
    assert "Ben takes over from &lt;Eve&gt;." in pages[handover.step]
    assert not any("Eve&gt;" in each for each in pages[handover.step + 1 :])


@every_game
def test_no_english_is_left_in_a_pseudo_language(game):
    match = play_on(Match.start(game, 4, seed=1), 3).hand_over(1, former=NAMES[4])
    while match.to_act and match.step < 70:
        match = play_on(match.time_out(match.to_act[0]), 2)
    assert english_in(to_text(debrief(match.stop()), NAMES[:4], language=pseudo())) == []
