"""Moves and views as numbers, for the adapters."""

from collections.abc import Callable, Hashable

from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.toolkit.features import (
    VERSION,
    Axis,
    Notebook,
    Row,
    Rows,
    as_lists,
    flags,
    numbered,
    rows_behind,
    scaled,
)
from civicgames.core.votes import Choice
from civicgames.keepit import actions
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Bill, Claim, Deed, Enactment, Motion, Window
from civicgames.keepit.cards import Pack
from civicgames.keepit.effects import MOST_ACTIONS, MOST_COST, MOST_TERMS, MOST_WEIGHT
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.statutes import Statute
from civicgames.keepit.options import Punishment, Rules
from civicgames.keepit.play.powers import TAKE_A_CARD
from civicgames.keepit.scoring import QUIET_ROUNDS
from civicgames.keepit.state import Phase
from civicgames.keepit.tooling.notes import CHOICES, QUESTIONS, Recalled
from civicgames.keepit.view import View

_PHASES, _POWERS, _PUNISHMENTS = Axis(Phase), Axis(Power), Axis(Punishment)
_WINDOWS = Axis([Window.TERM_START, Window.BEFORE_VOTE, Window.AFTER_VOTE, Window.TERM_END])
"""The windows of every game. An option that adds one adds a row for it."""


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """Every kind of move, with cards in the pack's order and players in the order of seats."""
    cards, seats = pack.ids("laws"), range(players)
    kinds: list[Callable[[int, str], Action]] = [actions.Present, actions.Flip, actions.Discard]
    kinds += [actions.HandIn, actions.PlayPoint] * rules.variant
    table_laws = [law.id for law in pack.laws if law.is_table_law]
    return (
        actions.Redraw(seat),
        actions.EndTerm(seat),
        actions.Pass(seat),
        actions.CallVote(seat),
        *(actions.Vote(seat, choice) for choice in Choice),
        *(actions.Offer(seat, reading) for reading in range(_most_readings(pack))),
        *(actions.Bar(seat, other) for other in seats),
        *(actions.NameSuccessor(seat, other) for other in seats),
        *(actions.Elect(seat, other) for other in (*seats, None)),
        *(actions.Accuse(seat, other, card) for other in seats for card in table_laws),
        *(actions.UsePower(seat, power) for power in Power if power not in TAKE_A_CARD),
        *(actions.UsePower(seat, power, card) for power in TAKE_A_CARD for card in cards),
        *(kind(seat, card) for kind in kinds for card in cards),
    )


def _most_readings(pack: Pack) -> int:
    return max(len(law.readings) for law in pack.laws)


def features(view: View, *, version: int = VERSION) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat, and cards are in the pack's order.

    The faceup laws and their readings are all there, and so the constitution is too. Recall gives
    the votes that have been counted, and what each seat has done for and against each other.
    `version` pins the layout.
    """
    return as_lists(_rows, view, version)


@cached_per_owner
def _axes(pack: Pack) -> tuple[Axis, Axis]:
    """The places in a row of a pack's cards, and of the readings of a card."""
    return Axis(pack.ids("laws")), numbered(_most_readings(pack))


@rows_behind(features)
def _rows(view: View, notebook: Notebook) -> Rows:
    cards, readings = _axes(view.pack)
    players, seats, deck = view.players, numbered(view.players), len(view.pack.laws)
    past = notebook.notes(_recalled, view, view.recall.memories if view.recall else ())
    seen = past.whereabouts
    rows = {
        "seat": seats.one_hot(view.seat),
        "to_act": seats.cached_many_hot(view.to_act),
        "phase": _PHASES.one_hot(view.phase),
        "hand": cards.cached_many_hot(view.hand),
        "hand_sizes": scaled(view.hand_sizes, deck),
        "seen_in_hands": cards.table(view.open_hands) if view.open_hands else seen.in_hands,
        "seen_gone": seen.gone,
        "discards": cards.cached_many_hot(view.discards),
        "counts": scaled((view.draw_pile, view.unseen_discards, view.laws_passed), deck),
        **_laws(view.laws, cards, players, len(readings.places)),
        "scores": scaled(view.scores, deck),
        "president": seats.one_hot(view.president),
        "terms_served": _terms(view.terms_served, view.terms_in_a_row),
        "quiet_terms": scaled((view.quiet_terms,), QUIET_ROUNDS * players),
        "actions_taken": _deeds(view.actions_taken),
        "powers_used": _powers_used(view.powers_used),
        "term_flags": flags(view.passed_this_term, view.president_removed),
        "sanctions": _sanctions(view) if view.sanctions else _PUNISHMENTS.blank(players),
        "window": _WINDOWS.one_hot(view.window if view.window in _WINDOWS.places else None)
        + seats.cached_many_hot(view.unasked),
    }
    if view.rules.variant:
        rows["givers"] = seats.cached_many_hot(view.givers)
        rows["handed_in"] = cards.cached_lines(view.handed_in)
        rows["point_cards"] = scaled(view.point_cards, deck)
    if view.rules.powers_any_time:
        rows["mid_term_window"] = flags(view.window is Window.MID_TERM)
    if view.rules.accuse_in_debate:
        guilty = view.bill.disqualified if view.bill else ()
        rows["debate_window"] = flags(view.window is Window.DEBATE)
        rows["disqualified"] = seats.many_hot([each.seat for each in guilty])
    rows |= _business(view, cards, seats, readings)
    rows |= past.choices.rows
    return rows


def _recalled(view: View) -> Recalled:
    return Recalled(view, _axes(view.pack)[0])


def _sanctions(view: View) -> Row:
    """By seat, the terms that each kind of punishment has left to run."""
    row = _PUNISHMENTS.grid(view.players)
    for each in view.sanctions:
        left = each.until - view.term + 1
        _PUNISHMENTS.mark(row, each.seat, each.punishment, left / (view.players + 1))
    return row


def _business(view: View, cards: Axis, seats: Axis, readings: Axis) -> Rows:
    motion, votes, candidate, hand_in = view.motion, [], None, None
    for each in view.choices:
        if isinstance(each, actions.Vote):
            votes.append((each.seat, each.choice))
        elif isinstance(each, actions.Elect):
            candidate = each.candidate
        else:
            hand_in = each.card
    return {
        "claim": _claim(view.claim, cards, seats),
        "bill": _bill(view.bill, cards, seats),
        "enactment": _enactment(view.enactment, cards, seats, readings),
        "motion": _motion(_subject(motion), cards, seats, readings),
        "weights": scaled(motion.weights, 2 * MOST_WEIGHT**2) if motion else seats.blank(1),
        "committed": seats.cached_many_hot(view.committed),
        "votes": CHOICES.grid(view.players, votes) if votes else CHOICES.blank(view.players),
        "own_candidate": seats.one_hot(candidate),
        "own_hand_in": cards.one_hot(hand_in),
    }


def _subject(motion: Motion | None) -> tuple[Hashable, ...]:
    if motion is None:
        return (None,) * 5
    return motion.question, motion.mover, motion.accused, motion.card, motion.reading


@cached(size=256)
def _motion(subject: tuple[Hashable, ...], cards: Axis, seats: Axis, readings: Axis) -> Row:
    question, mover, accused, card, reading = subject
    return (
        QUESTIONS.one_hot(question)
        + seats.one_hot(mover)
        + seats.one_hot(accused)
        + cards.one_hot(card)
        + readings.one_hot(reading)
    )


@cached(size=256)
def _laws(laws: tuple[Statute, ...], cards: Axis, players: int, readings: int) -> Rows:
    return {
        "laws": cards.grid(players, [(law.owner, law.card) for law in laws]),
        "faceup": cards.many_hot([law.card for law in laws if law.faceup]),
        "readings": cards.grid(readings, [(law.reading, law.card) for law in laws if readings]),
    }


@cached(size=256)
def _claim(claim: Claim | None, cards: Axis, seats: Axis) -> Row:
    return (
        seats.one_hot(claim and claim.seat)
        + _POWERS.one_hot(claim and claim.power)
        + cards.one_hot(claim and claim.card)
        + scaled((claim.owed if claim else 0,), MOST_COST)
    )


@cached(size=256)
def _bill(bill: Bill | None, cards: Axis, seats: Axis) -> Row:
    return (
        cards.one_hot(bill and bill.card)
        + seats.one_hot(bill and bill.owner)
        + seats.many_hot(bill.barred if bill else ())
        + seats.many_hot(bill.doubled if bill else ())
        + flags(bool(bill and bill.picked))
    )


@cached(size=256)
def _enactment(new: Enactment | None, cards: Axis, seats: Axis, readings: Axis) -> Row:
    return (
        cards.one_hot(new and new.card)
        + seats.one_hot(new and new.owner)
        + readings.many_hot(new.refused if new else ())
        + flags(bool(new and new.decreed))
    )


@cached(size=256)
def _terms(served: tuple[int, ...], in_a_row: int) -> Row:
    return scaled(tuple([min(count, MOST_TERMS) for count in (*served, in_a_row)]), MOST_TERMS)


@cached(size=256)
def _deeds(taken: tuple[Deed, ...]) -> Row:
    return scaled(tuple(map(taken.count, Deed)), MOST_ACTIONS)


@cached(size=256)
def _powers_used(used: tuple[tuple[Power, ...], ...]) -> Row:
    return _POWERS.table(used)
