"""What a review finds, as data, and the sentences on it."""

from collections.abc import Iterator
from typing import Any, Final, Literal

from attrs import astuple, frozen, has

from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.core.base.values import Value
from civicgames.core.bases import BaseAction
from civicgames.core.toolkit.story import Fact, Teller
from civicgames.core.votes import Choice

say = Phrasebook("debrief")


@frozen
class Chances(Value):
    """Each seat's expected share of the win, from one `step` on. It unpacks as `step, shares`."""

    step: int
    shares: tuple[float, ...]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.step, self.shares))

    def __getitem__(self, index: int) -> Any:
        return (self.step, self.shares)[index]


@frozen(kw_only=True)
class TurningPoint(Fact):
    """One move or count raised a contender's chances from `before` to `after`, beyond the noise.

    Attributes:
        error: The standard error of the difference.
    """

    before: float
    after: float
    error: float

    def reason(self, teller: Teller) -> str:
        return say(
            "The chances for {player} rise from {before}% to {after}%.",
            player=teller.who(self.seats),
            before=percent(self.before),
            after=percent(self.after),
        )


@frozen(kw_only=True)
class WhatIf(Fact):
    """Another choice in an open vote would have changed some chances, beyond the noise.

    Attributes:
        cast: The step at which the voter chose. The fact's step is the one that showed the choice.
        card: The card that the alternative is a yes, no or abstention on, if it is one.
        alternative: The voter's other move. A party's is given as its first seat's.
        affected: The seats of the contender whose chances these are.
        chance: Its share of the win after the choice that was made.
        otherwise: The same after the alternative.
        error: The standard error of the difference.
    """

    cast: int
    card: str | None
    alternative: BaseAction
    affected: tuple[int, ...]
    chance: float
    otherwise: float
    error: float

    def reason(self, teller: Teller) -> str:
        choice = choice_in(self.alternative)
        fields = {
            "voter": teller.who(self.seats, self.cast),
            "player": teller.who(self.affected),
            "chance": percent(self.chance),
            "otherwise": percent(self.otherwise),
        }
        if self.card and choice is Choice.NO:
            return say(
                "Had {voter} voted no on {card}, {player}'s chances would have been {otherwise}%, "
                "not {chance}%.",
                card=teller.title(self.card),
                **fields,
            )
        if self.card and choice is Choice.YES:
            return say(
                "Had {voter} voted yes on {card}, {player}'s chances would have been {otherwise}%, "
                "not {chance}%.",
                card=teller.title(self.card),
                **fields,
            )
        return say(
            "Had {voter} chosen “{move}”, {player}'s chances would have been {otherwise}%, "
            "not {chance}%.",
            move=teller.label(self.alternative),
            **fields,
        )


@frozen(kw_only=True)
class Decision(Fact):
    """One of the reviewed seat's moves, against the strongest other move that was tried.

    Attributes:
        action: The move that was made. A party's is given as the reviewed seat's.
        alternative: That other move.
        best: Whichever of the two did better.
        chance: The share of the win for the seat, with its partners, after `action`.
        loss: How much more it would have been after `alternative`. A gain is negative.
        error: The standard error of `loss`.
        verdict: `None` unless the loss or the gain is beyond the noise.
    """

    action: BaseAction
    alternative: BaseAction
    best: BaseAction
    chance: float
    loss: float
    error: float
    verdict: Literal["mistake", "good"] | None

    def reason(self, teller: Teller) -> str:
        move = teller.label(self.action)
        return sentences(
            say("“{move}” was a mistake.", move=move) if self.verdict == "mistake" else "",
            say("“{move}” was a good move.", move=move) if self.verdict == "good" else "",
            say(
                "With “{move}”, {player}'s chances would have been {otherwise}%, not {chance}%.",
                move=teller.label(self.alternative),
                player=teller.who(self.seats),
                chance=percent(self.chance),
                otherwise=percent(self.chance + self.loss),
            ),
        )


@frozen(kw_only=True, repr=False)
class Estimates(Value):
    """Everything that a review finds, as data.

    Attributes:
        seat: Whose it is; `None` for a spectator's.
        bot: The name of the kind of bot that played on.
        seed: The seed of its samples.
        playouts: How many games were played out.
        chances: At the start, at the end, and at the steps between that were measured.
        turning_points: The largest changes in those chances, oldest first.
        what_ifs: The open votes in which another choice would have mattered most, oldest first.
        examined: How many of the seat's decisions were tried against other moves.
        moves: Those of them that seemed to cost or gain the most, measured afresh; oldest first.
    """

    seat: int | None
    bot: str
    seed: int
    playouts: int
    chances: tuple[Chances, ...]
    turning_points: tuple[TurningPoint, ...]
    what_ifs: tuple[WhatIf, ...]
    examined: int
    moves: tuple[Decision, ...]


def percent(share: float) -> int:
    """A share in whole percents."""
    return round(100 * share)


def choice_in(action: object) -> Choice | None:
    """The yes, no or abstention that a move holds, if it holds one."""
    fields = astuple(action, recurse=False) if has(type(action)) else ()  # type: ignore[arg-type]
    return next((each for each in fields if isinstance(each, Choice)), None)


ESTIMATES: Final = (TurningPoint, WhatIf, Decision)
