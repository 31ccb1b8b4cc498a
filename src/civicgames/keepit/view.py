"""What one seat may see."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import TypeAlias

from attrs import field, frozen

from civicgames.core.base.cache import cached_fold
from civicgames.core.base.speed import constructor, freeze
from civicgames.core.bases import BaseView, view_drafter
from civicgames.core.turns import check_viewer
from civicgames.keepit.actions import Elect, HandIn, Vote
from civicgames.keepit.business import Bill, Claim, Deed, Enactment, Motion, Sanction, Window
from civicgames.keepit.cards import HAND_SIZE, Pack
from civicgames.keepit.events import Event
from civicgames.keepit.laws.clause_values import Ballot, Power
from civicgames.keepit.laws.constitution import Constitution, LawId
from civicgames.keepit.laws.statutes import Statute
from civicgames.keepit.options import Rules
from civicgames.keepit.play.succession import ineligible
from civicgames.keepit.play.term import DEBATE_MINUTES
from civicgames.keepit.recall import Entry, HandSeen, Memory, Recall, as_shown, seen_by
from civicgames.keepit.scoring import law_limit, outcome, scores
from civicgames.keepit.state import Phase, SealedMove, State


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

    _DRAWING = "civicgames.keepit.tooling.drawing:draw"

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


_draft_view, _new_recall = view_drafter(View), constructor(Recall)
Memories: TypeAlias = tuple[Memory, ...]


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """What a seat, or with `None` a spectator, may see."""
    setup, constitution, players = state.setup, state.constitution, len(state.hands)
    seat = check_viewer(seat, players)
    committed = state.box.committed
    givers = tuple(compress(range(players), state.handed_in))
    seen = _draft_view(state, seat, state.waiting, outcome(state))
    seen.constitution = constitution
    seen.laws = state.laws
    seen.laws_passed = state.laws_passed
    seen.law_limit = None if setup.rules.variant else law_limit(players, constitution.extra_laws)
    seen.scores = tuple(scores(state))
    seen.hand = () if seat is None else state.hands[seat]
    seen.hand_sizes = tuple(map(len, state.hands))
    seen.open_hands = tuple(map(as_shown, state.hands)) if constitution.open_hands else None
    seen.draw_pile = len(state.deck)
    seen.discards = state.discards
    seen.unseen_discards = len(state.unseen_discards)
    seen.givers = givers
    seen.handed_in = _handed_in(state, seat) if givers else state.handed_in
    seen.point_cards = tuple(map(len, state.point_cards))
    seen.president = state.president
    seen.term = state.term
    seen.terms_served = state.terms_served
    seen.terms_in_a_row = state.terms_in_a_row
    seen.quiet_terms = state.term - state.last_active_term
    seen.actions_taken = state.actions_taken
    seen.powers_used = _powers_used(state)
    seen.passed_this_term = state.passed_this_term
    seen.president_removed = state.president_removed
    seen.ineligible = tuple(sorted(ineligible(state)))
    seen.sanctions = state.sanctions
    seen.window = state.window
    seen.unasked = state.unasked
    seen.claim = state.claim
    seen.bill = state.bill
    seen.debate_minutes = DEBATE_MINUTES
    seen.enactment = state.enactment
    seen.motion = state.motion
    seen.committed = committed
    seen.choices = _known_choices(state, seat, committed) if committed else ()
    seen.recall = _recall(state, seat) if recall else None
    return freeze(seen, View)


def _known_choices(
    state: State, seat: int | None, committed: tuple[int, ...]
) -> tuple[SealedMove, ...]:
    """A seat knows its own sealed choice, and everyone hears the votes of a roll call."""
    if state.motion is not None and state.motion.ballot is Ballot.ROLL_CALL:
        return tuple(filter(None, map(state.box.own, committed)))
    own = state.box.own(seat) if seat in committed else None
    return (own,) if own else ()


def _handed_in(state: State, seat: int | None) -> tuple[str | None, ...]:
    cards = enumerate(state.handed_in)
    return tuple([card if seat in (giver, state.president) else None for giver, card in cards])


def _powers_used(state: State) -> tuple[tuple[Power, ...], ...]:
    used: list[tuple[Power, ...]] = [()] * state.setup.players
    for seat, power in state.powers_used:
        used[seat] += (power,)
    return tuple(used)


def _recall(state: State, seat: int | None) -> Recall:
    deal = state.setup.deal

    def extend(memories: Memories | None, terms: Sequence[Sequence[Entry]]) -> Memories:
        if memories is None and seat is not None:
            memories = (HandSeen(seat, deal["laws"][seat * HAND_SIZE : (seat + 1) * HAND_SIZE]),)
        return (memories or ()) + tuple(seen_by(chain(*terms), seat))

    earlier = cached_fold(state.setup, seat, state.history, extend)
    memories = earlier + tuple(seen_by(state.recent, seat))
    return _new_recall(first=deal["first"][0], memories=memories)
