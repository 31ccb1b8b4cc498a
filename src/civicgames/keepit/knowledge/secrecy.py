"""What a seat cannot know, stated apart from the view so that each can check the other."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from civicgames.core.decks import unseen
from civicgames.core.toolkit.secrets import Secrets
from civicgames.keepit.actions import (
    Action,
    Discard,
    Elect,
    HandIn,
    PlayPoint,
    Present,
    UsePower,
    Vote,
)
from civicgames.keepit.dealing import lay_out
from civicgames.keepit.events import CardPresented, VoteCounted
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.rules import apply
from civicgames.keepit.state import State


def secrets(state: State, actions: Sequence[Action], seat: int | None) -> Secrets:
    """Cards never seen, choices still sealed, which card went facedown, and secret ballots."""
    states = list(accumulate(actions, apply, initial=lay_out(state.setup)))
    seen = {card for each in states for card in _in_sight(each, seat)}
    seen.update(each.card for each in actions if isinstance(each, Present | UsePower) and each.card)
    sealed, swapped = _sealed_choices(states, actions, seat)
    return Secrets(
        shuffled=[
            ("laws", unseen(state.setup.pack.ids("laws"), seen)),
            ("first", state.setup.deal["first"][1:]),
        ],
        moves=sorted({*sealed, *_facedown_moves(states, actions, seat)}),
        swapped=swapped,
    )


def _in_sight(state: State, seat: int | None) -> list[str]:
    open_hands = state.constitution.open_hands
    cards = [
        c for other, hand in enumerate(state.hands) if open_hands or other == seat for c in hand
    ]
    return [*cards, *filter(None, state.handed_in)] if seat == state.president else cards


def _sealed_choices(
    states: Sequence[State], actions: Sequence[Action], seat: int | None
) -> tuple[list[int], list[list[int]]]:
    """Others' choices that are still sealed, and their votes of one weight in secret ballots."""
    pending: list[int] = []
    groups: list[list[int]] = []
    for index, (action, (before, after)) in enumerate(zip(actions, pairwise(states), strict=True)):
        if not isinstance(action, Vote | Elect | HandIn):
            continue
        motion = before.motion
        if action.seat != seat and not (motion and motion.ballot is Ballot.ROLL_CALL):
            pending.append(index)
        if motion and motion.ballot is Ballot.SECRET and _counted(after):
            groups += [
                [each for each in pending if motion.weights[actions[each].seat] == weight]
                for weight in sorted(set(motion.weights))
            ]
        if len(before.box.waiting) == 1:
            pending = []
    return pending, groups


def _counted(state: State) -> bool:
    return any(isinstance(event, VoteCounted) for event in state.events)


def _facedown_moves(
    states: Sequence[State], actions: Sequence[Action], seat: int | None
) -> list[int]:
    """Others' costs, points and hand-ins, since the seat last saw a card from the same hand."""
    hidden: list[list[int]] = [[] for _ in states[0].hands]
    for index, (action, after) in enumerate(zip(actions, states[1:], strict=True)):
        if isinstance(action, Discard | HandIn | PlayPoint) and action.seat != seat:
            hidden[action.seat].append(index)
        shown = [event.owner for event in after.events if isinstance(event, CardPresented)]
        if isinstance(action, UsePower) and action.power == Power.DECREE:
            shown.append(action.seat)
        if after.president == seat:
            shown += [giver for giver, card in enumerate(after.handed_in) if card]
        if after.constitution.open_hands or states[index].constitution.open_hands:
            shown += range(len(hidden))
        for holder in shown:
            hidden[holder] = []
    return [index for indices in hidden for index in indices]
