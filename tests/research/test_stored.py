"""Files of format 2, and checkpoints whose games would not be played the same way today."""

import json
import shutil

import pytest

from civicgames import RecordError, deckmocracy, eupg
from civicgames.bots import HeuristicBot, NegotiatorBot, RandomBot, SearchBot
from civicgames.research import Comparison, Results, simulate
from tests.research.test_files import everything
from tests.research.test_paying import Advised
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"


def tables(results):
    return "".join(results.to_csv(table=table) for table in ("rows", "votes", "promises"))


def advised(asked, fails_at=None, **options):
    async def ask(question, options):
        if len(asked) == fails_at:
            raise TimeoutError
        asked.append(question)
        return {"place": len(question) + options}

    return simulate(deckmocracy, [Advised(ask), RandomBot()], 2, concurrency=1, **options)


@pytest.mark.parametrize("name", ["parties", "people", "start", "reshuffled", "fewer-cards"])
def test_files_of_format_2_open_whole(name):
    kind = Comparison if name in ("start", "fewer-cards") else Results
    opened = kind.load(STORED / "results-2" / f"{name}.jsonl")
    assert tables(opened).encode() == (STORED / "results-2" / f"{name}.csv").read_bytes()


def test_a_checkpoint_of_format_2_goes_on_from_the_middle_of_a_game(tmp_path):
    shutil.copytree(STORED / "results-2", tmp_path, dirs_exist_ok=True)
    asked, whole = [], []
    resumed = advised(asked, checkpoint=tmp_path / "checkpoint.jsonl")
    assert everything(resumed) == everything(advised(whole))
    assert asked == whole[70:]


@pytest.mark.parametrize(
    ("name", "game", "bots", "cause"),
    [
        ("heuristic", deckmocracy, [HeuristicBot()] * 2, "revision 1 of the bot 'HeuristicBot'"),
        ("search", deckmocracy, [SearchBot(1)] * 2, "revision 1 of the bot 'SearchBot'"),
        ("negotiator", eupg, [NegotiatorBot()] * 3, "revision 1 of the bot 'NegotiatorBot'"),
        ("parties", eupg, [RandomBot()] * 8, "did not take turns"),
    ],
)
def test_a_checkpoint_of_other_play_loads_but_is_not_resumed(name, game, bots, cause, tmp_path):
    stored = STORED / "results-1" / f"{name}-checkpoint.jsonl"
    path = shutil.copy(stored, tmp_path / "run")
    with pytest.raises(RecordError, match=cause):
        simulate(game, bots, 3, checkpoint=path)
    assert path.read_bytes() == stored.read_bytes()
    Results.load(path).save(tmp_path / "saved")
    match = Results.load(tmp_path / "saved").match(1)
    assert all(match.at(step).to_act[0] == it.seat for step, it in enumerate(match.actions))
    assert set(json.loads((tmp_path / "saved").read_text().splitlines()[0])["revisions"]) == {1}


def test_a_revision_of_ones_own_counts_and_so_does_that_of_a_bot_inside(tmp_path):
    class Inner:
        def choose(self, game, view, actions, rng):
            return actions[0]

    class Outer(Inner):
        def __init__(self):
            self.inner = Inner()

    def run():
        return simulate(deckmocracy, [Outer(), RandomBot()], 1, checkpoint=tmp_path / "run")

    run()
    Outer.revision = 2
    with pytest.raises(RecordError, match="now at revision 2"):
        run()
    Outer.revision, Inner.revision = 1, 2
    with pytest.raises(RecordError, match="differs in 'inner'"):
        run()
