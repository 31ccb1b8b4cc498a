"""Why a remark is refused. No refusal depends on anything that the speaker has not heard."""

from collections.abc import Iterable
from typing import Any, Final

from attrs import evolve

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, player
from civicgames.core.base.text import quoted
from civicgames.core.game import Game
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.turns import no_such_seat
from civicgames.talk.conversation import Promise
from civicgames.talk.history import Talk, hears, held_by_hearers, size_of
from civicgames.talk.pledging import spelt_out, why_no_pledge
from civicgames.talk.remarks import Accept, Decline, Message, Pact, Remark

say = Phrasebook("talk")

LONGEST_TEXT: Final = 500
"""The most characters in the text of one remark."""
MOST_OPEN_PACTS: Final = 50
"""The most pacts of one proposer that may wait for an answer at once."""
_SEAT_QUOTA: Final = 300_000
_TABLE_QUOTA: Final = 16 * _SEAT_QUOTA
"""Characters of a record, which may have 16 million in all. A larger table shares these."""

REFUSALS: Final = (
    *("malformed-remark", "not-your-seat", "no-such-seat", "game-over"),
    *("empty-message", "text-too-long", "too-much-talk", "too-many-pacts"),
    *("no-votes", "unknown-card", "card-decided", "already-voted", "cannot-vote", "not-addressed"),
    *("contradictory-pact", "already-promised"),
    *("unknown-pact", "not-pledged", "already-accepted"),
)
"""The code of every refusal of a remark."""
NO_BAR_TO_A_RECORD: Final = ("contradictory-pact", "already-promised")
"""Earlier versions allowed these, so a record may hold them. They are checked last."""


def why_refused(
    game: Game, talk: Talk, remark: Remark, minutes: Minutes, *, is_over: bool
) -> Refusal | None:
    """Why a remark cannot be said now, or `None`."""
    if not isinstance(remark, Remark):
        return Refusal("malformed-remark", say("{given} is not a remark.", given=quoted(remark)))
    for seat in _seats_named(remark):
        if seat not in range(talk.players):
            return no_such_seat(seat, talk.players)
    if is_over and not isinstance(remark, Message):
        return Refusal("game-over", say("The game is over, so there is nothing left to pledge."))
    if isinstance(remark, Accept | Decline):
        return _why_no_answer(talk, remark) or _why_over_quota(talk, remark)
    if len(remark.text) > LONGEST_TEXT:
        message = say("Keep it short. The limit in characters is {most}.", most=LONGEST_TEXT)
        return Refusal("text-too-long", message)
    if isinstance(remark, Pact):
        return _why_over_quota(talk, remark) or _why_no_pact(game, talk, remark, minutes)
    if not remark.text.strip():
        return Refusal("empty-message", say("The message is empty."))
    return _why_over_quota(talk, remark)


def _seats_named(remark: Remark) -> list[int]:
    seats = [remark.seat]
    if isinstance(remark, Message | Pact):
        seats += remark.to or ()
    for pledge in remark.pledges if isinstance(remark, Pact) else ():
        seats += [pledge.seat] if pledge.proposer is None else [pledge.seat, pledge.proposer]
    return seats


def _why_over_quota(talk: Talk, remark: Remark) -> Refusal | None:
    if talk.spent[remark.seat] + size_of(remark) <= min(_SEAT_QUOTA, _TABLE_QUOTA // talk.players):
        return None
    return Refusal("too-much-talk", say("You have used up your share of the talk in this game."))


def _why_no_pact(game: Game, talk: Talk, pact: Pact, minutes: Minutes) -> Refusal | None:
    for pledge in pact.pledges:
        if refusal := why_no_pledge(game, pledge, minutes):
            return refusal
        if not hears(pledge.seat, pact):
            message = say(
                "{player} is pledged in this pact, and so must hear it.", player=player(pledge.seat)
            )
            return Refusal("not-addressed", message, seat=pledge.seat)
    if sum(each.seat == pact.seat for each in talk.pacts.values()) >= MOST_OPEN_PACTS:
        message = say("Too many of your pacts are waiting for an answer. Withdraw one first.")
        return Refusal("too-many-pacts", message)
    view = minutes.view
    return _why_contradictory(game, view, pact) or why_repeated(game, view, pact, talk.promised)


def _why_contradictory(game: Game, view: Any, pact: Pact) -> Refusal | None:
    pledges = [spelt_out(game, view, pledge) for pledge in pact.pledges]
    for pledge in pledges:
        if pledge.choice == "yes" and evolve(pledge, choice="no") in pledges:
            message = say(
                "{player} cannot vote both for and against one card.", player=player(pledge.seat)
            )
            return Refusal("contradictory-pact", message, card=pledge.card, seat=pledge.seat)
    return None


def why_repeated(game: Game, view: Any, pact: Pact, promises: Iterable[Promise]) -> Refusal | None:
    """The refusal of a pact with a pledge that its hearers hold among these open promises."""
    held = {spelt_out(game, view, pledge) for pledge in held_by_hearers(pact, promises)}
    for pledge in pact.pledges:
        if spelt_out(game, view, pledge) in held:
            message = say(
                "Everyone who would hear this already has that promise from {player}.",
                player=player(pledge.seat),
            )
            return Refusal("already-promised", message, card=pledge.card, seat=pledge.seat)
    return None


def _why_no_answer(talk: Talk, answer: Accept | Decline) -> Refusal | None:
    pact = talk.pacts.get(answer.pact)
    if pact is None or not hears(answer.seat, pact):
        return Refusal("unknown-pact", say("No such pact is open."))
    if answer.seat not in pact.parties:
        return Refusal("not-pledged", say("That pact asks nothing of you."))
    if isinstance(answer, Accept) and answer.seat not in pact.waiting:
        return Refusal("already-accepted", say("That pact already has your agreement."))
    return None
