"""Mutation testing of the core and the games' rules, with mutmut.

Usage: python -m tests.benchmarks.mutation [PART ...]

A part is a folder or file of the package, such as `eupg` or `core/votes.py`. mutmut takes its
settings only from a file, so each part gets a copy of the project under `build/mutation`, with a
`setup.cfg` that names its code and its tests. Fails if under 90% of a part's mutants are killed.
"""

import json
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

from civicgames import GAMES
from tests.support import ROOT

PACKAGE = Path("src/civicgames")
FOLDERS = ["core", *GAMES]
# These do not decide what is legal, what happens, what is seen or who wins.
NOT_RULES = ["tooling/*", "pictures/*", "words/*", "features.py", "secrecy.py", "invariants.py"]
# These are costly, or read the source instead of running it.
TESTS_LEFT_OUT = ["fuzz", "hash_seeds", "free_threaded", "no_public_name"]
LEAST_KILLED = 0.9


def tests_of(folder):
    """The arguments that make pytest run the quick tests of the core or of one game."""
    if folder == "core":
        places = ["core", "matches", "contract", "deckmocracy", "storage"]
        other_games = ["keepit", "ontheboard"]
    else:
        places = [folder, "contract"]
        other_games = [name for name in GAMES if name != folder]
    wanted = " and ".join(f"not {word}" for word in [*TESTS_LEFT_OUT, *other_games])
    return [*(f"tests/{place}" for place in places), "-m", "not slow", "-k", wanted]


def settings(part):
    code = PACKAGE / part
    return {
        "source_paths": "src",
        "also_copy": "docs",
        "only_mutate": str(code if code.suffix else code / "*"),
        "do_not_mutate": "\n".join(f"*/{pattern}" for pattern in NOT_RULES),
        # The wording of sentences and errors is not promised.
        "disable_mutation_types": "string",
        "do_not_mutate_patterns": r"^\s*raise\b",
        "pytest_add_cli_args_test_selection": "\n".join(tests_of(part.parts[0])),
        # A plain fork would inherit the packs and matches that unmutated code had cached.
        "process_isolation": "forkserver",
        "use_git_change_detection": "false",
    }


def prepare(part):
    """A fresh copy of the project, in which mutmut will work on this part."""
    place = ROOT / "build" / "mutation" / "-".join(part.with_suffix("").parts)
    shutil.rmtree(place, ignore_errors=True)
    for folder in ("src", "tests", "docs"):
        shutil.copytree(ROOT / folder, place / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", place)
    config = ConfigParser()
    config["mutmut"] = settings(part)
    with open(place / "setup.cfg", "w", encoding="utf-8") as file:
        config.write(file)
    return place


def mutate(part):
    """How many of the part's mutants are killed, and how many it has. One that hangs is killed."""
    place = prepare(part)
    mutmut = Path(sys.executable).with_name("mutmut")
    for command in ("run", "results", "export-cicd-stats"):
        if subprocess.run([mutmut, command], cwd=place).returncode:
            sys.exit(f"`mutmut {command}` failed in {place}.")
    counts = json.loads((place / "mutants" / "mutmut-cicd-stats.json").read_text())
    return counts["killed"] + counts["timeout"], counts["total"]


def main(names):
    parts = [Path(name) for name in names or FOLDERS]
    for part in parts:
        if not (ROOT / PACKAGE / part).exists() or str(part).split("/")[0] not in FOLDERS:
            sys.exit(f"Name a folder or file in {', '.join(FOLDERS)}. {part} is not one.")
    results = {part: mutate(part) for part in parts}
    for part, (killed, total) in results.items():
        print(f"{part}: {killed}/{total} killed ({killed / total:.1%})")
    return any(killed < LEAST_KILLED * total for killed, total in results.values())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
