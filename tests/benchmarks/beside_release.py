"""Today's speed as a multiple of version 0.2's, in alternating rounds of processor time.

Usage: python -m tests.benchmarks.beside_release [JOB or GAME ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from civicgames import GAMES
from tests.benchmarks import workloads
from tests.releases.released import unpack
from tests.support import ROOT

ROUNDS = 11
FIRST_DEAL = """
import time
start = time.process_time()
import civicgames.{name}
civicgames.{name}.new_game(4, seed=0)
print(1 / (time.process_time() - start))
"""


class Version:
    """One copy of the library, in a process of its own."""

    def __init__(self, folder, bytecode):
        settings = {
            "PYTHONPATH": str(folder / "src"),
            "PYTHONPYCACHEPREFIX": str(bytecode),
            "PYTHONDONTWRITEBYTECODE": "",  # An installed copy is not compiled at each import.
        }
        self.options = {"env": os.environ | settings, "text": True}
        self.process = subprocess.Popen(
            [sys.executable, "-P", workloads.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **self.options,
        )

    def rate(self, job, name):
        if job == "import":
            command = [sys.executable, "-c", FIRST_DEAL.format(name=name)]
            return float(subprocess.check_output(command, **self.options))
        print(job, name, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def main(wanted):
    jobs = ["import", *workloads.JOBS]
    jobs = [job for job in jobs if job in wanted] or jobs
    with tempfile.TemporaryDirectory() as folder:
        unpack("0.2.0", Path(folder))
        bytecode = Path(folder, "bytecode")
        today, release = Version(ROOT, bytecode), Version(Path(folder), bytecode)
        print(f"Times the rate of version 0.2, and the rate a second; medians of {ROUNDS} rounds")
        print(" " * 12 + "".join(f"{job:>20}" for job in jobs))
        for name in [name for name in GAMES if name in wanted] or GAMES:
            print(f"{name:12}", end="")
            for job in jobs:
                rounds = [
                    (today.rate(job, name), release.rate(job, name)) for _ in range(ROUNDS + 1)
                ]
                rounds = rounds[1:]  # The first fills the caches.
                ratio, rate = median(a / b for a, b in rounds), median(a for a, _ in rounds)
                print(f"{ratio:>10.2f}{rate:>10,.0f}", end="", flush=True)
            print()
        for version in (today, release):
            version.process.communicate()


if __name__ == "__main__":
    main(sys.argv[1:])
