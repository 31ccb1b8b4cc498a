"""Computer players. A bot is given a view, never a state, so it cannot cheat."""

from civicgames.bots.search import SearchBot
from civicgames.bots.simple import Bot, HeuristicBot, RandomBot
from civicgames.bots.speaking import say_for, speaking_turns

__all__ = ["Bot", "HeuristicBot", "RandomBot", "SearchBot", "say_for", "speaking_turns"]
