"""Why a move that is not listed is refused, naming the law if one is the cause."""

from typing import Final

from attrs import evolve

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, player, sentences
from civicgames.core.base.text import quoted
from civicgames.core.turns import TURN_REFUSALS, out_of_turn
from civicgames.keepit import actions, lawbook
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Deed, Influence
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.laws.statutes import Statute, entrenched_by
from civicgames.keepit.laws.wording import because_of, title
from civicgames.keepit.options import Punishment
from civicgames.keepit.play import franchise, powers
from civicgames.keepit.play.flow import MOVES
from civicgames.keepit.play.justice import serving
from civicgames.keepit.state import Phase, State

say = Phrasebook("keepit")

REFUSALS: Final = (
    *TURN_REFUSALS,
    "wrong-phase",
    *("no-actions-left", "repeated-action", "must-act"),
    *("not-in-hand", "not-handed-in", "not-in-play"),
    *("entrenched", "contradicted", "own-law"),
    *("no-abstaining", "no-such-choice", "no-such-reading"),
    *("no-such-power", "not-holder", "not-now", "power-spent", "cannot-pay"),
    *("punished", "no-vote", "takes-no-card"),
    *("bad-player", "not-a-table-law"),
)
"""The code of every refusal that the game can give."""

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
_ASKED = {
    Phase.HAND_IN: say("First hand the President a card."),
    Phase.WINDOW: say("First use a power, or pass."),
    Phase.PAYMENT: say("First pay for your power."),
    Phase.TERM: say("You can only take an action, use a power or end your term now."),
    Phase.PICK_VOTERS: say("First pick the voters."),
    Phase.VOTE: say("First cast your vote."),
    Phase.READING: say("First offer a reading."),
    Phase.POINT: say("First play your point card."),
    Phase.ACCUSATIONS: say("First accuse a player, or pass."),
    Phase.NAMING: say("First name the next President."),
    Phase.ELECTION: say("First vote in the election."),
}
_DEEDS = {actions.Present: Deed.PRESENT, actions.Flip: Deed.FLIP, actions.Redraw: Deed.REDRAW}
_WHOSE_TERM = ("actions", "succession", "another_term", "term_limit", "terms_in_a_row")


def explain(state: State, action: Action) -> Refusal:
    """The refusal of an action that is not among the legal ones."""
    kinds = type(action) if type(action) in MOVES else ()
    if refusal := out_of_turn(action, kinds, len(state.hands), state.waiting):
        if refusal.code != "not-your-turn":
            return refusal
        return _with_causes(refusal, _why_not_asked(state, action))
    if not isinstance(action, _ALLOWED[state.phase]):
        refusal = Refusal("wrong-phase", _ASKED[state.phase])
        return _with_causes(refusal, _why_this_phase(state, action))
    return _no_action_left(state, action) or _bad_choice(state, action)


def _refuse(code: str, state: State, clause: str, *more: str, card: str | None = None) -> Refusal:
    """Refuse with the words of a clause, and the law that it comes from."""
    law, pack = state.constitution.source(clause), state.setup.pack
    message = sentences(*more, state.constitution.describe(clause, pack), because_of(law, pack))
    return Refusal(code, message, law=law, card=card)


def _with_causes(refusal: Refusal, causes: list[Refusal]) -> Refusal:
    """A refusal that goes on to say what the laws have to do with it. It keeps its own code."""
    if not causes:
        return refusal
    message = sentences(refusal.message, *(cause.message for cause in causes))
    return evolve(refusal, message=message, law=causes[0].law, card=causes[0].card)


def _why_not_asked(state: State, action: Action) -> list[Refusal]:
    motion = state.motion
    if isinstance(action, actions.Vote) and motion:
        for influence in motion.influences:
            if influence.seat == action.seat and not influence.times:
                return [_no_vote(state, influence, motion.card)]
        return [_refuse("not-now", state, "ballot")] if motion.ballot is Ballot.ROLL_CALL else []
    if isinstance(action, actions.UsePower) and (refusal := _power_withheld(state, action)):
        return [refusal]
    if type(action) in _DEEDS:
        if punished := _punished(state, action.seat):
            return [punished]
        if action.seat != state.president:
            amended = filter(state.constitution.source, _WHOSE_TERM)
            return [_refuse("not-now", state, clause) for clause in amended]
    return []


def _why_this_phase(state: State, action: Action) -> list[Refusal]:
    if type(action) in _DEEDS and (punished := _punished(state, action.seat)):
        return [punished]
    if state.phase is Phase.PICK_VOTERS or isinstance(action, actions.Bar):
        return [_refuse("not-now", state, "president_picks_voters")]
    if type(action) in _DEEDS and state.phase in (Phase.NAMING, Phase.ELECTION):
        return [_refuse("not-now", state, "succession")]
    return [_refuse("not-now", state, state.claim.power.clause)] if state.claim else []


def _punished(state: State, seat: int) -> Refusal | None:
    sanction = serving(state, seat, Punishment.NO_ACTIONS)
    if sanction is None:
        return None
    law = title(sanction.law, state.setup.pack)
    message = say("You may take no actions and use no powers, for breaking {law}.", law=law)
    return Refusal("punished", message, law=sanction.law, seat=seat)


def _no_vote(state: State, influence: Influence, card: str | None) -> Refusal:
    law = title(influence.law, state.setup.pack)
    if influence.punished:
        message = say("You have no vote on this card, for breaking {law}.", law=law)
    else:
        message = say("You have no vote on this card, under {law}.", law=law)
    return Refusal("no-vote", message, law=influence.law, card=card, seat=influence.seat)


def _no_action_left(state: State, action: Action) -> Refusal | None:
    deed = _DEEDS.get(type(action))
    if deed and len(state.actions_taken) >= state.constitution.actions:
        return _refuse("no-actions-left", state, "actions", say("You have no action left."))
    if deed in state.actions_taken and not state.constitution.repeats:
        return _refuse("repeated-action", state, "repeats", say("You have taken that action."))
    return None


def _bad_choice(state: State, action: Action) -> Refusal:
    """The right kind of move, with something wrong in it."""
    match action:
        case actions.Present(card=card) if state.setup.rules.variant:
            name, known = _named(state, card)
            message = say("{card} is not among the cards that were handed in.", card=name)
            return Refusal("not-handed-in", message, card=known)
        case actions.Present() | actions.HandIn() | actions.PlayPoint() | actions.Discard():
            return _not_in_hand(state, action.card)
        case actions.Flip(card=card):
            return _bad_flip(state, card)
        case actions.EndTerm():
            return Refusal("must-act", say("The President must take two actions where possible."))
        case actions.Vote(choice=str("abstain")):
            return _refuse("no-abstaining", state, "abstaining")
        case actions.Vote(choice=choice):
            message = say("A vote is yes, no or abstain, not {given}.", given=quoted(choice))
            return Refusal("no-such-choice", message)
        case actions.Offer():
            assert state.enactment is not None
            card = state.enactment.card
            message = say("{card} has no such reading.", card=title(card, state.setup.pack))
            return Refusal("no-such-reading", message, card=card)
        case actions.UsePower():
            return _power_withheld(state, action) or _bad_target(state, action)
        case actions.Accuse(seat=seat, accused=accused, card=card):
            if accused == seat or accused not in range(len(state.hands)):
                return Refusal("bad-player", say("You can accuse only another player."))
            name, known = _named(state, card)
            message = say("{card} is not a faceup table law.", card=name)
            return Refusal("not-a-table-law", message, card=known, seat=accused)
        case actions.Bar(voter=voter) if voter in range(len(state.hands)):
            message = say("{player} has no vote on this card anyway.", player=player(voter))
            return Refusal("bad-player", message, seat=voter)
        case actions.NameSuccessor():
            return _refuse("bad-player", state, "succession", say("Name another player."))
        case _:
            return Refusal("bad-player", say("There is no such player."))


def _named(state: State, card: object) -> tuple[str, str | None]:
    """What to call whatever a move gave as a card, and its id if the pack has it."""
    if isinstance(card, str) and card in state.setup.pack.ids("laws"):
        return title(card, state.setup.pack), card
    return quoted(card), None


def _not_in_hand(state: State, card: object) -> Refusal:
    name, known = _named(state, card)
    return Refusal("not-in-hand", say("{card} is not in your hand.", card=name), card=known)


def _in_play(state: State, card: object) -> Statute | None:
    return next((law for law in state.laws if isinstance(card, str) and law.card == card), None)


def _not_in_play(state: State, card: object) -> Refusal:
    name, known = _named(state, card)
    return Refusal("not-in-play", say("{card} is not a law in play.", card=name), card=known)


def _bad_flip(state: State, card: object) -> Refusal:
    law, pack = _in_play(state, card), state.setup.pack
    if law is None:
        return _not_in_play(state, card)
    if guard := entrenched_by(law, state.constitution):
        return _entrenched(state, law, guard)
    if not law.faceup and (rivals := lawbook.rivals(pack, law, state.laws)):
        message = say(
            "{law} cannot be faceup while {rival} is.",
            law=title(law.card, pack),
            rival=title(rivals[0].card, pack),
        )
        return Refusal("contradicted", message, law=rivals[0].card, card=law.card)
    return _refuse("own-law", state, "flip_own", card=law.card)


def _entrenched(state: State, law: Statute, guard: str) -> Refusal:
    pack = state.setup.pack
    message = sentences(
        say("{law} is entrenched, so it cannot be flipped or repealed.", law=title(law.card, pack)),
        "" if guard == law.card else because_of(guard, pack),
    )
    return Refusal("entrenched", message, law=guard, card=law.card)


def _power_withheld(state: State, action: actions.UsePower) -> Refusal | None:
    if not isinstance(action.power, str) or action.power not in tuple(Power):
        message = say("There is no power {given}.", given=quoted(action.power))
        return Refusal("no-such-power", message)
    seat, power = action.seat, Power(action.power)
    clause = power.clause
    if power not in state.constitution.powers:
        return _refuse("no-such-power", state, clause)
    match powers.obstacle(state, seat, power):
        case powers.Obstacle.NOT_NOW:
            return _refuse("not-now", state, clause, say("This is not the moment for that power."))
        case powers.Obstacle.NOT_HOLDER:
            return _refuse("not-holder", state, clause, say("You do not hold that power."))
        case powers.Obstacle.SPENT:
            return _refuse("power-spent", state, clause, say("You have used that power this term."))
        case powers.Obstacle.PUNISHED:
            return _punished(state, seat)
        case powers.Obstacle.CANNOT_PAY:
            return _refuse("cannot-pay", state, clause, say("You hold too few cards."))
        case None:
            return None


def _bad_target(state: State, action: actions.UsePower) -> Refusal:
    power, card = Power(action.power), action.card
    if power in powers.TAKE_A_CARD and card is None:
        code = "not-in-hand" if power is Power.DECREE else "not-in-play"
        return _refuse(code, state, power.clause, say("Choose a card to use that power on."))
    if power is Power.DECREE:
        return _not_in_hand(state, card)
    if power in powers.TAKE_A_CARD:
        law = _in_play(state, card)
        if law is None:
            return _not_in_play(state, card)
        if power is Power.REPEAL and (guard := entrenched_by(law, state.constitution)):
            return _entrenched(state, law, guard)
        message = say("{law} is yours already.", law=title(law.card, state.setup.pack))
        return _refuse("own-law", state, power.clause, message, card=law.card)
    if card is not None:
        message = say("That power is not used on a card of your choice.")
        return _refuse("takes-no-card", state, power.clause, message)
    if power is Power.VOTE_TWICE and state.bill:
        lost = franchise.disenfranchised(state, state.bill)[action.seat]
        return _no_vote(state, lost, state.bill.card)
    return _refuse("not-holder", state, power.clause, say("Presidents cannot impeach themselves."))
