"""Results of games that were played elsewhere."""

import json

import pytest
from attrs import evolve

from civicgames import Match, RecordError, SetupError, deckmocracy, eupg, hosting, ontheboard, talk
from civicgames.bots import HeuristicBot, RandomBot
from civicgames.research import Results, simulate, tournament
from tests.research.players import STRICT, Trader
from tests.research.test_files import everything
from tests.support import every_game, finished, play_on


def lesson():
    """Ana whispers a pact with Ben, and both leave. Later Dia is timed out, and the bell rings."""
    players = [hosting.Player("Ana"), hosting.Player("Ben"), hosting.Player("Cem", bot="random")]
    match = hosting.Table.start(ontheboard, players, seed=1, meta={"class": "9b"}).match
    while not match.votes:
        match = play_on(match, 1, seed=match.step)
    pledges = talk.Pledge(0, "yes", proposer=1), talk.Pledge(1, "yes", proposer=0)
    match = match.say(talk.Pact(0, pledges, to=(1,)))
    match = match.say(talk.Accept(1, match.conversation(1).open_pacts[0].id))
    table = hosting.Table.from_match(match).hand_over(0, hosting.Player("Dia"))
    match = table.hand_over(1, hosting.Player("Eli")).match
    while len(match.votes) < 2:
        seat = match.to_act[-1]
        match = match.time_out(0) if seat == 0 else match.play(match.legal_actions(seat)[0])
    return match.stop()


@every_game
def test_they_give_back_each_match_whoever_moved_first_and_save_it(game, tmp_path):
    played = [finished(game), finished(game, 3, seed=1, varied=True), finished(game).at(4).stop()]
    results = Results.from_matches(iter(played))
    results.save(tmp_path / "saved")
    opened = Results.load(tmp_path / "saved")
    assert [opened.match(index) for index in range(3)] == played
    assert (opened.rows(), opened.interrupted) == (results.rows(), False)
    for row in opened.rows():
        match, seat = played[row["game"]], row["seat"]
        assert (row["score"], row["moves"]) == (match.outcome.scores[seat], match.step)
        assert (row["bot"], row["players"]) == (f"Seat {seat}", match.state.setup.players)
    assert [row["deal"] for row in opened.rows() if row["seat"] == 0] == [0, 1, 0]
    assert opened.rows()[-1]["reason"] == "stopped"
    assert [each.deals for each in opened.summary("players", "score")] == [1, 1]


def test_the_games_of_an_experiment_give_the_same_tables():
    results = simulate(ontheboard, [Trader(), Trader(), RandomBot()], 2)
    names = [["Trader", "Trader", "RandomBot"]] * 2
    again = Results.from_matches(map(results.match, range(2)), names=names)
    for table in ("rows", "votes", "promises", "events"):
        assert again.to_csv(table=table) == results.to_csv(table=table)
    assert again.summary(value="score") == results.summary(value="score")


def test_people_who_changed_seats_can_be_rated():
    results = tournament(deckmocracy, [HeuristicBot(), RandomBot()], 3)
    names = [[row["bot"] for row in results.rows() if row["game"] == game] for game in range(6)]
    again = Results.from_matches(map(results.match, range(6)), names=names)
    assert again.ratings() == results.ratings()


def test_names_hand_overs_and_time_outs_come_from_the_table(tmp_path):
    match = lesson()
    results = Results.from_matches([match], columns=lambda match: {"class": match.meta["class"]})
    columns = ("bot", "computer", "handovers", "fallbacks", "class")
    assert [tuple(map(row.get, columns)) for row in results.rows()] == [
        ("Dia", None, 1, len(match.stand_ins), "9b"),
        ("Eli", None, 1, 0, "9b"),
        ("Cem", "random", 0, 0, "9b"),
    ]
    votes = results.votes()
    assert list(votes["bot"]) == ["Ana", "Ben", "Cem", "Dia", "Eli", "Cem"]
    assert list(votes["fallback"]) == [False, False, False, True, False, False]
    left = match.handovers[0].step
    assert results.promises()[["bot", "status", "settled"]].to_numpy().tolist() == [
        ["Ana", "void", left],
        ["Ben", "void", left],
    ]
    events = results.events().query("seat == 0")
    assert list(events["bot"]) == ["Ana" if step <= left else "Dia" for step in events["step"]]
    results.save(tmp_path / "saved")
    assert everything(Results.load(tmp_path / "saved")) == everything(results)
    assert Results.load(tmp_path / "saved").match(0).meta == match.meta


def test_only_the_settings_that_differ_become_columns(tmp_path):
    pack = deckmocracy.default_pack()
    played = [
        play_on(Match.start(game, 2, seed=seed, **options))
        for seed, (game, options) in enumerate(
            [
                (deckmocracy, {}),
                (deckmocracy, {"rules": deckmocracy.Rules(open_objectives=0)}),
                (STRICT, {"pack": evolve(pack, id="ours")}),
            ]
        )
    ]
    results = Results.from_matches(played)
    assert list(results.rows()[0])[9:] == ["game_name", "pack", "rules.open_objectives"]
    assert results.summary("rules.open_objectives")[0].deals == 1
    assert results.rows()[-1]["pack"].startswith("ours ")
    results.save(tmp_path / "saved")
    assert everything(Results.load(tmp_path / "saved", game=STRICT)) == everything(results)


def test_a_hosts_own_meta_is_not_taken_for_names():
    match = finished(eupg).with_meta({"names": {"0": "Ana"}, "bots": 3})
    assert Results.from_matches([match]).rows() == Results.from_matches([finished(eupg)]).rows()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda match: {"matches": match}, "list of matches"),
        (lambda match: {"matches": []}, "at least one"),
        (lambda match: {"matches": [match, match.to_json()]}, "Item 1 .*Match.from_json"),
        (lambda match: {"matches": [match, match.undo()]}, r"Match 1 is not over.*stop\(\)"),
        (lambda match: {"names": ["A", "B", "C", "D"]}, "a list for each of 1 game"),
        (lambda match: {"names": ["ABCD"]}, "a name for each seat"),
        (lambda match: {"columns": {}}, "function of a Match"),
        (lambda match: {"columns": lambda match: {"fallbacks": 1}}, "taken"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        Results.from_matches(**{"matches": [finished(eupg)]} | arguments(finished(eupg)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table": 1}, "names a table"),
        ({"deal": None}, "no deal"),
        ({"deal": {"first": [0]}}, "does not hold all"),
        ({"deal": {"first": 0}}, "must be a list"),
        ({"seating": []}, "each seat"),
        ({"movers": "09"}, "do not lead"),
        ({"movers": "x"}, "hexadecimal"),
        ({"stand_ins": [[0, 9]]}, "does not have"),
        ({"stand_ins": [[9999, 0]]}, "do not lead"),
        ({"stopped": False}, "do not lead"),
        ({"talk": [[0, {"type": "HandedOver", "seat": 9, "former": ""}]]}, "cannot be replayed"),
    ],
)
def test_the_reader_is_strict(change, cause, tmp_path):
    path = tmp_path / "saved"
    Results.from_matches([finished(eupg).at(2).stop()]).save(path)
    head, game = path.read_text().splitlines()
    path.write_text(f"{head}\n{json.dumps(json.loads(game) | change)}\n")
    with pytest.raises(RecordError, match=cause):
        Results.load(path)
