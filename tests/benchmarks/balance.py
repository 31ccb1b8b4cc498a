"""How often each EUPG party, charter and Keep It seat wins, at a table of four like bots.

Usage: python -m tests.benchmarks.balance [GAME ...]

It fails if a pack that is meant to be even is not. No pack was tuned on this seed.
"""

import os
import sys

from civicgames import GAMES
from civicgames.bots import HeuristicBot, NegotiatorBot
from civicgames.research import simulate

SEED = 2026
GAMES_PLAYED = {HeuristicBot: 2000, NegotiatorBot: 1000}
EVEN = {HeuristicBot: (0.21, 0.29), NegotiatorBot: (0.19, 0.31)}
"""The least and the most that a party or a charter may win in any pack but `standard`."""


def parties(match):
    return match.view(None).parties


def charters(match):
    return match.view(None).revealed_charters


def places(match):
    """Each seat's place clockwise from the first President, whose place is 1."""
    first = match.view(None, recall=True).recall.first
    return [(seat - first) % 4 + 1 for seat in range(4)]


ROLES = {"eupg": parties, "ontheboard": charters, "keepit": places}


def roles(match):
    return {"role": ROLES[match.game.NAME](match)}


def is_even(game, pack, bot, workers):
    """Print each role's share of the wins, and say whether all are within the bounds."""
    options = {"seed": SEED, "pack": pack, "columns": roles, "workers": workers, "progress": False}
    found = simulate(game, [bot()] * 4, GAMES_PLAYED[bot], **options).summary("role")
    print(f"{game.NAME}, {pack.id}, {bot.__name__}\n{found}", flush=True)
    least, most = EVEN[bot]
    return all(least <= share.mean <= most for share in found)


def main(names, workers):
    uneven = []
    for name in names or ROLES:
        game = GAMES[name]
        standard, *others = game.shipped_packs()
        is_even(game, standard, HeuristicBot, workers)
        for pack in others:
            for bot in EVEN:
                if not is_even(game, pack, bot, workers):
                    uneven.append(f"{pack.id} with {bot.__name__}")
    sys.exit(f"Not even: {'; '.join(uneven)}" if uneven else 0)


if __name__ == "__main__":
    main(sys.argv[1:], os.cpu_count())
