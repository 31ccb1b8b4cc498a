"""The rulebook's "How to Play?": the selection, the showdown, the debate and the count."""

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.speed import evolve
from civicgames.core.base.values import replaced
from civicgames.core.decks import without
from civicgames.core.turns import EVERY_SEAT, Every, clockwise, list_actions, out_of_turn
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.connections import Moves
from civicgames.eupg.derived import (
    amendment_decided,
    amendment_proposed,
    fitting_moves,
    in_pack_order,
    party_passed,
    passing,
    placement_of,
    seats_among,
    seats_except,
    selection_sealed,
    vote,
    votes_missing,
)
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.refusals import not_waited_for, why_not
from civicgames.eupg.seating import Team
from civicgames.eupg.stances import Side
from civicgames.eupg.state import State, make_standing, make_state, opinion_placed, place_of

_KINDS = (Support, Oppose, Propose, Pass)


def to_act(state: State) -> tuple[int, ...]:
    """Every member of every party that has yet to select, or that may still place an opinion."""
    return state.waiting


def legal_actions(state: State, seat: int | Every | None = EVERY_SEAT) -> tuple[Action, ...]:
    """The party's selections; or, after the showdown, its placements and then `Pass`."""
    return list_actions(_moves, state, seat, state.setup.players, state.waiting)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Why `apply` would refuse the action, or `None`."""
    move = _judge(state, action)
    return move if isinstance(move, Refusal) else None


def apply(state: State, action: Action) -> State:
    """Make a party's move. The last selection reveals them all, and the last move counts them."""
    move = _judge(state, action)
    if isinstance(move, Refusal):
        raise IllegalAction(move)
    team = state.seating.team_of[move.seat]
    if type(move) is Propose:
        state = _select(state, team, move)
        if not state.selections.waiting:
            state = _showdown(state)
    elif type(move) is Pass:
        state = _pass(state, team)
    else:
        state = _place(state, team, move)
    return state if state.waiting else _count(state)


def card_moves(state: State, seat: int) -> Moves:
    """The ways that the seat's party can put an opinion from its hand beside an amendment.

    First that is one of its own amendments. After the showdown, it is one of the proposed
    amendments on which the party has no opinion yet.
    """
    team = state.seating.team_of[seat]
    amendments = state.open_amendments[team.number] if state.standings else team.amendments
    return fitting_moves(state.setup.pack, seat, team.party, amendments, state.hands[team.number])


def _moves(state: State, seat: int) -> tuple[Action, ...]:
    """Every party must select, but none has to place its other opinions."""
    moves = card_moves(state, seat)
    return moves + passing(seat) if state.standings else moves


def _judge(state: State, action: Action) -> Action | Refusal:
    """The legal move that matches the action, or why there is none."""
    if refusal := out_of_turn(action, _KINDS, state.setup.players, state.waiting):
        return not_waited_for(state, action.seat) if refusal.code == "not-your-turn" else refusal
    if type(action) is Pass:
        return why_not(state, action) if state.selections.waiting else action
    if isinstance(action.amendment, str) and isinstance(action.opinion, str):
        for move in card_moves(state, action.seat):
            same_cards = move.opinion == action.opinion and move.amendment == action.amendment
            if same_cards and type(move) is type(action):
                return move
    return why_not(state, action)


def _select(state: State, team: Team, move: Propose) -> State:
    """Each party selects one of its amendments, with one supportive opinion, face down."""
    return make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections.commit(team.number, placement_of(team.party, move)),
        hands=state.hands,
        waiting=seats_except(state.waiting, team.seats),
        debate=state.debate,
        events=(selection_sealed(team.party, team.seats),),
    )


def _showdown(state: State) -> State:
    """When all are ready, the selections are shown at once. The other amendments are dropped."""
    setup, teams = state.setup, state.seating.teams
    selections = [each for each in state.selections.reveal() if each]
    proposed = in_pack_order(setup.pack, frozenset([each.amendment for each in selections]))
    missing = votes_missing(setup.rules, len(teams), 1)
    hands, standings, open_amendments, events = [], [], [], [*state.events]
    may_act: tuple[int, ...] = ()
    for team in teams:
        own = selections[team.number]
        hand, rivals = without(team.opinions, own.opinion), without(proposed, own.amendment)
        hands.append(hand)
        open_amendments.append(rivals)
        standings.append(make_standing(own.amendment, team.party, (own,), (), missing))
        events.append(amendment_proposed(team.party, team.seats, own.amendment, own.opinion))
        if fitting_moves(setup.pack, team.seats[0], team.party, rivals, hand):
            may_act += team.seats
    return make_state(
        setup=setup,
        seating=state.seating,
        selections=state.selections,
        hands=tuple(hands),
        standings=tuple(standings),
        open_amendments=tuple(open_amendments),
        waiting=seats_among(clockwise(state.seating.drawn.first, setup.players), may_act),
        debate=state.debate,
        events=tuple(events),
    )


def _place(state: State, team: Team, move: Support | Oppose) -> State:
    """An opinion goes from the hand to one side of an amendment, and stays there.

    The party may place no other opinion on that amendment. Those who had passed may act again.
    """
    placement, place = placement_of(team.party, move), place_of(state, move.amendment)
    standing = _with_opinion(state.standings[place], placement)
    hand = without(state.hands[team.number], move.opinion)
    still_open = without(state.open_amendments[team.number], move.amendment)
    may_act = state.waiting + state.passed
    if not fitting_moves(state.setup.pack, move.seat, team.party, still_open, hand):
        may_act = seats_except(may_act, team.seats)
    placed = opinion_placed(
        party=team.party,
        seats=team.seats,
        amendment=move.amendment,
        opinion=move.opinion,
        side=placement.side,
        missing=standing.missing,
    )
    return make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections,
        hands=replaced(state.hands, team.number, hand),
        standings=replaced(state.standings, place, standing),
        open_amendments=replaced(state.open_amendments, team.number, still_open),
        passed=(),
        waiting=seats_among(team.seats_after, may_act),
        debate=state.debate.add(placed),
        events=(placed,),
    )


def _with_opinion(standing: Standing, placement: Placement) -> Standing:
    """The amendment with one more opinion beside it. Opposition never cancels support."""
    support, opposition, missing = standing.support, standing.opposition, standing.missing
    if placement.side is Side.SUPPORT:
        support += (placement,)
        missing = missing - 1 if missing else 0
    else:
        opposition += (placement,)
    return make_standing(standing.amendment, standing.proposer, support, opposition, missing)


def _pass(state: State, team: Team) -> State:
    """The party places nothing, and is not asked again unless another party places an opinion."""
    event = party_passed(team.party, team.seats)
    return make_state(
        setup=state.setup,
        seating=state.seating,
        selections=state.selections,
        hands=state.hands,
        standings=state.standings,
        open_amendments=state.open_amendments,
        passed=state.passed + team.seats,
        waiting=seats_among(team.seats_after, seats_except(state.waiting, team.seats)),
        debate=state.debate.add(event),
        events=(event,),
    )


def _count(state: State) -> State:
    """Nobody has more to do. Every amendment that a majority of the parties supports passes."""
    rules, parties = state.setup.rules, len(state.seating.teams)
    decided = []
    for each in state.standings:
        support, opposition = len(each.support), len(each.opposition)
        passed = vote(rules, parties, support).passed
        decided.append(amendment_decided(each.amendment, support, opposition, passed))
    return evolve(state, events=(*state.events, *decided))
