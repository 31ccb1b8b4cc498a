"""The rulebook's "How to Play?": the selection, the showdown, and the debate that follows."""

from collections.abc import Callable
from functools import lru_cache

from civicgames.core.errors import IllegalAction, Refusal
from civicgames.core.quick import evolver, maker
from civicgames.core.reuse import made
from civicgames.core.sealed import Sealed
from civicgames.core.turns import EVERY_SEAT, Every, clockwise, list_actions, out_of_turn
from civicgames.core.values import replaced
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.events import AmendmentDecided, AmendmentProposed, OpinionPlaced
from civicgames.eupg.moves import Move
from civicgames.eupg.refusals import not_waited_for, why_not
from civicgames.eupg.state import State, Team, revealed

_KINDS = (Support, Oppose, Propose, Pass)
_evolve, _state = evolver(State), maker(State)


def to_act(state: State) -> tuple[int, ...]:
    """Every member of every party that has yet to select, or that may still place an opinion."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """The party's selections; or, after the reveal, its placements and then `Pass`."""
    if type(seat) is int and seat in state.waiting:
        team = state.seating.by_seat[seat]
        return _listed(team, seat, state.open & team.bits)
    return list_actions(legal_actions, state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    judged = _judge(state, action)
    return judged if isinstance(judged, Refusal) else None


def apply(state: State, action: Action) -> State:
    """Make a party's move. The last selection reveals them all, and the last move counts them."""
    move = _judge(state, action)
    if isinstance(move, Refusal):
        raise IllegalAction(move)
    party = state.seating.numbers[action.seat]
    if move is None:
        after = _pass(state, party)
    elif move.kind is Propose:
        after = _select(state, party, move)
    else:
        after = _place(state, party, move)
    return after if after.waiting else _count(after)


def _judge(state: State, action: Action) -> Move | Refusal | None:
    """The open move that the action makes, `None` for a pass, or a refusal."""
    kinds = _KINDS if type(action) in _KINDS else ()  # A subclass is never listed.
    if refusal := out_of_turn(action, kinds, state.setup.players, state.waiting):
        return not_waited_for(state, action.seat) if refusal.code == "not-your-turn" else refusal
    if isinstance(action, Pass):
        return why_not(state, action) if state.sealed.waiting else None
    if isinstance(action.amendment, str) and isinstance(action.opinion, str):
        team = state.seating.by_seat[action.seat]
        move = team.moves.get((type(action), action.amendment, action.opinion))
        if move is not None and move.bit & state.open:
            return move
    return why_not(state, action)


def _select(state: State, party: int, selection: Move) -> State:
    seating, sealed = state.seating, state.sealed.commit(party, selection.number)
    if not sealed.waiting:
        return _reveal(state, sealed, party)
    return _evolve(
        state,
        sealed=sealed,
        active=sealed.waiting,
        waiting=_members(seating.numbers, seating.drawn.first, sealed.waiting),
        events=(seating.teams[party].sealed,),
    )


def _reveal(state: State, sealed: Sealed[int], last: int) -> State:
    """The showdown. Each amendment starts with its own party's support; the others are dropped."""
    seating, teams = state.seating, state.seating.teams
    selections = revealed(seating, sealed)
    invited = closed = 0
    for move in selections:
        invited |= move.invites
        closed |= move.closes
    moves = invited & ~closed
    able = tuple([party for party in state.able if moves & teams[party].bits])
    return _evolve(
        state,
        sealed=sealed,
        open=moves,
        able=able,
        active=able,
        waiting=_members(seating.numbers, seating.drawn.first, able),
        support=(1,) * len(teams),
        opposition=(0,) * len(teams),
        events=(teams[last].sealed, *map(_proposed, teams, selections)),
    )


def _place(state: State, party: int, move: Move) -> State:
    """Place an opinion for good. Those who had passed may act again."""
    seating, support, opposition = state.seating, state.support, state.opposition
    team, proposer = seating.teams[party], seating.parties.index(move.proposer)
    if move.kind is Support:
        support = _one_more(support, proposer)
    else:
        opposition = _one_more(opposition, proposer)
    moves = state.open & ~move.closes
    able = state.able if moves & team.bits else _without(state.able, party)
    placed = _placed(team, move, seating.needed - support[proposer])
    waiting = _members(seating.numbers, team.following, able)
    return _state(
        state.setup,
        seating,
        state.sealed,
        moves,
        able,
        able,  # Nobody counts as having passed.
        waiting,
        support,
        opposition,
        state.debate.add(placed),
        (placed,),
    )


def _pass(state: State, party: int) -> State:
    team, active = state.seating.teams[party], _without(state.active, party)
    return _evolve(
        state,
        active=active,
        waiting=_members(state.seating.numbers, team.following, active),
        debate=state.debate.add(team.passed),
        events=(team.passed,),
    )


def _count(state: State) -> State:
    """Nobody has more to do, so every amendment is decided. Several may pass."""
    needed = [state.seating.needed] * len(state.support)
    selections = revealed(state.seating, state.sealed)
    decided = map(_decided, selections, state.support, state.opposition, needed)
    return _evolve(state, events=(*state.events, *decided))


# The values that moves need are few, so each is made once.


@lru_cache(maxsize=8192)
def _listed(team: Team, seat: int, moves: int) -> tuple[Action, ...]:
    actions = [_action(move, seat) for move in team.moves.values() if move.bit & moves]
    return tuple(actions) if isinstance(actions[0], Propose) else (*actions, Pass(seat))


def _action(move: Move, seat: int) -> Action:
    kind: Callable[[int, str, str], Action] = move.kind
    return made(kind, seat, move.placement.amendment, move.placement.opinion)


@lru_cache(maxsize=4096)
def _members(numbers: tuple[int, ...], start: int, parties: tuple[int, ...]) -> tuple[int, ...]:
    """The seats of these parties, clockwise from `start`."""
    return tuple(seat for seat in clockwise(start, len(numbers)) if numbers[seat] in parties)


@lru_cache(maxsize=2048)
def _one_more(counts: tuple[int, ...], party: int) -> tuple[int, ...]:
    return replaced(counts, party, counts[party] + 1)


@lru_cache(maxsize=64)
def _without(parties: tuple[int, ...], party: int) -> tuple[int, ...]:
    return tuple(each for each in parties if each != party)


@lru_cache(maxsize=1024)
def _proposed(team: Team, move: Move) -> AmendmentProposed:
    amendment, opinion = move.placement.amendment, move.placement.opinion
    return AmendmentProposed(
        party=team.party, seats=team.seats, amendment=amendment, opinion=opinion
    )


@lru_cache(maxsize=4096)
def _placed(team: Team, move: Move, short: int) -> OpinionPlaced:
    return OpinionPlaced(
        party=team.party,
        seats=team.seats,
        amendment=move.placement.amendment,
        opinion=move.placement.opinion,
        side=move.placement.side,
        missing=max(short, 0),
    )


@lru_cache(maxsize=1024)
def _decided(selection: Move, support: int, opposition: int, needed: int) -> AmendmentDecided:
    """Opposition never cancels support."""
    return AmendmentDecided(
        amendment=selection.placement.amendment,
        support=support,
        opposition=opposition,
        passed=support >= needed,
    )
