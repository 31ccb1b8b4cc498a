"""The Council's votes as data, and who can carry one."""

from collections.abc import Iterator, Set

from civicgames.core.toolkit.electorate import Electorate
from civicgames.core.toolkit.minutes import (
    ON_A_CARD,
    Minutes,
    VoteRecord,
    for_and_against,
    one_seat_each,
)
from civicgames.core.votes import tally
from civicgames.ontheboard.events import CouncilVoted, LawSubmitted
from civicgames.ontheboard.view import View


def votes_counted(minutes: Minutes) -> Iterator[VoteRecord]:
    """The Council's vote, if the last move ended one. Hard Power is in its tally's tie-break."""
    for event in minutes.events:
        if isinstance(event, CouncilVoted):
            yield VoteRecord(
                step=minutes.step,
                question=ON_A_CARD,
                card=event.law,
                proposers=(next(minutes.latest(LawSubmitted)).seat,),
                voters=one_seat_each(len(event.votes)),
                choices=event.votes,
                weights=(1,) * len(event.votes),
                tally=event.tally,
                passed=event.tally.passed,
            )


def electorate(view: View) -> Electorate:
    """Who carries the Council. A tie fails until everyone's Hard Power has been shown."""
    seats = range(view.players)
    hard = shown_hard_power(view)

    def carries(coalition: Set[int]) -> bool:
        return tally(for_and_against(coalition, seats), tie_weights=hard).passed

    return Electorate(voters=one_seat_each(view.players), carries=carries)


def shown_hard_power(view: View) -> list[int] | None:
    """Each seat's Hard Power, if all of it has been shown."""
    if len(view.revealed_powers) < view.players:
        return None
    return [split.hard for split in view.powers if split]
