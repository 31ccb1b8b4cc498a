"""What one seat may see."""

from itertools import chain
from typing import Any, cast

from attrs import field, frozen

from civicgames.core.bases import BaseView
from civicgames.core.quick import quick
from civicgames.core.turns import check_viewer
from civicgames.keepit.actions import Elect, HandIn, Vote
from civicgames.keepit.business import Bill, Claim, Deed, Enactment, Motion, Sanction, Window
from civicgames.keepit.cards import HAND_SIZE, Pack
from civicgames.keepit.constitution import Ballot, Constitution, LawId, Power
from civicgames.keepit.events import Event
from civicgames.keepit.memory import HandSeen, Recall, as_move, as_shown, remembered
from civicgames.keepit.options import Rules
from civicgames.keepit.scoring import law_limit, outcome, scores
from civicgames.keepit.state import Phase, State
from civicgames.keepit.statutes import Statute
from civicgames.keepit.succession import ineligible
from civicgames.keepit.term import DEBATE_MINUTES


@quick
@frozen(kw_only=True, repr=False)
class View(BaseView):
    """One seat's sight of the table.

    Attributes:
        constitution: The rules now in force, and the law that each comes from.
        laws: The laws in play, faceup and facedown, oldest first.
        laws_passed: How many laws have ever passed.
        law_limit: How many end the game; `None` in the variant.
        scores: What each seat would score if the game ended now.
        hand: The viewer's cards, oldest first.
        hand_sizes: By seat.
        open_hands: Every hand, while a law keeps them open.
        draw_pile: How many cards are left to draw.
        discards: The discarded cards that were presented or in play, oldest first.
        unseen_discards: How many others were discarded.
        givers: In the variant, the seats whose handed-in cards the President still has.
        handed_in: Those cards, by seat: all for the President, and its own for a giver.
        point_cards: How many each seat has played.
        president: Whose term it is.
        term: Its number, from 1.
        terms_served: How many each seat has begun.
        terms_in_a_row: How many the President has begun without a break.
        quiet_terms: How many terms, this one included, have seen no card presented or drawn.
        actions_taken: The President's actions this term.
        powers_used: The powers that each seat has used this term.
        passed_this_term: Whether the President has passed a law this term.
        president_removed: Whether this term was skipped, or ended by impeachment.
        ineligible: The seats that could not be the next President, as things stand.
        sanctions: The punishments being served.
        window: The window that is open.
        unasked: The seats that it has yet to reach.
        claim: The power that is being paid for.
        bill: The presented card.
        debate_minutes: How long the rulebook suggests to discuss it.
        enactment: The card whose reading is being settled.
        motion: The vote under way.
        committed: The seats that have made their choice in a vote, election or hand-in.
        choices: Those choices that the viewer knows: its own, and all of a roll call.
        recall: What the viewer saw earlier, if that was asked for.
    """

    phase: Phase
    rules: Rules
    pack: Pack
    constitution: Constitution
    laws: tuple[Statute, ...]
    laws_passed: int
    law_limit: int | None
    scores: tuple[int, ...]
    hand: tuple[LawId, ...]
    hand_sizes: tuple[int, ...]
    open_hands: tuple[tuple[LawId, ...], ...] | None
    draw_pile: int
    discards: tuple[LawId, ...]
    unseen_discards: int
    givers: tuple[int, ...]
    handed_in: tuple[LawId | None, ...]
    point_cards: tuple[int, ...]
    president: int
    term: int
    terms_served: tuple[int, ...]
    terms_in_a_row: int
    quiet_terms: int
    actions_taken: tuple[Deed, ...]
    powers_used: tuple[tuple[Power, ...], ...]
    passed_this_term: bool
    president_removed: bool
    ineligible: tuple[int, ...]
    sanctions: tuple[Sanction, ...]
    window: Window | None
    unasked: tuple[int, ...]
    claim: Claim | None
    bill: Bill | None
    debate_minutes: int
    enactment: Enactment | None
    motion: Motion | None
    committed: tuple[int, ...]
    choices: tuple[Vote | Elect | HandIn, ...]
    recall: Recall | None
    events: tuple[Event, ...] = field(eq=False)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    setup, rules, players = state.setup, state.constitution, len(state.hands)
    seat = check_viewer(seat, players)
    committed = state.box.committed
    aloud = state.motion is not None and state.motion.ballot is Ballot.ROLL_CALL
    known = [each for each in committed if aloud or each == seat]
    givers = tuple([giver for giver, card in enumerate(state.handed) if card])
    return View(
        seat=seat,
        players=players,
        to_act=state.waiting,
        outcome=outcome(state),
        phase=state.phase,
        rules=setup.rules,
        pack=setup.pack,
        constitution=rules,
        laws=state.laws,
        laws_passed=state.passed,
        law_limit=None if setup.rules.variant else law_limit(players, rules.extra_laws),
        scores=tuple(scores(state)),
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        open_hands=tuple(map(as_shown, state.hands)) if rules.open_hands else None,
        draw_pile=len(setup.pack.laws) - state.top,
        discards=state.discards,
        unseen_discards=len(state.buried),
        givers=givers,
        handed_in=_handed_in(state, seat) if givers else state.handed,
        point_cards=tuple(map(len, state.points)),
        president=state.president,
        term=state.term,
        terms_served=state.served,
        terms_in_a_row=state.streak,
        quiet_terms=state.term - state.active,
        actions_taken=state.taken,
        powers_used=_powers_used(state) if state.used else ((),) * players,
        passed_this_term=state.successful,
        president_removed=state.removed,
        ineligible=tuple(sorted(ineligible(state))),
        sanctions=state.sanctions,
        window=state.window,
        unasked=state.unasked,
        claim=state.claim,
        bill=state.bill,
        debate_minutes=DEBATE_MINUTES,
        enactment=state.enactment,
        motion=state.motion,
        committed=committed,
        choices=tuple([as_move(each, cast(Any, state.box.own(each))) for each in known]),
        recall=_recall(state, seat) if recall else None,
        events=state.events,
    )


def _handed_in(state: State, seat: int | None) -> tuple[str | None, ...]:
    cards = enumerate(state.handed)
    return tuple([card if seat in (giver, state.president) else None for giver, card in cards])


def _powers_used(state: State) -> tuple[tuple[Power, ...], ...]:
    seats = range(len(state.hands))
    return tuple([tuple([power for who, power in state.used if who == seat]) for seat in seats])


def _recall(state: State, seat: int | None) -> Recall:
    deal, memories = state.setup.deal, tuple(remembered(chain(*state.history, state.recent), seat))
    if seat is not None:
        dealt = HandSeen(seat, deal["laws"][seat * HAND_SIZE : (seat + 1) * HAND_SIZE])
        memories = (dealt, *memories)
    return Recall(first=deal["first"][0], memories=memories)
