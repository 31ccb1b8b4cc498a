"""What a game tells a table, so that it can say why a bot voted as it did."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from attrs import frozen


class Motive(NamedTuple):
    """Why a vote was cast.

    Attributes:
        ground: A code for the reason. Saved tables hold it.
        rival: The seat whose card was voted on, or whom the motion was about.
        is_certain: Whether the ground left nothing to chance.
    """

    ground: str
    rival: int
    is_certain: bool = True


@frozen(kw_only=True)
class Motives:
    """The reasons for one heuristic's votes. Each function is given a spectator's recall view.

    Attributes:
        heuristic: The policy that these explain. A game with another one gets no reasons.
        is_open_vote: Whether a move is a vote that everyone will see once it is counted.
        motive: The ground on which the heuristic casts such a vote; `None` if it would not.
        sentences: For each ground, its sentence, given the names of the voter and the rival.
    """

    heuristic: Callable[..., Any]
    is_open_vote: Callable[[Any, Any], bool]
    motive: Callable[[Any, Any], Motive | None]
    sentences: Mapping[str, Callable[[str, str], str]]
