"""On The Board in words: its help, prompts, labels, explanations, sentences and set-up form."""

from typing import Final

from civicgames.core.toolkit.words import Words
from civicgames.ontheboard.tooling.words.explanations import explain
from civicgames.ontheboard.tooling.words.help import CAPTIONS, TITLE, how_to_play
from civicgames.ontheboard.tooling.words.history import history
from civicgames.ontheboard.tooling.words.labels import label_in_view
from civicgames.ontheboard.tooling.words.news import news
from civicgames.ontheboard.tooling.words.own_cards import own_cards
from civicgames.ontheboard.tooling.words.prompts import prompt
from civicgames.ontheboard.tooling.words.sentences import importance
from civicgames.ontheboard.tooling.words.setup_form import form, form_actions

WORDS: Final = Words(
    title=TITLE,
    how_to_play=how_to_play,
    own_cards=own_cards,
    prompt=prompt,
    label=label_in_view,
    explain=explain,
    importance=importance,
    news=news,
    history=history,
    form=form,
    form_actions=form_actions,
    captions=CAPTIONS,
)
