"""How EUPG explains itself."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.words import Words
from civicgames.eupg.tooling.words.explanations import explain
from civicgames.eupg.tooling.words.help import CAPTIONS, how_to_play
from civicgames.eupg.tooling.words.history import history
from civicgames.eupg.tooling.words.moves import headline, importance, label
from civicgames.eupg.tooling.words.news import news
from civicgames.eupg.tooling.words.prompts import prompt

say = Phrasebook("eupg")

WORDS: Final = Words(
    title=say("EUPG: the European Union Parliamentarium Game"),
    how_to_play=how_to_play,
    prompt=prompt,
    label=lambda view, action, names: label(action, view.pack, names),
    explain=explain,
    importance=importance,
    headline=headline,
    news=news,
    history=history,
    captions=CAPTIONS,
)
