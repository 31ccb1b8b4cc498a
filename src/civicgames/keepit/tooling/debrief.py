"""The debrief of If You Can Keep It: was the republic kept?"""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.base.values import Value
from civicgames.core.pictures.parts import Bar, Grid, Line, Panel
from civicgames.core.toolkit.minutes import ON_A_CARD
from civicgames.core.toolkit.story import Background, Debriefing, Story
from civicgames.keepit.business import Question
from civicgames.keepit.events import LawPassed, LawSeized, VoteCalled
from civicgames.keepit.tooling.republic import Mark, Republic, republic

say = Phrasebook("debrief")

MARKS: Final = {
    Mark.EVERYONE_VOTES: say("Everyone has a vote"),
    Mark.VOTES_COUNT_ALIKE: say("Votes count alike"),
    Mark.LAWS_NEED_A_VOTE: say("Laws need a vote"),
    Mark.PRESIDENCY_CHANGES_HANDS: say("The presidency changes hands"),
    Mark.LAWS_CAN_BE_UNDONE: say("Every law can be undone"),
    Mark.LAWS_STAY_THEIR_OWNERS: say("What is passed stays its owner's"),
}


@frozen
class Era(Value):
    """The `republic` at each step from `first` to `last`, both included."""

    first: int
    last: int
    republic: Republic


def _eras(story: Story) -> tuple[Era, ...]:
    eras = []
    for marks, run in groupby(range(len(story.views)), lambda step: republic(story.views[step])):
        steps = list(run)
        eras.append(Era(steps[0], steps[-1], marks))
    return tuple(eras)


def _when(story: Story, step: int) -> str:
    return say("Term {number}", number=story.views[max(step - 1, 0)].term)


def _title(story: Story, card: str) -> str:
    return str(story.pack.title("laws", card))


def _background(story: Story, card: str) -> Background:
    return Background(card, _title(story, card), story.pack.law(card).background)


def _turning_points(story: Story) -> Iterator[tuple[int, str]]:
    """The first loss of each mark."""
    lost_before = set()
    for era in _eras(story):
        for lost in era.republic.lost:
            if lost.mark not in lost_before:
                lost_before.add(lost.mark)
                yield (
                    era.first,
                    say("A mark of the republic goes: “{mark}”.", mark=MARKS[lost.mark]),
                )


def _questions(story: Story) -> Iterator[str]:
    yield _on_the_republic(story)
    yield from _on_a_lost_vote(story)
    for step, passed in story.events(LawPassed):
        if passed.decreed:
            yield say(
                "{when}: {player} made {law} law with no vote. Who gave that power, and to whom?",
                when=_when(story, step),
                player=story.names[passed.owner],
                law=_title(story, passed.card),
            )
            break
    for step, seized in story.events(LawSeized):
        yield say(
            "{when}: {player} took {law} from {other}. The rules allowed it. Was it fair?",
            when=_when(story, step),
            player=story.names[seized.seat],
            law=_title(story, seized.card),
            other=story.names[seized.owner],
        )
        break


def _on_the_republic(story: Story) -> str:
    kept = len(republic(story.end).kept)
    if kept < len(Mark):
        return say(
            "Marks of a republic left at the end: {kept} of {all}. Is it still a republic? "
            "Which lost mark would you bring back first?",
            kept=kept,
            all=len(Mark),
        )
    if len(_eras(story)) > 1:
        return say(
            "The republic lost a mark, and had them all again by the end. What brought it back?"
        )
    return say("The republic kept every mark. Did you defend it, or was it never tested?")


def _on_a_lost_vote(story: Story) -> Iterator[str]:
    voted_on = {vote.card for vote in story.votes if vote.question == ON_A_CARD and vote.passed}
    for step, called in story.events(VoteCalled):
        for each in called.motion.influences if called.motion.question is Question.CARD else ():
            if each.times == 0:
                fact = say(
                    "{when}: {player} had no vote, because of {law}.",
                    when=_when(story, step),
                    player=story.names[each.seat],
                    law=_title(story, each.law),
                )
                if each.law in voted_on:
                    yield sentences(fact, say("Who voted for that law, and why?"))
                else:
                    yield sentences(fact, say("Who could have stopped that?"))
                return


def _panels(story: Story, eras: tuple[Era, ...]) -> list[Panel]:
    steps, rows = len(story.views), []
    for mark, caption in MARKS.items():
        held = [era for era in eras if mark in era.republic.kept]
        laws = dict.fromkeys(it.law for era in eras for it in era.republic.lost if it.mark is mark)
        is_kept = mark in eras[-1].republic.kept
        rows.append(
            (
                Line(caption, strong=not is_kept),
                Bar(
                    [(era.first / steps, (era.last + 1) / steps) for era in held],
                    "✓" if is_kept else "✗",
                ),
                joined(", ", (_title(story, law) for law in laws)),
            )
        )
    headers = (say("Mark"), say("From the first move to the last"), say("Taken away by"))
    note = Line(
        say("These are facts about your rules. What they are worth is for you to say."), faded=True
    )
    return [Panel(say("Did you keep the republic?"), [Grid(headers, rows), note], wide=True)]


DEBRIEF = Debriefing(
    when=_when,
    background=_background,
    turning_points=_turning_points,
    questions=_questions,
    details=_eras,
    panels=_panels,
)
