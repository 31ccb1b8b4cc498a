"""Saved results and checkpoints."""

import json
import math
import os
import pickle
import shutil
import stat

import pytest
from attrs import evolve

from civicgames import (
    Deal,
    Match,
    RecordError,
    SetupError,
    deckmocracy,
    house_rule,
    keepit,
    ontheboard,
)
from civicgames.bots import HeuristicBot, LanguageBot, RandomBot, SearchBot
from civicgames.research import (
    Comparison,
    Results,
    SimulationError,
    compare,
    league,
    locks,
    simulate,
    tournament,
)
from tests.docs import town_meeting
from tests.research.players import STRICT, Trader
from tests.support import ROOT

RANDOM = [RandomBot()] * 2
FIXTURES = ROOT / "tests" / "stored" / "results-1"


def odd_columns(match):
    return {"odd": [math.nan, -math.inf], "huge": 10**30, "text": "=ż\n\ud800", "none": None}


def everything(results):
    arms = (
        [results]
        if isinstance(results, Results)
        else [results.baseline, *results.variants.values()]
    )
    games = [(arm, row["game"], row["seat"]) for arm in arms for row in arm.rows()]
    kept = [(arm.match(game).to_json(), arm.notes(game, seat)) for arm, game, seat in games]
    return repr(results.rows()), kept, [arm.interrupted for arm in arms]


OWN_PACK = evolve(deckmocracy.default_pack(), id="mine")
FEWER = evolve(OWN_PACK, objectives=OWN_PACK.objectives[1:])
EXPERIMENTS = {
    "columns": lambda **o: simulate(deckmocracy, RANDOM, 3, seed=2**70, columns=odd_columns, **o),
    "talk": lambda **o: tournament(ontheboard, [Trader(), Trader(), RandomBot()], 1, **o),
    "league": lambda **o: league(deckmocracy, [*RANDOM, HeuristicBot()], 2, players=2, **o),
    "deal": lambda **o: simulate(deckmocracy, RANDOM, 3, deal=Deal.unshuffled(first=[1]), **o),
    "fewer cards": lambda **o: compare(deckmocracy, FEWER, RANDOM, 2, **o),
    "compare": lambda **o: compare(
        deckmocracy, {"pack": OWN_PACK, "first": Deal(first=[1])}, RANDOM, 2, **o
    ),
}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_saved_results_and_a_checkpoint_hold_everything(name, tmp_path):
    results = EXPERIMENTS[name](checkpoint=tmp_path / "run")
    results.save(tmp_path / "saved")
    for path in ("saved", "run"):
        assert everything(type(results).load(tmp_path / path)) == everything(results)
    type(results).load(tmp_path / "saved").save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "saved").read_bytes()


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_run_goes_on_from_a_half_written_last_entry(name, tmp_path):
    path = tmp_path / "run"
    whole = everything(EXPERIMENTS[name](checkpoint=path))
    head, first, second, *_ = lines = path.read_bytes().splitlines(keepends=True)
    for tail in (b"", second[:1], second[:-9], second[:-1], b"\0" * 40):
        path.write_bytes(head + first + tail)
        assert everything(EXPERIMENTS[name](checkpoint=path)) == whole
        assert path.read_bytes() == b"".join(lines)


def test_only_missing_games_are_played_and_the_count_may_change(tmp_path):
    started, broken = [], [4]

    class Fragile:
        def for_game(self, seat):
            started.append(seat)
            return None if len(started) in broken else RandomBot()

    def run(count):
        started.clear()
        return simulate(deckmocracy, [Fragile(), RandomBot()], count, checkpoint=tmp_path / "run")

    with pytest.raises(SimulationError):
        run(5)
    assert Results.load(tmp_path / "run").interrupted
    assert [(len(run(count)), len(started)) for count in (5, 2, 7, 7)] == [
        (5, 2),
        (2, 0),
        (7, 2),
        (7, 0),
    ]


class Tuned:
    def __init__(self, weights):
        self._weights, self._cache = weights, object()

    def choose(self, game, view, actions, rng):
        return actions[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "its seed"),
        ({"game": deckmocracy}, "its game"),
        ({"game": house_rule(deckmocracy, "follow-suit")}, "under these rules"),
        ({"rules": deckmocracy.Rules(open_objectives=0)}, "its rules"),
        ({"pack": OWN_PACK}, "its pack"),
        ({"deal": Deal.unshuffled()}, "its deal"),
        ({"talk_rounds": 5}, "its talk_rounds"),
        ({"bots": [*RANDOM, *RANDOM]}, "its players"),
        ({"bots": [Tuned({"a": 1}), RandomBot()]}, "its bots"),
        ({"bots": [Tuned({"a": 2}), SearchBot(1)]}, "'Tuned' differs in '_weights'"),
        ({"bots": [Tuned({"a": 1}), SearchBot(2)]}, "'SearchBot' differs in 'iterations'"),
        ({"columns": lambda match: {"n": 2}}, "its columns"),
        ({"columns": None}, "its columns"),
        ({"experiment": tournament}, "another kind"),
    ],
)
def test_a_checkpoint_of_another_experiment_is_refused_and_left_as_it_is(change, cause, tmp_path):
    def run(experiment=simulate, **changed):
        bots, columns = [Tuned({"a": 1}), SearchBot(1)], lambda match: {"n": 1}
        usual = {"game": STRICT, "bots": bots, "count": 1, "columns": columns}
        return experiment(**usual | changed, checkpoint=path)

    path = tmp_path / "run"
    run()
    path.write_bytes(before := path.read_bytes() + b'{"game":1,"sea')
    with pytest.raises(RecordError, match=f"not a checkpoint of this experiment: .*{cause}"):
        run(**change)
    assert path.read_bytes() == before
    assert len(run(rules=deckmocracy.Rules())) == 1


def test_no_other_file_is_taken_for_a_checkpoint(tmp_path):
    path = tmp_path / "file"
    simulate(deckmocracy, RANDOM, 1).save(path)
    for content in (path.read_bytes(), b"my thesis", pickle.dumps([1]), b"\n", b"{}\n"):
        path.write_bytes(content)
        with pytest.raises(RecordError, match="file"):
            simulate(deckmocracy, RANDOM, 1, checkpoint=path)
        assert path.read_bytes() == content


def test_two_runs_cannot_share_a_checkpoint(tmp_path, monkeypatch):
    def second_run(match):
        simulate(deckmocracy, RANDOM, 1, checkpoint=tmp_path / "run")

    monkeypatch.setattr(locks, "_LOCK_SECONDS", 0)
    with pytest.raises(SimulationError, match="Another run is using"):
        simulate(deckmocracy, RANDOM, 1, checkpoint=tmp_path / "run", columns=second_run)


def test_a_full_disk_loses_no_finished_game(tmp_path):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    saved = simulate(deckmocracy, RANDOM, 30)
    saved.save(tmp_path / "saved")
    table = saved.to_csv(tmp_path / "table")
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, usual[1]))
    try:
        with pytest.raises(SimulationError, match="Cannot write") as caught:
            simulate(deckmocracy, RANDOM, 30, checkpoint=tmp_path / "run")
        with pytest.raises(SetupError, match="Cannot write"):
            saved.save(tmp_path / "saved")
        with pytest.raises(SetupError, match="Cannot write"):
            simulate(deckmocracy, RANDOM, 90).to_csv(tmp_path / "table")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert len(caught.value.results) == len(Results.load(tmp_path / "run")) + 1
    assert simulate(deckmocracy, RANDOM, 30, checkpoint=tmp_path / "run").rows() == saved.rows()
    assert Results.load(tmp_path / "saved").rows() == saved.rows()
    assert (tmp_path / "table").read_bytes().decode("utf-8-sig") == table


def test_a_game_of_ones_own_is_asked_for(tmp_path):
    path = tmp_path / "saved"
    meeting = simulate(town_meeting, [RandomBot()] * 3, 2)
    meeting.save(path)
    with pytest.raises(RecordError, match=f"{town_meeting.NAME}.*pass game="):
        Results.load(path)
    assert everything(Results.load(path, game=town_meeting)) == everything(meeting)
    with pytest.raises(RecordError, match=r"Results\.load"):
        Comparison.load(path, game=town_meeting)

    free = house_rule(deckmocracy, "follow-suit")
    both = compare(deckmocracy, [STRICT, free], RANDOM, 2)
    both.save(path)
    assert everything(Comparison.load(path, game=[STRICT, free])) == everything(both)
    with pytest.raises(RecordError, match="had other rules"):
        Comparison.load(path, game=free)
    with pytest.raises(RecordError, match=r"Comparison\.load"):
        Results.load(path, game=[STRICT, free])


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (0, {"format": 3}, "newer civicgames"),
        (0, {"kind": "civicgames-cake"}, "kind"),
        (0, {"extra": 1}, "unknown field 'extra'"),
        (0, {"games": 3}, "has 2 games, and was saved with 3"),
        (0, {"tables": []}, "one table"),
        (0, {"players": 99}, "line 2"),
        (0, {"seed": 1}, "seed must be"),
        (0, {"seed": "5"}, "do not lead to its result"),
        (1, {"game": 1}, "line 3, game 1 is there twice"),
        (1, {"seating": [0, 2]}, "does not have"),
        (1, {"winners": [True]}, "line 2, winners"),
        (1, {"scores": [1]}, "each seat"),
        (1, {"scores": ["1", 1]}, "numbers"),
        (1, {"moves": "xy"}, "hexadecimal"),
        (1, {"moves": "f0"}, "do not lead to its result"),
        (1, {"columns": {"seat": 1}}, "taken"),
        (1, {"talk": [[0, {"type": "Accept", "seat": 0, "pact": "x"}]]}, "remark in game 0"),
        (1, {"talk": [[0, {"type": "Shout"}]]}, "line 2, talk"),
    ],
)
def test_the_reader_is_strict(line, change, cause, tmp_path):
    path = tmp_path / "saved"
    simulate(deckmocracy, RANDOM, 2).save(path)
    lines = [json.loads(text) for text in path.read_text().splitlines()]
    lines[line] |= change
    path.write_text("".join(json.dumps(each) + "\n" for each in lines))
    with pytest.raises(RecordError, match=f"Cannot read .*saved: .*{cause}"):
        Results.load(path)


def test_saved_results_that_are_cut_short_or_missing_say_so(tmp_path):
    path = tmp_path / "saved"
    with pytest.raises(SetupError, match=r"Cannot read .*No such file"):
        Results.load(path)
    simulate(deckmocracy, RANDOM, 2).save(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(RecordError, match="line 3, it is cut short"):
        Results.load(path)


@pytest.mark.parametrize("name", ["columns", "talk", "league", "deal", "compare"])
def test_files_of_format_1_open_whole(name):
    opened = (Comparison if name == "compare" else Results).load(FIXTURES / f"{name}.jsonl")
    assert opened.to_csv().encode(errors="replace") == (FIXTURES / f"{name}.csv").read_bytes()
    if name == "talk":
        assert opened.to_csv(table="promises").encode() == (FIXTURES / "promises.csv").read_bytes()
        assert opened.notes(0, 0)["turns"] > 0


def test_a_checkpoint_of_format_1_goes_on(tmp_path):
    path = shutil.copy(FIXTURES / "checkpoint.jsonl", tmp_path)
    assert len(Results.load(path)) == 2
    assert everything(EXPERIMENTS["talk"](checkpoint=path)) == everything(EXPERIMENTS["talk"]())


def test_a_checkpoint_from_before_an_option_existed_goes_on(tmp_path):
    path = tmp_path / "run"
    simulate(deckmocracy, RANDOM, 1, checkpoint=path)
    assert '"teams":null,' in path.read_text()
    path.write_text(path.read_text().replace('"teams":null,', ""))
    assert len(simulate(deckmocracy, RANDOM, 2, checkpoint=path)) == 2


@pytest.mark.parametrize("code", ["columns", "house rule"])
def test_a_checkpoint_is_refused_if_the_users_code_differs_only_in_a_late_game(code, tmp_path):
    last = simulate(deckmocracy, RANDOM, 30).match(29).state

    def run(odd_one):
        def outcome(state):
            usual = deckmocracy.outcome(state)
            return evolve(usual, reason="odd") if state == odd_one else usual

        game, columns = deckmocracy, lambda match: {"odd": match.state == odd_one}
        if code == "house rule":
            game, columns = house_rule(deckmocracy, "odd", outcome=outcome), None
        simulate(game, RANDOM, 30, columns=columns, checkpoint=tmp_path / "run")

    run(None)
    with pytest.raises(RecordError, match="game 29"):
        run(last)


class Loaded:
    def __init__(self, path):
        self._weights = len(path)

    def choose(self, game, view, actions, rng):
        return actions[0]


@pytest.mark.parametrize(
    ("make", "part"),
    [
        (lambda: LanguageBot(lambda prompt: "1"), "ask"),
        (lambda: Tuned({"network": object()}), "weights"),
        (lambda: Loaded("policy.zip"), "path"),
    ],
)
def test_a_bot_that_cannot_be_told_from_another_needs_a_name(make, part, tmp_path):
    def run(name):
        bot = make()
        if name:
            bot.name = name
        return simulate(deckmocracy, [bot, RandomBot()], 1, checkpoint=tmp_path / "run")

    with pytest.raises(SetupError, match=f"its '{part}'. Give the bot a `name`"):
        run(None)
    assert run("small").rows() == run("small").rows()
    with pytest.raises(RecordError, match="its bots"):
        run("large")


@pytest.mark.parametrize("kind", ["checkpoint", "record", "campaign", "pack", "results"])
def test_neither_results_nor_a_table_replace_other_work(kind, tmp_path):
    path = tmp_path / "file"
    results = simulate(deckmocracy, RANDOM, 2, checkpoint=path if kind == "checkpoint" else None)
    texts = {
        "record": results.match(0).to_json(),
        "campaign": deckmocracy.Campaign.start(2).to_json(),
        "pack": 'game = "eupg"\nextends = "standard"',
    }
    if kind in texts:
        path.write_text(texts[kind])
        with pytest.raises(RecordError, match=f"it is a {kind}. Open it with"):
            Results.load(path)
    elif kind == "results":
        results.save(path)
    before = path.read_bytes()
    for write in [results.to_csv, results.summary().to_csv] + [results.save] * (kind != "results"):
        with pytest.raises(SetupError, match=f"replace the {kind}"):
            write(path)
    assert path.read_bytes() == before
    if kind != "record":
        with pytest.raises(RecordError, match="Open it with"):
            Match.from_json(before)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_their_owner_can_read_results_and_checkpoints(tmp_path):
    simulate(deckmocracy, RANDOM, 1, checkpoint=tmp_path / "run").save(tmp_path / "saved")
    assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("run", "saved")} == {0o600}


def test_a_table_in_a_file_has_the_mark_by_which_excel_knows_utf_8(tmp_path):
    results = simulate(deckmocracy, RANDOM, 1, columns=lambda match: {"law": "Równość"})
    for table in (results, results.summary("law")):
        text = table.to_csv(tmp_path / "table.csv")
        assert (tmp_path / "table.csv").read_bytes() == b"\xef\xbb\xbf" + text.encode()
        assert "Równość" in text
        assert not text.startswith("\ufeff")


def test_keep_it_results_and_checkpoints_of_format_1_replay_as_they_were_played(tmp_path):
    quick = keepit.Rules(powers_any_time=False)
    for name in ("keepit.jsonl", "keepit-checkpoint.jsonl"):
        opened = Results.load(FIXTURES / name)
        assert opened.to_csv().encode() == (FIXTURES / "keepit.csv").read_bytes()
        assert {opened.match(game).state.setup.rules for game in range(len(opened))} == {quick}
    path, bots = shutil.copy(FIXTURES / "keepit-checkpoint.jsonl", tmp_path), [RandomBot()] * 4
    with pytest.raises(RecordError, match="powers_any_time=False"):
        simulate(keepit, bots, 8, checkpoint=path)
    resumed = simulate(keepit, bots, 8, rules=quick, checkpoint=path)
    assert resumed.rows() == simulate(keepit, bots, 8, rules=quick).rows()


def test_a_comparison_of_format_1_keeps_its_own_deals():
    opened = Comparison.load(FIXTURES / "fewer-cards.jsonl")
    assert opened.to_csv().encode() == (FIXTURES / "fewer-cards.csv").read_bytes()
    assert opened.variant.match(1) == simulate(deckmocracy, RANDOM, 2, pack=FEWER).match(1)
