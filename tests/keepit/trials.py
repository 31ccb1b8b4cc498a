"""Pass two laws at a table of three, and find out by play what the rules then are.

Seats 0 and 1 pass one each, so they lead. Seat 2 is last and has no law. A law is named by its
card, and by its reading if it has several: `open-government/1`.
"""

from functools import cache

from civicgames import Deal, keepit
from civicgames.keepit import (
    Bar,
    CallVote,
    Elect,
    EndTerm,
    Flip,
    Law,
    NameSuccessor,
    Offer,
    Pack,
    Pass,
    Power,
    Present,
    Redraw,
    UsePower,
    Vote,
)

SEATS = range(3)
LEADER, LAST = 0, 2
BLANKS = [f"blank-{n}" for n in range(32)]
"""Table laws, so they change no rule that is measured here."""

PACK = Pack(laws=[*keepit.default_pack().laws, *[Law(id=card, name=card) for card in BLANKS]])


def card_of(law):
    return law.partition("/")[0]


@cache
def wishes(seat, heir, choice, reading):
    idle = Pass(seat), CallVote(seat), Vote(seat, choice), Offer(seat, reading)
    return {*idle, Elect(seat, heir), NameSuccessor(seat, heir)}


def go_along(state, heir=LEADER, choice="yes", reading=0, watch=None):
    """Until a President can act: all vote alike and back the heir, and nobody uses a power."""
    while True:
        seat = keepit.to_act(state)[0]
        legal = keepit.legal_actions(state, seat)
        if EndTerm in map(type, legal):
            return state
        if watch:
            watch(state, legal)
        wanted = wishes(seat, heir, choice, reading)
        state = keepit.apply(state, next(filter(wanted.__contains__, legal), legal[0]))


def president(state):
    return keepit.to_act(state)[0]


def end_term(state, heir):
    return go_along(keepit.apply(state, EndTerm(president(state))), heir)


def in_office(state, seat):
    """The start of a term of this seat."""
    while president(state) != seat or keepit.view(state, None).actions_taken:
        state = end_term(state, seat)
    return state


def passed(first, second):
    """The table once these two laws have passed."""
    spare = BLANKS[2:]
    deck = [card_of(first), *spare[:2], card_of(second), *spare[2:]]
    state = keepit.new_game(3, pack=PACK, deal=Deal.unshuffled(laws=deck, first=[0]))
    for seat, law in enumerate([first, second]):
        state = keepit.apply(in_office(state, seat), Present(seat, card_of(law)))
        state = go_along(state, seat + 1, reading=int(law.partition("/")[2] or 0))
    return state


def rules_found(state):
    """The answers to a list of questions. One that cannot be tried under these laws is left out."""
    view = keepit.view(state, None)
    found = {"law limit": view.law_limit, "open hands": view.open_hands is not None}
    for seat in (LAST, LEADER):
        state = in_office(state, seat)
        answers = try_flips(state, seat) | try_actions(state, seat) | try_a_card(state, seat)
        found |= {(seat, question): answer for question, answer in answers.items()}
    for heir in (LEADER, LAST):
        found["next Presidents", heir] = try_succession(state, heir)
    found["drawn in a term"] = (
        keepit.view(state, None).draw_pile - keepit.view(end_term(state, LAST), None).draw_pile
    )
    return found


def try_flips(state, seat):
    found = {}
    for law in keepit.view(state, None).laws:
        flip = Flip(seat, law.card)
        found["may flip", law.owner] = flip in keepit.legal_actions(state)
        if found["may flip", law.owner]:
            flipped = keepit.apply(state, flip)
            found["vote on a flip", law.owner] = bool(keepit.view(flipped, None).motion)
            found["scores", law.owner] = keepit.view(go_along(flipped), None).scores
    return found


def try_actions(state, seat):
    def may(kind):
        same_term = keepit.view(state, None).term == term
        return same_term and kind in map(type, keepit.legal_actions(state))

    term = keepit.view(state, None).term
    state = keepit.apply(state, Redraw(seat))
    hand = keepit.view(state, seat).hand
    state = go_along(state)  # Through the window for the others' powers.
    found = {"redraw": len(hand), "second action": may(Present), "repeat": may(Redraw)}
    if found["second action"]:
        state = go_along(keepit.apply(state, Present(seat, hand[0])), choice="no")
    return found | {"third action": may(Flip) or may(Redraw)}


def try_a_card(state, seat):
    """Who has a say on a card, what powers are offered, and who is President once it passes."""

    def note_powers(legal):
        for move in legal:
            if isinstance(move, UsePower):
                found[move.power].add((move.seat, owners.get(move.card)))

    def watch(state, legal):
        view = keepit.view(state, None)
        if not view.bill:
            return
        note_powers(legal)
        found["may bar"] |= Bar in map(type, legal)
        if (veto := UsePower(legal[0].seat, Power.VETO)) in legal:
            found["override"] = keepit.view(pay_for(state, veto), None).motion is not None
        if motion := view.motion:
            found.update({("weight", each): motion.weights[each] for each in SEATS})
            found.update(threshold=motion.threshold, ballot=motion.ballot, choices=len(legal))

    before, heir = keepit.view(state, seat), (seat + 2) % 3
    owners = {law.card: law.owner for law in before.laws}
    found = {"may bar": False, "override": False} | {power: set() for power in Power}
    note_powers(keepit.legal_actions(state))
    state = go_along(keepit.apply(state, Present(seat, before.hand[0])), heir, watch=watch)
    after = keepit.view(state, None)
    found["passes"] = after.laws_passed > before.laws_passed
    if after.term == before.term:
        state = end_term(state, heir)
    return found | {"next President": president(state)}


def pay_for(state, move):
    state = keepit.apply(state, move)
    while keepit.view(state, None).claim:
        state = keepit.apply(state, keepit.legal_actions(state)[0])
    return state


def try_succession(state, heir):
    presidents = []
    for _ in SEATS:
        state = end_term(state, heir)
        presidents.append(president(state))
    return presidents
