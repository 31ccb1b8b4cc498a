"""What the whole table sees happen."""

from enum import StrEnum
from typing import TypeAlias

from attrs import frozen

from civicgames.core.base.speed import constructor
from civicgames.core.bases import BaseEvent
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard.cards import Fate, LawId, PortfolioId


class Stage(StrEnum):
    """Where a law fell. One that fell on the Agenda was trashed."""

    AGENDA = "agenda"
    PARLIAMENT = "parliament"
    COUNCIL = "council"


@frozen(kw_only=True)
class SetupFinished(BaseEvent):
    """A seat has made all its secret choices."""

    seat: int


@frozen(kw_only=True)
class ParliamentFormed(BaseEvent):
    """Everyone's MEPs took their places. `meps` is by seat, then by party in the pack's order."""

    meps: tuple[tuple[int, ...], ...]


@frozen(kw_only=True)
class CommissionerAppointed(BaseEvent):
    """A seat took a portfolio.

    Attributes:
        bids: What each seat's Priority List gave it.
        eligible: The seats that could take it: those under the cap, or those who still had none.
        roll_off: The eligible seats that tied for the highest bid, if several did.
    """

    seat: int
    portfolio: PortfolioId
    bids: tuple[int, ...]
    eligible: tuple[int, ...]
    roll_off: tuple[int, ...]


@frozen(kw_only=True)
class FirstPlayerChosen(BaseEvent):
    """A seat won the roll-off to start the legislative process."""

    seat: int


@frozen(kw_only=True)
class TurnSkipped(BaseEvent):
    """A seat was responsible for no card on the Agenda."""

    seat: int


@frozen(kw_only=True)
class TurnPassed(BaseEvent):
    """Under `may_pass`, a seat could have submitted or trashed a law, and chose not to."""

    seat: int


@frozen(kw_only=True)
class LawSubmitted(BaseEvent):
    """A seat sent a law to the Parliament."""

    seat: int
    law: LawId


@frozen(kw_only=True)
class LawTrashed(BaseEvent):
    """A seat discarded a law."""

    seat: int
    law: LawId


@frozen(kw_only=True)
class ParliamentVoted(BaseEvent):
    """The MEPs were counted, before any Soft Power."""

    law: LawId
    tally: Tally


@frozen(kw_only=True)
class SoftPowerUsed(BaseEvent):
    """The proposer's own supporting `meps` counted `soft` times each, which gave this `tally`."""

    seat: int
    law: LawId
    meps: int
    soft: int
    tally: Tally


@frozen(kw_only=True)
class SoftPowerDeclined(BaseEvent):
    """The proposer kept its Soft Power back."""

    seat: int
    law: LawId


@frozen(kw_only=True)
class VoteCast(BaseEvent):
    """A seat has voted in the Council. How is still secret."""

    seat: int


@frozen(kw_only=True)
class CouncilVoted(BaseEvent):
    """The `votes` were revealed. On a tie each seat showed and added its `hard` power."""

    law: LawId
    votes: tuple[Choice, ...]
    hard: tuple[int, ...] | None
    tally: Tally


@frozen(kw_only=True)
class CouncilSupported(BaseEvent):
    """By its red box the law needed no vote in the Council, `because` another met this `fate`."""

    law: LawId
    because: LawId
    fate: Fate


@frozen(kw_only=True)
class LawEnacted(BaseEvent):
    """A law joined the Acquis. The points that it paid are by seat."""

    law: LawId
    charter_points: tuple[int, ...]
    commissioner_points: tuple[int, ...]


@frozen(kw_only=True)
class LawDefeated(BaseEvent):
    """A law fell at this `stage`. The points that it paid are by seat."""

    law: LawId
    stage: Stage
    charter_points: tuple[int, ...]


@frozen(kw_only=True)
class LawDrawn(BaseEvent):
    """The top card of the stack filled the empty place on the Agenda."""

    law: LawId


Event: TypeAlias = (
    SetupFinished
    | ParliamentFormed
    | CommissionerAppointed
    | FirstPlayerChosen
    | TurnSkipped
    | TurnPassed
    | LawSubmitted
    | LawTrashed
    | ParliamentVoted
    | SoftPowerUsed
    | SoftPowerDeclined
    | VoteCast
    | CouncilVoted
    | CouncilSupported
    | LawEnacted
    | LawDefeated
    | LawDrawn
)

commissioner_appointed = constructor(CommissionerAppointed)
turn_skipped = constructor(TurnSkipped)
turn_passed = constructor(TurnPassed)
law_submitted = constructor(LawSubmitted)
law_trashed = constructor(LawTrashed)
parliament_voted = constructor(ParliamentVoted)
soft_power_used = constructor(SoftPowerUsed)
soft_power_declined = constructor(SoftPowerDeclined)
vote_cast = constructor(VoteCast)
council_voted = constructor(CouncilVoted)
council_supported = constructor(CouncilSupported)
law_enacted = constructor(LawEnacted)
law_defeated = constructor(LawDefeated)
law_drawn = constructor(LawDrawn)
