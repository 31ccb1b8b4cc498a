"""Why a move that is not listed is refused, naming the law if one is the cause."""

from civicgames.core.errors import Refusal
from civicgames.core.text import counted, quoted
from civicgames.core.turns import out_of_turn
from civicgames.keepit import actions
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Deed, Influence
from civicgames.keepit.laws.constitution import Ballot, Power
from civicgames.keepit.laws.lawbook import Statute, entrenched_by
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import franchise, powers
from civicgames.keepit.play.flow import MOVES
from civicgames.keepit.play.justice import serving
from civicgames.keepit.state import AWAITED, Phase, State

_ALLOWED: dict[Phase, tuple[type, ...]] = {
    Phase.HAND_IN: (actions.HandIn,),
    Phase.WINDOW: (actions.UsePower, actions.Pass),
    Phase.PAYMENT: (actions.Discard,),
    Phase.TERM: (actions.Present, actions.Flip, actions.Redraw, actions.EndTerm, actions.UsePower),
    Phase.PICK_VOTERS: (actions.Bar, actions.CallVote),
    Phase.VOTE: (actions.Vote,),
    Phase.READING: (actions.Offer,),
    Phase.POINT: (actions.PlayPoint,),
    Phase.ACCUSATIONS: (actions.Accuse, actions.Pass),
    Phase.NAMING: (actions.NameSuccessor,),
    Phase.ELECTION: (actions.Elect,),
}
_DEEDS = {actions.Present: Deed.PRESENT, actions.Flip: Deed.FLIP, actions.Redraw: Deed.REDRAW}


def explain(state: State, action: Action) -> Refusal:
    """The refusal of an action that is not among the legal ones."""
    kinds = type(action) if type(action) in MOVES else ()
    if refusal := out_of_turn(action, kinds, len(state.hands), state.waiting):
        cause = _not_asked(state, action) if refusal.code == "not-your-turn" else None
        return Refusal(refusal.code, f"{refusal.message} {cause}") if cause else refusal
    if not isinstance(action, _ALLOWED[state.phase]):
        cause = _cause_of_phase(state, action)
        return Refusal("wrong-phase", f"The game is waiting for {AWAITED[state.phase]}.{cause}")
    return _no_action_left(state, action) or _bad_choice(state, action)


def _under(state: State, clause: str) -> str:
    """A clause as a sentence, with the law that it comes from."""
    law = state.constitution.source(clause)
    text = state.constitution.describe(clause, state.setup.pack)
    return f"{text[:-1]}, under {_name(state, law)}." if law else text


def _name(state: State, law: str) -> str:
    return f'"{state.setup.pack.law(law).name}"'


def _not_asked(state: State, action: Action) -> str | None:
    """What a law has to do with a seat's not being asked."""
    motion = state.motion
    if isinstance(action, actions.Vote) and motion:
        for influence in motion.influences:
            if influence.seat == action.seat and not influence.times:
                return _lost_vote(state, influence)
        return _under(state, "ballot") if motion.ballot is Ballot.ROLL_CALL else None
    if isinstance(action, actions.UsePower) and (refusal := _power_withheld(state, action)):
        return refusal.message
    if type(action) in _DEEDS:
        if punished := _no_actions(state, action.seat):
            return punished
        clauses = ("actions", "succession", "another_term", "term_limit", "terms_in_a_row")
        if action.seat != state.president:
            return " ".join(_under(state, c) for c in clauses if state.constitution.source(c))
    return None


def _cause_of_phase(state: State, action: Action) -> str:
    if type(action) in _DEEDS and (punished := _no_actions(state, action.seat)):
        return f" {punished}"
    clause = None
    if state.phase is Phase.PICK_VOTERS or isinstance(action, actions.Bar):
        clause = "president_picks_voters"
    elif type(action) in _DEEDS and state.phase in (Phase.NAMING, Phase.ELECTION):
        clause = "succession"
    elif state.claim:
        clause = state.claim.power.clause
    return f" {_under(state, clause)}" if clause else ""


def _no_actions(state: State, seat: int) -> str | None:
    sanction = serving(state, seat, Punishment.NO_ACTIONS)
    if sanction is None:
        return None
    return f"You may take no actions, for breaking {_name(state, sanction.law)}."


def _lost_vote(state: State, influence: Influence) -> str:
    cause = "for breaking" if influence.punished else "under"
    return f"You have no vote on this card, {cause} {_name(state, influence.law)}."


def _no_action_left(state: State, action: Action) -> Refusal | None:
    deed = _DEEDS.get(type(action))
    if deed and len(state.actions_taken) >= state.constitution.actions:
        return Refusal("no-actions-left", _under(state, "actions"))
    if deed in state.actions_taken and not state.constitution.repeats:
        return Refusal("repeated-action", _under(state, "repeats"))
    return None


def _bad_choice(state: State, action: Action) -> Refusal:
    """The right kind of move, with something wrong in it."""
    match action:
        case actions.Present(card=card) if state.setup.rules.variant:
            message = f"Only a card that was handed in may be presented, and not {quoted(card)}."
            return Refusal("not-handed-in", message)
        case actions.Present() | actions.HandIn() | actions.PlayPoint() | actions.Discard():
            return _not_in_hand(action.card)
        case actions.Flip(card=card):
            return _bad_flip(state, card)
        case actions.EndTerm():
            return Refusal("must-act", "The President must take two actions where possible.")
        case actions.Vote(choice=str("abstain")):
            return Refusal("no-abstaining", _under(state, "abstaining"))
        case actions.Vote(choice=choice):
            return Refusal("no-such-choice", f"A vote is yes, no or abstain, not {quoted(choice)}.")
        case actions.Offer(reading=reading):
            return Refusal("no-such-reading", f"The card has no reading {quoted(reading)}.")
        case actions.UsePower():
            return _power_withheld(state, action) or _bad_target(state, action)
        case actions.Accuse(seat=seat, accused=accused, card=card):
            if accused != seat and accused in range(len(state.hands)):
                return Refusal("not-a-table-law", f"{quoted(card)} is not a faceup table law.")
            return Refusal("bad-player", "A player may accuse only another player.")
        case actions.Bar():
            return Refusal("bad-player", "Only a player who still has a vote can be barred.")
        case actions.NameSuccessor():
            return Refusal("bad-player", f"{_under(state, 'succession')} It is another player.")
        case _:
            return Refusal("bad-player", "A ballot is for one of the players, or for nobody.")


def _not_in_hand(card: object) -> Refusal:
    return Refusal("not-in-hand", f"The card must be in your hand, and {quoted(card)} is not.")


def _in_play(state: State, card: object) -> Statute | None:
    return next((law for law in state.laws if isinstance(card, str) and law.card == card), None)


def _not_in_play(card: object) -> Refusal:
    return Refusal("not-in-play", f"{quoted(card)} is not a law in play.")


def _bad_flip(state: State, card: object) -> Refusal:
    law = _in_play(state, card)
    if law is None:
        return _not_in_play(card)
    if guard := entrenched_by(law, state.constitution):
        return _entrenched(state, law, guard)
    if not law.faceup and (rivals := state.stock.lawbook.rivals(law, state.laws)):
        message = (
            f"{_name(state, law.card)} cannot be faceup while {_name(state, rivals[0].card)} is."
        )
        return Refusal("contradicted", message)
    return Refusal("own-law", _under(state, "flip_own"))


def _entrenched(state: State, law: Statute, guard: str) -> Refusal:
    by = "" if guard == law.card else f" by {_name(state, guard)}"
    message = f"{_name(state, law.card)} is entrenched{by}, so it cannot be flipped or repealed."
    return Refusal("entrenched", message)


def _power_withheld(state: State, action: actions.UsePower) -> Refusal | None:
    if not isinstance(action.power, str) or action.power not in tuple(Power):
        return Refusal("no-such-power", f"There is no power {quoted(action.power)}.")
    seat, power = action.seat, Power(action.power)
    rule = _under(state, power.clause)
    if power not in state.constitution.powers:
        return Refusal("no-such-power", rule)
    match powers.obstacle(state, seat, power):
        case powers.Obstacle.NOT_NOW:
            return Refusal("not-now", f"{rule} This is not the moment for it.")
        case powers.Obstacle.NOT_HOLDER:
            return Refusal("not-holder", f"{rule} You do not hold that power.")
        case powers.Obstacle.SPENT:
            return Refusal("power-spent", f"{rule} You have used it once this term.")
        case powers.Obstacle.PUNISHED:
            return Refusal("punished", f"{rule} {_no_actions(state, seat)}")
        case powers.Obstacle.CANNOT_PAY:
            held = counted(len(state.hands[seat]), "card")
            return Refusal("cannot-pay", f"{rule} You hold only {held}.")
        case None:
            return None


def _bad_target(state: State, action: actions.UsePower) -> Refusal:
    power, card = Power(action.power), action.card
    if power is Power.DECREE:
        return _not_in_hand(card)
    rule = _under(state, power.clause)
    if power in powers.TAKE_A_CARD:
        law = _in_play(state, card)
        if law is None:
            return _not_in_play(card)
        if power is Power.REPEAL and (guard := entrenched_by(law, state.constitution)):
            return _entrenched(state, law, guard)
        return Refusal("own-law", f"{rule} {_name(state, law.card)} is yours already.")
    if card is not None:
        return Refusal("takes-no-card", f"{rule} That power is not used on a card of your choice.")
    if power is Power.VOTE_TWICE and state.bill:
        lost = franchise.disenfranchised(state, state.bill)[action.seat]
        return Refusal("no-vote", _lost_vote(state, lost))
    return Refusal("not-holder", f"{rule} Presidents cannot impeach themselves.")
