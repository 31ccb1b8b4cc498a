import sys

import pytest

from civicgames.cli import main


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    """Run `play` in an empty folder, typing the given lines and then `ending`."""
    monkeypatch.chdir(tmp_path)

    def play(lines, *argv, ending=EOFError, status=0):
        typed = iter(lines)

        def ask(prompt):
            sys.stdout.write(f"{prompt}\n")
            line = next(typed, None)
            if line is None:
                raise ending
            return line

        monkeypatch.setattr("builtins.input", ask)
        assert main(["play", *argv]) == status
        return "".join(capsys.readouterr())

    return play
