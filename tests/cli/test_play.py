import os
import sys
import tempfile
from itertools import chain, repeat
from pathlib import Path

import pytest

from civicgames import Match, Narrator, keepit, own_cards_first, talk, to_text
from civicgames.analysis import debrief
from civicgames.bots import HeuristicBot
from civicgames.hosting import computers
from tests.docs.server.harness import at_a_vote
from tests.support import every_game

TABLE = ("deckmocracy", "--players", "2", "--seed", "1")


def saved(name):
    with open(name, encoding="utf-8") as file:
        return Match.from_json(file.read())


def own_moves(name):
    return sum(action.seat == 0 for action in saved(name).actions)


@every_game
@pytest.mark.slow
def test_a_person_plays_a_whole_game_against_the_computer(game, play):
    assert "Game over" in play(repeat("1"), game.NAME, "--seed", "2", "--save", "g.json")
    assert saved("g.json").outcome
    assert own_moves("g.json")


@every_game
def test_a_finished_game_is_saved_under_a_free_name_and_its_debrief_shown(game, play, tmp_path):
    taken = tmp_path / f"{game.NAME}-1.json"
    taken.write_text("mine")
    shown = play(repeat("1"), game.NAME, "--seed", "2", "--language", "de")
    match = saved(f"{game.NAME}-2.json")
    assert to_text(debrief(match, 0, names=match.meta["names"], language="de")) in shown
    assert f"civicgames debrief {game.NAME}-2.json --language de" in shown
    assert taken.read_text() == "mine"


@pytest.mark.parametrize(("humans", "reader"), [(1, 0), (2, None)])
@pytest.mark.slow
def test_a_shared_screen_gets_a_spectators_debrief(humans, reader, play, tmp_path):
    match, card = at_a_vote()
    match = match.say(talk.Pact(0, [talk.Pledge(0, "no", card=card)], to=[2]))
    (tmp_path / "g.json").write_text(match.to_json())
    shown = play(repeat("1"), "--resume", "g.json", "--humans", str(humans), "--seed", "1")
    told = {seat: to_text(debrief(saved("g.json"), seat)) for seat in (0, None)}
    assert [seat for seat, text in told.items() if text in shown] == [reader]


def test_a_finished_game_that_cannot_be_saved_here_is_saved_elsewhere(play, monkeypatch, tmp_path):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir("gone")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "gone").rmdir()
    assert "Cannot write" in play([], *TABLE, "--humans", "0")
    assert saved(tmp_path / "deckmocracy-1.json").outcome


def test_a_typo_asks_again(play):
    screen = play(["0", "4", "one", "", "²", "9" * 5000, " 2 "], *TABLE)
    assert screen.count("The moves are 1 to 3.") == 6
    assert own_moves("deckmocracy-1.json") == 1


@pytest.mark.parametrize("ending", [EOFError, KeyboardInterrupt])
def test_leaving_loses_nothing_and_the_game_resumes(play, ending):
    assert "--resume deckmocracy-1.json" in play(["1"] * 3, *TABLE, ending=ending)
    assert "--resume deckmocracy-2.json" in play(["quit"], *TABLE)
    before = saved("deckmocracy-1.json")
    assert "Game over" in play(repeat("1"), "--resume", "deckmocracy-1.json")
    assert saved("deckmocracy-1.json").at(before.step) == before


def test_every_move_is_on_disk_before_the_next_question(play):
    def typed():
        for made in range(3):
            assert own_moves("deckmocracy-1.json") == made
            yield "1"

    play(typed(), *TABLE)
    assert os.listdir() == ["deckmocracy-1.json"]


def test_undo_goes_back_to_the_persons_last_move(play):
    screen = play(["undo", "1", "1", "u"], *TABLE, "--save", "g.json")
    assert "no move of yours" in screen
    assert own_moves("g.json") == 1


def test_saving_never_replaces_another_file(play, tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    screen = play(["save essay.txt", "save no/such/folder", "save my game.json", "1"], *TABLE)
    assert all(each in screen for each in ("exists already", "Cannot write", "'my game.json'"))
    assert own_moves("my game.json") == 1
    assert "exists already" in play([], *TABLE, "--save", "essay.txt", status=1)
    assert (tmp_path / "essay.txt").read_text() == "mine"


def test_a_failed_save_leaves_the_old_file_whole(play, monkeypatch, tmp_path):
    play(["1"], *TABLE, "--save", "g.json")
    before = (tmp_path / "g.json").read_text()

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in play(["1"], "--resume", "g.json", status=1)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("g.json", before)]


def test_hot_seat_clears_the_screen_between_players(play, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    screen = play(chain(["", "1"] * 2), *TABLE, "--humans", "2", "--names", "Ann,Bob")
    first, second, *_ = screen.split("\x1b[2J")
    owners = [
        {name for name in ("Ann", "Bob") if f"{name} (you)" in part} for part in (first, second)
    ]
    assert sorted(owners, key=str) == [{"Ann"}, {"Bob"}]
    assert second.index("Next at the keyboard") < second.index("Your hand")


def test_the_table_is_shown_once_and_again_on_request(play):
    shown = play(["1", "1", "1"], *TABLE)
    assert shown.count("Your secret objectives") == 1
    assert play(["1", "table"], *TABLE).count("Your secret objectives") == 2


@every_game
@pytest.mark.parametrize("language", ["en", "pl"])
def test_help_and_explanations_are_the_narrators(game, language, play):
    flags = "--seed", "2", "--save", "g.json", "--language", language
    shown = " ".join(play(["help", "explain 1", "explain 99"], game.NAME, *flags).split())
    match = saved("g.json")
    view, move = match.view(0), match.legal_actions(0)[0]
    narrator = Narrator(game, view, match.meta["names"], language=language)
    told = narrator.how_to_play(), narrator.prompt(view), narrator.explain(view, move)
    assert all(" ".join(each.split()) in shown for each in told)
    assert "whisper NAME TEXT" in shown
    assert ("--language pl" in shown) == (language == "pl")


def test_a_language_that_we_lack_is_one_line_and_no_file(play):
    assert "'de'" in play([], *TABLE, "--language", "fr", "--save", "g.json", status=1)
    assert os.listdir() == []


def test_a_player_speaks_whispers_and_is_refused_in_words(play):
    lines = ["say Hello \x1b[2J", "whisper mary ann: psst", "whisper Bob hi", "say", "accept"]
    shown = play(lines, "eupg", "--names", "Ada,Mary,Mary Ann", "--save", "g.json")
    said = [each.remark for each in saved("g.json").conversation(0).remarks]
    assert said == [talk.Message(0, "Hello \x1b[2J"), talk.Message(0, "psst", to=(2,))]
    assert "\x1b" not in shown
    for answer in ("whispers to Mary Ann", "type a name", "message is empty", "No pact is waiting"):
        assert answer in shown


class Trader(HeuristicBot):
    """Asks seat 0, in a whisper, for its vote on every card."""

    def choose(self, game, view, actions, rng, conversation):
        return super().choose(game, view, actions, rng)

    def speak(self, game, view, conversation, rng):
        pledge = talk.Pledge(0, "no", card=talk.debated(game, view)[0])
        return [] if conversation.open_pacts else [talk.Pact(view.seat, [pledge], to=[0])]


def test_a_player_answers_a_bots_pact_and_sees_the_promise_settle(play, monkeypatch):
    monkeypatch.setattr(computers, "BOTS", {"heuristic": Trader()})
    lines = ["accept", "accept 2", "decline", "1", "quit"]
    shown = play(lines, "keepit", "--players", "3", "--seed", "1", "--save", "g.json")
    assert "Which pact?" in shown
    assert [each.status for each in saved("g.json").conversation(0).promises] == ["broken"]
    assert shown.count("Promise broken: Ada will vote against") == 1
    assert "turns down this pact" in shown


class Lobbyist(Trader):
    """Asks seat 0, once, for its vote on a card of its own that is yet to come."""

    def speak(self, game, view, conversation, rng):
        pledge = talk.Pledge(0, "yes", proposer=view.seat)
        first = view.seat == 1 and not conversation.remarks and 0 not in view.to_act
        return [talk.Pact(1, [pledge], to=[0])] if first else []


@pytest.mark.parametrize(("answer", "promises"), [("accept", 1), ("decline", 0), ("1", 0)])
@pytest.mark.slow
def test_a_person_with_no_move_is_asked_about_a_pact(answer, promises, play, monkeypatch, capsys):
    monkeypatch.setattr(computers, "BOTS", {"heuristic": Lobbyist()})

    def typed():
        while not saved("g.json").conversation(0).open_pacts:
            yield "1"
        asked_at = saved("g.json")
        assert not asked_at.legal_actions(0)
        assert "1. Go on without answering." in capsys.readouterr().out
        yield answer
        assert saved("g.json").step > asked_at.step

    play(typed(), "ontheboard", "--seed", "2", "--save", "g.json")
    assert saved("g.json").outcome is None
    assert len(saved("g.json").conversation(0).promises) == promises


def test_undo_tells_no_talk_again(play):
    shown = play(["say Hello", "1", "1", "undo", "1"], *TABLE)
    assert shown.count("Hello") == 1


def test_own_cards_are_dealt_first_in_a_new_game_with_a_pack(play):
    Path("mine.toml").write_text('game = "keepit"\nextends = "standard"\n[[laws]]\nname = "Ours"')
    play([], "keepit", "--pack", "mine.toml", "--own-first", "--seed", "1", "--save", "s.json")
    setup = Match.from_json(Path("s.json").read_bytes()).state.setup
    assert setup.deal == own_cards_first(keepit, 4, setup.pack, seed=1)
    assert "needs a --pack" in play([], "keepit", "--own-first", status=1)
    assert "leave out --own-first" in play([], "--resume", "s.json", "--own-first", status=1)
