"""What a view, a sample, JSON and a record cost.

Usage: python -m tests.benchmarks.tools
"""

import json
import time
from random import Random
from statistics import median

from civicgames import GAMES, Match, to_data
from tests.benchmarks.speed import PLAYERS
from tests.support import finished


def microseconds(function, inputs, rounds=7):
    def once():
        start = time.process_time()
        for each in inputs:
            function(each)
        return (time.process_time() - start) / len(inputs) * 1e6

    return median(once() for _ in range(rounds))


def costs(game):
    matches, rng = [finished(game, PLAYERS, seed) for seed in range(8)], Random(0)
    states = [match.at(step).state for match in matches for step in range(match.step)]
    views = [game.view(state, 0) for state in states]
    recalls = [game.view(state, 0, recall=True) for state in states[::5]]
    return {
        "view": microseconds(lambda state: game.view(state, 0), states),
        "with recall": microseconds(lambda state: game.view(state, 0, recall=True), states),
        "sample_state": microseconds(lambda view: game.sample_state(view, rng), recalls),
        "view as JSON": microseconds(lambda view: json.dumps(to_data(view)), views),
        "load a record": microseconds(Match.from_json, [match.to_json() for match in matches]),
    }


def main():
    rows = {name: costs(game) for name, game in GAMES.items()}
    print(f"{'microseconds':18}", *(f"{what:>14}" for what in next(iter(rows.values()))))
    for name, row in rows.items():
        print(f"{name:18}", *(f"{cost:>14,.0f}" for cost in row.values()))


if __name__ == "__main__":
    main()
