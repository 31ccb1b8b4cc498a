"""A pure rules engine for four civic-education tabletop games.

Each game is a module of functions over an immutable state: see `Game` and `GAMES`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from civicgames.catalog.games import GAMES
from civicgames.core.base.lazy import lazy_exports

if TYPE_CHECKING:
    from civicgames.catalog.house_rules import house_rule
    from civicgames.catalog.loading import load_pack, shipped_pack
    from civicgames.catalog.own_first import own_cards_first
    from civicgames.core.base.errors import (
        CivicGamesError,
        IllegalAction,
        InvariantError,
        PackError,
        RecordError,
        Refusal,
        SetupError,
    )
    from civicgames.core.data.wire import action_from_data, pack_from_data, rules_from_data, to_data
    from civicgames.core.deal import Deal
    from civicgames.core.game import AnyGame, Game
    from civicgames.core.pictures.views import to_html, to_text
    from civicgames.core.scoring import Outcome, Points
    from civicgames.core.toolkit.minutes import VoteRecord
    from civicgames.core.words.catalogues import load_catalogue
    from civicgames.core.words.languages import LANGUAGES
    from civicgames.matches.match import Match
    from civicgames.narrator import Narrator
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
    "load_catalogue",
    "load_pack",
    "own_cards_first",
    "pack_from_data",
    "rules_from_data",
    "shipped_pack",
    "to_data",
    "to_html",
    "to_text",
    "write_file",
]

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still report a misspelt name.
    _TOOLS = ("adapters", "analysis", "bots", "hosting", "research", "talk", "testing")
    _PACKAGES = ("core", *_TOOLS, *GAMES)
    _export, _ = lazy_exports(
        __name__,
        {
            "catalog.house_rules": "house_rule",
            "catalog.loading": "load_pack shipped_pack",
            "catalog.own_first": "own_cards_first",
            "core.base.errors": (
                "CivicGamesError IllegalAction InvariantError PackError RecordError Refusal "
                "SetupError"
            ),
            "core.data.wire": "action_from_data pack_from_data rules_from_data to_data",
            "core.deal": "Deal",
            "core.game": "AnyGame Game",
            "core.pictures.views": "to_html to_text",
            "core.scoring": "Outcome Points",
            "core.toolkit.minutes": "VoteRecord",
            "core.words.catalogues": "load_catalogue",
            "core.words.languages": "LANGUAGES",
            "matches.match": "Match",
            "narrator": "Narrator",
            "storage.files": "write_file",
        },
    )

    def __getattr__(name: str) -> object:
        return import_module(f"{__name__}.{name}") if name in _PACKAGES else _export(name)

    def __dir__() -> list[str]:
        return sorted([*__all__, *GAMES, "__version__"])
