"""A match as one HTML page. Links and CSS step through it, so it needs no script."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from civicgames.core.base.phrases import Phrasebook, Voice
from civicgames.core.base.text import printable
from civicgames.core.game import Game
from civicgames.core.pictures.html import STYLE, to_markup
from civicgames.core.pictures.views import panels
from civicgames.core.words.languages import Language, language_tag
from civicgames.matches.succession import Succession, chronicle
from civicgames.narrator import Narrator
from civicgames.talk.hearing import Notice

say = Phrasebook("core")

_PAGE_STYLE = """<style>
:root{color-scheme:light dark}
body{font:15px/1.4 system-ui,sans-serif;margin:0 auto;padding:12px;max-width:1124px;
overflow-wrap:break-word}
h1{font-size:18px;margin:0 0 8px}
article{display:none;scroll-margin-top:100vh}
article:target,main:not(:has(:target)) article:first-child{display:block}
nav{display:flex;flex-wrap:wrap;gap:6px;align-items:center}
nav a{padding:6px 10px;border:1px solid #8888;border-radius:6px;color:inherit;text-decoration:none}
article>p{min-height:2.8em}
article>ul{border-left:3px solid #8888;list-style:none;padding-left:12px;overflow-wrap:anywhere}
</style>"""


def write(
    game: Game,
    views: Sequence[Any],
    seat: int | None,
    notices: Iterable[Notice],
    succession: Succession,
    language: Language,
) -> str:
    """The page, built from what one seat saw and heard, and nothing else."""
    voice, last = succession.voices[-1], len(views) - 1
    narrator = Narrator(game, views[0], voice.names, language=language)
    steps = []
    for step, entry in enumerate(chronicle(game, views, notices, succession, language)):
        told = escape(" ".join(entry.events))
        heard = "".join(f"<li>{escape(printable(each))}</li>" for each in entry.heard)
        table = to_markup(panels(views[step], entry.names, language), style=False)
        steps.append(
            f'<article id="step-{step}">{_links(step, last, voice)}<p>{told}</p>'
            f"{heard and f'<ul>{heard}</ul>'}{table}</article>\n"
        )
    if seat is None:
        heading = say("{game}, as a spectator saw it", game=narrator.title)
    else:
        heading = say("{game}, as {player} saw it", game=narrator.title, player=voice.names[seat])
    title = escape(voice(heading))
    return (
        f'<!doctype html>\n<html lang="{escape(language_tag(voice))}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{title}</title>{_PAGE_STYLE}{STYLE}</head>\n"
        f"<body><h1>{title}</h1><main>{''.join(steps)}</main></body></html>\n"
    )


def _links(step: int, last: int, voice: Voice) -> str:
    targets = {
        say("First"): 0,
        say("Back"): max(step - 1, 0),
        say("Next"): min(step + 1, last),
        say("Last"): last,
    }
    links = [f'<a href="#step-{to}">{escape(voice(word))}</a>' for word, to in targets.items()]
    place = escape(voice(say("Step {step} of {last}", step=step, last=last)))
    return f"<nav>{''.join(links)}<span>{place}</span></nav>"
