"""What a game tells the testing kit of its secrets."""

from collections.abc import Sequence

from attrs import frozen


@frozen(kw_only=True)
class Secrets:
    """What one seat cannot know at one point of a game.

    The testing kit replays the game with these things changed, and requires that the seat
    notices nothing at any step. Write it from the rulebook and the state, never from the view.

    Attributes:
        shuffled: Pairs of an order's name and some of its items. For all the seat knows, those
            items could have been dealt in each other's places.
        moves: The indices of past moves that could have been any other move of the same type.
        swapped: Groups of indices of past moves whose seats could have made each other's
            choices, as in a ballot that shows only its totals.
        moves_tell: Whether past moves can rule some of these changes out, as they do where
            players must follow suit. A change that makes a past move illegal is then dropped.
    """

    shuffled: Sequence[tuple[str, Sequence[str] | Sequence[int]]] = ()
    moves: Sequence[int] = ()
    swapped: Sequence[Sequence[int]] = ()
    moves_tell: bool = False
