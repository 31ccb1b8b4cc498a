"""The items that can be on a term's agenda. `flow.py` says what each does."""

from typing import Final, NewType, TypeAlias

Step = NewType("Step", str)

Agenda: TypeAlias = "tuple[Step, Agenda] | None"
"""The first step and the rest, or `None` if there is nothing to do."""

BEGIN_TERM: Final = Step("begin-term")
OPENING_WINDOW: Final = Step("opening-window")
ACT: Final = Step("act")
END_TERM: Final = Step("end-term")
SUCCESSION: Final = Step("succession")

BEFORE_VOTE: Final = Step("before-vote")
VOTE_ON_CARD: Final = Step("vote-on-card")
COUNT: Final = Step("count")
PASS_BILL: Final = Step("pass-bill")

ENACT: Final = Step("enact")
POINT: Final = Step("point")
CHECK_END: Final = Step("check-end")

NEXT_IN_WINDOW: Final = Step("next-in-window")
NEXT_TO_ACCUSE: Final = Step("next-to-accuse")
PAYMENT: Final = Step("payment")
