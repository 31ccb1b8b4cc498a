"""What a pledge means in a game, whether or not the game says so itself."""

from collections.abc import Sequence
from typing import Any

from civicgames.core.base.errors import Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted
from civicgames.core.cards import BasePack, card_lists
from civicgames.core.game import AnyGame, Game, check_is_game, is_view_of
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.toolkit.pledges import Pledge, PromiseStatus, judged_by_vote

say = Phrasebook("talk")


def debated(game: AnyGame, view: Any) -> tuple[str, ...]:
    """The ids of the cards that are before the table, and so worth bargaining over now."""
    check_is_game(game)
    if not is_view_of(game, view):
        raise SetupError(f"debated takes a view of {game.NAME}, not {quoted(view)}.")
    pledging = Toolkit.of(game).pledges
    return tuple(pledging.debated(view)) if pledging else ()


def takes_pledges(game: Game) -> bool:
    """Whether the game has a way to settle a pledge."""
    toolkit = Toolkit.of(game)
    return bool((toolkit.pledges and toolkit.pledges.settle) or toolkit.votes_counted)


def why_no_pledge(game: Game, pledge: Pledge, minutes: Minutes) -> Refusal | None:
    """Why the pack or public facts rule a pledge out, if they do."""
    pledging, pack = Toolkit.of(game).pledges, minutes.view.pack
    if not takes_pledges(game):
        return Refusal("no-votes", say("This game has no votes to pledge."))
    if pledge.card is not None and card_title(game, pack, pledge.card) is None:
        message = say("There is no card {given} to vote on.", given=quoted(pledge.card))
        return Refusal("unknown-card", message)
    return pledging.why_not(pledge, minutes) if pledging else None


def spelt_out(game: Game, view: Any, pledge: Pledge) -> Pledge:
    """The same pledge by its card, if it names a proposer whose card is before the table."""
    pledging = Toolkit.of(game).pledges
    if pledging is None or pledge.proposer is None:
        return pledge
    card = pledging.card_from(view, pledge.proposer)
    return pledge if card is None else Pledge(pledge.seat, pledge.choice, card)


def settle(game: Game, pledge: Pledge, minutes: Minutes) -> PromiseStatus:
    """What the last move made of an open pledge. By default, the game's votes decide."""
    toolkit = Toolkit.of(game)
    if toolkit.pledges and toolkit.pledges.settle:
        return toolkit.pledges.settle(pledge, minutes)
    votes = toolkit.votes_counted(minutes) if toolkit.votes_counted else ()
    statuses = (judged_by_vote(pledge, vote) for vote in votes)
    return next((each for each in statuses if each is not PromiseStatus.OPEN), PromiseStatus.OPEN)


def is_vote(game: Game, action: Any) -> bool:
    """Whether a move is one by which a seat keeps or breaks its word."""
    pledging = Toolkit.of(game).pledges
    return pledging is None or pledging.is_vote(action)


def card_title(game: Game, pack: Any, card: str) -> str | None:
    """The name of a card that can be voted on. A game with no lists of cards may vote on any."""
    if not isinstance(pack, BasePack) or not card_lists(type(pack)):
        return card
    pledging = Toolkit.of(game).pledges
    lists: Sequence[str] = [pledging.cards] if pledging else list(card_lists(type(pack)))
    return next((pack.title(name, card) for name in lists if card in pack.ids(name)), None)
