from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from civicgames import GAMES, Match, SetupError, deckmocracy, eupg
from civicgames.bots import HeuristicBot, NegotiatorBot, RandomBot, SearchBot, search
from civicgames.research import simulate, tournament
from tests.benchmarks import gauntlet, strategies
from tests.docs import town_meeting
from tests.support import DEEP, every_game, finished, steps, with_members


@every_game
@pytest.mark.parametrize("bot", [RandomBot(), HeuristicBot(), SearchBot(iterations=4)], ids=repr)
def test_a_bot_chooses_a_legal_move_and_repeats_it(game, bot):
    for match in steps(finished(game, varied=True), 5)[:-1]:
        seat = game.to_act(match.state)[-1]
        asked = game, match.view(seat, recall=True), game.legal_actions(match.state, seat)
        assert bot.choose(*asked, Random(1)) == bot.choose(*asked, Random(1)) in asked[2]


def test_the_heuristic_beats_chance():
    results = tournament(deckmocracy, [HeuristicBot(), RandomBot()], 50)
    assert results.summary()["HeuristicBot"].low > 0.7


@every_game
def test_a_view_without_recall_is_refused_or_changes_nothing(game):
    choosers = [game.heuristic]
    choosers += [partial(bot.choose, game) for bot in (HeuristicBot(), NegotiatorBot())]
    refused = set()
    for match in steps(finished(game), 60)[:-1]:
        seat = match.to_act[-1]
        view, actions = match.view(seat), match.legal_actions(seat)
        move = game.heuristic(match.view(seat, recall=True), actions, Random(1))
        for choose in choosers:
            if view.phase in game.RECALL_PHASES:
                with pytest.raises(SetupError, match="recall=True"):
                    choose(view, actions, Random(1))
                refused.add(view.phase)
            else:
                assert choose(view, actions, Random(1)) == move
    assert refused == set(game.RECALL_PHASES)


@pytest.mark.parametrize("bot", [HeuristicBot(), NegotiatorBot(), SearchBot(4)], ids=repr)
def test_the_bots_refuse_it_for_a_heuristic_of_your_own(bot):
    game = with_members(eupg, heuristic=lambda view, actions, rng: actions[0])
    match = finished(eupg).at(4)
    seat = match.to_act[0]
    with pytest.raises(SetupError, match='phase "debate", so it needs a view made with recall'):
        bot.choose(game, match.view(seat), match.legal_actions(seat), Random(0))


def test_a_heuristic_that_lists_no_phases_is_always_given_recall():
    recalled = set()

    def heuristic(view, actions, rng):
        recalled.add(view.recall is not None)
        return actions[0]

    members = {name: getattr(eupg, name) for name in eupg.__all__ if name != "RECALL_PHASES"}
    game = SimpleNamespace(**members | {"heuristic": heuristic})
    simulate(game, [HeuristicBot(), HeuristicBot(), SearchBot(4)], 1)
    assert recalled == {True}


def test_a_negotiator_that_has_talked_does_not_move_without_the_conversation():
    bot, match = NegotiatorBot(), finished(eupg).at(4)
    seat = match.to_act[0]
    view, actions = match.view(seat, recall=True), match.legal_actions(seat)
    bot.speak(eupg, view, match.conversation(seat), Random(0))
    with pytest.raises(SetupError, match="conversation="):
        bot.choose(eupg, view, actions, Random(0))
    assert bot.choose(eupg, view, actions, Random(0), match.conversation(seat)) in actions


@every_game
def test_every_strategy_is_legal(game):
    for match in steps(finished(game, varied=True), 8)[:-1]:
        seat = game.to_act(match.state)[-1]
        actions = game.legal_actions(match.state, seat)
        for bot in map(strategies.Challenger, strategies.names(game)):
            assert bot.choose(game, match.view(seat, recall=True), actions, Random(1)) in actions


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(
    ("name", "free_rider"),
    [
        ("eupg", "timed out"),
        ("keepit", "no to every rival"),
        ("ontheboard", "yes to own law or charter"),
    ],
)
def test_the_bots_beat_a_free_rider_and_get_things_done(name, free_rider, players):
    game, games = GAMES[name], 1200 if DEEP else 48
    assert gauntlet.wins(game, free_rider, players, games).mean < 1 / players
    assert gauntlet.work_done(game, players, games // 2) >= gauntlet.WORK[name][1]


def test_hoarding_trumps_does_not_beat_the_bots_at_a_full_table():
    wins = gauntlet.wins(GAMES["deckmocracy"], "never trump", 6, 2400 if DEEP else 240)
    assert wins.mean < 1 / 6


@every_game
def test_a_ranking_has_every_move_and_starts_with_the_choice(game):
    bot = SearchBot(iterations=14)
    for match in steps(finished(game), 3)[1:-1]:
        seat = game.to_act(match.state)[0]
        asked = game, match.view(seat, recall=True), game.legal_actions(match.state, seat)
        moves, worths = zip(*bot.rank(*asked, Random(1)), strict=True)
        assert sorted(moves, key=asked[2].index) == list(asked[2])
        assert list(worths) == sorted(worths, reverse=True)
        assert moves[0] == bot.choose(*asked, Random(1))


def chairs_vote():
    match = Match.start(town_meeting, 3, seed=0)
    match = match.play(town_meeting.legal_actions(match.state)[0])
    return match.view(0, recall=True), town_meeting.legal_actions(match.state, 0)


def test_search_overrules_a_heuristic_that_votes_against_its_own_motion():
    def heuristic(view, actions, rng):
        return actions[1] if view.seat == 0 else rng.choice(actions)

    game = SimpleNamespace(**vars(town_meeting), heuristic=heuristic)
    assert SearchBot(iterations=300).choose(game, *chairs_vote(), Random(0)).choice == "yes"
    assert SearchBot(iterations=3).choose(game, *chairs_vote(), Random(0)).choice == "no"
    ranked = SearchBot(iterations=300).rank(game, *chairs_vote(), Random(0))
    worths = {action.choice: worth for action, worth in ranked}
    assert worths["yes"] > worths["no"] == 0


def test_search_stops_at_its_iterations_or_its_seconds(monkeypatch):
    played, game = [], SimpleNamespace(**vars(town_meeting), heuristic=lambda v, a, r: a[1])
    monkeypatch.setattr(
        search,
        "_play_out",
        lambda game, kit, policy, state, action, rng: played.append(1) or action.choice == "yes",
    )
    monkeypatch.setattr(search, "time", SimpleNamespace(perf_counter=lambda: len(played)))
    for bot, expected in [(SearchBot(17), 17), (SearchBot(), 200), (SearchBot(seconds=9.5), 10)]:
        played.clear()
        bot.choose(game, *chairs_vote(), Random(0))
        assert len(played) == expected


@every_game
def test_an_appraisal_waits_and_then_has_a_number_for_each_seat(game):
    if not hasattr(game, "appraise"):
        assert finished(game).step < 40  # Such a game is cheap to play out.
        return
    match = finished(game)
    start = next(
        m for m in steps(match, 30) if m.step > match.step // 2 or m.state.phase != "setup"
    )
    found = [game.appraise(start.state, match.at(n).state) for n in range(start.step, match.step)]
    assert found[0] is None
    assert {len(each) for each in found if each} == {4}


def test_mistakes():
    for options in ({"iterations": 0}, {"iterations": 1.0}, {"seconds": 0}, {"seconds": "1"}):
        with pytest.raises(SetupError, match=next(iter(options))):
            SearchBot(**options)
    with pytest.raises(SetupError, match="`heuristic`, and town-meeting has none"):
        HeuristicBot().choose(town_meeting, *chairs_vote(), Random(0))
    with pytest.raises(SetupError, match="nothing to choose"):
        RandomBot().choose(town_meeting, None, (), Random(0))
