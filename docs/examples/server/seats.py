"""What a match's `meta` says about who sits at its table."""

from typing import Any

import attrs

from civicgames import Match, Narrator

AnyMatch = Match[Any, Any, Any]

ALL_TALK = {"free_text": True, "whispers": True}
COMPUTER_MARK = "\N{NO-BREAK SPACE}[bot]"  # The same word in all four languages.


def seat_names(match: AnyMatch) -> list[str]:
    """The players' names, with a mark on each computer player."""
    seats = zip(match.meta["names"], match.meta["bots"], strict=True)
    return [name + COMPUTER_MARK if bot else name for name, bot in seats]


def narrator_for(match: AnyMatch, language: str) -> Narrator:
    """The table's words for one reader."""
    return Narrator(match.game, match.view(None), seat_names(match), language=language)


def talk_allowed(match: AnyMatch) -> dict[str, bool]:
    """Whether the host allows `free_text` and `whispers`."""
    allowed: dict[str, bool] = match.meta.get("talk", ALL_TALK)
    return allowed


def people(match: AnyMatch) -> list[int]:
    """The seats that have a person."""
    return [seat for seat, bot in enumerate(match.meta["bots"]) if not bot]


def playing_bots(match: AnyMatch) -> dict[int, str]:
    """The kind of each bot, by seat, but for people's idle partners."""
    idle = {seat for person in people(match) for seat in idle_partners(match, person)}
    return {seat: bot for seat, bot in enumerate(match.meta["bots"]) if bot and seat not in idle}


def idle_partners(match: AnyMatch, person: int) -> list[int]:
    """The computer players that leave their moves to this person."""
    start, bots = match.at(0), match.meta["bots"]
    return [seat for seat, bot in enumerate(bots) if bot and _share_moves(start, seat, person)]


def _share_moves(match: AnyMatch, seat: int, other: int) -> bool:
    """Whether it makes no difference which of two seats makes a move, as within a party."""
    if seat not in match.to_act:
        return False
    move = match.legal_actions(seat)[0]
    same = attrs.evolve(move, seat=other)
    return same in match.legal_actions(other) and match.play(move).state == match.play(same).state
