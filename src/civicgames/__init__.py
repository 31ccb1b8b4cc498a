"""A pure rules engine for four civic-education tabletop games.

Each game is a module of functions over an immutable state: see `Game` and `GAMES`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from civicgames.catalog.games import GAMES

if TYPE_CHECKING:
    from civicgames.catalog.house_rules import house_rule
    from civicgames.catalog.loading import load_pack
    from civicgames.core.data.wire import action_from_data, pack_from_data, rules_from_data, to_data
    from civicgames.core.deal import Deal
    from civicgames.core.errors import (
        CivicGamesError,
        IllegalAction,
        InvariantError,
        PackError,
        RecordError,
        Refusal,
        SetupError,
    )
    from civicgames.core.game import AnyGame, Game
    from civicgames.core.minutes import VoteRecord
    from civicgames.core.pictures.views import to_html, to_text
    from civicgames.core.scoring import Outcome, Points
    from civicgames.core.words.languages import LANGUAGES
    from civicgames.core.words.narrator import Narrator
    from civicgames.matches.match import Match
    from civicgames.storage.files import write_file

__version__ = "0.3.0"

__all__ = [
    "GAMES",
    "LANGUAGES",
    "AnyGame",
    "CivicGamesError",
    "Deal",
    "Game",
    "IllegalAction",
    "InvariantError",
    "Match",
    "Narrator",
    "Outcome",
    "PackError",
    "Points",
    "RecordError",
    "Refusal",
    "SetupError",
    "VoteRecord",
    "action_from_data",
    "house_rule",
    "load_pack",
    "pack_from_data",
    "rules_from_data",
    "to_data",
    "to_html",
    "to_text",
    "write_file",
]

# Names load on first use, which keeps `import civicgames` quick.
_HOMES = {
    "core.data.wire": "action_from_data pack_from_data rules_from_data to_data",
    "core.deal": "Deal",
    "core.errors": (
        "CivicGamesError IllegalAction InvariantError PackError RecordError Refusal SetupError"
    ),
    "core.game": "AnyGame Game",
    "core.minutes": "VoteRecord",
    "core.scoring": "Outcome Points",
    "catalog.house_rules": "house_rule",
    "catalog.loading": "load_pack",
    "matches.match": "Match",
    "core.words.languages": "LANGUAGES",
    "core.words.narrator": "Narrator",
    "core.pictures.views": "to_html to_text",
    "storage.files": "write_file",
}
_MODULES = ("adapters", "analysis", "bots", "core", "research", "talk", "testing", *GAMES)

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still report a misspelt name.

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"{__name__}.{name}")
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, *GAMES, "__version__"])
