"""The debrief's facts against the match, its secrecy, and its words."""

import json
import pickle
import re
from functools import cache
from random import Random

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator

from civicgames import (
    GAMES,
    LANGUAGES,
    Deal,
    Match,
    SetupError,
    deckmocracy,
    eupg,
    house_rule,
    keepit,
    ontheboard,
    talk,
    to_data,
    to_html,
    to_text,
)
from civicgames.analysis import debrief
from civicgames.core import Debriefing
from civicgames.hosting.schema import table_schema
from tests.analysis.games import drawn, with_promises
from tests.docs import town_meeting
from tests.locale.pseudo import NAMES, english_in, pseudo, visible
from tests.support import DEEP, every_game, finished, play_on, with_members
from tests.testing import long_game

SEEDS = range(30 if DEEP else 3)


@cache
def bargained(game, players=4, seed=0, whispered=False):
    """A whole match in which players now and then promise a vote at random."""
    match, rng = Match.start(game, players, seed=seed), Random(seed)
    while match.to_act:
        seat, cards = match.to_act[0], talk.debated(game, match.view(None))
        pledge = talk.Pledge(seat, rng.choice(["yes", "no"]), card=rng.choice(cards or ["none"]))
        pact = talk.Pact(seat, [pledge], to=[0] if whispered else None)
        if rng.random() < 0.7 and not match.why_not_say(pact):
            match = match.say(pact)
        match = play_on(match, 1, seed=rng.random())
    return match


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_it_tells_the_course_of_any_game(game, seed):
    players = Random(seed).choice(game.PLAYERS)
    match = finished(game, players, seed, varied=seed % 3 == 2)
    told = debrief(match)
    assert (told.scores[0].step, told.scores[-1].scores) == (0, match.outcome.scores)
    assert sorted(seat for each in told.contenders for seat in each.seats) == [*range(players)]
    steps = [moment.step for moment in told.moments]
    assert steps == sorted(set(steps))
    assert 1 <= len(steps) <= 5
    assert all(moment.when and moment.what and moment.why for moment in told.moments)
    assert 2 <= len(told.questions) <= 7
    assert all(question.endswith("?") for question in told.questions)
    assert json.loads(json.dumps(to_data(told)))["questions"] == list(told.questions)
    assert pickle.loads(pickle.dumps(told)) == told == debrief(Match.from_json(match.to_json()))
    assert to_html(pickle.loads(pickle.dumps(told))) == to_html(told)
    assert "<svg" in told._repr_html_()
    assert told.verdict[:20] in str(told)


@pytest.mark.parametrize("game", [eupg, keepit, ontheboard])
def test_the_scores_are_those_that_the_table_saw(game):
    match = finished(game)
    boards = debrief(match).scores
    for step, view in enumerate(match.views(None)):
        assert view.scores == [each for each in boards if each.step <= step][-1].scores


@pytest.mark.parametrize("game", [keepit, ontheboard])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_decider_really_turns_the_vote_and_nobody_else_does(game, seed):
    match = finished(game, 5, seed)
    deciders = {each.vote.step: each.deciders for each in debrief(match).close_votes}
    actions = match.actions
    for vote in (each for each in match.votes if each.question == "card" and any(each.choices)):
        start = vote.step - sum(choice is not None for choice in vote.choices)
        cast, turned = actions[start : vote.step], []
        for changed in cast:
            other = game.Vote(changed.seat, "no" if vote.passed else "yes")
            again = match.at(start)
            for move in cast:
                again = again.play(other if move is changed else move)
            (count,) = (it for it in again.votes if (it.step, it.question) == (vote.step, "card"))
            turned += [changed.seat] * (count.passed != vote.passed)
        assert deciders.get(vote.step, ()) == tuple(sorted(turned))


def test_agreement_and_success_are_counted_from_the_votes():
    match = finished(ontheboard)
    told, votes = debrief(match), match.votes
    for each in told.agreements:
        one, other = each.contenders
        alike = sum(vote.choices[one] == vote.choices[other] for vote in votes)
        assert (each.alike, each.votes) == (alike, len(votes))
    for seat, each in enumerate(told.influences):
        assert each.prevailed == sum((it.choices[seat] == "yes") == it.passed for it in votes)
        assert each.score == match.outcome.scores[seat]
    assert sum(each.power for each in told.influences) == 1


def test_the_republic_is_given_for_each_step_and_a_lost_vote_is_asked_about():
    deal = Deal(laws=["impartial-chair"], first=[0])
    match = Match.start(keepit, 3, seed=1, deal=deal).play(keepit.Present(0, "impartial-chair"))
    for seat in range(3):
        match = match.play(keepit.Vote(seat, "yes"))
    match = match.play(keepit.EndTerm(0)).play(keepit.Present(1, match.view(1).hand[0]))
    match = play_on(match)
    told = debrief(match, names=["Ana", "Ben", "Cem"])
    by_step = [era.republic for era in told.details for _ in range(era.first, era.last + 1)]
    assert by_step == [keepit.republic(view) for view in match.views(None)]
    assert told.questions[1] == (
        "Term 2: Ben had no vote, because of Impartial Chair. Who voted for that law, and why?"
    )
    assert "“Everyone has a vote”" in told.moments[0].why


@pytest.mark.parametrize("teams", [None, 2])
def test_deckmocracy_has_each_objective_and_the_meaning_of_every_concept(teams):
    match = play_on(Match.start(deckmocracy, 4, seed=1, rules=deckmocracy.Rules(teams=teams)))
    told, text = debrief(match), " ".join(to_text(debrief(match)).split())
    for side, each in enumerate(told.contenders):
        attempts = [it for it in told.details.attempts if it.side == side]
        points = sum(len(it.won) + 2 * (not it.missed) for it in attempts)
        assert points == match.outcome.scores[each.seats[0]]
        assert all(it.why and it.why in text for it in attempts)
    assert told.scores[-1].step <= 60
    assert sum(each.text in text for each in told.details.meanings) == 60


@pytest.mark.parametrize("game", [eupg, keepit, ontheboard])
def test_a_whisper_is_only_in_the_debriefs_of_those_who_heard_it(game):
    match = bargained(game, whispered=True)
    silent = Match.start(game, 4, seed=0)
    for action in match.actions:
        silent = silent.play(action)
    assert debrief(match, 0).promises == match.conversation(0).promises != ()
    assert "Promises" in to_text(debrief(match, 0))
    assert pickle.dumps(debrief(match)) == pickle.dumps(debrief(silent))
    assert all(each.pledge.seat == 1 for each in debrief(match, 1).promises)


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_no_english_is_left_in_a_pseudo_language(game, seed):
    told = debrief(bargained(game, seed=seed))
    page = to_html(told, NAMES[:4], language=pseudo())
    assert english_in(visible(page) + to_text(told, NAMES[:4], language=pseudo())) == []


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_keeps_its_names_and_language_unless_given_others(game, language):
    match, names = bargained(game), ["Ana", "<u>Ben</u>", "{player}", "Ana"]
    told = debrief(match, names=names, language=language)
    assert to_html(told) == to_html(debrief(match), names, language=language)
    assert to_text(told, language="en") == to_text(debrief(match, names=names))
    assert (told.questions == debrief(match, names=names).questions) == (language == "en")
    assert "<u>" not in to_html(told)
    assert "Ana (2)" in to_text(told)


@pytest.mark.parametrize("game", [town_meeting, long_game])
def test_an_outside_game_gets_a_plain_one(game):
    match = play_on(Match.start(game, game.PLAYERS[0], seed=1))
    told = debrief(match)
    assert (told.scores[-1].scores, told.details) == (match.outcome.scores, None)
    assert told.moments[-1].when == f"Move {match.step}"
    assert told.questions[-1] in " ".join(to_text(told).split())


def test_on_the_board_shows_the_goals_that_paid_and_leaves_the_set_up_off_its_chart():
    match = finished(ontheboard)
    page, paid = to_html(debrief(match)), re.compile(r"✓ [^<]* \((\d+)\)")
    decided = [event for event in match.events if hasattr(event, "charter_points")]
    for seat, tile in enumerate(page.split('<div class="tile"')[1:]):
        assert sum(map(int, paid.findall(tile))) == sum(it.charter_points[seat] for it in decided)
    assert seat == 3
    percents = re.findall(r"H([\d.]+)V", page)
    assert min(map(float, percents)) < 25


def test_nobody_is_asked_who_noticed_a_lead_that_came_with_the_last_move():
    late = set()
    for seed in range(40):
        match = finished(eupg, 3, seed)
        told, winners = debrief(match), match.outcome.winners
        before = match.at(match.step - 1).view(None).scores
        if len(winners) == 1:
            is_late = sum(score >= before[winners[0]] for score in before) > 1
            assert ("at the very end" in told.questions[-1]) == is_late
            assert ("at the very end" in told.moments[-1].why) == is_late
            late.add(is_late)
    assert late == {True, False}


def test_a_game_without_objectives_is_asked_about_its_last_trick():
    rules = deckmocracy.Rules(secret_objectives=0, open_objectives=0)
    match = play_on(Match.start(deckmocracy, 3, seed=1, rules=rules))
    view = match.view(None)
    names = [view.pack.concept(card).name for card in view.last_trick.cards]
    assert all(name in debrief(match).questions[0] for name in names)


def test_a_house_rules_scores_have_the_last_word():
    def doubled(state):
        usual = eupg.outcome(state)
        return evolve(usual, scores=tuple(2 * score + 1 for score in usual.scores))

    match = play_on(Match.start(house_rule(eupg, "doubled", outcome=doubled), 4, seed=1))
    assert debrief(match).scores[-1].scores == match.outcome.scores


def test_what_has_no_debrief_is_named():
    with pytest.raises(SetupError, match="finished game, and this one is at step 0"):
        debrief(Match.start(GAMES["eupg"], 3))
    with pytest.raises(SetupError, match="of a Match"):
        debrief(finished(eupg).state)
    with pytest.raises(SetupError, match="seats are 0 to 3"):
        debrief(finished(eupg), 4)


def kinds(facts):
    return [type(each).__name__ for each in facts]


def test_agreement_counts_impeachments_too_and_close_votes_count_no_secret_ballot():
    matches = [drawn(keepit, seed, laws=("impeachment", "secret-ballot")) for seed in range(6)]
    assert "impeachment" in {vote.question for match in matches for vote in match.votes}
    assert not all(any(vote.choices) for match in matches for vote in match.votes)
    for match in matches:
        told = debrief(match)
        for pair in told.agreements:
            cast = [{vote.choices[seat] for seat in pair.contenders} for vote in match.votes]
            assert pair.alike == cast.count({"yes"}) + cast.count({"no"})
            assert pair.votes == pair.alike + cast.count({"yes", "no"})
        assert told.open_votes == sum(
            any(it.choices) for it in match.votes if it.question == "card"
        )


def test_a_broken_promise_in_eupg_names_its_amendment_and_the_party_and_no_pupil():
    names, decisive = [f"Pupil{letter}" for letter in "ABCDEFGH"], 0
    for seed in range(8):
        match = with_promises(Match.start(eupg, 8, seed=seed), seed, whispering=0)
        told, view = debrief(match, names=names), match.view(None)
        promises = to_text(told).partition("\nPromises\n")[2]
        assert not any(name in promises + "".join(told.questions) for name in names)
        for moment in told.moments:
            for fact in (it for it in moment.facts if it in told.broken_promises):
                party = view.pack.party(view.parties[fact.seats[0]]).name
                side = "for" if fact.choice == "yes" else "against"
                card = view.pack.amendment(fact.card).name
                assert f"{party} breaks a promise to vote {side} {card}. That decides" in moment.why
                decisive += 1
    assert decisive


def test_the_columns_of_promises_add_up():
    matches = (drawn(keepit, seed, laws=("secret-ballot",)) for seed in range(30))
    match = next(
        it
        for it in matches
        if {"void", "unknown"} <= {each.status for each in it.conversation(None).promises}
    )
    table = to_text(debrief(match)).partition("\nPromises\n")[2]
    rows = [[*map(int, row.split())] for row in re.findall(r"(?m)^  Seat \d((?: +\d+){5})$", table)]
    assert all(made == sum(rest) for made, *rest in rows)
    assert all(map(any, zip(*(row[3:] for row in rows), strict=True)))
    assert sum(row[0] for row in rows) == len(match.conversation(None).promises) > 0


def test_a_players_debrief_says_whose_it_is_and_marks_what_was_whispered():
    match, names = bargained(ontheboard, whispered=True), ["Ana", "Ben", "Cem", "Dora"]
    own, public = debrief(match, 0, names=names), debrief(match, names=names)
    assert own.heading == "On The Board: the debrief for Ana"
    assert public.heading == "On The Board: the debrief"
    text = " ".join(to_text(own).split())
    assert text.startswith(own.heading)
    assert "made in a whisper" in text
    assert text.count("breaks a promise") == text.count("The promise was whispered.") > 0
    assert "whisper" not in to_text(public)


def test_several_winners_are_a_tie_only_if_they_are_known_to_be_rivals():
    def winners_of(game):
        rules = deckmocracy.Rules(teams=2)
        return debrief(play_on(Match.start(game, 4, seed=1, rules=rules)))

    for debriefing in (deckmocracy.DEBRIEF, Debriefing()):
        told = winners_of(with_members(deckmocracy, NAME="bridge", DEBRIEF=debriefing))
        assert len(told.outcome.winners) == 2
        assert "SharedWin" not in kinds(told.asked_about)
    level = next(
        it for it in map(finished, [eupg] * 30, [4] * 30, range(30)) if it.outcome.winners[1:]
    )
    assert "What could have broken the tie?" in debrief(level).questions[-1]


def test_nobody_is_said_to_lead_where_the_lowest_score_wins():
    def lowest_wins(state):
        usual = ontheboard.outcome(state)
        return evolve(usual, winners=(usual.scores.index(min(usual.scores)),))

    game = house_rule(ontheboard, "lowest-wins", outcome=lowest_wins)
    told = debrief(play_on(Match.start(game, 4, seed=1)))
    assert "lead" not in "".join([*told.questions, *(each.why for each in told.moments)])


def test_a_small_early_lead_is_no_moment():
    for seed in range(8):
        match = finished(deckmocracy, 4, seed)
        told = debrief(match)
        for fact in (fact for moment in told.moments for fact in moment.facts):
            board = next(it for it in told.scores if it.step == fact.step)
            if kinds([fact]) == ["PassingLead"] or (
                "Lead" in kinds([fact])[0] and board is told.scores[1]
            ):
                assert 2 * max(board.scores) > max(match.outcome.scores)


def test_a_moment_in_eupg_tells_of_a_majority_once():
    moments = [each for seed in range(4) for each in debrief(finished(eupg, 4, seed)).moments]
    found = [each for each in moments if "MajorityFound" in kinds(each.facts)]
    assert any("enough support" in each.what for each in found)
    assert not any(re.search("majority|support|pass|scores change", each.why) for each in found)


def test_a_game_may_give_its_turning_points_and_questions_as_sentences():
    own = Debriefing(turning_points=lambda _: [(2, "A storm.")], questions=lambda _: ["Why?"])
    told = debrief(play_on(Match.start(with_members(eupg, NAME="storm", DEBRIEF=own), 4, seed=1)))
    assert (told.moments[0].step, told.moments[0].why, told.questions[0]) == (2, "A storm.", "Why?")


@every_game
def test_it_fits_its_schema(game):
    schema = Draft202012Validator({**table_schema(game), "anyOf": [{"$ref": "#/$defs/Debrief"}]})
    data = to_data(debrief(bargained(game), 0))
    schema.validate(data)
    assert not schema.is_valid(data | {"details": 3})
    assert not schema.is_valid(data | {"asked_about": [{"type": "Rumour", "step": 1, "seats": []}]})
