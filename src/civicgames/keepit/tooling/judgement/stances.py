"""How a bot means to vote, and on what ground. It reads no hand and no secret ballot."""

from enum import StrEnum
from typing import Final, NamedTuple

from civicgames.core.votes import Choice
from civicgames.keepit.actions import Accuse, Flip, Offer, UsePower, Vote
from civicgames.keepit.business import Bill, Motion, Question
from civicgames.keepit.events import CardPresented
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.statutes import find
from civicgames.keepit.recall import TotalsSeen
from civicgames.keepit.tooling.judgement import impact as impacts
from civicgames.keepit.tooling.judgement.favours import Topic, one_sided
from civicgames.keepit.tooling.judgement.impact import Impact
from civicgames.keepit.view import View

MATTERS: Final = 0.2
"""A law that is worth less than this to a seat, either way, does not sway it."""


class Ground(StrEnum):
    """What decided a vote. Saved tables hold these values."""

    OWN_MOTION = "own-motion"
    ACCUSED = "accused"
    WINS = "wins"
    COULD_STILL_WIN = "could-still-win"
    CANNOT_WIN = "cannot-win"
    GAVE_WAY = "gave-way"
    LOSES_VOTE = "loses-vote"
    REGAINS_VOTE = "regains-vote"
    LOSES_POWER = "loses-power"
    GAINS_POWER = "gains-power"
    LOSES_OFFICE = "loses-office"
    GAINS_OFFICE = "gains-office"
    LOSES_POINTS = "loses-points"
    GAINS_POINTS = "gains-points"
    STRENGTHENS_RIVAL = "strengthens-rival"
    WEAKENS_RIVAL = "weakens-rival"
    HARDER_TO_PASS = "harder-to-pass"
    EASIER_TO_PASS = "easier-to-pass"
    BAD_LENGTH = "bad-length"
    GOOD_LENGTH = "good-length"
    UNSUPPORTIVE = "unsupportive"
    FAR_AHEAD = "far-ahead"
    AHEAD = "ahead"
    NOT_AHEAD = "not-ahead"
    HARMLESS = "harmless"
    ACCUSED_AHEAD = "accused-ahead"
    ACCUSED_NOT_AHEAD = "accused-not-ahead"


class Stance(NamedTuple):
    """A ground, and the chance of a yes that follows from it. Most chances are 0 or 1."""

    ground: Ground
    chance: float


_OWN_MOTION: Final = Stance(Ground.OWN_MOTION, 1)
_NOT_AHEAD: Final = Stance(Ground.NOT_AHEAD, 1)
_AHEAD: Final = Stance(Ground.AHEAD, 0.5)
_FAR_AHEAD: Final = Stance(Ground.FAR_AHEAD, 0)

_ON_A_CARD: Final = (Question.CARD, Question.OVERRIDE)
_OWN_GROUNDS: Final = {
    Topic.VOTE: (Ground.LOSES_VOTE, Ground.REGAINS_VOTE),
    Topic.POWER: (Ground.LOSES_POWER, Ground.GAINS_POWER),
    Topic.OFFICE: (Ground.LOSES_OFFICE, Ground.GAINS_OFFICE),
    Topic.PACE: (Ground.HARDER_TO_PASS, Ground.EASIER_TO_PASS),
    Topic.LENGTH: (Ground.BAD_LENGTH, Ground.GOOD_LENGTH),
    Topic.POINTS: (Ground.LOSES_POINTS, Ground.GAINS_POINTS),
}
"""The grounds against and for what a law does to the voter itself."""
_BEFORE_OTHER_VOTES: Final = frozenset({Accuse, Flip, Offer, TotalsSeen})
"""No vote that follows one of these is an open vote on the card that was presented last."""


def stance(view: View, seat: int) -> Stance:
    """How a seat stands to the motion. A spectator's recall view gives the same answer."""
    motion = view.motion
    assert motion is not None
    if view.bill and motion.question in _ON_A_CARD:
        return _on_card(view, view.bill, seat)
    if seat == motion.mover:
        return _OWN_MOTION
    if seat == motion.accused:
        return Stance(Ground.ACCUSED, 0)
    if motion.accused is None:
        return _on_flip_or_reading(view, motion, seat)
    if view.scores[motion.accused] > view.scores[seat]:
        return Stance(Ground.ACCUSED_AHEAD, 1)
    return Stance(Ground.ACCUSED_NOT_AHEAD, 0)


def goodwill(lead: int) -> Stance:
    """The stance on a harmless card of a rival who is so many points ahead."""
    return _NOT_AHEAD if lead <= 0 else _AHEAD if lead == 1 else _FAR_AHEAD


def withholds_support(view: View, seat: int) -> bool:
    """Whether a seat withheld its yes from rivals' even-handed cards the last two times."""
    assert view.recall is not None
    asked, choice, excused = 0, None, one_sided(view.pack, view.players)
    for memory in reversed(view.recall.memories):
        if type(memory) is Vote:
            if memory.seat == seat:
                choice = memory.choice
        elif type(memory) is CardPresented:
            if choice and memory.owner != seat and memory.card not in excused:
                asked += 1
                if choice is Choice.YES or asked == 2:
                    return choice is not Choice.YES
            choice = None
        elif type(memory) in _BEFORE_OTHER_VOTES or (
            type(memory) is UsePower and memory.power is Power.IMPEACH
        ):
            choice = None
    return asked > 0


def _on_card(view: View, bill: Bill, seat: int) -> Stance:
    if seat == bill.owner:
        return _OWN_MOTION
    impact = impacts.of_passing(view, bill.card, bill.owner)
    if impact.ends:
        return _on_ending(view, impact, seat)
    if seat == view.president:
        return _OWN_MOTION
    worth, lead = impact.worth(seat), view.scores[bill.owner] - view.scores[seat]
    if worth <= -MATTERS:
        return _on_merits(impact, seat, favoured=False)
    if lead >= 0 and withholds_support(view, bill.owner) and not _is_deadlocked(view):
        return Stance(Ground.UNSUPPORTIVE, 0)
    if worth >= MATTERS and worth >= MATTERS * (1 + lead):
        return _on_merits(impact, seat, favoured=True)
    return goodwill(lead)


def _is_deadlocked(view: View) -> bool:
    """Once a whole round of cards has failed, grudges are dropped, or they would never end."""
    return len(failed_since_last_law(view)) >= view.players


def _on_ending(view: View, impact: Impact, seat: int) -> Stance:
    if not impacts.spoils(impact, view, seat):
        wins = impacts.share_of_win(impact.scores, seat)
        return Stance(Ground.WINS if wins else Ground.CANNOT_WIN, 1)
    # If nobody ever gave way, a close game would go on until the deck ran out.
    failed = failed_since_last_law(view)
    if seat in failed or len(failed) >= view.players:
        return Stance(Ground.GAVE_WAY, 1)
    return Stance(Ground.COULD_STILL_WIN, 0)


def failed_since_last_law(view: View) -> list[int]:
    """The owner of each card that has failed since one last passed, as far as a view recalls."""
    assert view.bill is not None
    owners = []
    for memory in reversed(view.recall.memories if view.recall else ()):
        if type(memory) is CardPresented and memory.card != view.bill.card:
            if memory.card not in view.discards:
                break
            owners.append(memory.owner)
    return owners


def _on_flip_or_reading(view: View, motion: Motion, seat: int) -> Stance:
    if motion.question is Question.FLIP:
        impact = impacts.of_flipping(view, find(motion.card, view.laws))
    else:
        new = view.enactment
        assert new is not None
        impact = impacts.of_passing(view, new.card, new.owner, motion.reading or 0)
    if motion.question is Question.FLIP and impacts.spoils(impact, view, seat):
        return Stance(Ground.COULD_STILL_WIN, 0)
    if abs(worth := impact.worth(seat)) >= MATTERS:
        return _on_merits(impact, seat, favoured=worth > 0)
    return Stance(Ground.HARMLESS, 1)


def _on_merits(impact: Impact, seat: int, *, favoured: bool) -> Stance:
    """The ground is the consequence that weighs most on that side."""
    chief = (max if favoured else min)(impact.consequences, key=lambda it: it.worths[seat])
    if chief.touched[seat] or chief.topic in (Topic.LENGTH, Topic.POINTS):
        return Stance(_OWN_GROUNDS[chief.topic][favoured], favoured)
    return Stance(Ground.WEAKENS_RIVAL if favoured else Ground.STRENGTHENS_RIVAL, favoured)
