import re
import subprocess
import sys
from pathlib import Path

import pytest

CHECKERS = {"mypy": ["--strict"], "pyright": ["--pythonpath", sys.executable]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("checker", "name"),
    [("mypy", "sample.py"), ("pyright", "sample.py"), ("mypy", "keepit_mistakes.py")],
)
def test_just_the_marked_lines_are_errors(checker, name):
    sample = Path(__file__).with_name(name)
    lines = sample.read_text().splitlines()
    marked = {number for number, line in enumerate(lines, 1) if line.endswith("# error")}
    command = [sys.executable, "-m", checker, *CHECKERS[checker], str(sample)]
    report = subprocess.run(command, capture_output=True, text=True)
    found = set(map(int, re.findall(rf"{name}:(\d+):.* error:", report.stdout)))
    assert found == marked, report.stdout + report.stderr
