"""What must come out the same on every Python, platform and hash seed.

Run as a script, it needs only civicgames, and fails unless all agrees with the fixtures.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

from civicgames import GAMES, Match, to_data
from civicgames.core import pick

FIXTURES = Path(__file__).parent.parent / "stored"


def tree(game, state, budget=4000):
    """The number of lines of play of each length, until there are more than the budget."""
    level, counts = [state], []
    while 0 < len(level) <= budget:
        moves = [(each, action) for each in level for action in game.legal_actions(each)]
        counts.append(len(moves))
        level = [game.apply(*move) for move in moves] if len(moves) <= budget else []
    return counts


def random_game(game, players, seed):
    match, rng = Match.start(game, players, seed=seed), Random(seed)
    while listed := game.legal_actions(match.state):
        match = match.play(pick(listed, rng))
    return match


def story(match):
    """A hash of the deal, the moves, the kinds of event and the result."""
    result = match.outcome
    told = [dict(match.state.setup.deal), to_data(match.actions), result.scores, result.winners]
    told.append([type(event).__name__ for event in match.events])
    return sha256(json.dumps(told, sort_keys=True).encode()).hexdigest()[:16]


def fingerprints():
    found = {}
    for name, game in GAMES.items():
        tables = [(game.PLAYERS[0], 1), (4, 2), (game.PLAYERS[-1], 10**30)]
        matches = [random_game(game, *table) for table in tables]
        golden = Match.from_json((FIXTURES / "record-1" / f"{name}.json").read_bytes())
        found[name] = {
            "digest": game.default_pack().digest,
            "games": [story(match) for match in matches],
            "golden": story(golden),
            "trees": [tree(game, matches[1].at(matches[1].step * n // 3).state) for n in range(3)],
        }
    return found


if __name__ == "__main__":
    expected = json.loads((FIXTURES / "fingerprints.json").read_text())
    found = fingerprints()
    if found != expected:
        sys.exit(f"These differ from the fixtures:\n{json.dumps(found)}")
    print(f"The fingerprints agree on Python {sys.version.split()[0]} ({sys.platform}).")
