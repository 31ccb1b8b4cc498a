"""`to_html`: a picture of any game's table, or a sheet of its cards."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any, ClassVar

import attrs

from civicgames.core.base.display import Drawable
from civicgames.core.base.errors import SetupError
from civicgames.core.base.lazy import load
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted
from civicgames.core.bases import BaseView
from civicgames.core.cards import BasePack
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel
from civicgames.core.pictures.results import outcome_panel
from civicgames.core.pictures.sheet import sheet, to_printable
from civicgames.core.pictures.spoken import spoken
from civicgames.core.scoring import Outcome
from civicgames.core.words.cards import translated, with_translated_pack
from civicgames.core.words.languages import Language, voice_for

say = Phrasebook("core")


@singledispatch
def picture(view: Any, names: Sequence[str]) -> Sequence[Panel]:
    """The panels that show a view. They list its fields, unless its game has a drawing.

    To give it one, put `@picture.register(View)` on a function with these two arguments.
    """
    if isinstance(view, BaseView) and view._DRAWING:
        return tuple(load(view._DRAWING)(view, names))
    rows = [(each.name, getattr(view, each.name)) for each in attrs.fields(type(view))]
    return [Panel(say("The table"), [Grid((say("Field"), say("Value")), rows)], wide=True)]


class Report(Drawable):
    """A page with a style of its own, whose text is in a language already."""

    __slots__ = ()
    _STYLE: ClassVar[str]

    def _panels(self, names: Iterable[str] | None, language: Language | None) -> Sequence[Panel]:
        raise NotImplementedError

    def __str__(self) -> str:
        return to_text(self)


def to_html(
    view: object, names: Iterable[str] | None = None, *, language: Language | None = None
) -> str:
    """Draw a view, a pack or a debrief as one self-contained `div` of HTML and SVG, with no script.

    It takes its text colour from the page, so it suits light and dark themes. All names and card
    text are escaped. A view with no drawing of its own is shown as a table of its fields. A pack
    is a sheet of its cards. Both a sheet and a debrief print on A4 and Letter.

    The language is English by default, and for a debrief the one that it was made in.
    """
    drawn = panels(view, names, language)
    if isinstance(view, Report):
        return f'<div class="cg-report">{view._STYLE}{to_markup(drawn)}</div>'
    return to_printable(drawn) if isinstance(view, BasePack) else to_markup(drawn)


def to_text(
    view: object, names: Iterable[str] | None = None, *, language: Language | None = None
) -> str:
    """The same for a terminal. Control characters in any text are made visible."""
    from civicgames.core.pictures.plain import to_plain  # Its tables of widths are slow to load.

    return to_plain(panels(view, names, language))


def panels(view: Any, names: Iterable[str] | None, language: Language | None) -> Sequence[Panel]:
    """A picture in a language, before it is rendered."""
    if isinstance(view, Report):
        return view._panels(names, language)
    language = "en" if language is None else language
    if isinstance(view, BasePack):
        voice = voice_for(language)
        return spoken(sheet(translated(view, voice)), voice)
    if isinstance(view, Outcome):
        voice = voice_for(language, names, len(view.scores))
        return spoken([outcome_panel(view, voice.names)], voice)
    if isinstance(view, BaseView):
        voice = voice_for(language, names, view.players)
    elif attrs.has(type(view)) and hasattr(view, "phase") and not hasattr(view, "setup"):
        voice = voice_for(language)
    else:
        raise SetupError(f"Only a view, a pack or a debrief can be drawn, not {quoted(view)}.")
    return spoken(picture(with_translated_pack(view, voice), voice.names), voice)
