"""Explanations and headlines against what the engine then does, and rare words in any language."""

import re
from random import Random
from typing import get_args

import pytest
from attrs import evolve

from civicgames import IllegalAction, Narrator, to_text
from civicgames import ontheboard as game
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.ontheboard.tables import (
    CLIMATE,
    CONSERVATIVES,
    DEFENCE,
    GD,
    LEVY,
    PACK,
    PARTIES,
    SOCIALISTS,
    fill_in,
    form,
    formed,
    play,
    random_line,
    told,
)
from tests.support import DEEP

MAY_PASS = game.Rules(may_pass=True)
DECIDED = (game.LawEnacted, game.LawDefeated)
TIED = [SOCIALISTS, SOCIALISTS, CONSERVATIVES, CONSERVATIVES]


def moves(games, generated=False):
    """Each move of some whole games, between the states before and after it."""
    for seed in range(games * (10 if DEEP else 1)):
        pack = game.random_pack(Random(seed)) if generated and seed % 3 == 2 else None
        before = None
        for action, state in random_line(3 + seed % 4, seed, pack, MAY_PASS if seed % 2 else None):
            if action:
                yield before, action, state
            before = state


def explained(state, action):
    view = game.view(state, action.seat)
    return Narrator(game, view).explain(view, action)


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


def test_the_counts_that_are_foretold_are_those_that_come():
    for before, action, after in moves(12, generated=True):
        if not isinstance(action, game.Submit | game.UseSoftPower):
            continue
        text = explained(before, action)
        (count,) = (each.tally for each in told(after, (game.ParliamentVoted, game.SoftPowerUsed)))
        assert re.search(r"\d+ to \d+", text)[0] == f"{count.yes} to {count.no}"
        assert bool(re.search("would (pass|carry) it", text)) == count.passed
        assert ("Council would then vote" in text) == (after.phase is game.Phase.COUNCIL)
        assert ("would then enact it" in text) == bool(told(after, game.LawEnacted))
        known = [action.seat in game.view(each, None).revealed_powers for each in (before, after)]
        assert ("see your split" in text) == (known == [False, True])
        if after.phase is game.Phase.PARLIAMENT:
            (used,) = told(play(after, game.UseSoftPower(action.seat)), game.SoftPowerUsed)
            lifted = used.tally.yes if used.tally.passed else 0
            assert number(r"could make it (\d+)", text) == lifted
            assert ("cannot save it" in text) == (not lifted)


def test_the_points_that_are_foretold_are_those_paid_and_the_headline_is_the_laws_fate():
    for before, action, after in moves(12, generated=True):
        for event in told(after, DECIDED):
            fate = "enacted" if isinstance(event, game.LawEnacted) else "defeated"
            view = game.view(after, action.seat)
            paid = view.scores[action.seat] - game.view(before, None).scores[action.seat]
            promise = rf"get (\d+) points?(\.| if it is {fate})"
            assert number(promise, explained(before, action)) == paid
            headline = Narrator(game, view).headline(view.events)
            assert headline.startswith(f"{view.pack.law(event.law).name} is {fate}")


def test_the_councils_decision_stays_the_headline_when_the_next_law_is_trashed():
    voting = play(formed(CLIMATE), game.Submit(0, CLIMATE))
    narrator = Narrator(game, game.view(voting, None))
    for choice, fate in [("yes", "enacted"), ("no", "defeated in the Council")]:
        decided = play(voting, *(game.Vote(seat, choice) for seat in range(4)))
        trash = next(it for it in game.legal_actions(decided) if isinstance(it, game.Trash))
        headline = narrator.headline(decided.events + play(decided, trash).events)
        assert headline.startswith(f"Climate Protection is {fate}.")


def test_a_move_names_its_law_and_says_what_it_would_do():
    asked = play(formed(CLIMATE, meps=TIED, soft=[1] * 4), game.Submit(0, CLIMATE))
    assert explained(asked, game.UseSoftPower(0)) == (
        "Soft Power 1 would leave it at 20 to 20, so it falls. Everyone would see your split. "
        "You get 5 points if it is enacted."
    )
    voting = play(formed(CLIMATE), game.Submit(0, CLIMATE))
    assert explained(voting, game.Vote(0, "no")).startswith("With 3 of the 4 votes against, it is")
    assert explained(voting, game.Vote(0, "yes")).startswith(
        "With 3 of the 4 votes it is enacted. Yours is secret until all have voted. "
        "In a tie in the Council, your vote counts 4 times."
    )
    view = game.view(voting, 0)
    narrator = Narrator(game, view)
    assert narrator.label(game.Vote(0, "yes"), view) == "Vote yes on Climate Protection"
    assert narrator.headline(view.events).startswith("The Parliament votes on Climate Protection.")


def test_the_view_tells_the_two_passes_apart():
    turn = formed(CLIMATE, meps=TIED, rules=MAY_PASS)
    views = [game.view(state, 0) for state in (turn, play(turn, game.Submit(0, CLIMATE)))]
    labels = [Narrator(game, view).label(game.Pass(0), view) for view in views]
    assert labels == ["Pass your turn", "Let Climate Protection fall"]


def test_every_event_action_and_phase_has_words_in_any_language():
    seen = set()
    for before, action, after in moves(8):
        new = {type(each) for each in (action, *after.events)} | {before.phase, after.phase}
        if new <= seen:
            continue
        seen |= new
        view, later = game.view(before, action.seat), game.view(after, action.seat)
        names = NAMES[: view.players]
        narrator = Narrator(game, view, names, language=pseudo())
        texts = [narrator.label(action, view), narrator.explain(view, action)]
        texts += [*map(narrator.sentence, after.events), to_text(later, names, language=pseudo())]
        assert not english_in(" ".join([*texts, narrator.prompt(view)]))
    assert seen == {*get_args(game.Event), *get_args(game.Action), *game.Phase}


@pytest.mark.parametrize("effect", game.Effect)
@pytest.mark.parametrize("fate", game.Fate)
def test_every_red_box_is_translated_on_the_sheet(effect, fate):
    party = PARTIES[0] if effect.startswith("party") else None
    box = game.Condition(law=DEFENCE, fate=fate, effect=effect, party=party)
    assert f"European Defence Force is {fate}" in game.red_box(box, PACK)
    pack = evolve(PACK, laws=[evolve(PACK.laws[0], conditions=[box]), *PACK.laws[1:]])
    boxes = [line for line in to_text(pack, language=pseudo()).splitlines() if "⚑" in line]
    assert boxes
    assert not english_in(" ".join(boxes))


def refusals():
    start = game.new_game(4, seed=0)
    steps = game.setup_actions(game.view(start, 0), **form())
    turn = formed(CLIMATE, LEVY, rules=MAY_PASS)
    council, all_passed = play(turn, game.Submit(0, CLIMATE)), turn
    while not game.why_illegal(all_passed, passing := game.Pass(game.to_act(all_passed)[0])):
        all_passed = play(all_passed, passing)
    *_, (_, over) = random_line(3, 0)
    for state, action in [
        *((start, 7), (start, game.Pass(9)), (start, game.Pass(0)), (start, game.Rank(0, GD))),
        (start, game.AllocateMeps(0, PARTIES[1], 0)),
        (start, game.AllocateMeps(0, PARTIES[0], 11)),
        (play(start, *steps[:4]), game.SplitPower(0, 5, 0)),
        *((play(start, *steps[:6]), game.Rank(0, each)) for each in ("?", GD)),
        *((turn, game.Submit(0, law)) for law in ("?", DEFENCE, LEVY)),
        (formed(CLIMATE, DEFENCE), game.Trash(0, DEFENCE)),
        *((turn, game.Pass(1)), (all_passed, passing), (over, game.Pass(0))),
        *((council, game.Vote(0, choice)) for choice in ("abstain", "?")),
    ]:
        yield game.why_illegal(state, action)
    for state, fault in [
        (start, {"priorities": []}),
        (play(start, game.AllocateMeps(0, PARTIES[0], 1)), {}),
        (fill_in(start, 0), {}),
    ]:
        with pytest.raises(IllegalAction) as caught:
            game.setup_actions(game.view(state, 0), **{**form(), **fault})
        yield caught.value.refusal


def test_every_refusal_is_listed_and_has_words_in_any_language():
    narrator = Narrator(game, game.view(formed(), None), NAMES[:4], language=pseudo())
    found = list(refusals())
    assert {refusal.code for refusal in found} == set(game.REFUSALS)
    assert not english_in(" ".join(map(narrator.refusal, found)))
    by_code = {refusal.code: (refusal.law, refusal.card, refusal.seat) for refusal in found}
    assert by_code["not-responsible"] == (DEFENCE, PACK.law(DEFENCE).responsible, 3)
    assert by_code["condition-not-met"] == (LEVY, CLIMATE, None)
