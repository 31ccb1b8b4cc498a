"""What holds in every state that play can reach."""

from collections import Counter

from civicgames.core.base.errors import require
from civicgames.core.decks import check_conserved
from civicgames.ontheboard.cards import PORTFOLIOS, Goal
from civicgames.ontheboard.derived import responsible_seats
from civicgames.ontheboard.events import (
    CouncilVoted,
    LawDefeated,
    LawEnacted,
    LawSubmitted,
    LawTrashed,
    SoftPowerUsed,
    TurnPassed,
)
from civicgames.ontheboard.forming import commissioner_cap
from civicgames.ontheboard.options import AGENDA_SIZE, MEPS
from civicgames.ontheboard.state import POWERS, Phase, State


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the laws, pawns, markers and points add up."""
    laws = state.setup.pack.ids("laws")
    check_conserved(laws, state.agenda, state.stack, state.acquis, state.defeated)
    full = len(state.agenda) == AGENDA_SIZE
    require(full or not state.stack, "the Agenda has five cards while the stack lasts")
    require(len(set(state.charters)) == state.setup.players, "each has a charter of its own")
    _check_choices(state)
    if state.phase is not Phase.SETUP:
        _check_institutions(state)
        _check_turn(state)
        _check_passes(state)
        _check_powers(state)
    _check_points(state)


def _check_choices(state: State) -> None:
    pack = state.setup.pack
    for meps, power, priorities in zip(state.meps, state.powers, state.priorities, strict=True):
        placed = len(meps) == len(pack.parties)
        counted = sum(meps) == MEPS if placed else sum(meps) <= MEPS
        require(counted and min(meps, default=0) >= 0, "each player has 10 MEPs")
        require(power in (None, *POWERS), "each has 5 markers, at least 1 on each power")
        in_order = (placed or not power) and (power or not priorities)
        require(in_order, "MEPs come before powers, and powers before priorities")
        ranked = set(priorities).intersection(pack.ids("portfolios"))
        require(len(ranked) == len(priorities), "a Priority List has each portfolio once")
    lengths = map(len, state.priorities)
    choosing = tuple(seat for seat, length in enumerate(lengths) if length < PORTFOLIOS)
    if state.phase is Phase.SETUP:
        require(choosing and state.waiting == choosing, "set-up waits for those still choosing")
        require(not (state.commission or state.history), "nothing is public during set-up")
    else:
        require(not choosing, "set-up ends only when all have finished")


def _check_institutions(state: State) -> None:
    players = state.setup.players
    sent = tuple(map(sum, zip(*state.meps, strict=True)))
    require(state.parliament == sent, "the Parliament is made of the players' MEPs")
    require(len(state.commission) == PORTFOLIOS, "every portfolio has a holder")
    held = Counter(state.commission)
    require(set(held) == set(range(players)), "nobody is without a portfolio")
    require(max(held.values()) <= commissioner_cap(players), "nobody is over the cap")


def _check_turn(state: State) -> None:
    debate, ballot = state.debate, state.ballot
    responsible = responsible_seats(state.setup.pack, state.commission)
    holders = {card: responsible[card] for card in state.agenda}
    over = state.phase is Phase.OVER
    require(over == (not holders) == (not state.waiting), "the game ends with the last law")
    debating = state.phase in (Phase.PARLIAMENT, Phase.COUNCIL)
    require(debating == (debate is not None), "a law is debated in the Parliament and Council")
    require((state.phase is Phase.COUNCIL) == (ballot is not None), "only the Council has a ballot")
    votes = [event for event in state.history if isinstance(event, CouncilVoted)]
    require(state.last_vote == (votes[-1] if votes else None), "the last vote is the latest held")
    if debate:
        require(holders.get(debate.law) == debate.proposer, "the proposer is responsible")
        require(debate.parliament.passed == bool(ballot), "the Council gets what has a majority")
        waiting = ballot.waiting if ballot else (debate.proposer,)
        require(state.waiting == waiting, "a debate waits for the proposer or the voters")
    elif not over:
        turns = [(seat,) for seat in holders.values()]
        require(state.waiting in turns, "a turn goes to one who is responsible for a card")


def _check_passes(state: State) -> None:
    passed: tuple[int, ...] = ()
    for event in state.history:
        if isinstance(event, TurnPassed):
            require(state.setup.rules.may_pass, "a turn is passed only under `may_pass`")
            require(event.seat not in passed, "nobody passes twice before a law is chosen")
            passed += (event.seat,)
        elif isinstance(event, LawSubmitted | LawTrashed):
            passed = ()
    require(state.passed == passed, "the passes are those since a law was last chosen")


def _check_powers(state: State) -> None:
    used: set[int] = set()
    for event in state.history:
        if isinstance(event, SoftPowerUsed):
            require(event.soft == state.power(event.seat).soft, "Soft Power never changes")
            used.add(event.seat)
        elif isinstance(event, CouncilVoted) and event.hard:
            hard = tuple(state.power(seat).hard for seat in range(state.setup.players))
            require(event.hard == hard, "Hard Power never changes")
            used.update(range(state.setup.players))
    require(state.revealed_powers == tuple(sorted(used)), "a split is public once it is used")


def _check_points(state: State) -> None:
    pack = state.setup.pack
    enacted = [event for event in state.history if isinstance(event, LawEnacted)]
    defeated = [event for event in state.history if isinstance(event, LawDefeated)]
    told = tuple(event.law for event in enacted), tuple(event.law for event in defeated)
    require(told == (state.acquis, state.defeated), "each law is decided once, in the open")

    def worth(goals: tuple[Goal, ...], law: str) -> int:
        return sum(goal.points for goal in goals if goal.law == law)

    for seat, charter in enumerate(map(pack.charter, state.charters)):
        held = zip(pack.portfolios, state.commission, strict=False)
        own = {portfolio.id for portfolio, holder in held if holder == seat}
        due, paid = [], []
        for won in enacted:
            law = pack.law(won.law)
            involved = law.responsible in own or not own.isdisjoint(law.supporting)
            due += [worth(charter.supports, law.id), int(involved)]
            paid += [won.charter_points[seat], won.commissioner_points[seat]]
        due += [worth(charter.opposes, lost.law) for lost in defeated]
        paid += [lost.charter_points[seat] for lost in defeated]
        require(paid == due, "a law pays what the charters and the Commission say")
        require(state.scores[seat] == sum(paid), "a score is the sum of the points paid")
