"""What a playtest counts: each charter's wins, and the laws that are enacted."""

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.playtesting import Fates, Playtesting, Role

say = Phrasebook("playtest")

_CHARTERS = Role(
    title=say("Charters"), held=lambda story: [(card,) for card in story.end.revealed_charters]
)
_LAWS = Fates(
    title=say("Laws: how often each passed"),
    came_up=lambda story: story.end.acquis + story.end.defeated,
    succeeded=lambda story: story.end.acquis,
)

PLAYTEST = Playtesting(roles=FrozenMap(charters=_CHARTERS), fates=FrozenMap(laws=_LAWS))
