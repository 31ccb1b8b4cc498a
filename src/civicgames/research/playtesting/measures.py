"""What a playtest measured, as data."""

from attrs import frozen

from civicgames.core.base.values import Value


@frozen
class Mean(Value):
    """A mean over so many `games`, with its interval from `low` to `high`."""

    value: float
    low: float
    high: float
    games: int


@frozen(kw_only=True)
class Wins(Value):
    """The share of the wins of whoever holds a card, or of a place in the order of play.

    Attributes:
        cards: The name of the card's list; `None` for a place.
        card: The card's id.
        place: The place, from 1.
        share: Its interval allows for all the shares that were compared.
        is_uneven: Whether that interval leaves out the even share.
    """

    cards: str | None
    card: str | None
    place: int | None
    share: Mean
    is_uneven: bool


@frozen(kw_only=True)
class CardUse(Value):
    """How a `card` of the list `cards` fared.

    Attributes:
        came_up: Its share of the games.
        succeeded: Its share of those; `None` if it never came up, or is of a kind that cannot.
    """

    cards: str
    card: str
    came_up: Mean
    succeeded: Mean | None


@frozen
class Ending(Value):
    """The `share` of the games that ended for one `reason`."""

    reason: str
    share: Mean


@frozen
class Lengths(Value):
    """So many `games` took from `least` to `most` moves."""

    least: int
    most: int
    games: int


@frozen(kw_only=True, repr=False)
class Measures(Value):
    """Everything that a playtest measured. Intervals are 95% ones.

    Attributes:
        players: The size of the table.
        games: How many were played among equal bots.
        even_share: What each player or team would win if nothing favoured any.
        wins: Of each place in the order of play, and of each party, charter or such card.
        moves: The length of a game.
        usual_moves: The least and the most moves in the middle eight games of ten.
        lengths: A histogram of the moves.
        endings: The commonest first.
        ties: The share of the games whose win was shared.
        lead_changes: In a game; `None` if the game keeps no score before its end.
        careless: The share of the wins of a player who moves at random, in games of their own.
        cards: Every card that can come up.
    """

    players: int
    games: int
    even_share: float
    wins: tuple[Wins, ...]
    moves: Mean
    usual_moves: tuple[int, int]
    lengths: tuple[Lengths, ...]
    endings: tuple[Ending, ...]
    ties: Mean
    lead_changes: Mean | None
    careless: Mean
    cards: tuple[CardUse, ...]
