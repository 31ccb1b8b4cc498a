"""What a seat cannot know, stated apart from the view so that each can check the other."""

from collections.abc import Iterator, Sequence

from civicgames.core.toolkit.secrets import Secrets
from civicgames.ontheboard.actions import Action, SplitPower, UseSoftPower, Vote
from civicgames.ontheboard.dealing import roll_off
from civicgames.ontheboard.events import CommissionerAppointed, CouncilVoted
from civicgames.ontheboard.state import Phase, State


def secrets(state: State, actions: Sequence[Action], seat: int | None) -> Secrets:
    """The stack, other charters, dice not yet rolled, and the choices that others still hide."""
    return Secrets(
        shuffled=[
            ("laws", state.stack),
            *(("charters", alike) for alike in _charters(state, seat)),
            *_dice(state),
        ],
        moves=[index for index in _hidden_moves(state, actions) if actions[index].seat != seat],
    )


def _charters(state: State, seat: int | None) -> list[list[str]]:
    """Groups of charters that have paid alike so far, and one of those that are in the box."""
    pack, dealt = state.setup.pack, state.charters
    over = state.phase is Phase.OVER
    hidden = [] if over else [card for owner, card in enumerate(dealt) if owner != seat]

    def paid(card: str) -> frozenset[tuple[str, int]]:
        charter = pack.charter(card)
        met = [goal for goal in charter.supports if goal.law in state.acquis]
        met += [goal for goal in charter.opposes if goal.law in state.defeated]
        return frozenset((goal.law, goal.points) for goal in met)

    groups: dict[object, list[str]] = {paid(card): [] for card in hidden}
    boxed: list[str] = []
    for card in (*hidden, *state.setup.deal["charters"][len(dealt) :]):
        groups.get(paid(card), boxed).append(card)
    return [*groups.values(), boxed]


def _dice(state: State) -> Iterator[tuple[str, Sequence[int]]]:
    """A roll-off shows only who came first of those who rolled."""
    deal = state.setup.deal
    yield "first", deal["first"] if state.phase is Phase.SETUP else deal["first"][1:]
    appointed = {e.portfolio: e for e in state.history if isinstance(e, CommissionerAppointed)}
    for portfolio in state.setup.pack.ids("portfolios"):
        name, event = roll_off(portfolio), appointed.get(portfolio)
        rolled = event.roll_off if event else ()
        yield name, [seat for seat in deal[name] if seat not in rolled]
        if event and rolled:
            yield name, [seat for seat in rolled if seat != event.seat]


def _hidden_moves(state: State, actions: Sequence[Action]) -> Iterator[int]:
    """All of set-up while it lasts; then unused power splits, and the votes still sealed."""
    if state.phase is Phase.SETUP:
        yield from range(len(actions))
        return
    counts = [event.tally for event in state.history if isinstance(event, CouncilVoted)]
    if all(count.yes != count.no for count in counts):
        used = {action.seat for action in actions if isinstance(action, UseSoftPower)}
        for index, action in enumerate(actions):
            if isinstance(action, SplitPower) and action.seat not in used:
                yield index
    votes = [index for index, action in enumerate(actions) if isinstance(action, Vote)]
    yield from votes[len(counts) * state.setup.players :]
