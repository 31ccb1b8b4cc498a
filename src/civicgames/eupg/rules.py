"""The rulebook's "How to Play?": the selection, the showdown, the debate and the count."""

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.turns import EVERY_SEAT, Every, list_actions, out_of_turn
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.connections import PASS_OF, Moves
from civicgames.eupg.placements import Placement
from civicgames.eupg.refusals import not_waited_for, why_not
from civicgames.eupg.seating import Team
from civicgames.eupg.stances import Side
from civicgames.eupg.state import (
    State,
    amendment_decided,
    amendment_proposed,
    evolve,
    make_placement,
    make_state,
    opinion_placed,
    revealed,
)

_KINDS = (Support, Oppose, Propose, Pass)


def to_act(state: State) -> tuple[int, ...]:
    """Every member of every party that has yet to select, or that may still place an opinion."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """The party's selections; or, after the showdown, its placements and then `Pass`."""
    return list_actions(_listed, state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    move = _judge(state, action)
    return move if isinstance(move, Refusal) else None


def apply(state: State, action: Action) -> State:
    """Make a party's move. The last selection reveals them all, and the last move counts them."""
    move = _judge(state, action)
    if isinstance(move, Refusal):
        raise IllegalAction(move)
    team = state.seating.team_of[action.seat]
    if isinstance(move, Propose):
        state = _select(state, team, move)
    elif isinstance(move, Pass):
        state = _pass(state, team)
    else:
        state = _place(state, team, move)
    return state if state.waiting else _count(state)


def _listed(state: State, seat: int) -> tuple[Action, ...]:
    if state.selections.waiting:
        return _selections(state, seat)
    return (*state.choices[seat], PASS_OF[seat])


def _selections(state: State, seat: int) -> Moves:
    team = state.seating.team_of[seat]
    return state.seating.connections.moves(seat, team.party, team.amendments)


def _judge(state: State, action: Action) -> Action | Refusal:
    """The legal move that the action stands for, or why there is none."""
    if refusal := out_of_turn(action, _KINDS, state.setup.players, state.waiting):
        return not_waited_for(state, action.seat) if refusal.code == "not-your-turn" else refusal
    seat, selecting = action.seat, state.selections.waiting
    if isinstance(action, Pass):
        return why_not(state, action) if selecting else action
    if isinstance(action.amendment, str) and isinstance(action.opinion, str):
        for move in _selections(state, seat) if selecting else state.choices[seat]:
            same_cards = move.opinion == action.opinion and move.amendment == action.amendment
            if same_cards and type(move) is type(action):
                return move
    return why_not(state, action)


def _select(state: State, team: Team, move: Propose) -> State:
    """Each party selects one of its amendments, with one supportive opinion, face down."""
    selection = make_placement(
        party=team.party, amendment=move.amendment, opinion=move.opinion, side=Side.SUPPORT
    )
    state = make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections.commit(team.number, selection),
        waiting=tuple([seat for seat in state.waiting if seat not in team.seats]),
        debate=state.debate,
        events=(team.sealed,),
    )
    return state if state.selections.waiting else _showdown(state)


def _showdown(state: State) -> State:
    """When all are ready, the selections are shown at once. The other amendments are dropped."""
    seating, connections, selections = state.seating, state.seating.connections, revealed(state)
    amendments = connections.in_order([each.amendment for each in selections])
    choices = [
        left_after(selections[team.number], connections.moves(seat, team.party, amendments))
        for seat, team in enumerate(seating.team_of)
    ]
    proposed = [
        amendment_proposed(
            party=team.party, seats=team.seats, amendment=own.amendment, opinion=own.opinion
        )
        for team, own in zip(seating.teams, selections, strict=True)
    ]
    return make_state(
        setup=state.setup,
        seating=seating,
        selections=state.selections,
        supported=amendments,
        choices=tuple(choices),
        waiting=tuple([seat for seat in seating.seats if choices[seat]]),
        debate=state.debate,
        events=(*state.events, *proposed),
    )


def _place(state: State, team: Team, move: Support | Oppose) -> State:
    """Place an opinion for good. Those who had passed may act again."""
    supported, opposed, choices = state.supported, state.opposed, [*state.choices]
    if isinstance(move, Support):
        side, supported = Side.SUPPORT, (*supported, move.amendment)
    else:
        side, opposed = Side.OPPOSITION, (*opposed, move.amendment)
    for seat in team.seats:
        choices[seat] = left_after(move, choices[seat])
    placed = opinion_placed(
        party=team.party,
        seats=team.seats,
        amendment=move.amendment,
        opinion=move.opinion,
        side=side,
        missing=state.seating.missing[supported.count(move.amendment)],
    )
    return make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections,
        supported=supported,
        opposed=opposed,
        choices=tuple(choices),
        waiting=tuple([seat for seat in team.seats_after if choices[seat]]),
        debate=state.debate.add(placed),
        events=(placed,),
    )


def left_after(placed: Placement | Propose | Support | Oppose, choices: Moves) -> Moves:
    """An opinion is used once, and a party has only one opinion on an amendment."""
    return tuple(
        [it for it in choices if it.opinion != placed.opinion and it.amendment != placed.amendment]
    )


def _pass(state: State, team: Team) -> State:
    """A party need not use its opinions."""
    others = [seat for seat in team.seats_after if seat in state.waiting and seat not in team.seats]
    return make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections,
        supported=state.supported,
        opposed=state.opposed,
        choices=state.choices,
        waiting=tuple(others),
        debate=state.debate.add(team.passed),
        events=(team.passed,),
    )


def _count(state: State) -> State:
    """Nobody has more to do, so every amendment is decided. Several may pass."""
    decided = []
    for selection in revealed(state):
        support = state.supported.count(selection.amendment)
        decided.append(
            amendment_decided(
                amendment=selection.amendment,
                support=support,
                opposition=state.opposed.count(selection.amendment),
                passed=state.seating.missing[support] == 0,
            )
        )
    return evolve(state, events=(*state.events, *decided))
