"""What a player can say."""

from typing import Annotated, Final, TypeAlias

from attrs import frozen

from civicgames.core.base.annotations import Distinct
from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.values import Tagged, as_int
from civicgames.core.data.documents import whole_numbers
from civicgames.core.toolkit.pledges import Pledge, Spoken, malformed

say = Phrasebook("talk")

MOST_PLEDGES: Final = 16

Listeners: TypeAlias = Annotated[tuple[int, ...], Distinct(1)] | None


@frozen
class Message(Spoken, Tagged):
    """Free text.

    Attributes:
        seat: Who says it.
        to: The seats that it is whispered to. `None` is the whole table, spectators included.
    """

    seat: int
    text: str
    to: Listeners = None


@frozen
class Pact(Spoken, Tagged):
    """A proposed exchange of pledges. It is made once every other seat that it pledges accepts.

    Attributes:
        seat: Who proposes it.
        to: The seats that it is whispered to, all those that it pledges among them. `None` is
            the whole table.
        text: Words to go with it.
    """

    seat: int
    pledges: Annotated[tuple[Pledge, ...], Distinct(1, MOST_PLEDGES)]
    to: Listeners = None
    text: str = ""


@frozen
class Accept(Spoken, Tagged):
    """A pledged `seat` agrees to the open `pact` with this id."""

    seat: int
    pact: str


@frozen
class Decline(Spoken, Tagged):
    """A pledged `seat` turns down the open `pact` with this id, or its proposer withdraws it."""

    seat: int
    pact: str


Remark: TypeAlias = Message | Pact | Accept | Decline


def remark_from_data(data: object, *, seat: int | None) -> Remark:
    """The remark that a client sent. `seat` is the sender's, as the host knows it.

    Raises:
        IllegalAction: With the code `malformed-remark`, or `not-your-seat` for another seat's.
    """
    remark = read_remark(data)
    if as_int(seat) != remark.seat:
        raise IllegalAction(
            Refusal("not-your-seat", say("A player speaks only for their own seat."))
        )
    return remark


def read_remark(data: object) -> Remark:
    """The remark in some data, whoever it is from."""
    try:
        remark: Remark = structure(whole_numbers(data), Remark)
    except Mismatch as mismatch:
        raise mismatch.cause or malformed(mismatch) from None
    return remark
