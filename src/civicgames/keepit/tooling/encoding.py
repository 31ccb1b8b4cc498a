"""Moves and views as numbers, for the adapters."""

from collections.abc import Callable, Iterable

from civicgames.core.features import joined, many_hot, one_hot, scaled, seat_features
from civicgames.core.votes import Choice
from civicgames.keepit import actions
from civicgames.keepit.actions import Action
from civicgames.keepit.business import Deed, Question, Window
from civicgames.keepit.cards import HAND_SIZE, Pack
from civicgames.keepit.effects import MOST_ACTIONS, MOST_COST, MOST_TERMS, MOST_WEIGHT
from civicgames.keepit.events import HandDiscarded
from civicgames.keepit.laws.constitution import Grant, Power
from civicgames.keepit.options import Punishment, Rules
from civicgames.keepit.play.powers import TAKE_A_CARD
from civicgames.keepit.recall import HandSeen
from civicgames.keepit.scoring import QUIET_ROUNDS
from civicgames.keepit.state import Phase
from civicgames.keepit.view import View

_USUAL_WINDOWS = (Window.TERM_START, Window.BEFORE_VOTE, Window.AFTER_VOTE, Window.TERM_END)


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


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """A bound that holds for any pack, because no effect can touch what it rests on.

    A card is drawn at most once, and presented or decreed at most once, and never returns. So
    there are at most that many active terms, and the stalemate rule allows fewer than three rounds
    of quiet terms before each, and three after the last. Within a term, each window asks a seat
    once, each power is used once a seat, and the count of actions only rises to a fixed most. A
    repeatable power can be used more often, but each use costs a card.
    """
    cards = len(pack.laws)
    active_terms = cards + (cards - players * HAND_SIZE)
    terms = (active_terms + 1) * QUIET_ROUNDS * players
    vote = window = players
    a_term = (
        players  # hand-ins
        + window
        + MOST_ACTIONS * (1 + vote)  # each could be a flip that needs a vote
        + len(TAKE_A_CARD)  # the President's own powers
        + 1  # ending it
        + players * vote  # impeachments
        + players * (1 + vote)  # accusations
        + vote  # succession
    )
    a_card = (
        (players + 1)  # picking the voters
        + 2 * (window + vote)  # its vote, then a veto and an override
        + (1 + _most_readings(pack) * vote)
        + 1  # leaving a hand as a cost or a point
    )
    if rules.powers_any_time:
        a_term += MOST_ACTIONS * window
    if rules.accuse_in_debate:
        a_card += players * (1 + vote)
    if _has_repeatable_power(pack):
        a_card += 1 + vote  # the use that it pays for, which could be an impeachment
    return terms * a_term + cards * a_card


def _has_repeatable_power(pack: Pack) -> bool:
    values = (value for law in pack.laws for each in law.settings for value in each.values())
    return any(isinstance(value, Grant) and value.repeatable for value in values)


def _most_readings(pack: Pack) -> int:
    return max(len(law.readings) for law in pack.laws)


def features(view: View) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat, and cards are in the pack's order.

    The faceup laws and their readings are all there, and so the constitution is too.
    """
    cards, seats, players = view.pack.ids("laws"), range(view.players), view.players
    readings = range(_most_readings(view.pack))

    def by_seat(rows: Iterable[Iterable[str | None]]) -> list[float]:
        return joined(many_hot(row, cards) for row in rows)

    held, gone = _recalled(view)
    taken = [view.actions_taken.count(deed) for deed in Deed]
    left = {(each.seat, each.punishment): each.until - view.term + 1 for each in view.sanctions}
    table = {
        "phase": one_hot(view.phase, Phase),
        "hand": many_hot(view.hand, cards),
        "hand_sizes": scaled(view.hand_sizes, len(cards)),
        "seen_in_hands": by_seat(view.open_hands or held),
        "seen_gone": many_hot(gone, cards),
        "discards": many_hot(view.discards, cards),
        "counts": scaled([view.draw_pile, view.unseen_discards, view.laws_passed], len(cards)),
        "laws": by_seat([law.card for law in view.laws if law.owner == seat] for seat in seats),
        "faceup": many_hot([law.card for law in view.laws if law.faceup], cards),
        "readings": by_seat([law.card for law in view.laws if law.reading == n] for n in readings),
        "scores": scaled(view.scores, len(cards)),
        "president": one_hot(view.president, seats),
        "terms_served": _capped([*view.terms_served, view.terms_in_a_row], MOST_TERMS),
        "quiet_terms": scaled([view.quiet_terms], QUIET_ROUNDS * players),
        "actions_taken": scaled(taken, MOST_ACTIONS),
        "powers_used": joined(many_hot(used, Power) for used in view.powers_used),
        "term_flags": [float(view.passed_this_term), float(view.president_removed)],
        "sanctions": scaled(
            [left.get((s, kind), 0) for s in seats for kind in Punishment], players + 1
        ),
        "window": many_hot([view.window], _USUAL_WINDOWS) + many_hot(view.unasked, seats),
    }
    if view.rules.variant:
        table["givers"] = many_hot(view.givers, seats)
        table["handed_in"] = by_seat([card] for card in view.handed_in)
        table["point_cards"] = scaled(view.point_cards, len(cards))
    if view.rules.powers_any_time:
        table["mid_term_window"] = [float(view.window is Window.MID_TERM)]
    if view.rules.accuse_in_debate:
        guilty = view.bill.disqualified if view.bill else ()
        table["debate_window"] = [float(view.window is Window.DEBATE)]
        table["disqualified"] = many_hot([each.seat for each in guilty], seats)
    return seat_features(view) | table | _business(view, readings)


def _business(view: View, readings: range) -> dict[str, list[float]]:
    cards, seats = view.pack.ids("laws"), range(view.players)
    claim, bill, new, motion = view.claim, view.bill, view.enactment, view.motion
    votes = {each.seat: each.choice for each in view.choices if isinstance(each, actions.Vote)}
    return {
        "claim": one_hot(claim and claim.seat, seats)
        + one_hot(claim and claim.power, Power)
        + one_hot(claim and claim.card, cards)
        + scaled([claim.owed if claim else 0], MOST_COST),
        "bill": one_hot(bill and bill.card, cards)
        + one_hot(bill and bill.owner, seats)
        + many_hot(bill.barred if bill else (), seats)
        + many_hot(bill.doubled if bill else (), seats)
        + [float(bool(bill and bill.picked))],
        "enactment": one_hot(new and new.card, cards)
        + one_hot(new and new.owner, seats)
        + many_hot(new.refused if new else (), readings)
        + [float(bool(new and new.decreed))],
        "motion": one_hot(motion and motion.question, Question)
        + one_hot(motion and motion.mover, seats)
        + one_hot(motion and motion.accused, seats)
        + one_hot(motion and motion.card, cards)
        + one_hot(motion and motion.reading, readings),
        "weights": scaled(motion.weights if motion else [0] * len(seats), 2 * MOST_WEIGHT**2),
        "committed": many_hot(view.committed, seats),
        "votes": joined(one_hot(votes.get(seat), Choice) for seat in seats),
        "own_candidate": many_hot(
            [each.candidate for each in view.choices if isinstance(each, actions.Elect)], seats
        ),
        "own_hand_in": many_hot(
            [each.card for each in view.choices if isinstance(each, actions.HandIn)], cards
        ),
    }


def _capped(numbers: Iterable[int], most: int) -> list[float]:
    return scaled([min(number, most) for number in numbers], most)


def _recalled(view: View) -> tuple[list[set[str]], set[str]]:
    """The cards that were seen in each hand and may still be there, and those seen to be gone."""
    held: list[set[str]] = [set() for _ in view.hand_sizes]
    seen: set[str] = set()
    for memory in view.recall.memories if view.recall else ():
        if isinstance(memory, HandSeen):
            held[memory.seat] = set(memory.cards)
            seen.update(memory.cards)
        elif isinstance(memory, HandDiscarded):
            held[memory.seat] = set()
        elif card := getattr(memory, "card", None):
            seen.add(card)
            for cards in held:
                cards.discard(card)
    return held, seen.difference(*held)
