"""The debrief of Deckmocracy: each objective, the concepts won and missed, and what they mean."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from unicodedata import normalize

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.values import Value
from civicgames.core.pictures.parts import Line, Panel, Terms, Tile, Tiles
from civicgames.core.toolkit.story import Background, Contender, Debriefing, Fact, Story
from civicgames.deckmocracy.cards import ConceptId, Objective, ObjectiveId
from civicgames.deckmocracy.events import TrickWon
from civicgames.deckmocracy.scoring import matched, points_for
from civicgames.deckmocracy.tooling import facts

say = Phrasebook("debrief")


@frozen(kw_only=True)
class Attempt(Value):
    """A `side`'s `objective` with its `why`, and which of its concepts were `won` and `missed`."""

    side: int
    objective: ObjectiveId
    why: str
    won: tuple[ConceptId, ...]
    missed: tuple[ConceptId, ...]


@frozen(kw_only=True)
class Harvest(Value):
    """Every side's `attempts`, and the `meanings` of the pack's concepts."""

    attempts: tuple[Attempt, ...]
    meanings: tuple[Background, ...]


def _sides(story: Story) -> list[Contender]:
    sides = story.end.sides
    members = (
        tuple(seat for seat, its in enumerate(sides) if its == side) for side in sorted({*sides})
    )
    return [Contender(seats, " & ".join(story.names[seat] for seat in seats)) for seats in members]


def _objectives(story: Story, side: int) -> list[Objective]:
    cards = story.end.revealed_objectives[side] + story.end.open_objectives
    return [story.pack.objective(card) for card in cards]


def _won(story: Story, side: int, step: int) -> set[str]:
    tricks = (trick for at, trick in story.events(TrickWon) if at <= step)
    return {card for it in tricks if story.end.sides[it.seat] == side for card in it.cards}


def _scores(story: Story) -> list[tuple[int, ...]]:
    """With hindsight: nobody could count these until the objectives were shown."""
    sides, tricks = story.end.sides, dict(story.events(TrickWon))
    totals, by_step = dict.fromkeys(sides, 0), []
    for step in range(len(story.views)):
        if step in tricks:
            side = sides[tricks[step].seat]
            won = _won(story, side, step)
            totals[side] = sum(
                it.points for card in _objectives(story, side) for it in points_for(card, won)
            )
        by_step.append(tuple(totals[side] for side in sides))
    return by_step


def _when(story: Story, step: int) -> str:
    return say("Trick {number}", number=max(step - 1, 0) // story.end.players + 1)


def _harvest(story: Story) -> Harvest:
    attempts = []
    for side in sorted({*story.end.sides}):
        won = _won(story, side, len(story.views))
        attempts += [
            Attempt(
                side=side,
                objective=card.id,
                why=card.why,
                won=matched(card, won),
                missed=tuple(concept for concept in card.concepts if concept not in won),
            )
            for card in _objectives(story, side)
        ]
    meanings = (Background(it.id, it.name, it.meaning) for it in story.pack.concepts if it.meaning)
    return Harvest(attempts=tuple(attempts), meanings=tuple(meanings))


def _concepts(story: Story, cards: Sequence[str]) -> list[str]:
    return [story.pack.title("concepts", card) for card in cards]


def _title(story: Story, attempt: Attempt) -> str:
    return str(story.pack.title("objectives", attempt.objective))


def _questions(story: Story) -> Iterator[Fact]:
    attempts, sides, end = _harvest(story).attempts, _sides(story), len(story.views) - 1
    if not story.end.last_trick:
        return
    if not attempts:
        yield facts.LastTrick(step=end, concepts=story.end.last_trick.cards)
    best = {it.objective: it for it in sorted(attempts, key=lambda it: -len(it.missed))}
    unfinished = sorted((it for it in best.values() if it.missed), key=lambda it: len(it.missed))
    for each in unfinished[:1]:
        seats = sides[each.side].seats
        yield facts.NearMiss(step=end, seats=seats, objective=each.objective, missed=each.missed)
    for one, other in combinations(attempts, 2):
        shared = [card for card in one.won + one.missed if card in other.won + other.missed]
        if shared and one.objective != other.objective:
            yield facts.SharedConcept(
                step=end, concept=shared[0], first=one.objective, second=other.objective
            )
            break
    for each in sorted(attempts, key=lambda it: -len(it.won))[:1]:
        yield facts.BestAttempt(step=end, seats=sides[each.side].seats, objective=each.objective)
    for each in unfinished[1:][-1:]:
        yield facts.FarMiss(step=end, objective=each.objective)


def _tile(story: Story, attempts: Sequence[Attempt]) -> Tile:
    """One objective. An open one has an attempt by every side, so it gives only what each won."""
    sides, first = _sides(story), attempts[0]
    why = [Line(first.why, faded=True)] if first.why else []

    def listed(cards: Sequence[str]) -> str:
        return joined(", ", _concepts(story, cards))

    if len(attempts) > 1:
        won = [joined(": ", [sides[it.side].name, listed(it.won)]) for it in attempts if it.won]
        return Tile(_title(story, first), [*won, *why])
    lines = [say("Won: {concepts}.", concepts=listed(first.won))] if first.won else []
    lines += [say("Missed: {concepts}.", concepts=listed(first.missed))] if first.missed else []
    title = joined(": ", [sides[first.side].name, _title(story, first)])
    return Tile(title, [*lines, *why], f"{len(first.won)}/{len(first.won + first.missed)}")


def _panels(story: Story, harvest: Harvest) -> list[Panel]:
    secret = [card for cards in story.end.revealed_objectives for card in cards]
    tiles = [
        _tile(story, [each for each in harvest.attempts if each.objective == card])
        for card in (*secret, *story.end.open_objectives)
    ]
    panels = [Panel(say("The objectives"), [Tiles(tiles)], wide=True)]
    if harvest.meanings:
        terms = sorted(((each.title, each.text) for each in harvest.meanings), key=_alphabetical)
        panels.append(Panel(say("What the concepts mean"), [Terms(terms)], wide=True))
    return panels


def _alphabetical(term: tuple[str, str]) -> str:
    return normalize("NFD", term[0].casefold())


DEBRIEF = Debriefing(
    contenders=_sides,
    scores=_scores,
    when=_when,
    questions=_questions,
    facts=facts.FACTS,
    details=_harvest,
    details_type=Harvest,
    panels=_panels,
)
