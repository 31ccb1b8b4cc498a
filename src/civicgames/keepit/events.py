"""What the whole table sees happen."""

from enum import StrEnum
from typing import TypeAlias

from attrs import frozen

from civicgames.core.bases import BaseEvent
from civicgames.core.votes import Choice, Tally
from civicgames.keepit.business import Ending, Motion, Window
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.constitution import Constitution, LawId
from civicgames.keepit.options import Punishment


class Fate(StrEnum):
    """Why a card was discarded."""

    REJECTED = "rejected"
    BLOCKED = "blocked"
    VETOED = "vetoed"
    REPEALED = "repealed"
    LAPSED = "lapsed"
    """The term or the game ended before its vote."""


@frozen(kw_only=True)
class TermBegan(BaseEvent):
    """`seat` is President for term number `term`, by the word of `law` if one decided it."""

    seat: int
    term: int
    law: LawId | None


@frozen(kw_only=True)
class TermSkipped(BaseEvent):
    """The President may take no actions, for having broken `law`."""

    seat: int
    law: LawId


@frozen(kw_only=True)
class TermEnded(BaseEvent):
    """The President's term is over. `law` is given if it cut the term short."""

    seat: int
    law: LawId | None


@frozen(kw_only=True)
class ActionAllowed(BaseEvent):
    """The President takes an action that only `law` allows: a third, or a repeat."""

    seat: int
    law: LawId


@frozen(kw_only=True)
class HandDiscarded(BaseEvent):
    """The President discarded a hand of `count` cards, to redraw."""

    seat: int
    count: int


@frozen(kw_only=True)
class CardsDrawn(BaseEvent):
    """A seat drew `count` cards. `law` is given if it called for the draw or set its size."""

    seat: int
    count: int
    law: LawId | None


@frozen(kw_only=True)
class CardHandedIn(BaseEvent):
    """A seat has chosen its card for the President."""

    seat: int


@frozen(kw_only=True)
class HandInsDiscarded(BaseEvent):
    """The `count` handed-in cards that were never presented are discarded unseen."""

    count: int


@frozen(kw_only=True)
class PointPlayed(BaseEvent):
    """The President played a card facedown as a point."""

    seat: int


@frozen(kw_only=True)
class CardPresented(BaseEvent):
    """The President presented a card, which `owner` plays if it passes."""

    seat: int
    card: LawId
    owner: int


@frozen(kw_only=True)
class VoterBarred(BaseEvent):
    """The President, under `law`, keeps `voter` from voting on the card."""

    seat: int
    voter: int
    law: LawId


@frozen(kw_only=True)
class VotersPicked(BaseEvent):
    """The President bars no more voters."""

    seat: int


@frozen(kw_only=True)
class VoteCalled(BaseEvent):
    """A vote began."""

    motion: Motion


@frozen(kw_only=True)
class VoteCast(BaseEvent):
    """A seat has voted. Its `choice` is given only in a roll call."""

    seat: int
    choice: Choice | None


@frozen(kw_only=True)
class VoteCounted(BaseEvent):
    """A vote ended. `votes` is by seat, or `None` after a secret ballot."""

    motion: Motion
    tally: Tally
    votes: tuple[Choice | None, ...] | None


@frozen(kw_only=True)
class CardDiscarded(BaseEvent):
    """A card that everyone has seen went to the discard pile."""

    card: LawId
    fate: Fate


@frozen(kw_only=True)
class LawPassed(BaseEvent):
    """A card became law in front of `owner`. It is law number `count` of the game."""

    card: LawId
    owner: int
    reading: int
    decreed: bool
    count: int


@frozen(kw_only=True)
class LawContradicted(BaseEvent):
    """A law was turned facedown `by` a newer one."""

    card: LawId
    by: LawId


@frozen(kw_only=True)
class LawFlipped(BaseEvent):
    """The President turned a law over."""

    seat: int
    card: LawId
    faceup: bool


@frozen(kw_only=True)
class LawSeized(BaseEvent):
    """`seat` took a law from `owner`."""

    seat: int
    card: LawId
    owner: int


@frozen(kw_only=True)
class ConstitutionChanged(BaseEvent):
    """These `clauses` have new values, and `constitution` is now in force."""

    clauses: tuple[str, ...]
    constitution: Constitution


@frozen(kw_only=True)
class PowerUsed(BaseEvent):
    """A seat uses the power that `law` grants, on `card` if it takes one."""

    seat: int
    power: Power
    card: LawId | None
    law: LawId


@frozen(kw_only=True)
class CostPaid(BaseEvent):
    """A seat discarded a card, unseen, to pay for a power."""

    seat: int


@frozen(kw_only=True)
class Declined(BaseEvent):
    """A seat passed in a window."""

    seat: int
    window: Window


@frozen(kw_only=True)
class Impeached(BaseEvent):
    """The President was removed, and the term ends."""

    seat: int


@frozen(kw_only=True)
class Punished(BaseEvent):
    """A seat broke `law`. The punishment lasts so many `terms`: none for a `forfeit`."""

    seat: int
    law: LawId
    punishment: Punishment
    terms: int
    forfeit: str


@frozen(kw_only=True)
class Disqualified(BaseEvent):
    """In the debate on `card`, a seat was found guilty under `law`. It has no vote on that card."""

    seat: int
    card: LawId
    law: LawId


@frozen(kw_only=True)
class PunishmentEnded(BaseEvent):
    """A seat has served a punishment."""

    seat: int
    punishment: Punishment


@frozen(kw_only=True)
class SuccessorNamed(BaseEvent):
    """The President, under `law`, named the next."""

    seat: int
    successor: int
    law: LawId


@frozen(kw_only=True)
class ElectionCalled(BaseEvent):
    """Under `law`, everyone votes for the next President."""

    law: LawId


@frozen(kw_only=True)
class ElectionCounted(BaseEvent):
    """`ballots` gives each seat's candidate. `winner` is `None` if nobody had enough."""

    ballots: tuple[int | None, ...]
    winner: int | None


@frozen(kw_only=True)
class PassedOver(BaseEvent):
    """A seat cannot be the next President: `law` limits its terms, or it broke that law."""

    seat: int
    law: LawId
    punished: bool


@frozen(kw_only=True)
class GameEnded(BaseEvent):
    """The game is over. `law` is given if it had moved the final law."""

    reason: Ending
    law: LawId | None


Event: TypeAlias = (
    TermBegan
    | TermSkipped
    | TermEnded
    | ActionAllowed
    | HandDiscarded
    | CardsDrawn
    | CardHandedIn
    | HandInsDiscarded
    | PointPlayed
    | CardPresented
    | VoterBarred
    | VotersPicked
    | VoteCalled
    | VoteCast
    | VoteCounted
    | CardDiscarded
    | LawPassed
    | LawContradicted
    | LawFlipped
    | LawSeized
    | ConstitutionChanged
    | PowerUsed
    | CostPaid
    | Declined
    | Impeached
    | Punished
    | Disqualified
    | PunishmentEnded
    | SuccessorNamed
    | ElectionCalled
    | ElectionCounted
    | PassedOver
    | GameEnded
)
