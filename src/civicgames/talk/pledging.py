"""What a pledge means in a game, whether or not the game says so itself."""

from collections.abc import Sequence
from typing import Any

from civicgames.core.errors import Refusal, SetupError
from civicgames.core.game import AnyGame, Game, check_is_game, is_view_of
from civicgames.core.minutes import Minutes
from civicgames.core.packs.base import BasePack, card_lists
from civicgames.core.pledges import Pledge, PromiseStatus, judged_by_vote
from civicgames.core.text import quoted
from civicgames.core.words.phrases import Phrasebook

say = Phrasebook("talk")


def debated(game: AnyGame, view: Any) -> tuple[str, ...]:
    """The ids of the cards that are before the table, and so worth bargaining over now."""
    check_is_game(game)
    if not is_view_of(game, view):
        raise SetupError(f"debated takes a view of {game.NAME}, not {quoted(view)}.")
    pledging = getattr(game, "PLEDGES", None)
    return tuple(pledging.debated(view)) if pledging else ()


def why_no_pledge(game: Game, pledge: Pledge, minutes: Minutes) -> Refusal | None:
    """Why the pack or public facts rule a pledge out, if they do."""
    pledging, pack = getattr(game, "PLEDGES", None), minutes.view.pack
    if not (pledging and pledging.settle) and not hasattr(game, "votes_counted"):
        return Refusal("no-votes", say("This game has no votes to pledge."))
    if pledge.card is not None and card_title(game, pack, pledge.card) is None:
        message = say("There is no card {given} to vote on.", given=quoted(pledge.card))
        return Refusal("unknown-card", message)
    refusal: Refusal | None = pledging.why_not(pledge, minutes) if pledging else None
    return refusal


def settle(game: Game, pledge: Pledge, minutes: Minutes) -> PromiseStatus:
    """What the last move made of an open pledge. By default, the game's votes decide."""
    pledging = getattr(game, "PLEDGES", None)
    if pledging and pledging.settle:
        status: PromiseStatus = pledging.settle(pledge, minutes)
        return status
    votes = game.votes_counted(minutes)  # type: ignore[attr-defined]
    statuses = (judged_by_vote(pledge, vote) for vote in votes)
    return next((each for each in statuses if each is not PromiseStatus.OPEN), PromiseStatus.OPEN)


def card_title(game: Game, pack: Any, card: str) -> str | None:
    """The name of a card that can be voted on. A game with no lists of cards may vote on any."""
    if not isinstance(pack, BasePack) or not card_lists(type(pack)):
        return card
    pledging = getattr(game, "PLEDGES", None)
    lists: Sequence[str] = [pledging.cards] if pledging else list(card_lists(type(pack)))
    return next((pack.title(name, card) for name in lists if card in pack.ids(name)), None)
