"""The games in other libraries' terms: `gymnasium`, `pettingzoo` and `openspiel`.

Each needs the extra of the same name, and is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from civicgames.adapters import gymnasium as gymnasium
    from civicgames.adapters import openspiel as openspiel
    from civicgames.adapters import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name in ("gymnasium", "openspiel", "pettingzoo"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
