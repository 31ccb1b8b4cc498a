"""The news misses nothing that mattered, and gives each thing its reason."""

import pytest

from civicgames import deckmocracy, eupg, keepit, ontheboard
from civicgames.hosting import Table
from tests.hosting.tables import people
from tests.support import finished

games = pytest.mark.parametrize(("seed", "varied"), [(0, False), (1, False), (2, True), (3, True)])


def told(game, seed, varied, kind):
    """Each event of a kind with the pack, the names, and all the news of its step."""
    match = finished(game, seed=seed, varied=varied)
    screen = Table.from_match(match, people()).screen(None)
    found = [
        (event, view.pack, screen.names, " ".join(it.text for it in screen.news if it.step == step))
        for step, view in enumerate(match.views(None))
        for event in view.events
        if isinstance(event, kind)
    ]
    assert found
    return found


@games
def test_every_law_that_falls_on_the_board_is_told_with_why(seed, varied):
    reasons = {"agenda": " trashes ", "parliament": "No majority: ", "council": "Against: "}
    for event, pack, _, news in told(ontheboard, seed, varied, ontheboard.LawDefeated):
        assert pack.law(event.law).name in news
        assert reasons[event.stage] in news


@games
def test_every_card_that_passes_or_falls_in_keep_it_is_told_with_why(seed, varied):
    reasons = {
        "rejected": "Yes votes needed",
        "vetoed": "is vetoing",
        "blocked": "is blocking",
        "repealed": "is repealing",
        "lapsed": "never comes to its vote",
    }
    for event, pack, _, news in told(keepit, seed, varied, keepit.LawPassed | keepit.CardDiscarded):
        assert pack.law(event.card).name in news
        if isinstance(event, keepit.CardDiscarded):
            assert reasons[event.fate] in news
        else:
            assert ("is decreeing" if event.decreed else "Yes votes needed") in news


@games
def test_a_finished_trick_is_told_with_each_card_and_who_played_it(seed, varied):
    for event, pack, names, news in told(deckmocracy, seed, varied, deckmocracy.TrickWon):
        for place, card in enumerate(event.cards):
            assert f"{names[(event.leader + place) % 4]}: {pack.concept(card).name}" in news
        is_led = pack.concept(event.card).suit == pack.concept(event.cards[0]).suit
        assert ("the suit that was led" in news, "highest trump" in news) == (is_led, not is_led)


@games
def test_a_placed_opinion_is_told_with_its_words(seed, varied):
    kinds = eupg.OpinionPlaced | eupg.AmendmentProposed
    for event, pack, _, news in told(eupg, seed, varied, kinds):
        assert " ".join(pack.opinion(event.opinion).summary.split()) in news


def test_the_news_is_in_the_readers_language():
    table = Table.from_match(finished(deckmocracy), people())
    english, polish = (table.screen(0, language=each).news for each in ("en", "pl"))
    assert all(one.text != other.text for one, other in zip(english, polish, strict=True))
