"""Mutation testing of the core's rules and the games', with mutmut.

Usage: python -m tests.benchmarks.mutation [--survivors] [PART ...]

A part is a folder or file of the package, such as `eupg` or `core/votes.py`. mutmut takes its
settings only from a file, so each part gets a copy of the project under `build/mutation`, with a
`setup.cfg` that names its code and its tests. A seeded sample of its mutants is run, and the script
fails if under 90% are killed. `--survivors` copies only the tests again, and reruns the survivors.
"""

import json
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path
from random import Random

from civicgames import GAMES
from tests.support import ROOT

PACKAGE = Path("src/civicgames")
FOLDERS = ["core", *GAMES]
CORE_RULES = ["deal", "decks", "scoring", "sealed", "setup", "turns", "votes"]
# These do not decide what is legal, what happens, what is seen or who wins.
NOT_RULES = ["tooling/*", "knowledge/*", "__init__.py", "invariants.py", "wording.py"]
NOT_RULES += ["campaign.py", "creation.py", "series.py"]
# These are costly, and test no rule.
TESTS_LEFT_OUT = ["balance", "solver", "words", "explaining", "limits", "saving"]
SAMPLE = 200
LEAST_KILLED = 0.9
KILLED = {1, 3, -24, 24, 36, 152, 255}  # mutmut's exit codes for a failed test or a time-out.

GENERATE = """
import os
from mutmut import __main__ as mutmut
os.environ["MUTANT_UNDER_TEST"] = "mutant_generation"
mutmut.copy_src_dir()
mutmut.create_mutants(1)
"""


def tests_of(folder):
    """The arguments that make pytest run the quick tests of the core's rules or of one game."""
    if folder == "core":
        paths = [str(path.relative_to(ROOT)) for path in ROOT.glob("tests/core/test_*.py")]
    else:
        paths = [f"tests/{folder}"]
    wanted = " and ".join(f"not test_{word}.py" for word in TESTS_LEFT_OUT)
    return [*sorted(paths), "-m", "not slow", "-k", wanted]


def settings(part):
    code = PACKAGE / part
    if part == Path("core"):
        mutated = [code / f"{name}.py" for name in CORE_RULES]
    else:
        mutated = [code if code.suffix else code / "*"]
    return {
        "source_paths": "src",
        "also_copy": "docs",
        "only_mutate": "\n".join(map(str, mutated)),
        "do_not_mutate": "\n".join(f"*/{pattern}" for pattern in NOT_RULES),
        # The wording of sentences and errors is not promised.
        "disable_mutation_types": "string",
        "do_not_mutate_patterns": r"^\s*raise\b",
        "pytest_add_cli_args_test_selection": "\n".join(tests_of(part.parts[0])),
        # A plain fork would inherit the packs and matches that unmutated code had cached.
        "process_isolation": "forkserver",
        "use_git_change_detection": "false",
        "timeout_multiplier": "2",
    }


def copy(folder, place):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / folder, place / folder, ignore=ignored, dirs_exist_ok=True)


def exit_codes(place):
    """The result of each mutant by its name; `None` for one that has not been run."""
    codes = {}
    for path in (place / "mutants" / "src").rglob("*.meta"):
        codes |= json.loads(path.read_text())["exit_code_by_key"]
    return codes


def draw_sample(part, place):
    """Make a fresh copy of the project with this part's mutants, and choose those to run."""
    shutil.rmtree(place, ignore_errors=True)
    for folder in ("src", "docs"):
        copy(folder, place)
    shutil.copy(ROOT / "pyproject.toml", place)
    config = ConfigParser()
    config["mutmut"] = settings(part)
    with open(place / "setup.cfg", "w", encoding="utf-8") as file:
        config.write(file)
    subprocess.run([sys.executable, "-c", GENERATE], cwd=place, check=True, stdout=subprocess.PIPE)
    names = sorted(exit_codes(place))
    sample = Random(0).sample(names, min(SAMPLE, len(names)))
    (place / "sample.json").write_text(json.dumps(dict.fromkeys(sample, False)))


def mutate(part, only_survivors):
    """How many of the part's sample are killed, and its size. The survivors are printed."""
    place = ROOT / "build" / "mutation" / "-".join(part.with_suffix("").parts)
    if not only_survivors:
        draw_sample(part, place)
    copy("tests", place)
    is_killed = json.loads((place / "sample.json").read_text())
    names = [name for name, killed in is_killed.items() if not killed]
    mutmut = Path(sys.executable).with_name("mutmut")
    with open(place / "log", "w") as log:
        if subprocess.run([mutmut, "run", *names], cwd=place, stdout=log, stderr=log).returncode:
            sys.exit(f"mutmut failed: see {log.name}.")
    codes = exit_codes(place)
    is_killed |= {name: codes[name] in KILLED for name in names}
    (place / "sample.json").write_text(json.dumps(is_killed))
    for name in sorted(name for name in names if not is_killed[name]):
        subprocess.run([mutmut, "show", name], cwd=place)
    return sum(is_killed.values()), len(is_killed)


def main(arguments):
    parts = [Path(name) for name in arguments if name != "--survivors"] or map(Path, FOLDERS)
    results = {}
    for part in parts:
        if not (ROOT / PACKAGE / part).exists() or part.parts[0] not in FOLDERS:
            sys.exit(f"Name a folder or file in {', '.join(FOLDERS)}. {part} is not one.")
        results[part] = mutate(part, "--survivors" in arguments)
    for part, (killed, total) in results.items():
        print(f"{part}: {killed}/{total} killed ({killed / total:.1%})")
    return any(killed < LEAST_KILLED * total for killed, total in results.values())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
