"""How Deckmocracy explains itself."""

from typing import Final

from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.words import Words
from civicgames.deckmocracy.tooling.words.help import CAPTIONS, how_to_play
from civicgames.deckmocracy.tooling.words.history import history
from civicgames.deckmocracy.tooling.words.moves import importance, label
from civicgames.deckmocracy.tooling.words.news import news
from civicgames.deckmocracy.tooling.words.turn import explain, prompt

say = Phrasebook("deckmocracy")

WORDS: Final = Words(
    title=say("Deckmocracy"),
    how_to_play=how_to_play,
    prompt=prompt,
    label=lambda view, action, names: label(action, view.pack, names),
    explain=explain,
    importance=importance,
    news=news,
    history=history,
    captions=CAPTIONS,
)
