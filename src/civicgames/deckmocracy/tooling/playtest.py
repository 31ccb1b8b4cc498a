"""What a playtest counts: the wins of each secret objective, and the objectives completed."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.playtesting import Fates, Playtesting, Role
from civicgames.core.toolkit.story import Story
from civicgames.deckmocracy.events import TrickWon

say = Phrasebook("playtest")


def _held(story: Story) -> list[tuple[str, ...]]:
    return [story.end.revealed_objectives[side] for side in story.end.sides]


def _dealt(story: Story) -> list[str]:
    return [card for cards in _held(story) for card in cards] + list(story.end.open_objectives)


def _completed(story: Story) -> set[str]:
    end = story.end
    won: dict[int, set[str]] = {side: set() for side in end.sides}
    for _, trick in story.events(TrickWon):
        won[end.sides[trick.seat]].update(trick.cards)
    return {
        card
        for side, concepts in won.items()
        for card in end.revealed_objectives[side] + end.open_objectives
        if concepts.issuperset(end.pack.objective(card).concepts)
    }


_SECRET = Role(title=say("Secret objectives"), held=_held)
_OBJECTIVES = Fates(
    title=say("Objectives: how often each was completed"), came_up=_dealt, succeeded=_completed
)

PLAYTEST = Playtesting(roles=FrozenMap(objectives=_SECRET), fates=FrozenMap(objectives=_OBJECTIVES))
