"""Hashes of each game's action ids and observation vectors. People have trained on them."""

import json
from hashlib import sha256
from random import Random

from civicgames import GAMES, Match, load_pack, rules_from_data, to_data
from civicgames.core import pick
from tests.platforms.fingerprints import FIXTURES

PINNED = FIXTURES / "vectors-2.json"
UNNAMED = {"keepit": {"powers_any_time": False}}
"""The options that a pinned table was played under, if it does not name them."""


def digest(data):
    return sha256(json.dumps(data).encode()).hexdigest()[:16]


def hashes(name, table):
    """Of `all_actions` for each seat, and of `features` at every step of a random game."""
    game, players, rng = GAMES[name], table["players"], Random(table["seed"])
    rules = rules_from_data(game, UNNAMED.get(name, {}) | table["rules"])
    pack = load_pack(FIXTURES / table["pack"]) if table["pack"] else game.default_pack()
    match, seen = Match.start(game, players, seed=table["seed"], rules=rules, pack=pack), []
    while True:
        viewers = (match.step % players, True), (0, False), (None, True)
        views = [match.view(seat, recall=recall) for seat, recall in viewers]
        seen.append(digest([list(game.features(view, version=2).items()) for view in views]))
        if not match.to_act:
            break
        listed = game.legal_actions(match.state)
        # Random tables seldom pass anything, so this one leans toward yes.
        agreeable = [action for action in listed if getattr(action, "choice", None) == "yes"]
        match = match.play(pick(agreeable if agreeable and rng.random() < 0.7 else listed, rng))
    actions = [to_data(list(game.all_actions(players, rules, pack, s))) for s in range(players)]
    return {"all_actions": digest(actions), "features": digest(seen)}
