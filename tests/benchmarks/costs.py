"""How costs grow: with a game's length, its pack, a record and an experiment."""

import subprocess
import sys
import time
import tracemalloc
from itertools import count
from random import Random
from statistics import median

from civicgames import GAMES, Match, keepit
from civicgames.bots import HeuristicBot
from civicgames.research import simulate
from tests.benchmarks.large_packs import tenfold
from tests.benchmarks.speed import PLAYERS, play
from tests.benchmarks.tools import microseconds
from tests.support import finished
from tests.testing import long_game


def late_over_early(game, matches):
    """`apply` in the last quarter of each kind of move, over the first quarter.

    `matches` are a state and the actions that follow it. Moves are of one kind if their actions
    and their events are of the same types.
    """
    early, late = [], []
    for state, actions in matches:
        kinds = {}
        for action in actions:
            before, state = state, game.apply(state, action)
            kinds.setdefault(tuple(map(type, (action, *state.events))), []).append((before, action))
        for moves in kinds.values():
            quarter = len(moves) // 4
            early += moves[:quarter]
            late += moves[len(moves) - quarter :]

    def cost(moves):
        return microseconds(lambda move: game.apply(*move), moves, 1)

    return median(cost(late) / cost(early) for _ in range(31))


def whole_games(game):
    matches = [finished(game, game.PLAYERS[-1], seed) for seed in range(30)]
    return [(match.at(0).state, match.actions) for match in matches]


def filibuster(seed):
    """A game of If You Can Keep It from its fourth law on, dragged out with no further law."""
    rng, state = Random(seed), keepit.new_game(keepit.PLAYERS[-1], seed=seed)
    start, actions = None, []
    while seats := keepit.to_act(state):
        view, legal = keepit.view(state, seats[0]), keepit.legal_actions(state, seats[0])
        if start is None and view.laws_passed == 4:
            start, actions = state, []
        if view.bill and view.motion:
            legal = [keepit.Vote(seats[0], "no" if start else "yes")]
        shunned = keepit.UsePower
        if start and view.quiet_terms < 2 * view.players:
            shunned |= keepit.Present | keepit.Redraw
        actions.append(rng.choice([each for each in legal if not isinstance(each, shunned)]))
        state = keepit.apply(state, actions[-1])
    return start, actions


def tenfold_pack(game):
    """A random move, set-up included, with ten times the cards, over one with the shipped pack."""
    pack, larger, rng, seeds = game.default_pack(), tenfold(game), Random(0), count()

    def cost(each, games=40):
        start = time.process_time()
        moves = sum(play(game, next(seeds), rng, each) for _ in range(games))
        return (time.process_time() - start) / moves

    for each in (pack, larger):
        cost(each, 300)
    return median(cost(larger) / cost(pack) for _ in range(15))


def seconds_to_run(statement):
    program = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(7))


def record_of(length):
    match = Match.start(long_game, 2, rules=long_game.Rules(length))
    for step in range(length):
        match = match.play(long_game.Add(step % 2, 0))
    return match.to_json()


def experiments():
    game, bots = GAMES["deckmocracy"], [HeuristicBot()] * PLAYERS

    def seconds(workers):
        start = time.perf_counter()
        simulate(game, bots, 3000, workers=workers, progress=False)
        return time.perf_counter() - start

    print(f"two workers over one: {median(seconds(1) / seconds(2) for _ in range(3)):.2f} times")
    sizes = []
    for games in (500, 2500):
        tracemalloc.start()
        results = simulate(game, bots, games, workers=2, progress=False)
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
        del results
    print(f"memory for a further game: {(sizes[1] - sizes[0]) / 2000:.0f} bytes")


def main():
    # First, or the collector's passes over all that the other measures keep would be timed too.
    for length in (1000, 10_000):
        cost = microseconds(lambda t: Match.from_json(t, game=long_game), [record_of(length)], 3)
        print(f"loading a record of {length} moves: {cost / length:.0f} microseconds a move")
    for name, game in GAMES.items():
        late = late_over_early(game, whole_games(game))
        print(f"{name}: late over early {late:.2f}; tenfold pack {tenfold_pack(game):.2f}")
    dragged = [filibuster(seed) for seed in range(8)]
    moves = median(len(actions) for _, actions in dragged)
    late = late_over_early(keepit, dragged)
    print(f"keepit, {moves:,.0f} moves with the same laws: late over early {late:.2f}")
    for statement in ("import civicgames", "import civicgames; civicgames.deckmocracy.new_game(4)"):
        print(f"{statement}: {seconds_to_run(statement):.3f} s")
    experiments()


if __name__ == "__main__":
    main()
