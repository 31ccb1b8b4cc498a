"""How well the testing kit finds and shrinks planted faults, what it reaches, and what it costs.

Usage: python -m tests.benchmarks.kit [faults|reach|cost] [--runs N] [--only WORD]

All of it takes about twenty minutes of processor time.
"""

import argparse
import time
from contextlib import suppress
from statistics import median

from hypothesis import HealthCheck, given, seed, settings

from civicgames import GAMES, testing
from civicgames.core.data.annotations import members
from civicgames.testing.playing import card_ids
from tests.benchmarks.faults import FAULTS
from tests.benchmarks.toy_frontend import Frontend


def run(strategy, test, examples, number):
    """A test at Hypothesis's default settings, but for those that read the wall clock or a disk."""
    chosen = settings(
        settings.get_profile("default"),
        max_examples=examples,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    seed(number)(chosen(given(strategy)(test)))()


def hunt(fault, hinted, number):
    """The shrunk match and the seconds from the first failure to the report, or `None`."""
    frontend, failures = Frontend(fault.name), []

    def test(example):
        try:
            fault.test(frontend, example)
        except (AssertionError, UnicodeError):
            failures.append((example, time.process_time()))
            raise

    with suppress(AssertionError, UnicodeError):
        run(fault.strategy(hinted), test, 100 if hinted else 1000, number)
    if not failures:
        return None
    last = failures[-1][0]
    return last[0] if isinstance(last, tuple) else last, time.process_time() - failures[0][1]


def dealt_on_top(match):
    """How many cards the printed deal names."""
    return next(line for line in testing.as_python(match).splitlines() if "start" in line)


def faults(options):
    print("fault | hint | found | moves: least possible, median, most | seconds to shrink")
    for fault in FAULTS:
        for hinted in [True, False] if fault.cards else [False]:
            if options.only not in f"{fault.name} {fault.game.NAME}":
                continue
            found = list(filter(None, (hunt(fault, hinted, n) for n in range(options.runs))))
            moves = [match.step for match, _ in found] or [0]
            seconds = [taken for _, taken in found] or [0]
            print(
                f"{fault.name} | {'cards=' if hinted else 'none'} | {len(found)} of {options.runs}"
                f" | {fault.shortest}, {median(moves):g}, {max(moves)}"
                f" | {median(seconds):.1f}, at most {max(seconds):.1f}",
                flush=True,
            )
            for match, _ in found * options.deals:
                print("   ", match.step, dealt_on_top(match)[:200])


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


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, reach, faults)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--only", default="", help="a word of a fault's name, or a game")
    parser.add_argument("--deals", action="store_true", help="print each shrunk deal")
    options = parser.parse_args()
    for name, part in parts.items():
        if options.part in (None, name):
            part(options)
