"""The manual's fifth game with its optional members, made from public names alone."""

import sys
from types import ModuleType

import pytest
from attrs import evolve

from civicgames import Match, Narrator, SetupError, analysis, core, talk, to_data, to_html, to_text
from civicgames.testing import check_game
from tests.docs import town_meeting
from tests.support import code_blocks

NAMES = ["Ana", "Ben", "Cem"]


@pytest.fixture
def game(monkeypatch):
    module = ModuleType("fuller_meeting")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    blocks = [*code_blocks(town_meeting.PAGE), code_blocks(town_meeting.PAGE, "py")[1]]
    exec("\n".join(blocks), vars(module))
    return module


def finished(match):
    while match.to_act:
        match = match.play(match.legal_actions(match.to_act[0])[0])
    return match


def moved(game):
    match = Match.start(game, 3, deal=game.Deal.unshuffled())
    return match.play(game.Move(0, "park"))


def test_it_still_conforms(game):
    assert all(check_game(game, games=2).values())


def test_its_votes_settle_a_pledge(game):
    match = moved(game)
    assert talk.debated(game, match.view(None)) == ("park",)
    pledges = [talk.Pledge(1, "no", card="park"), talk.Pledge(1, "yes", proposer=2)]
    match = finished(match.say(talk.Pact(1, pledges)))
    assert [each.status for each in match.conversation(0).promises] == ["broken", "kept"]
    assert [vote.proposers for vote in match.votes] == [(0,), (1,), (2,)]
    assert talk.debated(game, match.view(None)) == ()


def test_a_pledge_that_nothing_could_settle_is_refused(game):
    del game.votes_counted
    pact = talk.Pact(1, [talk.Pledge(1, "no", card="park")])
    assert moved(game).why_not_say(pact).code == "no-votes"


def test_it_is_drawn_and_told_in_its_own_words(game):
    match = finished(moved(game))
    assert Narrator(game, match.view(0)).sentence(match.events[0]) == "The Park passes."
    for picture in to_text(match.view(0), NAMES), to_html(match.view(0), NAMES, language="de"):
        assert all(text in picture for text in ("Your projects", "Library", "Chair", "Cem"))


def test_it_can_add_a_panel_to_its_debrief(game):
    game.DEBRIEF = core.Debriefing(
        details=lambda story: len(story.votes),
        panels=lambda story, count: [core.Panel("Business", [f"{count} projects"])],
    )
    debrief = analysis.debrief(finished(moved(game)))
    assert "3 projects" in to_text(debrief)
    assert [each["power"] for each in to_data(debrief)["influences"]] == ["1/3"] * 3


def test_no_lead_is_dated_unless_the_game_keeps_score(game):
    match = finished(moved(game))
    assert len(match.outcome.winners) == 1
    assert "lead" not in to_text(analysis.debrief(match))
    game.DEBRIEF = core.Debriefing(scores=lambda story: [(0, 0, 0)] * len(story.views))
    assert "lead" in to_text(analysis.debrief(match))


def test_it_can_offer_a_form(game):
    def form(view):
        items = tuple(core.Item(card, card.title()) for card in view.hand)
        field = core.OneOf(id="card", label="Project", help="", items=items, value=view.hand[0])
        return core.Form(title="Your motion", help="", notes=(), fields=(field,), button="Move")

    def form_actions(view, values):
        return [game.Move(view.seat, values["card"])]

    game.WORDS = evolve(game.WORDS, form=form, form_actions=form_actions)
    start = moved(game).undo()
    actions = Narrator(game, start.view(0)).form_actions(start.view(0), {"card": "park"})
    assert start.play_all(actions) == moved(game)


def test_text_where_a_function_belongs_is_named():
    with pytest.raises(SetupError, match="`how_to_play` is a function"):
        core.Words(how_to_play="Vote.")
