"""What the game says is true, and is said in the reader's language."""

import re
from itertools import pairwise

import pytest
from attrs import evolve

from civicgames import LANGUAGES, IllegalAction, Match, Narrator, to_text
from civicgames import deckmocracy as game
from civicgames.core.turns import TURN_REFUSALS
from tests.deckmocracy.tables import PACK, play_out
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.support import play_on

TABLES = [(2, None), (4, 2), (5, None)]


def whole(players, teams, seed=0):
    rules = game.Rules(teams=teams)
    match = play_on(Match.start(game, players, seed=seed, rules=rules), seed=seed)
    return match, Narrator(game, match.view(None))


def points(view):
    counts = [(len(it.won), len(PACK.objective(it.objective).concepts)) for it in view.progress]
    return sum(won + 2 * (won == size) for won, size in counts)


def positions(match):
    return [match.at(step).state for step in range(match.step + 1)]


@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_the_last_card_of_a_trick_does_what_was_explained(players, teams):
    match, narrator = whole(players, teams)
    for state in positions(match)[players - 1 :: players]:
        for action in game.legal_actions(state):
            before = game.view(state, action.seat)
            after = game.view(game.apply(state, action), action.seat)
            text, winner = narrator.explain(before, action), after.last_trick.seat
            assert text.startswith(
                "You would win" if winner == action.seat else f"Seat {winner} would win"
            )
            assert f" would gain {points(after) - points(before)} point" in text


@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_who_would_be_ahead_is_ahead_in_the_next_prompt(players, teams):
    match, narrator = whole(players, teams)
    for step, (state, after) in enumerate(pairwise(positions(match)), 1):
        if step % players:
            seat, played = game.to_act(state)[0], after.events[0].card
            text = narrator.explain(game.view(state, seat), game.Play(seat, played))
            ahead = re.match(r"(You|Seat \d) would (be|stay) ahead", text)[1]
            prompt = narrator.prompt(game.view(after, None))
            assert f"{ahead.replace('You', f'Seat {seat}')} is ahead" in prompt


def test_the_headline_of_a_tricks_last_card_is_who_won_it():
    match, narrator = whole(4, None)
    for state in positions(match)[4::4]:
        trick = game.view(state, None).last_trick
        name = PACK.concept(trick.card).name
        assert narrator.headline(state.events) == f"Seat {trick.seat} wins the trick with {name}."


def test_the_help_follows_the_options_and_has_the_rule_on_talk():
    def help_for(**options):
        view = game.view(game.new_game(4, seed=0, rules=game.Rules(**options)), None)
        return Narrator(game, view).how_to_play()

    assert "3 secret objectives" in help_for()
    assert "plays alone" in help_for()
    assert "secret" not in help_for(secret_objectives=0)
    assert "no objectives" in help_for(secret_objectives=0, open_objectives=0)
    assert "You play in teams" in help_for(teams=2)
    assert "must not hint" in help_for(teams=2)
    assert 200 <= len(help_for(teams=2).split()) <= 350


def test_every_refusal_of_the_games_own_is_listed_and_translated():
    start = game.new_game(2, seed=0)
    end, seat, five = play_out(start), game.to_act(start)[0], PACK.ids("concepts")[:5]
    draft = game.Draft.propose(end, 0, "Ж", five)
    attempts = [
        lambda: game.apply(start, game.Play(seat, game.view(start, None).trump_card)),
        lambda: game.Draft.propose(end, 7, "Ж", five),
        lambda: game.Draft.propose(end, 0, "", five),
        lambda: game.Draft.propose(end, 0, "Watergate", five),
        lambda: game.Draft.propose(end, 0, "Ж", PACK.ids("concepts"), only_won=True),
        lambda: draft.amend(1, add=["ж"]),
        lambda: draft.amend(1, add=five[:1]),
        lambda: draft.amend(1, remove=five[:1]),
        lambda: draft.amend(1, remove=["youth"]),
        lambda: draft.amend(1),
        lambda: draft.confirm(0),
        lambda: draft.withdraw(1),
        lambda: draft.withdraw(0).confirm(1),
    ]
    narrator, codes = Narrator(game, game.view(end, None), NAMES[:2], language=pseudo()), set()
    for attempt in attempts:
        with pytest.raises(IllegalAction) as caught:
            attempt()
        codes.add(caught.value.refusal.code)
        assert set(english_in(narrator.refusal(caught.value.refusal))) <= {"Watergate"}
    assert codes | set(TURN_REFUSALS) == set(game.REFUSALS)


def test_the_picture_starts_with_the_question_and_the_hand_and_says_why():
    state = game.new_game(3, seed=0)
    view = game.view(state, game.to_act(state)[0])
    text = " ".join(to_text(view).split())
    assert text.startswith("Trick Start the trick")
    assert text.index("Your hand") < text.index("Your secret objectives") < text.index("Players")
    assert PACK.objective(view.secret_objectives[0]).why in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sheet_gives_every_concept_its_own_name_and_meaning(language):
    view = game.view(game.new_game(2, seed=0), None)
    concepts = Narrator(game, view, language=language).pack.concepts
    sheet = " ".join(to_text(PACK, language=language).split())
    assert len({each.name for each in concepts}) == len({each.meaning for each in concepts}) == 60
    assert all(each.meaning and each.meaning in sheet for each in concepts)


@pytest.mark.parametrize("meaning", ["", "In our own words."])
def test_a_meaning_is_saved_and_changes_no_digest(meaning):
    pack = evolve(PACK, concepts=[evolve(each, meaning=meaning) for each in PACK.concepts])
    assert pack.digest == PACK.digest
    match = Match.from_json(Match.start(game, 2, seed=0, pack=pack).to_json())
    assert {each.meaning for each in match.state.setup.pack.concepts} == {meaning}
