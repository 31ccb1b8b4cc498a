"""Why a card cannot be played, and the codes of all the game's refusals."""

from typing import Final

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted
from civicgames.core.turns import TURN_REFUSALS
from civicgames.deckmocracy.cards import Pack

say = Phrasebook("deckmocracy")

_OF_A_DRAFT: Final = (
    *("no-such-side", "no-title", "title-taken", "no-such-concept", "repeated-concept"),
    *("wrong-size", "not-won", "not-on-card", "no-change", "not-the-proposer", "draft-closed"),
)
REFUSALS: Final = (*TURN_REFUSALS, "not-in-hand", *_OF_A_DRAFT)
"""The code of every refusal, of a move or of a step in drafting an objective."""


def not_in_hand(card: object, pack: Pack) -> Refusal:
    """The refusal of a card that the seat does not hold. It does not say where the card is."""
    message = say("You can only play a card that you hold, not {card}.", card=named(card, pack))
    return Refusal("not-in-hand", message, card=known(card, pack))


def known(card: object, pack: Pack) -> str | None:
    """What a player gave, if it is a concept's id."""
    return card if isinstance(card, str) and card in pack.ids("concepts") else None


def named(card: object, pack: Pack) -> str:
    """A concept's name in quotes, or else whatever the player gave."""
    concept = known(card, pack)
    if concept is None:
        return quoted(card)
    return say('"{name}"', name=pack.spoken_name("concepts", concept))
