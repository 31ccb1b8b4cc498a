"""What a playtest counts: the laws that are put forward, and those that pass."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.playtesting import Fates, Playtesting
from civicgames.core.toolkit.story import Story
from civicgames.keepit.events import CardPresented, LawPassed

say = Phrasebook("playtest")


def _passed(story: Story) -> list[str]:
    return [event.card for _, event in story.events(LawPassed)]


def _put_forward(story: Story) -> list[str]:
    """A decreed law is never presented."""
    return [event.card for _, event in story.events(CardPresented)] + _passed(story)


_LAWS = Fates(title=say("Laws: how often each passed"), came_up=_put_forward, succeeded=_passed)

PLAYTEST = Playtesting(fates=FrozenMap(laws=_LAWS))
