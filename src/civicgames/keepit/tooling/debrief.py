"""The debrief of If You Can Keep It: was the republic kept?"""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import TypeVar

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.values import Value
from civicgames.core.pictures.parts import Bar, Grid, Line, Panel
from civicgames.core.toolkit.story import Background, Debriefing, Fact, Story
from civicgames.keepit.business import Question
from civicgames.keepit.events import LawPassed, LawSeized, PowerUsed, VoteCalled
from civicgames.keepit.tooling import facts
from civicgames.keepit.tooling.republic import Republic, republic

say = Phrasebook("debrief")

E = TypeVar("E", LawPassed, LawSeized)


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


def _turning_points(story: Story) -> Iterator[Fact]:
    """The first loss of each mark."""
    lost_before: set[str] = set()
    for era in _eras(story):
        if new := tuple(each for each in era.republic.lost if each.mark not in lost_before):
            lost_before.update(each.mark for each in new)
            yield facts.FirstLoss(step=era.first, lost=new)


def _questions(story: Story) -> Iterator[Fact]:
    eras = _eras(story)
    kept = len(eras[-1].republic.kept)
    yield facts.MarksLeft(step=eras[-1].last, kept=kept, ever_lost=len(eras) > 1)
    yield from islice(_denied_votes(story), 1)
    decrees = (each for each in story.events(LawPassed) if each[1].decreed)
    for step, passed in islice(_by_players(story, decrees), 1):
        yield facts.DecreeMade(step=step, seats=(passed.owner,), law=passed.card)
    for step, seized in islice(_by_players(story, story.events(LawSeized)), 1):
        yield facts.Seizure(step=step, seats=(seized.seat,), law=seized.card, owner=seized.owner)


def _by_players(story: Story, effects: Iterable[tuple[int, E]]) -> Iterator[tuple[int, E]]:
    """Each effect with the step at which its power was used, unless a stand-in used it."""
    for done, effect in effects:
        uses = story.events(PowerUsed)
        step = max(step for step, used in uses if step <= done and used.card == effect.card)
        if step not in story.stand_ins:
            yield step, effect


def _denied_votes(story: Story) -> Iterator[Fact]:
    voted_in = {each.card for _, each in story.events(LawPassed) if not each.decreed}
    for step, called in story.events(VoteCalled):
        for each in called.motion.influences if called.motion.question is Question.CARD else ():
            if each.times == 0 and not each.punished:
                yield facts.VoteDenied(
                    step=step, seats=(each.seat,), law=each.law, voted_in=each.law in voted_in
                )


def _panels(story: Story, eras: tuple[Era, ...]) -> list[Panel]:
    steps, rows = len(story.views), []
    for mark, caption in facts.MARKS.items():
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
    has_no_teams=True,
    when=_when,
    background=_background,
    turning_points=_turning_points,
    questions=_questions,
    facts=facts.FACTS,
    details=_eras,
    details_type=tuple[Era, ...],
    panels=_panels,
)
