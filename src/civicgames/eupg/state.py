"""A position, and quick ways to make the values of a move."""

from enum import StrEnum

from attrs import field, frozen

from civicgames.core.base.log import Log
from civicgames.core.base.speed import constructor
from civicgames.core.base.speed import evolve as evolve
from civicgames.core.bases import BaseState
from civicgames.core.decks import Cards
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup
from civicgames.eupg.cards import Pack
from civicgames.eupg.connections import Moves
from civicgames.eupg.events import (
    AmendmentDecided,
    AmendmentProposed,
    Event,
    OpinionPlaced,
    PartyPassed,
)
from civicgames.eupg.options import Rules
from civicgames.eupg.placements import Placement, Placements, Standing
from civicgames.eupg.seating import Seating
from civicgames.eupg.stances import Side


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
        supported: Each amendment, once for each opinion in its favour. So with `opposed`.
        choices: From the showdown, the placements that are still open to each seat.
    """

    setup: Setup[Rules, Pack]
    seating: Seating = field(eq=False)
    selections: Sealed[Placement]
    supported: Cards = ()
    opposed: Cards = ()
    choices: tuple[Moves, ...] = ()
    waiting: tuple[int, ...]
    debate: Log[OpinionPlaced | PartyPassed]
    events: tuple[Event, ...] = field(eq=False)

    @property
    def phase(self) -> Phase:
        """Whether the parties are selecting, placing opinions, or done."""
        if self.selections.waiting:
            return Phase.SELECTION
        return Phase.DEBATE if self.waiting else Phase.OVER


def revealed(state: State) -> list[Placement]:
    """Each party's selection, once all are in."""
    return [each for each in state.selections.reveal() if each is not None]


def on_table(state: State) -> list[Placement]:
    """Every opinion that lies beside an amendment, in the order of their placing."""
    if state.selections.waiting:
        return []
    return revealed(state) + [
        make_placement(party=it.party, amendment=it.amendment, opinion=it.opinion, side=it.side)
        for it in state.debate
        if isinstance(it, OpinionPlaced)
    ]


def standings(state: State) -> tuple[Standing, ...]:
    """Each party's amendment with the opinions beside it. There are none before the showdown."""
    beside: dict[str, dict[Side, Placements]] = {}
    for each in on_table(state):
        if each.amendment not in beside:
            beside[each.amendment] = {Side.SUPPORT: (), Side.OPPOSITION: ()}
        beside[each.amendment][each.side] += (each,)
    return tuple(
        [
            _standing(
                amendment=amendment,
                proposer=placed[Side.SUPPORT][0].party,
                support=placed[Side.SUPPORT],
                opposition=placed[Side.OPPOSITION],
                missing=state.seating.missing[state.supported.count(amendment)],
            )
            for amendment, placed in beside.items()
        ]
    )


def hands(state: State, table: tuple[Standing, ...]) -> list[Cards]:
    """Each party's opinions that are not on the `table`, which is the state's `standings`."""
    placed = {each.opinion for it in table for each in it.support + it.opposition}
    teams = state.seating.teams
    return [tuple([card for card in team.opinions if card not in placed]) for team in teams]


def passed(state: State) -> list[str]:
    """The parties that have passed since the last placement: they have a choice, but no turn."""
    able = [team for team in state.seating.teams if state.choices and state.choices[team.seats[0]]]
    return [team.party for team in able if team.seats[0] not in state.waiting]


make_state = constructor(State)
make_placement = constructor(Placement)
_standing = constructor(Standing)
amendment_proposed = constructor(AmendmentProposed)
opinion_placed = constructor(OpinionPlaced)
amendment_decided = constructor(AmendmentDecided)
