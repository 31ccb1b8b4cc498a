"""Who is President next: another term, else a named or elected successor, else the next seat."""

from civicgames.core.quick import maker
from civicgames.core.reuse import made, news
from civicgames.core.turns import clockwise
from civicgames.core.values import replaced
from civicgames.core.votes import elect
from civicgames.keepit import steps
from civicgames.keepit.actions import Action, Elect, NameSuccessor
from civicgames.keepit.constitution import Succession, law_behind
from civicgames.keepit.events import (
    ElectionCalled,
    ElectionCounted,
    PassedOver,
    SuccessorNamed,
    TermBegan,
)
from civicgames.keepit.options import Punishment
from civicgames.keepit.polls import vote_cast
from civicgames.keepit.state import NO_CHOICES, Phase, Position

_ELECTED, _NAMED = Succession.ELECTED, Succession.NAMED
_COUNTER_CLOCKWISE, _NO_PRESIDENCY = Succession.COUNTER_CLOCKWISE, Punishment.NO_PRESIDENCY
_TERM = steps.BEGIN_TERM, (steps.ACT, (steps.END_TERM, None))
_term_began, _election_called = news(TermBegan), news(ElectionCalled)
_election_counted, _successor_named = maker(ElectionCounted), news(SuccessorNamed)


def inaugurate(game: Position, seat: int, law: str | None = None) -> None:
    """Give a seat the next term, by the word of `law` if one decided it."""
    game.streak = game.streak + 1 if seat == game.president else 1
    game.president, game.term = seat, game.term + 1
    game.served = replaced(game.served, seat, game.served[seat] + 1)
    game.history = game.history.add(game.recent)
    game.recent = game.taken = game.used = ()
    game.successful = game.removed = False
    game.agenda = _TERM
    game.events += _term_began(seat, game.term, law)


def find_successor(game: Position) -> None:
    """A President who was skipped or impeached earns no further term and names nobody."""
    rules, seat, players = game.constitution, game.president, game.table.players
    earned = rules.another_term and game.successful and not game.removed
    if earned and _seat(game, seat, law_behind(rules, "another_term")):
        return
    if rules.succession is _ELECTED:
        game.events += _election_called(law_behind(rules, "succession"))
        game.ask_sealed(Phase.ELECTION, clockwise(0, players), made(_ballot_papers, players))
    elif rules.succession is _NAMED and not game.removed:
        heirs = [made(NameSuccessor, seat, other) for other in range(players) if other != seat]
        game.ask(Phase.NAMING, seat, tuple(heirs))
    else:
        _rotate(game)


def name_successor(game: Position, action: NameSuccessor) -> None:
    """The named player succeeds, if eligible."""
    law = law_behind(game.constitution, "succession")
    game.events += _successor_named(action.seat, action.successor, law)
    if not _seat(game, action.successor, law):
        _rotate(game)


def cast_ballot(game: Position, action: Elect) -> None:
    """Vote in the election. Its winner succeeds, if there is one and they are eligible."""
    game.box = game.box.commit(action.seat, action)
    game.waiting = game.box.waiting
    game.events += vote_cast(action.seat, None)
    if game.waiting:
        return
    cast, game.box = game.box.reveal(), NO_CHOICES
    ballots = tuple([each.candidate for each in cast if each])
    winner = elect(ballots, game.constitution.election)
    game.recent += (cast,)
    game.tell(_election_counted(ballots=ballots, winner=winner))
    if winner is None or not _seat(game, winner, law_behind(game.constitution, "succession")):
        _rotate(game)


def ineligible(game: Position) -> dict[int, PassedOver]:
    """The seats that cannot be the next President, and why. If that is all of them, none."""
    rules, bars = game.constitution, {}
    if rules.terms_in_a_row and game.streak >= rules.terms_in_a_row:
        bars[game.president] = law_behind(rules, "terms_in_a_row"), False
    if rules.term_limit:
        for seat, terms in enumerate(game.served):
            if terms >= rules.term_limit:
                bars[seat] = law_behind(rules, "term_limit"), False
    for sanction in game.sanctions:
        if sanction.punishment is _NO_PRESIDENCY:
            bars[sanction.seat] = sanction.law, True
    if not bars or len(bars) == game.table.players:
        return {}
    return {
        seat: made(PassedOver, seat=seat, law=law, punished=punished)
        for seat, (law, punished) in bars.items()
    }


def _seat(game: Position, seat: int, law: str | None) -> bool:
    """Inaugurate a seat if it is eligible, and say whether it was."""
    bar = ineligible(game).get(seat)
    if bar is None:
        inaugurate(game, seat, law)
    elif bar not in game.events:
        game.tell(bar)
    return bar is None


def _rotate(game: Position) -> None:
    """Normal succession: the next eligible seat round the table."""
    rules, players = game.constitution, game.table.players
    step, law = 1, None
    if rules.succession is _COUNTER_CLOCKWISE:
        step, law = -1, rules.source("succession")
    seat = (game.president + step) % players
    if game.sanctions or rules.term_limit or rules.terms_in_a_row:
        while not _seat(game, seat, law):
            seat = (seat + step) % players
    else:
        inaugurate(game, seat, law)


def _ballot_papers(players: int) -> tuple[tuple[Action, ...], ...]:
    seats = range(players)
    return tuple(tuple(Elect(seat, candidate) for candidate in (*seats, None)) for seat in seats)
