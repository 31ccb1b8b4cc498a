"""Is a pack fair, and does every card matter?"""

import json
import pickle
from collections import Counter
from functools import cache

import pytest
from attrs import evolve

from civicgames import SetupError, deckmocracy, eupg, keepit, to_data, to_html, to_text
from civicgames.bots import HeuristicBot, RandomBot, SearchBot
from civicgames.research import playtest, simulate
from civicgames.research.playtesting import measuring
from civicgames.research.playtesting.telling import percent
from tests.docs import town_meeting
from tests.research.planted import flawed_pack, symmetric_pack
from tests.support import every_game, with_members


@cache
def flawed():
    return playtest(eupg, flawed_pack(), count=120)


def test_planted_flaws_are_found_and_their_cards_named():
    findings = flawed().findings
    assert any(each.startswith("Ecology has a disadvantage") for each in findings)
    assert "These cards never came up: “Idle Talk”." in findings
    assert "These cards came up, but never succeeded: “Ecology”." in findings


def test_a_symmetric_pack_is_not_called_unfair():
    report = playtest(eupg, symmetric_pack(), count=120)
    assert [each.is_uneven for each in report.wins] == [False] * 4
    assert report.findings[0] == "No card was shown to help or hinder the player who holds it."


def test_the_risk_is_shared_among_the_comparisons(monkeypatch):
    confidences, interval = Counter(), measuring.interval

    def noting(sample, possible, confidence):
        confidences[round(confidence, 6)] += 1
        return interval(sample, possible, confidence)

    monkeypatch.setattr(measuring, "interval", noting)
    compared = len(playtest(deckmocracy, count=20).wins)
    assert compared > 20
    assert confidences[round(1 - 0.05 / compared, 6)] == compared


@every_game
def test_the_measures_agree_with_the_games_themselves(game):
    report = playtest(game, count=20, seed=3)
    results = simulate(game, [HeuristicBot()] * 4, 20, seed=3)
    matches = [results.match(index) for index in range(20)]
    assert report.moves.value == pytest.approx(sum(each.step for each in matches) / 20)
    assert report.ties.value == sum(len(each.outcome.winners) > 1 for each in matches) / 20
    assert sum(each.games for each in report.lengths) == 20
    assert sum(each.share.value for each in report.endings) == pytest.approx(1)
    for wins in report.wins:
        if wins.place == 1:
            firsts = [(each.state.setup.deal["first"][0], each.outcome.winners) for each in matches]
            won = sum((seat in winners) / len(winners) for seat, winners in firsts)
            assert wins.share.value == pytest.approx(won / 20)
    if game is keepit:
        passed = Counter(
            event.card for it in matches for event in it.events if isinstance(event, game.LawPassed)
        )
        told = {
            it.card: it.succeeded.value * it.succeeded.games for it in report.cards if it.succeeded
        }
        assert +Counter({card: round(count) for card, count in told.items()}) == passed


def test_a_rare_thing_is_not_told_as_never():
    shares = [percent(each) for each in (0, 0.001, 0.254, 0.999, 1)]
    assert shares == ["0%", "<1%", "25%", ">99%", "100%"]


def test_a_team_counts_as_one():
    report = playtest(eupg, players=6, count=20)
    assert (report.players, report.even_share) == (6, pytest.approx(0.25))


def test_it_is_a_page_a_text_and_data_in_any_language():
    report = pickle.loads(pickle.dumps(flawed()))
    assert report == flawed()
    assert "Computer players played 120 games" in to_text(report)
    assert "Computer players" not in to_html(report, language="pl")
    assert json.loads(json.dumps(to_data(report)))["findings"] == list(report.findings)


def test_a_cards_name_stays_text():
    pack = evolve(flawed_pack(), name="<script>")
    assert "<script>" not in to_html(playtest(eupg, pack, count=20))


def test_an_outside_game_gets_what_can_be_told_of_any():
    bare = with_members(keepit, NAME="bare", PLAYTEST=None, DEBRIEF=None, WORDS=None)
    report = playtest(bare, count=20, bot=RandomBot(), players=2)
    assert (report.cards, [each.place for each in report.wins]) == ((), [1, 2])


@pytest.mark.parametrize("arguments", [{"count": 3}, {"players": 1}, {"language": "xx"}])
def test_bad_arguments_are_refused_before_any_game(arguments):
    with pytest.raises(SetupError):
        playtest(eupg, **arguments)


def test_a_game_with_no_heuristic_is_asked_for_a_bot():
    with pytest.raises(SetupError, match="no `bot` needs the game to have `heuristic`"):
        playtest(town_meeting, count=20)
    assert playtest(town_meeting, count=20, bot=SearchBot(2), language="pl").findings


def test_the_page_shows_each_own_card_among_the_many_shipped_ones():
    shipped = keepit.default_pack()
    mine = [keepit.Law(id=f"town-{n}", name=f"Town Law {n}") for n in range(10)]
    report = playtest(keepit, evolve(shipped, laws=(*shipped.laws, *mine)), count=20)
    for language in ("en", "de"):
        table = to_html(report, language=language).split("</ol>")[1]
        assert [law.name for law in mine if law.name not in table] == []
        assert table.count("<tr") < len(shipped.laws)
