"""What a player may do in each phase, and why anything else is refused."""

from typing import Final

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, player
from civicgames.core.base.text import quoted
from civicgames.core.decks import Cards
from civicgames.core.votes import Choice
from civicgames.ontheboard.actions import (
    Action,
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Step,
    Submit,
    Trash,
    Vote,
)
from civicgames.ontheboard.conditions import locked_by
from civicgames.ontheboard.derived import moves_of, responsible_seats, soft_power_moves, vote_moves
from civicgames.ontheboard.options import COUNCIL_CHOICES, MARKERS, MEPS
from civicgames.ontheboard.state import Phase, State
from civicgames.ontheboard.turn_words import why_locked, your_turn

say = Phrasebook("ontheboard")

_DUE: Final = {
    Phase.SETUP: say("The game has not begun: first choose your MEPs, powers and priorities."),
    Phase.PARLIAMENT: say("The law has no majority: use your Soft Power, or let it fall."),
    Phase.COUNCIL: say("The law is before the Council: vote yes or no."),
}


def wrong_phase(state: State) -> Refusal:
    """The refusal of a move from another phase. It says what the game is waiting for."""
    if state.phase is Phase.AGENDA:
        return Refusal("wrong-phase", _turn(state, state.waiting[0]))
    return Refusal("wrong-phase", _DUE[state.phase], law=state.debate.law if state.debate else None)


# Forming the institutions


def setup_moves(state: State, seat: int) -> tuple[Step, ...]:
    """A player gives each party its MEPs, then splits its markers, then ranks the portfolios."""
    pack, placed = state.setup.pack, state.meps[seat]
    moves = moves_of(pack, seat)
    if state.powers[seat] is not None:
        return moves.rank_any_but(state.priorities[seat])
    parties = pack.ids("parties")
    if len(placed) == len(parties):
        return moves.splits
    least, most = _mep_limits(placed, parties)
    return moves.allocate[parties[len(placed)]][least : most + 1]


def refuse_meps(state: State, action: AllocateMeps) -> Refusal | None:
    """The parties come in the pack's order, and all ten MEPs are placed."""
    placed, parties = state.meps[action.seat], state.setup.pack.ids("parties")
    if len(placed) == len(parties):
        return _wrong_step(state, action.seat)
    party, count = parties[len(placed)], action.count
    if not isinstance(action.party, str) or action.party != party:
        name = state.setup.pack.spoken_name("parties", party)
        message = say("First give MEPs to the {party}.", party=name)
        return Refusal("wrong-party", message, card=party)
    least, most = _mep_limits(placed, parties)
    if type(count) is int and least <= count <= most:
        return None
    if party == parties[-1]:
        message = say(
            "All your MEPs need a party, so the last party takes the {left} left.", left=most
        )
    else:
        message = say("You can give this party 0 to {left} MEPs.", left=most)
    return Refusal("mep-count", message, card=party)


def refuse_split(state: State, action: SplitPower) -> Refusal | None:
    """All five markers are used, at least one on each power."""
    seat, soft, hard = action.seat, action.soft, action.hard
    if state.powers[seat] is not None or len(state.meps[seat]) < len(
        state.setup.pack.ids("parties")
    ):
        return _wrong_step(state, seat)
    if type(soft) is int and type(hard) is int and soft + hard == MARKERS and min(soft, hard) > 0:
        return None
    message = say("Split all 5 markers, with at least 1 on Soft Power and 1 on Hard Power.")
    return Refusal("power-split", message)


def refuse_rank(state: State, action: Rank) -> Refusal | None:
    """Each portfolio goes on the Priority List once."""
    seat, portfolio = action.seat, action.portfolio
    if state.powers[seat] is None:
        return _wrong_step(state, seat)
    if not isinstance(portfolio, str) or portfolio not in state.setup.pack.ids("portfolios"):
        return Refusal(
            "no-such-portfolio", say("{given} is not a portfolio.", given=quoted(portfolio))
        )
    if portfolio in state.priorities[seat]:
        name = state.setup.pack.spoken_name("portfolios", portfolio)
        message = say("{portfolio} is on your Priority List already.", portfolio=name)
        return Refusal("repeated-portfolio", message, card=portfolio)
    return None


def _mep_limits(placed: tuple[int, ...], parties: Cards) -> tuple[int, int]:
    """The least and most MEPs that the next party can get. The last takes all that are left."""
    left = MEPS - sum(placed)
    is_last = len(placed) == len(parties) - 1
    return (left, left) if is_last else (0, left)


def _wrong_step(state: State, seat: int) -> Refusal:
    """The refusal of a step that is out of order. It names the step that is due."""
    due = {
        AllocateMeps: say("Your next step is to share your MEPs among the parties."),
        SplitPower: say("Your next step is to split your markers between Soft and Hard Power."),
        Rank: say("Your next step is to put a portfolio on your Priority List."),
    }
    return Refusal("wrong-step", due[type(setup_moves(state, seat)[0])])


# Law proposal


def agenda_moves(state: State, seat: int) -> tuple[Action, ...]:
    """The responsible commissioner may trash a card or, unless its red box forbids, submit it."""
    pack = state.setup.pack
    moves, responsible = moves_of(pack, seat), responsible_seats(pack, state.commission)
    found: list[Action] = []
    for law in state.agenda:
        if responsible[law] == seat:
            if not locked_by(pack.law(law), state):
                found.append(moves.submit[law])
            found.append(moves.trash[law])
    if may_pass(state, seat):
        found.append(moves.pass_turn)
    return tuple(found)


def may_pass(state: State, seat: int) -> bool:
    """Under the option a player may pass, but must act if the turn comes back by passes alone."""
    return state.setup.rules.may_pass and seat not in state.passed


def refuse_pass(state: State, action: Pass) -> Refusal | None:
    """Without the option, `Pass` only answers the question about Soft Power."""
    if may_pass(state, action.seat):
        return None
    if not state.setup.rules.may_pass:
        return wrong_phase(state)
    return Refusal("must-act", _turn(state, action.seat))


def _turn(state: State, seat: int) -> str:
    pack = state.setup.pack
    own = [move.law for move in agenda_moves(state, seat) if isinstance(move, Trash)]
    return your_turn(pack, own, state, may_pass=may_pass(state, seat), forced=seat in state.passed)


def refuse_card(state: State, action: Submit | Trash) -> Refusal | None:
    """A player chooses a face-up card for which it has the responsible commissioner."""
    pack, law = state.setup.pack, action.law
    if not isinstance(law, str) or law not in state.agenda:
        return _not_on_agenda(state, law)
    holder = responsible_seats(pack, state.commission)[law]
    if holder != action.seat:
        portfolio = pack.portfolio(pack.law(law).responsible)
        message = say(
            "Only {player}, who holds {portfolio}, may submit or trash {law}.",
            player=player(holder),
            portfolio=state.setup.pack.spoken_name("portfolios", portfolio.id),
            law=_law_name(state, law),
        )
        return Refusal("not-responsible", message, law=law, card=portfolio.id, seat=holder)
    return None


def refuse_submit(state: State, action: Submit) -> Refusal | None:
    """A red box may keep the chosen card from being submitted."""
    if refusal := refuse_card(state, action):
        return refusal
    law = state.setup.pack.law(action.law)
    if unmet := locked_by(law, state):
        message = why_locked(state.setup.pack, law.id, unmet)
        return Refusal("condition-not-met", message, law=law.id, card=unmet.law)
    return None


def _not_on_agenda(state: State, law: object) -> Refusal:
    if not isinstance(law, str) or law not in state.setup.pack.ids("laws"):
        return Refusal("not-on-agenda", say("{given} is not a law.", given=quoted(law)))
    message = say("{law} is not on the Agenda.", law=_law_name(state, law))
    return Refusal("not-on-agenda", message, law=law)


def _law_name(state: State, law: str) -> str:
    return state.setup.pack.spoken_name("laws", law)


# Voting in the Parliament and the Council


def parliament_moves(state: State, seat: int) -> tuple[Action, ...]:
    """The proposer of a law that has no majority uses its Soft Power, or lets the law fall."""
    return soft_power_moves(seat)


def council_moves(state: State, seat: int) -> tuple[Action, ...]:
    """Every player votes yes or no, the proposer too."""
    return vote_moves(seat)


def refuse_vote(state: State, action: Vote) -> Refusal | None:
    """A vote in the Council is yes or no."""
    if isinstance(action.choice, str):
        if action.choice in COUNCIL_CHOICES:
            return None
        if action.choice == Choice.ABSTAIN:
            return Refusal("no-abstaining", say("Nobody abstains in the Council: vote yes or no."))
    message = say("A vote is yes or no, not {given}.", given=quoted(action.choice))
    return Refusal("no-such-choice", message)
