import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

MISTAKES = Path(__file__).with_name("mistakes.py")


@pytest.mark.slow
def test_mypy_reports_each_mistake_planted_in_the_source(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)  # It makes mypy as strict as in `make lint`.
    planted = shutil.copy(MISTAKES, tmp_path / "src" / "civicgames")
    marked = {
        (f"mistakes.py:{number}", mark[1])
        for number, line in enumerate(MISTAKES.read_text().splitlines(), 1)
        if (mark := re.search(r"# error: ([a-z-]+)$", line))
    }
    command = [sys.executable, "-m", "mypy", planted]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    found = set(re.findall(r"(mistakes\.py:\d+): error: .*\[([a-z-]+)\]\n", report.stdout))
    assert len(marked) >= 8
    assert found == marked, report.stdout + report.stderr
