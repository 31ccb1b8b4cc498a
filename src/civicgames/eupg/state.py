"""What lies on the table, and quick constructors for the values that a move makes."""

from enum import StrEnum

from attrs import field, frozen

from civicgames.core.base.log import Log
from civicgames.core.base.speed import constructor
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.eupg.cards import Pack
from civicgames.eupg.events import (
    Event,
    OpinionPlaced,
    PartyPassed,
)
from civicgames.eupg.options import Rules
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.seating import Seating


class Phase(StrEnum):
    """Where a game stands."""

    SELECTION = "selection"
    DEBATE = "debate"
    OVER = "over"


@frozen(kw_only=True, repr=False, weakref_slot=False)
class State(BaseState):
    """A game of EUPG. Only `setup`, `phase` and `events` are public; look through a view.

    Until the showdown, nothing but `selections` depends on what was selected.

    Attributes:
        seating: Who plays which party.
        selections: Each party's face-down amendment, with the opinion that supports it.
        hands: Each party's opinions. A selected one leaves the hand at the showdown.
        standings: From the showdown, each party's amendment with the opinions beside it.
        open_amendments: For each party, the proposed amendments that have no opinion of its yet.
        passed: The seats of the parties that have passed since the last placement.
        waiting: The seats that may act.
        debate: Every placement and pass so far.
    """

    setup: Setup[Rules, Pack]
    seating: Seating = field(eq=False)
    selections: Sealed[Placement]
    hands: tuple[Cards, ...]
    standings: tuple[Standing, ...] = ()
    open_amendments: tuple[Cards, ...] = ()
    passed: tuple[int, ...] = ()
    waiting: tuple[int, ...]
    debate: Log[OpinionPlaced | PartyPassed]
    events: tuple[Event, ...] = field(eq=False)

    @property
    def phase(self) -> Phase:
        """Whether the parties are selecting, placing opinions, or done."""
        if not self.waiting:
            return Phase.OVER
        return Phase.SELECTION if self.selections.waiting else Phase.DEBATE


def place_of(state: State, amendment: str) -> int:
    """Where a proposed amendment is among the standings."""
    place = 0
    while state.standings[place].amendment != amendment:
        place += 1
    return place


def on_table(state: State) -> list[Placement]:
    """Every opinion that lies beside an amendment."""
    return [each for it in state.standings for each in it.support + it.opposition]


make_state = constructor(State)
make_standing = constructor(Standing)
opinion_placed = constructor(OpinionPlaced)
