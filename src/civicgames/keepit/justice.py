"""Table laws: accusations and punishments."""

from civicgames.core.reuse import made, news, remembered
from civicgames.core.turns import clockwise
from civicgames.keepit import steps, voting
from civicgames.keepit.actions import Accuse, Action, Pass
from civicgames.keepit.business import Motion, Question, Sanction, Window
from civicgames.keepit.events import Punished, PunishmentEnded
from civicgames.keepit.options import Punishment, penalty_for
from civicgames.keepit.polls import Poll, poll
from civicgames.keepit.state import Phase, Position

_ACCUSATIONS, _TERM_END, _FORFEIT = Phase.ACCUSATIONS, Window.TERM_END, Punishment.FORFEIT
_punished, _punishment_ended = news(Punished), news(PunishmentEnded)


def hear_accusations(game: Position) -> None:
    """Each player in turn, from the President, may accuse one other."""
    game.window, game.unasked = _TERM_END, clockwise(game.president, game.table.players)
    ask_next(game)


def ask_next(game: Position) -> None:
    """Ask the next player for an accusation under any faceup table law, or stop."""
    if not game.unasked:
        game.window = None
        return
    seat, game.unasked = game.unasked[0], game.unasked[1:]
    moves = _choices(seat, game.table.players, game.constitution.table_laws)
    game.ask(_ACCUSATIONS, seat, moves, steps.NEXT_TO_ACCUSE)


@remembered
def _choices(seat: int, players: int, laws: tuple[str, ...]) -> tuple[Action, ...]:
    others = [other for other in range(players) if other != seat]
    return (*[made(Accuse, seat, other, law) for other in others for law in laws], Pass(seat))


def accuse(game: Position, action: Accuse) -> None:
    """Put an accusation to the vote."""
    voting.call(game, _charge(action.seat, action.accused, action.card, game.table.players))


@remembered
def _charge(accuser: int, accused: int, law: str, players: int) -> Poll:
    """The remaining players decide. With two players there are none, so the accused does."""
    excluded = (accuser, accused) if players > 2 else (accuser,)
    weights = tuple([0 if seat in excluded else 1 for seat in range(players)])
    motion = Motion(
        question=Question.ACCUSATION, mover=accuser, accused=accused, card=law, weights=weights
    )
    return poll(motion)


def settle_accusation(game: Position, motion: Motion, carried: bool) -> None:
    """Punish a player who is found to have broken the law. A repeated punishment starts anew."""
    if not carried:
        return
    seat, law = motion.accused, motion.card
    assert seat is not None
    assert law is not None
    penalty = penalty_for(law, game.table.rules)
    punishment = penalty.punishment
    terms = 0 if punishment is _FORFEIT else game.table.players
    if terms:
        earlier = serving(game, seat, punishment)
        others = [each for each in game.sanctions if each is not earlier]
        game.sanctions = (*others, Sanction(seat, punishment, law, game.term + terms))
    game.events += _punished(seat, law, punishment, terms, penalty.forfeit)


def serving(game: Position, seat: int, punishment: Punishment) -> Sanction | None:
    """The punishment of this kind that a seat is under, if any."""
    for sanction in game.sanctions:
        if sanction.seat == seat and sanction.punishment is punishment:
            return sanction
    return None


def release(game: Position) -> None:
    """Lift the punishments that end with this term."""
    sanctions, game.sanctions = game.sanctions, ()
    for each in sanctions:
        if each.until > game.term:
            game.sanctions += (each,)
        else:
            game.events += _punishment_ended(each.seat, each.punishment)
