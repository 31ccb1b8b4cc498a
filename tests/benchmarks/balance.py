"""How often each EUPG party, charter and Keep It seat wins, among four heuristic bots."""

import os

from civicgames import eupg, keepit, ontheboard
from civicgames.bots import HeuristicBot
from civicgames.research import simulate


def parties(match):
    return {"party": match.view(None).parties}


def charters(match):
    return {"charter": match.view(None).revealed_charters}


def places(match):
    """Each seat's place clockwise from the first President, whose place is 1."""
    first = match.view(None, recall=True).recall.first
    return {"place": [(seat - first) % 4 + 1 for seat in range(4)]}


COLUMNS = [(eupg, parties, "party"), (ontheboard, charters, "charter"), (keepit, places, "place")]

if __name__ == "__main__":
    for game, columns, by in COLUMNS:
        bots, workers = [HeuristicBot()] * 4, os.cpu_count()
        results = simulate(game, bots, 4000, seed=2026, columns=columns, workers=workers)
        print(f"{game.NAME}\n{results.summary(by)}")
