"""The rulebook's "Legislative process", from the Agenda to the Acquis."""

from collections.abc import Sequence
from operator import add

from civicgames.core.decks import Cards, draw
from civicgames.core.sealed import Sealed
from civicgames.core.turns import next_seat
from civicgames.core.votes import MAJORITY, Choice, Tally, tally
from civicgames.ontheboard.cards import Fate, Law
from civicgames.ontheboard.conditions import council_support, supporters
from civicgames.ontheboard.events import (
    CouncilSupported,
    CouncilVoted,
    LawDefeated,
    LawDrawn,
    LawEnacted,
    LawSubmitted,
    LawTrashed,
    ParliamentVoted,
    SoftPowerDeclined,
    SoftPowerUsed,
    Stage,
    TurnSkipped,
    VoteCast,
)
from civicgames.ontheboard.state import Debate, Draft, Phase, Position

# Law proposal


def give_turn(draft: Draft, seat: int) -> None:
    """A player who is responsible for no card on the Agenda is skipped, and so on clockwise."""
    responsible = draft.agenda_commissioners()
    while seat not in responsible:
        draft.announce(TurnSkipped(seat=seat))
        seat = next_seat(seat, draft.setup.players)
    draft.phase, draft.waiting = Phase.AGENDA, (seat,)


def trash(draft: Draft, seat: int, law: Law) -> None:
    """A trashed law is defeated at once."""
    draft.announce(LawTrashed(seat=seat, law=law.id))
    _defeat(draft, law, Stage.AGENDA)


def submit(draft: Draft, seat: int, law: Law) -> None:
    """The Parliament votes. Without a majority, a proposer who has a supporting MEP is asked."""
    draft.announce(LawSubmitted(seat=seat, law=law.id))
    parties = supporters(law, draft)
    count = count_parliament(draft, parties)
    draft.announce(ParliamentVoted(law=law.id, tally=count))
    draft.debate = Debate(law=law.id, proposer=seat, parliament=count)
    if count.passed:
        _send_to_council(draft, law)
    elif _meps_in(draft, parties, draft.plans[seat].meps):
        draft.phase = Phase.PARLIAMENT
    else:
        _defeat(draft, law, Stage.PARLIAMENT)


# Voting in the Parliament


def count_parliament(position: Position, parties: Cards) -> Tally:
    """The MEPs of the supporting parties against all others."""
    yes = _meps_in(position, parties, position.parliament)
    return MAJORITY.decide(yes=yes, no=sum(position.parliament) - yes)


def use_soft_power(draft: Draft, seat: int) -> None:
    """The proposer's own supporting MEPs are multiplied. The opposition stays as it was."""
    law, soft = _debated(draft), draft.power(seat).soft
    parties = supporters(law, draft)
    before = count_parliament(draft, parties)
    own = _meps_in(draft, parties, draft.plans[seat].meps)
    count = MAJORITY.decide(yes=before.yes - own + own * soft, no=before.no)
    draft.revealed = tuple(sorted({*draft.revealed, seat}))
    draft.announce(SoftPowerUsed(seat=seat, law=law.id, meps=own, soft=soft, tally=count))
    if count.passed:
        draft.debate = Debate(law=law.id, proposer=seat, parliament=count)
        _send_to_council(draft, law)
    else:
        _defeat(draft, law, Stage.PARLIAMENT)


def decline_soft_power(draft: Draft, seat: int) -> None:
    """The law falls, and the proposer's split stays as secret as it was."""
    law = _debated(draft)
    draft.announce(SoftPowerDeclined(seat=seat, law=law.id))
    _defeat(draft, law, Stage.PARLIAMENT)


def _meps_in(position: Position, parties: Cards, meps: Sequence[int]) -> int:
    """How many of these MEPs, which are listed by party, sit in the given parties."""
    return sum([meps[position.index.parties.index(party)] for party in parties])


def _debated(draft: Draft) -> Law:
    assert draft.debate is not None
    return draft.index.laws[draft.debate.law]


# The Council votes on the proposal


def _send_to_council(draft: Draft, law: Law) -> None:
    """Every player votes, unless the red box has settled the Council's support."""
    if met := council_support(law, draft):
        draft.announce(CouncilSupported(law=law.id, because=met.law, fate=met.fate))
        _enact(draft, law)
    else:
        draft.ballot = Sealed.among(range(draft.setup.players), draft.setup.players)
        draft.phase, draft.waiting = Phase.COUNCIL, draft.ballot.waiting


def vote(draft: Draft, seat: int, choice: Choice) -> None:
    """A vote stays sealed until all are in."""
    assert draft.ballot is not None
    draft.ballot = draft.ballot.commit(seat, choice)
    draft.waiting = draft.ballot.waiting
    draft.announce_sealed(VoteCast(seat=seat))
    if not draft.waiting:
        _count_council(draft, tuple([cast for cast in draft.ballot.reveal() if cast is not None]))


def _count_council(draft: Draft, votes: tuple[Choice, ...]) -> None:
    """More than half approve a law. In a tie, everyone shows and adds their Hard Power."""
    law, count, hard = _debated(draft), tally(votes), None
    if count.yes == count.no:
        draft.revealed = tuple(range(draft.setup.players))
        hard = tuple([draft.power(seat).hard for seat in draft.revealed])
        count = tally(votes, tie_weights=hard)
    draft.last_vote = CouncilVoted(law=law.id, votes=votes, hard=hard, tally=count)
    draft.announce(draft.last_vote)
    if count.passed:
        _enact(draft, law)
    else:
        _defeat(draft, law, Stage.COUNCIL)


# Finalizing the law


def _enact(draft: Draft, law: Law) -> None:
    """Supporters get their charter's points, and whoever has a commissioner on the card gets 1."""
    for_charters = draft.index.charter_points(draft.charters, law.id, Fate.ENACTED)
    involved = [draft.commission[place] for place in draft.index.involved[law.id]]
    for_commissioners = tuple([1 if seat in involved else 0 for seat in range(draft.setup.players)])
    _award(draft, for_charters)
    _award(draft, for_commissioners)
    draft.acquis += (law.id,)
    draft.announce(
        LawEnacted(law=law.id, charter_points=for_charters, commissioner_points=for_commissioners)
    )
    _end_turn(draft, law)


def _defeat(draft: Draft, law: Law, stage: Stage) -> None:
    """Opponents get their charter's points, wherever the law fell."""
    for_charters = draft.index.charter_points(draft.charters, law.id, Fate.DEFEATED)
    _award(draft, for_charters)
    draft.defeated += (law.id,)
    draft.announce(LawDefeated(law=law.id, stage=stage, charter_points=for_charters))
    _end_turn(draft, law)


def _award(draft: Draft, points: tuple[int, ...]) -> None:
    draft.scores = tuple(map(add, draft.scores, points))


def _end_turn(draft: Draft, law: Law) -> None:
    """A new card takes the law's place, and the turn goes to the left. The last ends the game."""
    draft.debate = draft.ballot = None
    drawn, draft.stack = draw(draft.stack, 1)
    place = draft.agenda.index(law.id)
    draft.agenda = draft.agenda[:place] + drawn + draft.agenda[place + 1 :]
    if drawn:
        draft.announce(LawDrawn(law=drawn[0]))
    if draft.agenda:
        give_turn(draft, next_seat(draft.commissioner(law.id), draft.setup.players))
    else:
        draft.phase, draft.waiting = Phase.OVER, ()
