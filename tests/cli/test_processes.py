"""The command line as a real process: signals, terminals, pipes and full disks."""

import os
import signal
import stat
import subprocess
import sys
from subprocess import DEVNULL, PIPE

import pytest

from civicgames import Match, deckmocracy
from tests.support import finished

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs a pty and /dev/full"),
]

COMMAND = [sys.executable, "-m", "civicgames"]
PLAY = ["play", "deckmocracy", "--players", "2", "--seed", "1"]
MATCH = finished(deckmocracy, 2).at(2)
PAGE = MATCH.to_html(None, ["Seat 0", "Seat 1"]).encode()


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "r.json").write_text(MATCH.to_json())


def shell(line):
    """Run `civicgames LINE` with the shell's redirections."""
    script = ["sh", "-c", f'"$@" {line}', "sh", *COMMAND]
    return subprocess.run(script, stdin=DEVNULL, capture_output=True, timeout=60)


def await_prompt(handle):
    screen = b""
    while not screen.endswith(b"Ada> "):
        more = os.read(handle, 4096)
        assert more, screen
        screen += more


def after_one_move(**options):
    process = subprocess.Popen(COMMAND + PLAY, stdin=PIPE, stdout=PIPE, stderr=PIPE, **options)
    await_prompt(process.stdout.fileno())
    os.write(process.stdin.fileno(), b"1\n")
    await_prompt(process.stdout.fileno())
    return process


def own_moves():
    with open("deckmocracy-1.json", "rb") as file:
        return sum(action.seat == 0 for action in Match.from_json(file.read()).actions)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game(name):
    number = getattr(signal, name)
    with after_one_move(preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        process.send_signal(number)
        assert process.wait(60) == 0
        assert b"--resume deckmocracy-1.json" in process.stdout.read()
        assert process.stderr.read() == b""
    assert own_moves() == 1


def test_a_storm_of_signals_cannot_cut_the_save_short():
    with after_one_move() as process:
        while process.poll() is None:
            process.terminate()
    assert (own_moves(), sorted(os.listdir())) == (1, ["deckmocracy-1.json", "r.json"])


def test_under_nohup_a_hangup_is_ignored():
    with after_one_move(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate(b"1\n", timeout=60)
    assert own_moves() == 2


def test_closing_the_terminal_saves_the_game():
    window, terminal = os.openpty()
    with subprocess.Popen(COMMAND + PLAY, preexec_fn=lambda: os.login_tty(terminal)) as process:
        os.close(terminal)
        await_prompt(window)
        os.write(window, b"1\n")
        await_prompt(window)
        os.close(window)
        process.wait(60)
    assert own_moves() == 1


def test_a_game_whose_reader_left_says_where_it_was_saved():
    with after_one_move() as process:
        process.stdout.close()
        os.write(process.stdin.fileno(), b"1\n")
        assert process.wait(60) == 0
        said = process.stderr.read()
    assert said == b"civicgames: Saved. To go on: civicgames play --resume deckmocracy-1.json\n"
    assert own_moves() == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--version >/dev/full", "No space left"),
        ("replay r.json >/dev/full", "No space left"),
        ("replay r.json --html /dev/full", "Cannot write /dev/full"),
        ("pack export deckmocracy >/dev/full", "No space left"),
        ("play deckmocracy >/dev/full", "No space left on device. Saved. To go on"),
        ("demo >&-", "Standard output is closed"),
        ("play deckmocracy <&-", "Standard input is closed"),
    ],
)
def test_a_closed_or_full_stream_gives_one_line(line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert cause in done.stderr.decode()


@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
def test_an_error_that_cannot_be_shown_keeps_its_status(errors):
    done = shell(f"replay absent.json {errors}")
    assert (done.returncode, done.stdout) == (1, b"")


@pytest.mark.parametrize("target", ["-", "/dev/stdout", "/dev/fd/3 3>&1 >/dev/null"])
def test_a_page_goes_down_a_pipe_with_nothing_added(target):
    done = shell(f"replay r.json --html {target}")
    assert (done.returncode, done.stdout, done.stderr) == (0, PAGE, b"")


def test_a_page_respects_the_umask_and_a_record_stays_private():
    def mode_after(arguments, name, umask):
        subprocess.run(COMMAND + arguments, umask=umask, stdin=DEVNULL, stdout=DEVNULL, check=True)
        return stat.S_IMODE(os.stat(name).st_mode)

    replay = ["replay", "r.json", "--html", "r.html"]
    assert mode_after(replay, "r.html", 0o002) == 0o664
    assert mode_after(replay, "r.html", 0o077) == 0o664
    assert mode_after(PLAY, "deckmocracy-1.json", 0o002) == 0o600
