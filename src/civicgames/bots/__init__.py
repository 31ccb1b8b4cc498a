"""Computer players. A bot is given a view, never a state, so it cannot cheat."""

from civicgames.bots.language.bot import LanguageBot
from civicgames.bots.language.moves import read_move
from civicgames.bots.language.prompts import Prompter
from civicgames.bots.language.remarks import read_remarks
from civicgames.bots.language.replies import CutShort, read_note
from civicgames.bots.negotiator import NegotiatorBot
from civicgames.bots.paying import ask_once
from civicgames.bots.search import SearchBot
from civicgames.bots.simple import Bot, HeuristicBot, RandomBot
from civicgames.bots.speaking import say_for, speaking_turns

__all__ = [
    "Bot",
    "CutShort",
    "HeuristicBot",
    "LanguageBot",
    "NegotiatorBot",
    "Prompter",
    "RandomBot",
    "SearchBot",
    "ask_once",
    "read_move",
    "read_note",
    "read_remarks",
    "say_for",
    "speaking_turns",
]
