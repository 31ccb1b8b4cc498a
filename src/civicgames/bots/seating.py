"""Putting a user's bots in their seats, and checking what they are given there."""

from collections.abc import Sequence
from typing import Any

from civicgames.bots.simple import Bot
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.talk import Conversation


def check_bots(bots: object) -> tuple[Bot, ...]:
    """The bots as a tuple, or `SetupError`."""
    if not isinstance(bots, Sequence) or isinstance(bots, str):
        raise SetupError(f"Give a list of bots, one for each seat, not {quoted(bots)}.")
    for bot in bots:
        if isinstance(bot, type):
            raise SetupError(f"Give an instance, {bot.__name__}(), not the class.")
        if not any(has_method(bot, name) for name in ("choose", "for_game")):
            raise SetupError(f"{quoted(bot)} is not a bot: it has no `choose` method.")
    return tuple(bots)


def bot_for_game(bot: Any, seat: int) -> Any:
    """The bot that plays a seat of one game: what `for_game` returns, or else the bot itself."""
    if not has_method(bot, "for_game"):
        return bot
    fresh = bot.for_game(seat)
    if isinstance(fresh, type) or not has_method(fresh, "choose"):
        raise SetupError(f"`for_game` must return a bot, not {quoted(fresh)}.")
    return fresh


def check_conversation(view: Any, conversation: object) -> Conversation:
    """The conversation of the view's seat, which is empty for `None`, or `SetupError`."""
    seat = getattr(view, "seat", None)
    if seat is None:
        raise SetupError(f"Give a seat's view, such as match.view(0), not {quoted(view)}.")
    if conversation is None:
        return Conversation(seat=seat, remarks=(), open_pacts=(), promises=())
    if not isinstance(conversation, Conversation) or conversation.seat != seat:
        raise SetupError(f"Give the conversation of the view's seat: match.conversation({seat}).")
    return conversation


def tell_step(bot: Any, step: int) -> None:
    """Tell a bot that wants to know how many moves have been made, before it chooses or speaks."""
    if has_method(bot, "at_step"):
        bot.at_step(step)


def fell_back(bot: Any) -> bool:
    """Whether the move that a bot last chose was a fallback, to be played as a stand-in's."""
    return has_method(bot, "fell_back") and bool(bot.fell_back())


def has_method(bot: object, name: str) -> bool:
    """Whether a bot has one of the optional methods."""
    return callable(getattr(bot, name, None))
