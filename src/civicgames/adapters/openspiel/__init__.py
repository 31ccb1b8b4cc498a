"""Any game as an OpenSpiel game: call `register()`, then `pyspiel.load_game`."""

from civicgames.core.base.extras import needs_extra

with needs_extra("openspiel"):
    from civicgames.adapters.openspiel.game import Game
    from civicgames.adapters.openspiel.registry import register
    from civicgames.adapters.openspiel.state import State

__all__ = ["Game", "State", "register"]
