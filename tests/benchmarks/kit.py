"""How well the testing kit finds and shrinks planted faults, what it reaches, and what it costs.

Usage: python -m tests.benchmarks.kit [PART] [--runs N] [--shrinks N] [--only WORD]

The parts are health, cost, hopeless, reach and faults.
All of it takes about a quarter of an hour of processor time.
"""

import argparse
import time
from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import FailedHealthCheck

from civicgames import GAMES, SetupError, testing
from civicgames.core.base.annotations import members
from civicgames.testing.playing import card_ids
from tests.benchmarks.faults import FAULTS
from tests.benchmarks.toy_frontend import Frontend


def run(strategy, test, examples, number, shrink=True, suppressed=(HealthCheck.too_slow,)):
    """A test at Hypothesis's default settings, but for those that read the wall clock or a disk."""
    chosen = settings(
        settings.get_profile("default"),
        max_examples=examples,
        phases=list(Phase) if shrink else [Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=suppressed,
    )
    seed(number)(chosen(given(strategy)(test)))()


def hunt(fault, hinted, number, shrink):
    """The shrunk match and the seconds from the first failure to the report, or `None`."""
    frontend, failures = Frontend(fault.name), []

    def test(example):
        try:
            fault.test(frontend, example)
        except (AssertionError, UnicodeError):
            failures.append((example, time.process_time()))
            raise

    with suppress(AssertionError, UnicodeError):
        run(fault.strategy(hinted), test, 100 if hinted else 1000, number, shrink)
    if not failures:
        return None
    last = failures[-1][0]
    return last[0] if isinstance(last, tuple) else last, time.process_time() - failures[0][1]


def printed_start(match):
    return next(line for line in testing.as_python(match).splitlines() if "start" in line)


def faults(options):
    print("fault | hint | found | no fewer moves than | shrunk to | seconds to shrink")
    for fault in FAULTS:
        for hinted in [True, False] if fault.cards else [False]:
            if options.only not in f"{fault.name} {fault.game.NAME}":
                continue
            found = []
            for number in range(options.runs):
                found += filter(None, [hunt(fault, hinted, number, len(found) < options.shrinks)])
            shrunk = found[: options.shrinks]
            cells = [
                fault.name,
                "cards=" if hinted else "none",
                f"{len(found)} of {options.runs}",
                str(fault.shortest),
                ", ".join(str(match.step) for match, _ in shrunk),
                ", ".join(f"{seconds:.0f}" for _, seconds in shrunk),
            ]
            print(" | ".join(cells), flush=True)
            for match, _ in shrunk * options.deals:
                print("   ", printed_start(match))


def reach(options):
    for name, game in GAMES.items():
        seen = set()

        def note(match, game=game, seen=seen):
            states = [match.at(step).state for step in range(match.step + 1)]
            seen.update(map(type, match.actions + match.events))
            seen.update(state.phase for state in states)
            seen.update(card for state in states for card in game.entering_play(state))

        run(testing.playthroughs(game), lambda match: note(match), 1000, 0)
        cards = card_ids(game.new_game(game.PLAYERS[0]).setup)
        wanted = [*game.Phase, *members(game.Action), *members(game.Event), *cards]
        missed = [getattr(each, "__name__", str(each)) for each in wanted if each not in seen]
        print(f"{name}: reached {len(wanted) - len(missed)} of {len(wanted)}; not {missed}")


def cost(options):
    for name, game in GAMES.items():
        game.default_pack()
        start = time.process_time()
        for number in range(options.runs):
            run(testing.playthroughs(game), lambda match: None, 100, number)
        print(f"{name}: {(time.process_time() - start) * 10 / options.runs:.1f} ms an example")


def health(options):
    """Every health check is on. They judge only the first examples, so the runs are short."""
    for name, game in GAMES.items():
        for kind in (testing.playthroughs, testing.twins):
            failed = 0
            for number in range(options.runs):
                try:
                    run(kind(game), lambda example: None, 20, number, suppressed=())
                except FailedHealthCheck:
                    failed += 1
            print(f"{name}, {kind.__name__}: {failed} of {options.runs} fail a health check")


def hopeless(options):
    for name, game in GAMES.items():
        game.default_pack()
        start = time.process_time()
        try:
            never = testing.playthroughs(game, until=lambda match: match.view(None).players > 99)
            run(never, lambda match: None, 100, 0)
        except SetupError as error:
            print(f"{name}: {time.process_time() - start:.1f} s to say: {error}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (health, cost, hopeless, reach, faults)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--shrinks", type=int, default=1, help="how many finds of each to shrink")
    parser.add_argument("--only", default="", help="a word of a fault's name, or a game")
    parser.add_argument("--deals", action="store_true", help="print each shrunk deal")
    options = parser.parse_args()
    for name, part in parts.items():
        if options.part in (None, name):
            part(options)
