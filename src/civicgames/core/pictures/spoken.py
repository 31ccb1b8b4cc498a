"""A picture in a reader's language."""

from collections.abc import Sequence
from typing import Any

import attrs

from civicgames.core.base.phrases import Voice
from civicgames.core.pictures.parts import Bar, Grid, Line, Panel


def spoken(panels: Sequence[Panel], voice: Voice) -> list[Panel]:
    """The panels with every phrase in them said in the voice, as immutable values."""

    def cell(item: object) -> object:
        return said(item) if isinstance(item, Line | Bar | str) else str(item)

    def said(part: Any) -> Any:
        if isinstance(part, str):
            return voice(part)
        if isinstance(part, Grid):
            return Grid(said(part.headers), tuple(tuple(map(cell, row)) for row in part.rows))
        if isinstance(part, Sequence):
            return tuple(map(said, part))
        if attrs.has(type(part)) and type(part).__module__ == Panel.__module__:
            return type(part)(*map(said, attrs.astuple(part, recurse=False)))
        return part

    return [said(panel) for panel in panels]
