"""How the game explains itself."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.words import Words
from civicgames.keepit.tooling.words.captions import CAPTIONS
from civicgames.keepit.tooling.words.explanations import explain
from civicgames.keepit.tooling.words.help import how_to_play
from civicgames.keepit.tooling.words.history import history
from civicgames.keepit.tooling.words.labels import label_in_view
from civicgames.keepit.tooling.words.news import news
from civicgames.keepit.tooling.words.own_cards import own_cards
from civicgames.keepit.tooling.words.prompts import prompt
from civicgames.keepit.tooling.words.sentences import importance

say = Phrasebook("keepit")

WORDS: Final = Words(
    title=say("If You Can Keep It"),
    how_to_play=how_to_play,
    own_cards=own_cards,
    prompt=prompt,
    label=label_in_view,
    explain=explain,
    importance=importance,
    news=news,
    history=history,
    captions=CAPTIONS,
)
