"""The Makefile, given a Python that will not do."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def make(venv, python, target):
    command = ["make", "--no-print-directory", f"VENV={venv}", f"PYTHON={python}", target]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def imitation(path, version=(3, 12), venv_status=0):
    """A Python of some version, whose `-m venv` makes only `bin/python`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"""#!/bin/sh
[ "$1" = -c ] && exec "{sys.executable}" -Sc "import sys; sys.version_info = {version}; $2"
mkdir -p "$3/bin" && cp "$0" "$3/bin/python"
exit {venv_status}
""")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("missing", [False, True])
def test_an_old_or_missing_python_gets_one_line_and_a_retry_works(tmp_path, missing):
    venv, old = tmp_path / "venv", tmp_path / "old"
    refused = make(venv, old if missing else imitation(old, (3, 9)), "demo")
    assert refused.returncode
    [line] = (refused.stdout + refused.stderr).splitlines()
    assert "needs Python 3.11 or later" in line
    assert not venv.exists()
    assert make(venv, imitation(tmp_path / "new"), f"{venv}/bin/python").returncode == 0


def test_an_environment_that_failed_halfway_is_made_again(tmp_path):
    venv, good = tmp_path / "venv", imitation(tmp_path / "good")
    assert make(venv, imitation(tmp_path / "bad", venv_status=1), "demo").returncode
    assert make(venv, good, f"{venv}/bin/python").returncode == 0
    assert (venv / "bin/python").read_text() == good.read_text()


def test_an_environment_of_an_old_python_is_named(tmp_path):
    imitation(tmp_path / "venv/bin/python", (3, 9))
    assert f"Delete {tmp_path}/venv" in make(tmp_path / "venv", sys.executable, "demo").stderr
