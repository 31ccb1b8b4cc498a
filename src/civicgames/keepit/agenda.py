"""The order in which things happen: the steps of a term, and the steps that a move sets off.

A state's agenda is the steps that are still to come in this term. The game takes them in order
until one has to ask a player. That player's move may set off more steps, which come before the
rest. A step does nothing unless the options and the laws then in force call for it.
`play/flow.py` names the function that carries out each step.
"""

from enum import StrEnum, auto
from typing import Final, TypeAlias


class Step(StrEnum):
    """One thing that the rules do, or ask a player to do."""

    SKIP_PUNISHED_PRESIDENT = auto()
    REFILL_HANDS = auto()
    DRAW_FOR_TERM = auto()
    HAND_IN_CARDS = auto()
    POWERS_AT_START = auto()
    PRESIDENT_ACTS = auto()
    END_TERM = auto()
    ACCUSATIONS = auto()
    SUCCESSION = auto()

    ACCUSATIONS_IN_DEBATE = auto()
    PICK_VOTERS = auto()
    POWERS_BEFORE_VOTE = auto()
    VOTE_ON_CARD = auto()
    COUNT_VOTES = auto()
    POWERS_AFTER_VOTE = auto()
    PASS_CARD = auto()

    SETTLE_READING = auto()
    ENACT_LAW = auto()
    PLAY_POINT_CARD = auto()
    CHECK_END = auto()

    DRAW_NEW_HAND = auto()
    POWERS_MID_TERM = auto()

    ASK_NEXT_PLAYER = auto()
    PAY_FOR_POWER = auto()
    CARRY_OUT_POWER = auto()


Steps: TypeAlias = tuple[Step, ...]

A_TERM: Final[Steps] = (
    Step.SKIP_PUNISHED_PRESIDENT,
    Step.REFILL_HANDS,
    Step.DRAW_FOR_TERM,
    Step.HAND_IN_CARDS,
    Step.POWERS_AT_START,
    Step.PRESIDENT_ACTS,  # Again after each action, until the President has finished.
    Step.END_TERM,
    Step.ACCUSATIONS,
    Step.SUCCESSION,
)

AFTER_PRESENTING: Final[Steps] = (
    Step.ACCUSATIONS_IN_DEBATE,
    Step.PICK_VOTERS,
    Step.POWERS_BEFORE_VOTE,
    Step.PICK_VOTERS,  # Only if a law that was decreed just now allows it.
    Step.VOTE_ON_CARD,
)
AFTER_CALLING_A_VOTE: Final[Steps] = (Step.COUNT_VOTES,)
AFTER_WINNING_THE_VOTE: Final[Steps] = (Step.POWERS_AFTER_VOTE, Step.PASS_CARD)
AFTER_PASSING: Final[Steps] = (
    Step.SETTLE_READING,
    Step.ENACT_LAW,
    Step.PLAY_POINT_CARD,
    Step.CHECK_END,
)

AFTER_A_FLIP: Final[Steps] = (Step.CHECK_END, Step.POWERS_MID_TERM)
AFTER_DISCARDING_THE_HAND: Final[Steps] = (Step.DRAW_NEW_HAND, Step.POWERS_MID_TERM)

AFTER_OPENING_A_WINDOW: Final[Steps] = (Step.ASK_NEXT_PLAYER,)
AFTER_ANNOUNCING_A_POWER: Final[Steps] = (Step.PAY_FOR_POWER, Step.CARRY_OUT_POWER)
AFTER_A_DECREE: Final[Steps] = (Step.SETTLE_READING, Step.ENACT_LAW, Step.CHECK_END)
