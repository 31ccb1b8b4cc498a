"""Why the heuristic cast a vote. It is the very stance that the heuristic voted by."""

from typing import Final

from civicgames.core.toolkit.motives import Motive, Motives
from civicgames.core.votes import Choice
from civicgames.keepit.actions import Action, Vote
from civicgames.keepit.laws.clause_values import Ballot
from civicgames.keepit.tooling.judgement.stances import stance
from civicgames.keepit.tooling.policy import heuristic
from civicgames.keepit.tooling.words.grounds import SENTENCES
from civicgames.keepit.view import View


def _is_open_vote(view: View, action: Action) -> bool:
    motion = view.motion
    return isinstance(action, Vote) and motion is not None and motion.ballot is not Ballot.SECRET


def _motive(view: View, vote: Vote) -> Motive | None:
    motion, (ground, chance) = view.motion, stance(view, vote.seat)
    assert motion is not None
    if motion.accused is not None:
        rival = motion.accused
    else:
        rival = view.bill.owner if view.bill else motion.mover
    if 0 < chance < 1 and vote.choice is not Choice.ABSTAIN:
        return Motive(f"{ground}-{vote.choice}", rival, is_certain=False)
    is_as_meant = vote.choice is (Choice.YES if chance else Choice.NO)
    return Motive(ground.value, rival) if is_as_meant else None


MOTIVES: Final = Motives(
    heuristic=heuristic, is_open_vote=_is_open_vote, motive=_motive, sentences=SENTENCES
)
