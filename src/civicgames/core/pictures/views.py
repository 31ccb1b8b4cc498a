"""`to_html`: a picture of any game's table."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from civicgames.core.bases import BaseView, picture
from civicgames.core.errors import SetupError
from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Panel, seat_names
from civicgames.core.pictures.plain import to_plain
from civicgames.core.text import quoted


def to_html(view: object, names: Iterable[str] | None = None) -> str:
    """Draw a view as one self-contained `div` of HTML and SVG, with no script.

    It takes its text colour from the page, so it suits light and dark themes. All names and card
    text are escaped. A view with no drawing of its own is shown as a table of its fields.
    """
    return to_markup(panels(view, names))


def to_text(view: object, names: Iterable[str] | None = None) -> str:
    """Draw a view for a terminal. Control characters in names and card text are made visible."""
    return to_plain(panels(view, names))


def panels(view: Any, names: Iterable[str] | None) -> Sequence[Panel]:
    """The picture of a view, before it is rendered."""
    if isinstance(view, BaseView):
        return picture(view, seat_names(names, view.players))
    if attrs.has(type(view)) and hasattr(view, "phase") and not hasattr(view, "setup"):
        return picture(view, ())
    raise SetupError(f"Only a view can be drawn, not {quoted(view)}.")
