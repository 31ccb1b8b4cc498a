"""What a playtest counts: each party's wins, the amendments that pass and the opinions used."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.playtesting import Fates, Playtesting, Role
from civicgames.core.toolkit.story import Story

say = Phrasebook("playtest")


def _placed(story: Story) -> list[str]:
    return [each.opinion for it in story.end.standings for each in it.support + it.opposition]


_PARTIES = Role(title=say("Parties"), held=lambda story: [(card,) for card in story.end.parties])
_AMENDMENTS = Fates(
    title=say("Amendments: how often each passed"),
    came_up=lambda story: [it.amendment for it in story.end.standings],
    succeeded=lambda story: [it.amendment for it in story.end.standings if not it.missing],
)
_OPINIONS = Fates(title=say("Opinions: how often each was played"), came_up=_placed)

PLAYTEST = Playtesting(
    roles=FrozenMap(parties=_PARTIES),
    fates=FrozenMap(amendments=_AMENDMENTS, opinions=_OPINIONS),
    takes_turns=False,
)
