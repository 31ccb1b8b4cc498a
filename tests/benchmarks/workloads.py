"""The jobs that `beside_release` times. They use only names that every release has.

Run as a script, this reads lines of "JOB GAME", and answers each with the job's rate.
"""

import sys
import time
from functools import cache
from itertools import count
from random import Random

from civicgames import GAMES, adapters
from civicgames.bots import HeuristicBot
from civicgames.research import simulate

PLAYERS = 4
SECONDS = 0.15


def rules_of(game):
    """The same rules in every release: version 0.2 allowed no powers in mid-term by default."""
    return game.Rules(powers_any_time=False) if game.NAME == "keepit" else game.Rules()


def bare_moves(game, seed):
    to_act, legal_actions, apply = game.to_act, game.legal_actions, game.apply
    rng, rules, moves = Random(seed), rules_of(game), 0
    for deal in range(seed * 10, seed * 10 + 10):
        state = game.new_game(PLAYERS, seed=deal, rules=rules)
        while seats := to_act(state):
            state = apply(state, rng.choice(legal_actions(state, seats[0])))
            moves += 1
    return moves


def simulated_moves(game, seed):
    bots = [HeuristicBot()] * PLAYERS
    results = simulate(game, bots, 20, seed=seed, rules=rules_of(game), progress=False)
    return sum(row["moves"] for row in results.rows() if row["seat"] == 0)


@cache
def environment(name):
    return adapters.pettingzoo.env(name, players=PLAYERS, rules=rules_of(GAMES[name]), version=2)


def pettingzoo_steps(game, seed):
    return pettingzoo_episode(environment(game.NAME), seed)


def pettingzoo_episode(env, seed):
    """One episode, with `last()` and a masked random move. An agent's leaving is no step."""
    env.reset(seed=seed)
    steps = 0
    for agent in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            env.step(env.action_space(agent).sample(observation["action_mask"]))
            steps += 1
    return steps


@cache
def recall_views(name, deal):
    """Seat 0's view of every fifth position of a random game."""
    game, rng = GAMES[name], Random(deal)
    states = [game.new_game(PLAYERS, seed=deal, rules=rules_of(game))]
    while seats := game.to_act(states[-1]):
        states.append(game.apply(states[-1], rng.choice(game.legal_actions(states[-1], seats[0]))))
    return [game.view(state, 0, recall=True) for state in states[::5]]


def samples(game, seed):
    rng = Random(seed)
    views = [view for deal in range(2) for view in recall_views(game.NAME, deal)]
    return len([game.sample_state(view, rng) for view in views])


def heuristic_states(game, state, rng):
    """Each state until the end. As in a search, a seat with only one move is shown no view."""
    recall_phases = getattr(game, "RECALL_PHASES", ())
    while seats := game.to_act(state):
        actions = game.legal_actions(state, seats[0])
        if len(actions) == 1:
            state = game.apply(state, actions[0])
        else:
            view = game.view(state, seats[0], recall=state.phase in recall_phases)
            state = game.apply(state, game.heuristic(view, actions, rng))
        yield state


@cache
def half_way(name):
    """The mover's recall view after half the moves of each of ten games between heuristics."""
    game, views = GAMES[name], []
    for deal in range(10):
        start = game.new_game(PLAYERS, seed=deal, rules=rules_of(game))
        states = list(heuristic_states(game, start, Random(deal)))
        middle = states[(len(states) - 1) // 2]
        views.append(game.view(middle, game.to_act(middle)[0], recall=True))
    return views


def play_outs(game, seed):
    rng, views = Random(seed), half_way(game.NAME)
    for view in views:
        *_, end = heuristic_states(game, game.sample_state(view, rng), rng)
        game.outcome(end)
    return len(views)


JOBS = {
    "moves": bare_moves,
    "simulate": simulated_moves,
    "PettingZoo": pettingzoo_steps,
    "samples": samples,
    "play-outs": play_outs,
}


def rate(job, game, seeds):
    done, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        done += job(game, next(seeds))
    return done / elapsed


if __name__ == "__main__":
    for number, line in enumerate(sys.stdin):
        job, name = line.split()
        print(rate(JOBS[job], GAMES[name], count(1000 * number)), flush=True)
