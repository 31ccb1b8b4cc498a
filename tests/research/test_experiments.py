import csv
import io
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import matplotlib
import numpy as np
import pytest
from attrs import evolve

from civicgames import GAMES, Match, SetupError, deckmocracy
from civicgames.analysis import voting_power
from civicgames.bots import HeuristicBot, RandomBot, SearchBot
from civicgames.research import SimulationError, compare, simulate, tournament
from tests.docs import town_meeting
from tests.support import every_game

matplotlib.use("agg")
RANDOM = [RandomBot()] * 2
pytestmark = pytest.mark.filterwarnings("ignore:The bot .* changed its .calls.")


class Scripted:
    """Plays its first card, until `trouble` strikes in its fourth game."""

    def __init__(self, trouble=None, name="Scripted"):
        self.trouble, self.name, self.calls = trouble, name, 0

    def choose(self, game, view, actions, rng):
        assert view.recall is not None
        assert not hasattr(view, "setup")
        self.calls += 1
        return self.trouble(actions) if self.trouble and self.calls == 95 else actions[0]


def raising(error):
    def trouble(actions):
        raise error

    return trouble


@every_game
def test_rows_are_tidy_plain_and_true_to_the_rebuilt_games(game):
    results = simulate(game, [HeuristicBot(), *[RandomBot()] * 3], 3, seed=5)
    rows = results.rows()
    assert json.loads(json.dumps(rows)) == rows
    assert (len(results), len(rows), results.interrupted) == (3, 12, False)
    for row in rows:
        match, seat = results.match(row["game"]), row["seat"]
        assert (row["score"], row["moves"]) == (match.outcome.scores[seat], match.step)
        assert row["win_share"] == (seat in match.outcome.winners) / len(match.outcome.winners)
        assert row["bot"] == ("RandomBot" if seat else "HeuristicBot")
    assert results.to_pandas().to_dict("records") == rows
    assert pickle.loads(pickle.dumps(results)).match(2) == results.match(2)


def test_results_depend_on_the_seed_and_never_on_the_workers():
    def rows(**options):
        return simulate(town_meeting, [SearchBot(9), *RANDOM], 14, **{"seed": 1} | options).rows()

    with ThreadPoolExecutor(3) as threads:
        assert rows() == rows(workers=2) == rows(executor=threads) != rows(seed=2)


def test_rebuilding_a_game_calls_no_bot():
    bot = Scripted()
    results = simulate(deckmocracy, [bot, RandomBot()], 2)
    assert (results.match(np.int64(1)).step, bot.calls) == (60, 60)
    with pytest.raises(SetupError, match="no game 2"):
        results.match(2)


def test_voting_power_can_be_a_column():
    def columns(match):
        return {"power": voting_power(match.game, match.view(None))}

    results = simulate(GAMES["eupg"], [RandomBot()] * 4, 1, columns=columns)
    assert [(type(row["power"]), row["power"]) for row in results.rows()] == [(float, 0.25)] * 4


def test_columns_for_a_game_or_for_each_seat():
    def columns(match):
        leader = match.events[0].leader
        return {"trump": match.view(None).trump, "leads": np.arange(2) == leader}

    results = simulate(deckmocracy, RANDOM, 6, columns=columns)
    assert {type(row[name]) for row in results.rows() for name in ("trump", "leads")} == {str, bool}
    assert [each.deals for each in results.summary("leads")] == [6, 6]
    assert results.summary(None, "leads")["all"].mean == 0.5
    for bad, cause in [
        ({"seat": 1}, "taken"),
        ({"x": [1]}, "each seat"),
        ({"x": {}}, "numbers"),
        (1, "dict"),
    ]:
        with pytest.raises(SimulationError, match=cause):
            simulate(deckmocracy, RANDOM, 1, columns=lambda match, bad=bad: bad)
    with pytest.raises(SetupError, match="Did you mean 'trump'"):
        results.summary("trumps")
    with pytest.raises(SetupError, match="holds text"):
        results.summary(value="trump")


def test_a_tournament_rotates_the_bots_over_the_same_deals():
    results = tournament(deckmocracy, [HeuristicBot(), *RANDOM], 4)
    seats = [(row["deal"], row["seat"]) for row in results.rows() if row["bot"] == "HeuristicBot"]
    assert seats == [(deal, seat) for deal in range(4) for seat in range(3)]
    deals = [results.match(index).state.setup.deal for index in range(12)]
    assert (len(set(deals[:3])), len(set(deals))) == (1, 4)
    assert [(e.group, e.deals) for e in results.summary()] == [
        ("HeuristicBot", 4),
        ("RandomBot", 4),
    ]


def test_bots_that_differ_are_not_pooled():
    rows = simulate(town_meeting, [SearchBot(1), SearchBot(2), SearchBot(1)], 1).rows()
    assert [row["bot"] for row in rows] == ["SearchBot", "SearchBot 2", "SearchBot"]
    bots = [
        SimpleNamespace(name=name, choose=RandomBot().choose, n=n)
        for n, name in enumerate(["a", "a", "a 2"])
    ]
    assert [row["bot"] for row in simulate(town_meeting, bots, 1).rows()] == ["a", "a 3", "a 2"]


def test_compare_plays_both_sides_on_the_same_seeds():
    fewer = deckmocracy.Rules(open_objectives=0)
    comparison = compare(deckmocracy, fewer, RANDOM, 20, seed=3)
    assert comparison.baseline.rows() == simulate(deckmocracy, RANDOM, 20, seed=3).rows()
    assert (
        comparison.variant.rows() == simulate(deckmocracy, RANDOM, 20, seed=3, rules=fewer).rows()
    )
    change = comparison.summary(None, "score")["all"]
    assert change.mean == pytest.approx(change.variant - change.baseline)
    # Ten concepts fewer between two players, and now and then a bonus.
    assert change.low < -6 < change.mean <= -5 < change.high
    assert set(comparison.to_pandas()["arm"]) == {"baseline", "variant"}
    pack = evolve(deckmocracy.default_pack(), id="other")
    assert compare(deckmocracy, pack, RANDOM, 2).variant.match(1).state.setup.pack == pack
    with pytest.raises(SetupError, match="The variant must be"):
        compare(deckmocracy, town_meeting.Rules(), RANDOM, 1)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (raising(ZeroDivisionError("oops")), "seat 0, Scripted, failed. ZeroDivisionError: oops"),
        (lambda actions: evolve(actions[0], card="joker"), "illegal. You can only play"),
        (raising(SystemExit(3)), "seat 0, Scripted, failed. SystemExit: 3"),
        (lambda actions: next(iter(())), "seat 0, Scripted, failed. StopIteration"),
        (lambda actions: None, "None, which is illegal"),
    ],
)
def test_a_failing_bot_gives_the_games_index_and_record(trouble, cause):
    with pytest.raises(SimulationError, match=cause) as caught:
        simulate(deckmocracy, [Scripted(trouble), RandomBot()], 9)
    match = Match.from_json(caught.value.record)
    assert (caught.value.index, len(caught.value.results)) == (3, 3)
    assert deckmocracy.to_act(match.state) == (0,)
    assert sum(action.seat == 0 for action in match.actions) == 4


def test_a_failure_in_a_worker_arrives_whole():
    with pytest.raises(SimulationError, match="ZeroDivisionError") as caught:
        simulate(deckmocracy, RANDOM, 8, workers=2, columns=lambda match: 1 / 0)
    assert Match.from_json(caught.value.record).outcome


def test_an_interrupt_keeps_the_finished_games():
    with pytest.warns(UserWarning, match="kept 3 of 9"):
        results = simulate(deckmocracy, [Scripted(raising(KeyboardInterrupt)), RandomBot()], 9)
    assert results.interrupted
    assert results.rows() == simulate(deckmocracy, [Scripted(), RandomBot()], 3).rows()


def test_a_comparison_says_whether_it_was_interrupted():
    bots = [Scripted(raising(KeyboardInterrupt)), RandomBot()]
    with pytest.warns(UserWarning, match="kept 3 of 18"):
        assert compare(deckmocracy, deckmocracy, bots, 9).interrupted
    assert not compare(deckmocracy, deckmocracy, RANDOM, 1).interrupted


def test_only_a_long_run_shows_a_bar(capsys, monkeypatch):
    monkeypatch.setattr("civicgames.core.base.progress.DELAY", 10**6)
    simulate(deckmocracy, RANDOM, 2)
    monkeypatch.setattr("civicgames.core.base.progress.DELAY", 0)
    simulate(deckmocracy, RANDOM, 2, progress=False)
    assert capsys.readouterr() == ("", "")
    simulate(deckmocracy, RANDOM, 2)
    assert "2/2" in capsys.readouterr().err


def test_names_stay_text_in_csv_html_and_plots(tmp_path):
    name = '=cmd|"a,b" $\\bad$ <b>'
    results = simulate(deckmocracy, [Scripted(name=name), RandomBot()], 4)
    text = results.to_csv(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes().decode("utf-8-sig") == text
    assert next(csv.DictReader(io.StringIO(text)))["bot"] == f"'{name}"
    assert "<b>" not in results.summary("bot")._repr_html_()
    axes = results.plot("bot")
    axes.figure.savefig(tmp_path / "plot.png")
    assert axes.get_yticklabels()[0].get_text() == name
    assert list(axes.containers[0][0].get_xdata()) == [each.mean for each in results.summary("bot")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": RandomBot()}, "list of bots"),
        ({"bots": [RandomBot, RandomBot]}, "not the class"),
        ({"bots": [1, 2]}, "no `choose`"),
        ({"bots": [RandomBot()]}, "one bot a seat"),
        ({"count": 0}, "count must"),
        ({"count": 2.0}, "count must"),
        ({"seed": -1}, "A seed"),
        ({"workers": True}, "workers must"),
        ({"executor": 2}, "Dask client"),
        ({"executor": 2, "workers": 2}, "not both"),
        ({"concurrency": 0}, "concurrency must"),
        ({"talk_rounds": -1}, "Rounds of talk"),
        ({"checkpoint": True}, "path of a file"),
        ({"checkpoint": "."}, "not an ordinary file"),
        ({"deal": {"first": [0]}}, "civicgames.Deal"),
        ({"columns": {}}, "function of a Match"),
        ({"rules": deckmocracy.Rules(teams=2)}, "teams"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        simulate(**{"game": deckmocracy, "bots": RANDOM, "count": 2} | arguments)


CELL = """
import multiprocessing, os, signal
from civicgames import Refusal, deckmocracy, house_rule
from civicgames.research import compare, simulate

class Lowest:
    def choose(self, game, view, actions, rng):
        return min(actions, key=lambda a: view.pack.concept(a.card).value + rng.random())

def no_kings(view, action):
    return Refusal("no", "No.") if view.pack.concept(action.card).value < 3 else None

def rows(**options):
    house = house_rule(deckmocracy, "no-kings", refuse=no_kings)
    columns = lambda match: {"last": match.actions[-1].card}
    return compare(deckmocracy, house, [Lowest()] * 2, 6, columns=columns, **options).rows()
"""


def run_cell(code):
    """Code with no file behind it, like a notebook cell."""
    done = subprocess.run(
        [sys.executable, "-c", CELL + code], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_bot_and_a_house_rule_from_a_cell_work_with_spawned_workers():
    code = 'multiprocessing.set_start_method("spawn")\nprint(rows(workers=2) == rows())'
    assert run_cell(code) == "True"


def test_ctrl_c_with_workers_keeps_the_finished_games():
    code = """
import tqdm
def update(bar, seen=[]):
    seen.append(1)
    if len(seen) == 20:
        os.kill(os.getpid(), signal.SIGINT)
tqdm.tqdm.update = update
signal.signal(signal.SIGINT, signal.default_int_handler)
results = simulate(deckmocracy, [Lowest()] * 2, 10**9, workers=2)
print(results.interrupted, len(results) >= 20, multiprocessing.active_children())
"""
    assert run_cell(code) == "True True []"


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results():
    code = """
from distributed import Client
with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
    print(rows(executor=client) == rows())
"""
    assert run_cell(code) == "True"


@pytest.mark.parametrize("removed", [True, False], ids=["removed", "added"])
@pytest.mark.parametrize(
    ("name", "cards"),
    [("deckmocracy", "objectives"), ("keepit", "laws"), ("ontheboard", "charters")],
)
def test_the_cards_that_two_packs_share_are_dealt_in_one_order(name, cards, removed):
    game, bots = GAMES[name], [RandomBot()] * 3
    whole = game.default_pack()
    *rest, odd = getattr(whole, cards)
    fewer = evolve(whole, **{cards: rest})
    pack, variant = (whole, fewer) if removed else (fewer, whole)
    both, alone = compare(game, variant, bots, 6, pack=pack), simulate(game, bots, 6, pack=pack)
    assert both.baseline.rows() == alone.rows()
    places = set()
    for deal in range(6):
        deals = [arm.match(deal).state.setup.deal for arm in (both.baseline, both.variant)]
        before, after = (
            {key: [item for item in order if item != odd.id] for key, order in each.items()}
            for each in deals
        )
        assert before == after
        places.add(deals[not removed][cards].index(odd.id))
    assert len(places) > 1
