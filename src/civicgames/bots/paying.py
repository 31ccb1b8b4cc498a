"""Calls that cost money, whose replies an experiment's checkpoint keeps."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, Final, ParamSpec, TypeAlias, TypeVar

Arguments = ParamSpec("Arguments")
T = TypeVar("T")

Keeper: TypeAlias = Callable[[Callable[[], Any], object], Any]
"""Given a call and its arguments, it returns the reply that it has kept, or makes the call."""

KEEPER: Final[ContextVar[Keeper | None]] = ContextVar("keeper", default=None)
"""An experiment with a checkpoint sets this while it waits for a bot."""


def ask_once(
    ask: Callable[Arguments, T], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> T:
    """Call `ask`, unless a checkpoint already holds its reply for this turn of this game.

    The arguments and the reply must be JSON data. If `ask` is async, await the result. Outside an
    experiment with a checkpoint, this only calls `ask`.
    """
    call, keeper = partial(ask, *args, **kwargs), KEEPER.get()
    reply: T = call() if keeper is None else keeper(call, [args, kwargs])
    return reply
