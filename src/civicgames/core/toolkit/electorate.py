"""What a game tells the analysis of who can pass a card."""

from collections.abc import Callable, Set

from attrs import frozen


@frozen(kw_only=True)
class Electorate:
    """Who could pass a card at one point of a game.

    Attributes:
        voters: The seats that make up each voter. Every seat is in one.
        carries: Whether the voters at these places in `voters` pass a card against all the rest.
    """

    voters: tuple[tuple[int, ...], ...]
    carries: Callable[[Set[int]], bool]
