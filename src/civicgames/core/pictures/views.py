"""`to_html`: a picture of any game's table, or a sheet of its cards."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from civicgames.core.bases import BaseView, picture
from civicgames.core.errors import SetupError
from civicgames.core.packs.base import BasePack
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Panel
from civicgames.core.pictures.plain import to_plain
from civicgames.core.pictures.sheet import sheet, to_printable
from civicgames.core.pictures.spoken import spoken
from civicgames.core.text import quoted
from civicgames.core.words.cards import translated, with_translated_pack
from civicgames.core.words.languages import Language, voice_for


def to_html(view: object, names: Iterable[str] | None = None, *, language: Language = "en") -> str:
    """Draw a view as one self-contained `div` of HTML and SVG, with no script.

    It takes its text colour from the page, so it suits light and dark themes. All names and card
    text are escaped. A view with no drawing of its own is shown as a table of its fields.

    Given a pack, it draws a sheet of the cards, which prints on A4 and Letter.
    """
    render = to_printable if isinstance(view, BasePack) else to_markup
    return render(panels(view, names, language))


def to_text(view: object, names: Iterable[str] | None = None, *, language: Language = "en") -> str:
    """Draw a view or a pack for a terminal. Control characters in any text are made visible."""
    return to_plain(panels(view, names, language))


def panels(view: Any, names: Iterable[str] | None, language: Language = "en") -> Sequence[Panel]:
    """The picture of a view or a pack, in a language, before it is rendered."""
    if isinstance(view, BasePack):
        voice = voice_for(language)
        return spoken(sheet(translated(view, voice)), voice)
    if isinstance(view, BaseView):
        voice = voice_for(language, names, view.players)
    elif attrs.has(type(view)) and hasattr(view, "phase") and not hasattr(view, "setup"):
        voice = voice_for(language)
    else:
        raise SetupError(f"Only a view or a pack can be drawn, not {quoted(view)}.")
    return spoken(picture(with_translated_pack(view, voice), voice.names), voice)
