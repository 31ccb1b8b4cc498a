"""Train a masked policy against the heuristic bots, and compare it with random play.

It needs sb3-contrib. `make train` installs that and runs this.
"""

import argparse
import time
from statistics import NormalDist, fmean, stdev

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from civicgames import GAMES, adapters
from civicgames.bots import HeuristicBot, RandomBot

TEST_GAMES = 2000
FIRST_TEST_SEED = 10**6


def train(game, players, steps, seed):
    envs = make_vec_env(lambda: adapters.gymnasium.env(game, players), n_envs=16)
    # The only reward comes at the end, and is worth as much early as late: no discount.
    model = MaskablePPO(
        "MlpPolicy", envs, gamma=1, n_steps=128, batch_size=256, n_epochs=4, ent_coef=0.01,
        learning_rate=1e-3, seed=seed, device="cpu",
    )  # fmt: skip
    return model.learn(steps)


def win_shares(env, policy):
    """A policy's share of the win in each test game. Every policy gets the same deals."""
    shares = []
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + TEST_GAMES):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            observation, reward, over, _, _ = env.step(policy(observation, env.action_masks()))
        shares.append(reward)
    return np.array(shares)


def percent(samples):
    """A mean, with its 95% interval."""
    mean, error = fmean(samples), stdev(samples) / len(samples) ** 0.5
    low, high = (NormalDist(mean, error).inv_cdf(share) for share in (0.025, 0.975))
    return f"{100 * mean:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=GAMES, default="eupg")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", metavar="FILE", help="keep the model, for MaskablePPO.load")
    given = parser.parse_args()

    torch.set_num_threads(1)  # More threads only slow a network this small.
    print(f"Training on {given.game} for {given.steps:,} steps.", flush=True)
    began = time.process_time()
    model = train(given.game, given.players, given.steps, given.seed)
    print(f"That took {time.process_time() - began:.0f} s of CPU time.", flush=True)
    if given.save:
        model.save(given.save)

    rng = np.random.default_rng(given.seed)

    def trained(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    def random(observation, mask):
        return rng.choice(np.flatnonzero(mask))

    print(f"Percent of the wins in {TEST_GAMES:,} new games, with 95% intervals:")
    for opponents in (HeuristicBot(), RandomBot()):
        env = adapters.gymnasium.env(given.game, given.players, opponents=opponents)
        learnt, chance = win_shares(env, trained), win_shares(env, random)
        print(f"Against {type(opponents).__name__}")
        print(f"  trained  {percent(learnt)}")
        print(f"  random   {percent(chance)}")
        print(f"  gain     {percent(learnt - chance)}")


if __name__ == "__main__":
    main()
