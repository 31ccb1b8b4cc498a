"""The debrief of On The Board: where laws fell, and what each member state wanted."""

from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.values import Value
from civicgames.core.pictures.parts import Bar, Grid, Line, Panel, Tile, Tiles
from civicgames.core.toolkit.minutes import VoteRecord, recounted
from civicgames.core.toolkit.story import Background, Debriefing, Fact, Story
from civicgames.core.votes import Choice
from civicgames.ontheboard.cards import Charter, CharterId, LawId
from civicgames.ontheboard.events import CouncilVoted, LawDefeated, LawTrashed, SoftPowerUsed, Stage
from civicgames.ontheboard.tooling import facts
from civicgames.ontheboard.tooling.votes import shown_hard_power

say = Phrasebook("debrief")


@frozen(kw_only=True)
class Legislature(Value):
    """The laws that were `enacted`, those that were `defeated`, and each seat's charter."""

    enacted: tuple[LawId, ...]
    defeated: tuple[LawDefeated, ...]
    charters: tuple[CharterId, ...]


def _legislature(story: Story) -> Legislature:
    return Legislature(
        enacted=story.end.acquis,
        defeated=tuple(event for _, event in story.events(LawDefeated)),
        charters=story.end.revealed_charters,
    )


def _when(story: Story, step: int) -> str:
    before = story.views[max(step - 1, 0)]
    return say("Law {number}", number=len(before.acquis) + len(before.defeated) + 1)


def _title(story: Story, card: str) -> str:
    return str(story.pack.title("laws", card))


def _background(story: Story, card: str) -> Background:
    return Background(card, _title(story, card), story.pack.law(card).text)


def _recount(story: Story, vote: VoteRecord, voter: int, choice: Choice) -> bool | None:
    """Nobody can tell how a tie would have gone if some Hard Power was never shown."""
    hard = shown_hard_power(story.end)
    count = recounted(vote, voter, choice, hard)
    return None if count.yes == count.no and hard is None else count.passed


def _turning_points(story: Story) -> Iterator[Fact]:
    for step, vote in [(step, it) for step, it in story.events(CouncilVoted) if it.hard][:1]:
        yield facts.FirstTie(step=step, law=vote.law)


def _questions(story: Story) -> Iterator[Fact]:
    for step, trashed in list(story.deeds(LawTrashed))[-1:]:
        yield facts.Gatekeeping(step=step, seats=(trashed.seat,), law=trashed.law)
    fallen = [(step, it) for step, it in story.events(LawDefeated) if it.stage is Stage.COUNCIL]
    for step, defeated in fallen[-1:]:
        yield facts.FellInCouncil(step=step, law=defeated.law)
    saved = [(step, it) for step, it in story.deeds(SoftPowerUsed) if it.tally.passed]
    for step, used in saved[:1]:
        yield facts.SavedBySoftPower(step=step, seats=(used.seat,), law=used.law)


def _panels(story: Story, legislature: Legislature) -> list[Panel]:
    fell = Counter(each.stage for each in legislature.defeated)
    counts = {
        say("Trashed by a commissioner"): fell[Stage.AGENDA],
        say("Fell in the Parliament"): fell[Stage.PARLIAMENT],
        say("Fell in the Council"): fell[Stage.COUNCIL],
        say("Enacted"): len(legislature.enacted),
    }
    laws = sum(counts.values()) or 1
    fates = [(fate, Bar([(0, count / laws)], str(count))) for fate, count in counts.items()]
    charters = [
        _charter(name, story.pack.charter(card), story)
        for name, card in zip(story.names, legislature.charters, strict=True)
    ]
    key = Line(say("✓ goal met, ✗ goal missed. The number is what a goal was worth."), faded=True)
    return [
        Panel(say("The secret charters"), [Tiles(charters), key], wide=True),
        Panel(say("What became of the laws"), [Grid(("", say("Laws")), fates)]),
    ]


def _charter(holder: str, charter: Charter, story: Story) -> Tile:
    """What a member state wanted, and how much of it came about."""
    lines: list[Line] = []
    for heading, goals, wanted in [
        (say("Wanted enacted:"), charter.supports, story.end.acquis),
        (say("Wanted defeated:"), charter.opposes, story.end.defeated),
    ]:
        if goals:
            lines.append(Line(heading, strong=True))
        for goal in goals:
            is_met = goal.law in wanted
            parts = ["✓" if is_met else "✗", _title(story, goal.law), f"({goal.points})"]
            lines.append(Line(joined(" ", parts), faded=not is_met))
    return Tile(joined(": ", [holder, charter.name]), lines)


DEBRIEF = Debriefing(
    has_no_teams=True,
    when=_when,
    background=_background,
    recount=_recount,
    turning_points=_turning_points,
    questions=_questions,
    facts=facts.FACTS,
    details=_legislature,
    details_type=Legislature,
    panels=_panels,
)
