"""The values that clauses can have, other than numbers, thresholds, and yes or no."""

from enum import StrEnum

from attrs import frozen

from civicgames.core.base.values import Value
from civicgames.core.votes import Threshold


class Ballot(StrEnum):
    """How votes are cast and shown."""

    SEALED = "sealed"
    SECRET = "secret"
    ROLL_CALL = "roll-call"


class Succession(StrEnum):
    """How the next President is found."""

    CLOCKWISE = "clockwise"
    COUNTER_CLOCKWISE = "counter-clockwise"
    NAMED = "named"
    ELECTED = "elected"


class Power(StrEnum):
    """Something that only a law lets a player do."""

    DECREE = "decree"
    REPEAL = "repeal"
    SEIZE = "seize"
    IMPEACH = "impeach"
    BLOCK = "block"
    VOTE_TWICE = "vote-twice"
    VETO = "veto"

    @property
    def clause(self) -> str:
        """The field of the constitution that grants it."""
        return self.replace("-", "_")


class Holder(StrEnum):
    """Who holds a power."""

    PRESIDENT = "president"
    OPPOSITION = "opposition"
    ANYONE = "anyone"
    NEIGHBOURS = "neighbours"
    LEADER = "leader"
    LAST_PLACE = "last-place"


@frozen
class Grant(Value):
    """Who holds a power, how many cards it costs, and what any vote that it calls `needs`.

    A player may use it once a term, unless it is `repeatable`.
    """

    holder: Holder
    cost: int
    needs: Threshold | None = None
    repeatable: bool = False
