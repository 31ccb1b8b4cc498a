"""The terminal under imitations of Windows: its code page, its console and its shell."""

import io
import os
import sys
from types import SimpleNamespace

import pytest

from civicgames.cli import main, streams

DEMO = ["demo", "eupg", "--seed", "1", "--language", "pl"]
TABLE = ["deckmocracy", "--players", "2", "--seed", "1"]


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def written(monkeypatch, argv, device, encoding, name="stdout"):
    monkeypatch.setattr(sys, name, io.TextIOWrapper(device, encoding))
    main(argv)
    return device.getvalue()


@pytest.fixture
def windows(monkeypatch):
    """Only our own module is told so, since the standard library would believe it too."""

    class Windows(SimpleNamespace):
        def __getattr__(self, name):
            return getattr(sys, name)

    monkeypatch.setattr(streams, "sys", Windows(platform="win32"))


def test_a_file_loses_no_letter_under_a_code_page(monkeypatch):
    story = written(monkeypatch, DEMO, io.BytesIO(), "cp1252")
    assert story == written(monkeypatch, DEMO, io.BytesIO(), "utf-8")
    assert "ł" in story.decode()


def test_an_error_loses_no_letter_under_a_code_page(monkeypatch):
    said = written(monkeypatch, ["replay", "głos.json"], io.BytesIO(), "cp1252", "stderr")
    assert "głos.json" in said.decode()


def test_a_terminal_keeps_its_encoding_and_escapes_what_it_lacks(monkeypatch):
    story = written(monkeypatch, DEMO, Terminal(), "utf-8").decode()
    shown = written(monkeypatch, DEMO, Terminal(), "cp1252")
    assert shown == story.encode("cp1252", "backslashreplace")


def test_piped_input_is_utf_8_under_a_code_page(monkeypatch, capsys, tmp_path):
    typed = io.BytesIO("say Równość\n".encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed, "cp1252"))
    assert main(["play", *TABLE, "--save", str(tmp_path / "g.json")]) == 0
    assert "Równość" in capsys.readouterr().out


def test_hot_seat_clears_a_console_that_knows_no_ansi(play, monkeypatch, windows):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(os, "system", lambda command: sys.stdout.write(f"<{command}>"))
    screen = play(["", "1", "", "1"], *TABLE, "--humans", "2", "--names", "Ann,Bob")
    assert "\x1b" not in screen
    first, second, *_ = screen.split("<cls>")
    assert {("Ann (you)" in part, "Bob (you)" in part) for part in (first, second)} == {
        (True, False),
        (False, True),
    }


def test_the_command_that_resumes_is_quoted_as_windows_reads_it(play, windows):
    assert 'play --resume "my game.json"' in play([], *TABLE, "--save", "my game.json")
