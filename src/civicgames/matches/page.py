"""A match as one HTML page. Links and CSS step through it, so it needs no script."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from civicgames.core.game import Game
from civicgames.core.pictures.html import STYLE, to_markup
from civicgames.core.pictures.parts import seat_names
from civicgames.core.pictures.views import panels
from civicgames.core.turns import check_viewer
from civicgames.core.words.narrator import Narrator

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
</style>"""


def write(game: Game, states: Sequence[Any], seat: int | None, names: Iterable[str] | None) -> str:
    """The page, built from one seat's views and nothing else."""
    players = states[0].setup.players
    seat, names = check_viewer(seat, players), seat_names(names, players)
    views = [game.view(state, seat) for state in states]
    narrator, last = Narrator(game, views[0], names), len(views) - 1
    steps = []
    for step, view in enumerate(views):
        targets = {"First": 0, "Back": max(step - 1, 0), "Next": min(step + 1, last), "Last": last}
        links = "".join(f'<a href="#step-{to}">{word}</a>' for word, to in targets.items())
        told = escape(" ".join(map(narrator.sentence, view.events)))
        steps.append(
            f'<article id="step-{step}"><nav>{links}<span>Step {step} of {last}</span></nav>'
            f"<p>{told}</p>{to_markup(panels(view, names), style=False)}</article>\n"
        )
    title = escape(f"{game.NAME}, as {'a spectator' if seat is None else names[seat]} saw it")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{title}</title>{_PAGE_STYLE}{STYLE}</head>\n"
        f"<body><h1>{title}</h1><main>{''.join(steps)}</main></body></html>\n"
    )
