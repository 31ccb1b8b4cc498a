"""The moves: the rulebook's own, then those that the variant and the laws add."""

from typing import TypeAlias

from attrs import field, frozen
from attrs.converters import optional

from civicgames.core.base.values import exact_int
from civicgames.core.bases import BaseAction
from civicgames.core.votes import Choice
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.constitution import LawId


@frozen
class Present(BaseAction):
    """Put a card to the vote: one from the hand or, in the variant, one that was handed in."""

    card: LawId


@frozen
class Flip(BaseAction):
    """Turn a law in play faceup or facedown."""

    card: LawId


@frozen
class Redraw(BaseAction):
    """Discard the hand and draw a new one."""


@frozen
class EndTerm(BaseAction):
    """Do no more this term."""


@frozen
class Vote(BaseAction):
    """Vote on the motion."""

    choice: Choice


@frozen
class Offer(BaseAction):
    """Offer a reading of the card that has just passed, by its index on the card."""

    reading: int = field(converter=exact_int)


@frozen
class Accuse(BaseAction):
    """Say that another player broke a table law."""

    accused: int = field(converter=exact_int)
    card: LawId


@frozen
class Pass(BaseAction):
    """Use no power in this window, or accuse nobody."""


@frozen
class HandIn(BaseAction):
    """In the variant, give the President a card."""

    card: LawId


@frozen
class PlayPoint(BaseAction):
    """In the variant, play a card facedown as a point."""

    card: LawId


@frozen
class UsePower(BaseAction):
    """Use a power that a law grants. `card` is what to decree, repeal or seize."""

    power: Power
    card: LawId | None = None


@frozen
class Discard(BaseAction):
    """Pay one card of a power's cost."""

    card: LawId


@frozen
class Bar(BaseAction):
    """Keep a player from voting on the presented card."""

    voter: int = field(converter=exact_int)


@frozen
class CallVote(BaseAction):
    """Bar no more voters."""


@frozen
class NameSuccessor(BaseAction):
    """Say who shall be the next President."""

    successor: int = field(converter=exact_int)


@frozen
class Elect(BaseAction):
    """Vote for the next President, or with `None` abstain."""

    candidate: int | None = field(converter=optional(exact_int))


Action: TypeAlias = (
    Present
    | Flip
    | Redraw
    | EndTerm
    | Vote
    | Offer
    | Accuse
    | Pass
    | HandIn
    | PlayPoint
    | UsePower
    | Discard
    | Bar
    | CallVote
    | NameSuccessor
    | Elect
)
