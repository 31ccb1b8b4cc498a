"""Hypothesis strategies, a state machine and a conformance check, for any `Game`.

Needs the `testing` extra. Once it is imported, `st.from_type` gives each shipped game's `Rules` and
`Pack`, and partial `Deal`s that suit every game. For a game of your own, call
`st.register_type_strategy(game.Rules, testing.rules(game))`.
"""

from civicgames.core.base.extras import needs_extra
from civicgames.testing.conformance import ContractError, check_game
from civicgames.testing.source import as_python

with needs_extra("testing"):
    from civicgames.testing.machine import GameMachine
    from civicgames.testing.setups import deals, packs, register_types, rules
    from civicgames.testing.strategies import actions, illegal_actions, playthroughs, states, twins

register_types()

__all__ = [
    "ContractError",
    "GameMachine",
    "actions",
    "as_python",
    "check_game",
    "deals",
    "illegal_actions",
    "packs",
    "playthroughs",
    "rules",
    "states",
    "twins",
]
