"""Which of OpenSpiel's algorithms work on which game, and CFR's progress on a small one.

Each trial has a process of its own, since some crash it, and is stopped after a few CPU seconds.
"""

import multiprocessing
import resource
import signal
import time
from functools import partial

import attrs
import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    cfr,
    exploitability,
    external_sampling_mccfr,
    fictitious_play,
    ismcts,
    mcts,
    outcome_sampling_mccfr,
    tabular_qlearner,
)

from civicgames import GAMES, Deal, adapters, eupg

CPU_SECONDS = 10


def small_game(reward="score"):
    """The one in the manual: EUPG for three, with fewer cards and a fixed deal."""
    pack = eupg.default_pack()
    opinions = tuple(card for place, card in enumerate(pack.opinions) if place % 4)
    pack = attrs.evolve(pack, id="small", amendments=pack.amendments[::2], opinions=opinions)
    adapters.openspiel.register("eupg", name="small", pack=pack, deal=Deal.unshuffled())
    return pyspiel.load_game("civicgames_small", {"players": 3, "reward": reward})


def searching(make_bot):
    """Five moves, of ten simulations each."""

    def trial(game):
        bot, state, moves = make_bot(game), game.new_initial_state(), 0
        while moves < 5 and not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(np.random.choice(state.legal_actions()))
            else:
                state.apply_action(bot.step(state))
                moves += 1

    return trial


def sampling(make_solver):
    """Five iterations, after which every regret must be a number."""

    def trial(game):
        solver = make_solver(game)
        for _ in range(5):
            solver.iteration()
        if not all(np.isfinite(each).all() for each in solver._infostates.values()):
            raise FloatingPointError

    return trial


def outcome_sampling_in_cpp(game):
    solver = pyspiel.OutcomeSamplingMCCFRSolver(game, seed=0)
    for _ in range(5):
        solver.run_iteration()


def q_learning(game):
    table = rl_environment.Environment(game)
    seats = range(game.num_players())
    agents = [tabular_qlearner.QLearner(seat, game.num_distinct_actions()) for seat in seats]
    for _ in range(2):
        now = table.reset()
        while not now.last():
            now = table.step([agents[now.current_player()].step(now).action])
        for agent in agents:
            agent.step(now)


def rollouts():
    return mcts.RandomRolloutEvaluator(1, np.random.RandomState(0))


def cpp_rollouts():
    return pyspiel.RandomRolloutEvaluator(1, 0)


TRIALS = {
    "ISMCTS": searching(lambda game: ismcts.ISMCTSBot(game, rollouts(), 1.0, 10)),
    "MCTS": searching(lambda game: mcts.MCTSBot(game, 1.0, 10, rollouts())),
    "Q-learning": q_learning,
    "outcome-sampling MCCFR": sampling(outcome_sampling_mccfr.OutcomeSamplingSolver),
    "external-sampling MCCFR": sampling(external_sampling_mccfr.ExternalSamplingSolver),
    "CFR": lambda game: cfr.CFRSolver(game).evaluate_and_update_policy(),
    "fictitious play": lambda game: fictitious_play.XFPSolver(game).iteration(),
    "C++ CFR+": lambda game: pyspiel.CFRPlusSolver(game).evaluate_and_update_policy(),
    "C++ outcome-sampling MCCFR": outcome_sampling_in_cpp,
    "C++ MCTS": searching(
        lambda game: pyspiel.MCTSBot(game, cpp_rollouts(), 1.0, 10, 100, False, 0, False)
    ),
    "C++ ISMCTS": searching(lambda game: pyspiel.ISMCTSBot(0, cpp_rollouts(), 1.0, 10)),
}


def attempt(trial, load, report):
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    np.random.seed(0)
    np.seterr(all="ignore")
    try:
        trial(load())
        report.send(f"{time.process_time():.1f} s")
    except Exception as error:
        report.send(type(error).__name__)


def verdict(trial, load):
    context = multiprocessing.get_context("fork")
    result, report = context.Pipe(duplex=False)
    process = context.Process(target=attempt, args=(trial, load, report))
    process.start()
    process.join()
    if result.poll():
        return result.recv()
    return "unfinished" if process.exitcode == -signal.SIGXCPU else "crash"


def show_algorithms():
    adapters.openspiel.register()
    games = {name: partial(pyspiel.load_game, f"civicgames_{name}") for name in GAMES}
    games["small"] = small_game
    print("algorithm", *games, sep=" | ")
    for name, trial in TRIALS.items():
        print(name, *(verdict(trial, load) for load in games.values()), sep=" | ", flush=True)


def show_cfr(reward):
    game, began = small_game(reward), time.process_time()
    solver, found = cfr.CFRPlusSolver(game), []
    for iteration in range(101):
        if iteration in (0, 1, 10, 100):
            gain = exploitability.nash_conv(game, solver.average_policy())
            found.append(f"{gain:.4f} after {iteration}")
        solver.evaluate_and_update_policy()
    print(f"NashConv, reward={reward}: {', '.join(found)}; {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    show_cfr("score")
    show_cfr("win")
    show_algorithms()
