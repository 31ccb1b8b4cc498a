"""A fallback is a stand-in's move. It is shown, and too many at first stop the run."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from civicgames import GAMES, Match, SetupError, deckmocracy, eupg, ontheboard
from civicgames.bots import LanguageBot, NegotiatorBot, RandomBot
from civicgames.core import Toolkit
from civicgames.research import Results, SimulationError, compare, simulate, tournament
from tests.support import every_game


class Absent:
    """Falls back whenever it has a choice, except at its turns in `present`."""

    def __init__(self, present=()):
        self.present, self._turns, self._fell_back = present, 0, False

    def for_game(self, seat):
        return type(self)(self.present)

    def choose(self, game, view, actions, rng, conversation=None):
        self._turns += len(actions) > 1
        self._fell_back = len(actions) > 1 and self._turns not in self.present
        default = Toolkit.of(game).default_action(view, actions)
        return default if self._fell_back else rng.choice(actions)

    def fell_back(self):
        return self._fell_back


class Faithless:
    """Makes the negotiator's pacts, and then moves at random. It may call those moves fallbacks."""

    def __init__(self, is_absent):
        self.is_absent, self.speak = is_absent, NegotiatorBot().speak

    def for_game(self, seat):
        return Faithless(self.is_absent)

    def choose(self, game, view, actions, rng, conversation):
        return rng.choice(actions)

    def fell_back(self):
        return self.is_absent


def choices(match, seat):
    """The indices of a seat's moves that were not forced."""
    moves = [index for index, action in enumerate(match.actions) if action.seat == seat]
    return [index for index in moves if len(match.at(index).legal_actions(seat)) > 1]


@every_game
def test_fallbacks_are_stand_ins_in_the_match_the_rows_and_the_file(game, tmp_path):
    bots = [RandomBot(), Absent(), RandomBot()]
    simulate(game, bots, 1, give_up_after=None).save(tmp_path / "saved")
    results = Results.load(tmp_path / "saved")
    made = choices(results.match(0), 1)
    assert list(results.match(0).stand_ins) == made
    assert [row["fallbacks"] for row in results.rows()] == [0, len(made), 0]
    assert [each.fallbacks for each in results.summary()] == [0, len(made), 0]
    assert f"{len(made)} fallback" in repr(results)


def test_a_model_that_answers_nothing_falls_back():
    bot = LanguageBot(lambda prompt: "", talks=False, retries=0)
    results = simulate(eupg, [bot, RandomBot(), RandomBot()], 1)
    assert results.rows()[0]["fallbacks"] == results.notes(0, 0)["moves"]["fallbacks"] > 0


@pytest.mark.parametrize("name", ["eupg", "keepit", "ontheboard"])
def test_a_fallback_breaks_no_promise(name):
    def statuses(bot):
        results = simulate(GAMES[name], [bot] * 4, 3 if name == "eupg" else 1, give_up_after=None)
        return set(results.promises()["status"])

    assert "broken" in statuses(Faithless(is_absent=False))
    assert "broken" not in statuses(Faithless(is_absent=True))


def test_every_summary_shows_them_and_only_if_there_are_any():
    bots, plain = [Absent(range(3, 99)), RandomBot()], [RandomBot()] * 2
    results, comparison = tournament(deckmocracy, bots, 2), compare(deckmocracy, bots, plain, 4)
    for summary, group in [
        (results.summary(), "Absent"),
        (results.ratings(), "Absent"),
        (comparison.summary(), 0),
    ]:
        assert sorted(row["fallbacks"] for row in summary.rows()) == [0, 8]
        assert summary[group].fallbacks == 8
        assert all("fallbacks" in text for text in (repr(summary), summary._repr_html_()))
    assert results.plot().get_yticklabels()[0].get_text() == "Absent (8 fallbacks)"
    assert sum(row["fallbacks"] for row in comparison.rows()) == 8
    clean = comparison.baseline
    assert "fallback" not in f"{clean} {clean.rows()} {clean.summary()} {list(clean.votes())}"


def test_the_votes_say_which_were_fallbacks():
    votes = simulate(ontheboard, [Absent(), *[RandomBot()] * 2], 1, give_up_after=None).votes()
    assert votes.groupby("seat")["fallback"].mean().tolist() == [1, 0, 0]


@every_game
def test_ten_fallbacks_at_first_stop_the_run_however_many_games_they_take(game):
    bots = [RandomBot(), Absent(), RandomBot()]
    with pytest.raises(SimulationError, match=r"'Absent' has made no move.* 10 turns") as caught:
        simulate(game, bots, 30)
    finished = sum(row["fallbacks"] for row in caught.value.results.rows())
    assert finished + len(Match.from_json(caught.value.record).stand_ins) == 9


def test_one_move_of_its_own_among_the_first_ten_is_enough():
    assert len(simulate(deckmocracy, [Absent([10]), RandomBot()], 2)) == 2
    with pytest.raises(SimulationError, match="give_up_after=None"):
        simulate(deckmocracy, [Absent([11]), RandomBot()], 2)
    assert len(simulate(deckmocracy, [Absent([11]), RandomBot()], 2, give_up_after=11)) == 2
    with pytest.raises(SetupError, match="give_up_after must"):
        simulate(deckmocracy, [RandomBot()] * 2, 1, give_up_after=0)


def test_the_count_goes_on_across_workers_and_across_runs(tmp_path):
    def run(count, **options):
        return simulate(eupg, [Absent(), RandomBot(), RandomBot()], count, **options)

    counts = [row["fallbacks"] for row in run(12, give_up_after=None).rows()[::3]]
    enough = next(games for games in range(13) if sum(counts[:games]) >= 10)
    assert enough > 2
    with ThreadPoolExecutor(12) as threads, pytest.raises(SimulationError, match="no move"):
        run(enough, executor=threads)
    run(enough - 1, checkpoint=tmp_path / "run")
    with pytest.raises(SimulationError, match=r"no move.*begin a new one"):
        run(enough, checkpoint=tmp_path / "run")
    assert len(run(enough, checkpoint=tmp_path / "run", give_up_after=None)) == enough
