"""The games in other libraries' terms: `gymnasium`, `pettingzoo`, `openspiel` and `text`.

Each is imported on first use. All but `text` need the extra of the same name.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from civicgames.adapters import gymnasium as gymnasium
    from civicgames.adapters import openspiel as openspiel
    from civicgames.adapters import pettingzoo as pettingzoo
    from civicgames.adapters import text as text
else:

    def __getattr__(name: str) -> object:
        if name in ("gymnasium", "openspiel", "pettingzoo", "text"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
