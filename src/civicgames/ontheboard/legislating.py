"""The rulebook's "Legislative process", from the Agenda to the Acquis."""

from civicgames.core.decks import draw
from civicgames.core.turns import next_seat
from civicgames.core.votes import Choice
from civicgames.ontheboard import events
from civicgames.ontheboard.actions import Pass, Submit, Trash, UseSoftPower, Vote
from civicgames.ontheboard.cards import Fate, Law
from civicgames.ontheboard.conditions import council_support, supporters
from civicgames.ontheboard.derived import (
    charter_points,
    empty_ballot,
    involved_seats,
    responsible_seats,
    tally,
)
from civicgames.ontheboard.events import Stage
from civicgames.ontheboard.parliament import count_parliament, meps_in, with_soft_power
from civicgames.ontheboard.state import NextState, Phase, make_debate

# Law proposal


def give_turn(state: NextState, seat: int) -> None:
    """A player who is responsible for no card on the Agenda is skipped, and so on clockwise."""
    responsible = responsible_seats(state.setup.pack, state.commission)
    can_act = [responsible[law] for law in state.agenda]
    while seat not in can_act:
        state.announce(events.turn_skipped(seat=seat))
        seat = next_seat(seat, state.setup.players)
    state.phase, state.waiting = Phase.AGENDA, (seat,)


def pass_turn(state: NextState, action: Pass) -> None:
    """The Agenda stays as it is, and the turn goes to the left."""
    state.passed += (action.seat,)
    state.announce(events.turn_passed(seat=action.seat))
    give_turn(state, next_seat(action.seat, state.setup.players))


def trash(state: NextState, action: Trash) -> None:
    """A trashed law is defeated at once."""
    law = state.setup.pack.law(action.law)
    state.passed = ()
    state.announce(events.law_trashed(seat=action.seat, law=law.id))
    _defeat(state, law, Stage.AGENDA)


def submit(state: NextState, action: Submit) -> None:
    """A submitted law goes to the Parliament."""
    law = state.setup.pack.law(action.law)
    state.passed = ()
    state.announce(events.law_submitted(seat=action.seat, law=law.id))
    _send_to_parliament(state, law, action.seat)


# Voting in the Parliament


def _send_to_parliament(state: NextState, law: Law, proposer: int) -> None:
    """The MEPs vote. Without a majority, a proposer who has a supporting MEP is asked."""
    pack, parties = state.setup.pack, supporters(law, state)
    count = count_parliament(pack, state.parliament, parties)
    state.announce(events.parliament_voted(law=law.id, tally=count))
    state.debate = make_debate(law=law.id, proposer=proposer, parliament=count)
    if count.passed:
        _send_to_council(state, law)
    elif meps_in(pack, state.meps[proposer], parties):
        state.phase = Phase.PARLIAMENT
    else:
        _defeat(state, law, Stage.PARLIAMENT)


def use_soft_power(state: NextState, action: UseSoftPower) -> None:
    """The proposer shows its Soft Power, and the MEPs are counted again with it."""
    assert state.debate is not None
    seat, law, soft = action.seat, _debated_law(state), state.power(action.seat).soft
    own = meps_in(state.setup.pack, state.meps[seat], supporters(law, state))
    count = with_soft_power(state.debate.parliament, own, soft)
    state.revealed_powers = tuple(sorted({*state.revealed_powers, seat}))
    state.announce(events.soft_power_used(seat=seat, law=law.id, meps=own, soft=soft, tally=count))
    if count.passed:
        state.debate = make_debate(law=law.id, proposer=seat, parliament=count)
        _send_to_council(state, law)
    else:
        _defeat(state, law, Stage.PARLIAMENT)


def decline_soft_power(state: NextState, action: Pass) -> None:
    """The law falls, and the proposer's split stays as secret as it was."""
    law = _debated_law(state)
    state.announce(events.soft_power_declined(seat=action.seat, law=law.id))
    _defeat(state, law, Stage.PARLIAMENT)


def _debated_law(state: NextState) -> Law:
    assert state.debate is not None
    return state.setup.pack.law(state.debate.law)


# The Council votes on the proposal


def _send_to_council(state: NextState, law: Law) -> None:
    """Every player votes, unless the red box has settled the Council's support."""
    if met := council_support(law, state):
        state.announce(events.council_supported(law=law.id, because=met.law, fate=met.fate))
        _enact(state, law)
    else:
        state.ballot = empty_ballot(state.setup.players)
        state.phase, state.waiting = Phase.COUNCIL, state.ballot.waiting


def vote(state: NextState, action: Vote) -> None:
    """A vote stays sealed until all are in."""
    assert state.ballot is not None
    choice = Choice.YES if action.choice == "yes" else Choice.NO
    state.ballot = state.ballot.commit(action.seat, choice)
    state.waiting = state.ballot.waiting
    state.announce_sealed(events.vote_cast(seat=action.seat))
    if not state.waiting:
        _count_council(state, tuple([cast for cast in state.ballot.reveal() if cast is not None]))


def _count_council(state: NextState, votes: tuple[Choice, ...]) -> None:
    """More than half approve a law. In a tie, everyone shows and adds their Hard Power."""
    law, hard = _debated_law(state), None
    if 2 * votes.count(Choice.YES) == len(votes):
        state.revealed_powers = tuple(range(state.setup.players))
        hard = tuple([state.power(seat).hard for seat in state.revealed_powers])
    count = tally(votes, tie_weights=hard)
    state.last_vote = events.council_voted(law=law.id, votes=votes, hard=hard, tally=count)
    state.announce(state.last_vote)
    if count.passed:
        _enact(state, law)
    else:
        _defeat(state, law, Stage.COUNCIL)


# Finalizing the law


def _enact(state: NextState, law: Law) -> None:
    """Supporters get their charter's points, and whoever has a commissioner on the card gets 1."""
    for_charters = _pay_charters(state, law, Fate.ENACTED)
    for_commissioners = _pay_commissioners(state, law)
    state.acquis += (law.id,)
    state.announce(
        events.law_enacted(
            law=law.id, charter_points=for_charters, commissioner_points=for_commissioners
        )
    )
    _end_turn(state, law)


def _defeat(state: NextState, law: Law, stage: Stage) -> None:
    """Opponents get their charter's points, wherever the law fell."""
    for_charters = _pay_charters(state, law, Fate.DEFEATED)
    state.defeated += (law.id,)
    state.announce(events.law_defeated(law=law.id, stage=stage, charter_points=for_charters))
    _end_turn(state, law)


def _pay_charters(state: NextState, law: Law, fate: Fate) -> tuple[int, ...]:
    """Give each player what the law's fate is worth on its charter, and return those points."""
    worth = charter_points(state.setup.pack, law.id, fate)
    points = tuple([worth[charter] for charter in state.charters])
    state.add_points(points)
    return points


def _pay_commissioners(state: NextState, law: Law) -> tuple[int, ...]:
    """Give a player 1 point, however many portfolios it has on the card, and return the points."""
    involved = involved_seats(state.setup.pack, state.commission, law.id)
    points = tuple([1 if seat in involved else 0 for seat in range(state.setup.players)])
    state.add_points(points)
    return points


def _end_turn(state: NextState, law: Law) -> None:
    """A new card takes the law's place, and the turn goes to the left. The last ends the game."""
    player = state.debate.proposer if state.debate else state.waiting[0]
    state.debate = state.ballot = None
    drawn, state.stack = draw(state.stack, 1)
    place = state.agenda.index(law.id)
    state.agenda = state.agenda[:place] + drawn + state.agenda[place + 1 :]
    if drawn:
        state.announce(events.law_drawn(law=drawn[0]))
    if state.agenda:
        give_turn(state, next_seat(player, state.setup.players))
    else:
        state.phase, state.waiting = Phase.OVER, ()
