"""When bots speak, and what becomes of their remarks. Experiments and frontends share this."""

from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Any, Final, cast

from civicgames.core.base.chance import shuffled
from civicgames.core.base.errors import IllegalAction, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import A, S, V
from civicgames.matches.match import AnyMatch, Match
from civicgames.matches.reading import pledge_check
from civicgames.talk import Decline, Pact, Remark, debated

TALK_ROUNDS: Final = 2
"""One round to propose, and one so that whoever spoke first can answer."""
_OVER_A_LIMIT: Final = ("too-much-talk", "too-many-pacts")


def speaking_turns(
    match: Match[Any, Any, Any], seats: Collection[int], rng: Random, rounds: int = TALK_ROUNDS
) -> tuple[int, ...]:
    """Which of these seats speak before the next move, in order. Ask once at each step.

    They speak if the last move, or the deal, brought a card under debate. One order is drawn from
    `rng`, each as likely, and is gone through `rounds` times.
    """
    _check_match(match)
    rounds = check_rounds(rounds)
    if not opens_debate(match):
        return ()
    return speaking_order(match.state.setup.players, seats, rng, rounds)


def speaking_order(
    players: int, seats: Collection[int], rng: Random, rounds: int = TALK_ROUNDS
) -> tuple[int, ...]:
    """The turns of these seats in one debate."""
    return tuple(seat for seat in shuffled(range(players), rng) if seat in seats) * rounds


def cards_debated(match: Match[Any, Any, Any]) -> set[str]:
    """The cards that are before the table."""
    return set(debated(match.game, match.view(None))) if match.to_act else set()


def opens_debate(match: Match[Any, Any, Any]) -> bool:
    """Whether the last move, or the deal, brought a card under debate."""
    cards = cards_debated(match)
    return bool(cards and (not match.step or cards - cards_debated(match.undo())))


def say_for(
    match: Match[S, A, V], seat: int, remarks: Iterable[Remark] | Remark | None
) -> Match[S, A, V]:
    """The match after what a bot's `speak` returned. A remark over the seat's limits is dropped.

    Raises:
        IllegalAction: If a remark is refused for any other reason.
        SetupError: If it is another seat's, or no remark.
    """
    _check_match(match)
    for remark in own_remarks(seat, remarks):
        try:
            match = match.say(remark)
        except IllegalAction as error:
            if error.refusal.code not in _OVER_A_LIMIT:
                raise
    return match


def own_remarks(seat: int, spoken: Iterable[Remark] | Remark | None) -> list[Remark]:
    """What a bot's `speak` returned, as a list, or `SetupError`."""
    if spoken is None:
        return []
    is_several = isinstance(spoken, Iterable) and not isinstance(spoken, str | Mapping)
    remarks = [*cast(Iterable[Remark], spoken)] if is_several else [cast(Remark, spoken)]
    for remark in remarks:
        if not isinstance(remark, Remark) or remark.seat != seat:
            raise SetupError(f"`speak` must return remarks of seat {seat}, not {quoted(remark)}.")
    return remarks


def next_to_answer(match: AnyMatch, seats: Iterable[int]) -> int | None:
    """The first of these seats for which a pact waits. It speaks at once, before any other."""
    return next((seat for seat in seats if _declines_due(match, seat)), None)


def out_of_turn(remarks: Iterable[Remark]) -> list[Remark]:
    """What a bot that answers may say. It proposes nothing, or two bots might never stop."""
    return [remark for remark in remarks if not isinstance(remark, Pact)]


def _declines_due(match: AnyMatch, seat: int) -> list[Decline]:
    """A no to each pact that waits for a seat, unless it has used up its share of the talk."""
    pacts = match.conversation(seat).open_pacts
    declines = [Decline(seat, pact.id) for pact in pacts if seat in pact.waiting]
    return [each for each in declines if match.why_not_say(each) is None]


def decline_the_rest(match: AnyMatch, seat: int) -> AnyMatch:
    """The match once a seat has turned down every pact that it has left unanswered."""
    return say_what_fits(match, _declines_due(match, seat))


def withdraw_overtaken(match: AnyMatch, seat: int) -> AnyMatch:
    """The match once a seat has left each open pact on a vote that it has now cast.

    It does so whichever way it voted, or this would give its vote away.
    """
    may_offer = pledge_check(match, seat)
    declines = [
        Decline(seat, pact.id)
        for pact in match.conversation(seat).open_pacts
        if any(pledge.seat == seat and not may_offer(pledge) for pledge in pact.pledges)
    ]
    return say_what_fits(match, declines)


def say_what_fits(match: AnyMatch, remarks: Iterable[Remark]) -> AnyMatch:
    """The match after those of the remarks that it does not refuse."""
    for remark in remarks:
        if match.why_not_say(remark) is None:
            match = match.say(remark)
    return match


def check_rounds(rounds: object) -> int:
    """A number of rounds of talk as a plain int, or `SetupError`."""
    number = as_int(rounds)
    if number is None or number < 0:
        raise SetupError(f"Rounds of talk are a whole number, 0 or more, not {quoted(rounds)}.")
    return number


def _check_match(match: object) -> None:
    if not isinstance(match, Match):
        raise SetupError(f"Talk is part of a Match, so give one, not {quoted(match)}.")
