"""The rulebook's "Legislative process", from the Agenda to the Acquis."""

from collections.abc import Mapping, Sequence

from civicgames.core.decks import Cards, draw
from civicgames.core.sealed import Sealed
from civicgames.core.turns import next_seat
from civicgames.core.votes import MAJORITY, Choice, Tally, tally
from civicgames.ontheboard import events
from civicgames.ontheboard.actions import Pass, Submit, Trash, UseSoftPower, Vote
from civicgames.ontheboard.cards import Law
from civicgames.ontheboard.conditions import council_support, supporters
from civicgames.ontheboard.events import Stage
from civicgames.ontheboard.options import CHOICES_BY_NAME
from civicgames.ontheboard.state import Draft, Phase, Position, make_debate

# Law proposal


def give_turn(draft: Draft, seat: int) -> None:
    """A player who is responsible for no card on the Agenda is skipped, and so on clockwise."""
    responsible = [draft.commissioners[law] for law in draft.agenda]
    while seat not in responsible:
        draft.announce(events.turn_skipped(seat=seat))
        seat = next_seat(seat, draft.setup.players)
    draft.phase, draft.waiting = Phase.AGENDA, (seat,)


def pass_turn(draft: Draft, action: Pass) -> None:
    """The Agenda stays as it is, and the turn goes to the left."""
    draft.passed += (action.seat,)
    draft.announce(events.turn_passed(seat=action.seat))
    give_turn(draft, next_seat(action.seat, draft.setup.players))


def trash(draft: Draft, action: Trash) -> None:
    """A trashed law is defeated at once."""
    law = draft.index.laws[action.law]
    draft.passed = ()
    draft.announce(events.law_trashed(seat=action.seat, law=law.id))
    _defeat(draft, law, Stage.AGENDA)


def submit(draft: Draft, action: Submit) -> None:
    """The Parliament votes. Without a majority, a proposer who has a supporting MEP is asked."""
    seat, law = action.seat, draft.index.laws[action.law]
    draft.passed = ()
    draft.announce(events.law_submitted(seat=seat, law=law.id))
    parties = supporters(law, draft)
    count = count_parliament(draft, parties)
    draft.announce(events.parliament_voted(law=law.id, tally=count))
    draft.debate = make_debate(law=law.id, proposer=seat, parliament=count)
    if count.passed:
        _send_to_council(draft, law)
    elif _meps_in(draft, parties, draft.meps[seat]):
        draft.phase = Phase.PARLIAMENT
    else:
        _defeat(draft, law, Stage.PARLIAMENT)


# Voting in the Parliament


def count_parliament(position: Position, parties: Cards) -> Tally:
    """The MEPs of the supporting parties against all others."""
    yes = _meps_in(position, parties, position.parliament)
    return MAJORITY.decide(yes=yes, no=sum(position.parliament) - yes)


def use_soft_power(draft: Draft, action: UseSoftPower) -> None:
    """The proposer's own supporting MEPs are multiplied. The opposition stays as it was."""
    seat, law, soft = action.seat, _debated(draft), draft.power(action.seat).soft
    parties = supporters(law, draft)
    before = count_parliament(draft, parties)
    own = _meps_in(draft, parties, draft.meps[seat])
    count = MAJORITY.decide(yes=before.yes - own + own * soft, no=before.no)
    draft.revealed = tuple(sorted({*draft.revealed, seat}))
    draft.announce(events.soft_power_used(seat=seat, law=law.id, meps=own, soft=soft, tally=count))
    if count.passed:
        draft.debate = make_debate(law=law.id, proposer=seat, parliament=count)
        _send_to_council(draft, law)
    else:
        _defeat(draft, law, Stage.PARLIAMENT)


def decline_soft_power(draft: Draft, action: Pass) -> None:
    """The law falls, and the proposer's split stays as secret as it was."""
    law = _debated(draft)
    draft.announce(events.soft_power_declined(seat=action.seat, law=law.id))
    _defeat(draft, law, Stage.PARLIAMENT)


def _meps_in(position: Position, parties: Cards, meps: Sequence[int]) -> int:
    """How many of these MEPs, which are listed by party, sit in the given parties."""
    total = 0
    for party in parties:
        total += meps[position.index.parties.index(party)]
    return total


def _debated(draft: Draft) -> Law:
    assert draft.debate is not None
    return draft.index.laws[draft.debate.law]


# The Council votes on the proposal


def _send_to_council(draft: Draft, law: Law) -> None:
    """Every player votes, unless the red box has settled the Council's support."""
    if met := council_support(law, draft):
        draft.announce(events.council_supported(law=law.id, because=met.law, fate=met.fate))
        _enact(draft, law)
    else:
        draft.ballot = Sealed.among(range(draft.setup.players), draft.setup.players)
        draft.phase, draft.waiting = Phase.COUNCIL, draft.ballot.waiting


def vote(draft: Draft, action: Vote) -> None:
    """A vote stays sealed until all are in."""
    assert draft.ballot is not None
    draft.ballot = draft.ballot.commit(action.seat, CHOICES_BY_NAME[action.choice])
    draft.waiting = draft.ballot.waiting
    draft.announce_sealed(events.vote_cast(seat=action.seat))
    if not draft.waiting:
        _count_council(draft, tuple([cast for cast in draft.ballot.reveal() if cast is not None]))


def _count_council(draft: Draft, votes: tuple[Choice, ...]) -> None:
    """More than half approve a law. In a tie, everyone shows and adds their Hard Power."""
    law, hard = _debated(draft), None
    if 2 * votes.count(Choice.YES) == len(votes):
        draft.revealed = tuple(range(draft.setup.players))
        hard = tuple([draft.power(seat).hard for seat in draft.revealed])
    count = tally(votes, tie_weights=hard)
    draft.last_vote = events.council_voted(law=law.id, votes=votes, hard=hard, tally=count)
    draft.announce(draft.last_vote)
    if count.passed:
        _enact(draft, law)
    else:
        _defeat(draft, law, Stage.COUNCIL)


# Finalizing the law


def _enact(draft: Draft, law: Law) -> None:
    """Supporters get their charter's points, and whoever has a commissioner on the card gets 1."""
    for_charters = _pay_charters(draft, draft.index.if_enacted[law.id])
    for_commissioners = [0] * draft.setup.players
    for portfolio in draft.index.involved[law.id]:
        for_commissioners[draft.commission[portfolio]] = 1
    draft.add_points(for_commissioners)
    draft.acquis += (law.id,)
    draft.announce(
        events.law_enacted(
            law=law.id, charter_points=for_charters, commissioner_points=tuple(for_commissioners)
        )
    )
    _end_turn(draft, law)


def _defeat(draft: Draft, law: Law, stage: Stage) -> None:
    """Opponents get their charter's points, wherever the law fell."""
    for_charters = _pay_charters(draft, draft.index.if_defeated[law.id])
    draft.defeated += (law.id,)
    draft.announce(events.law_defeated(law=law.id, stage=stage, charter_points=for_charters))
    _end_turn(draft, law)


def _pay_charters(draft: Draft, worth: Mapping[str, int]) -> tuple[int, ...]:
    """Give each player what the law is worth on its charter, and say what that was."""
    points = tuple([worth.get(charter, 0) for charter in draft.charters])
    draft.add_points(points)
    return points


def _end_turn(draft: Draft, law: Law) -> None:
    """A new card takes the law's place, and the turn goes to the left. The last ends the game."""
    draft.debate = draft.ballot = None
    drawn, draft.stack = draw(draft.stack, 1)
    place = draft.agenda.index(law.id)
    draft.agenda = draft.agenda[:place] + drawn + draft.agenda[place + 1 :]
    if drawn:
        draft.announce(events.law_drawn(law=drawn[0]))
    if draft.agenda:
        give_turn(draft, next_seat(draft.commissioners[law.id], draft.setup.players))
    else:
        draft.phase, draft.waiting = Phase.OVER, ()
