"""All that happened in a match after the deal, in the form in which it is saved and replayed."""

from typing import Any

from attrs import frozen

from civicgames.core.base.values import Secret
from civicgames.talk.hearing import Handover
from civicgames.talk.remarks import Remark


@frozen(kw_only=True, repr=False)
class History(Secret):
    """The moves, the talk and the interruptions of a match.

    Attributes:
        actions: The moves.
        stand_ins: The indices of those that were made for their seats.
        talk: Each remark and hand-over, with the number of moves before it.
        stopped: Whether the host ended the match early.
    """

    actions: tuple[Any, ...]
    stand_ins: tuple[int, ...]
    talk: tuple[tuple[int, Remark | Handover], ...]
    stopped: bool
