"""A picture in a reader's language."""

from collections.abc import Sequence
from typing import Any

import attrs

from civicgames.core.pictures.parts import Bloc, Grid, Hemicycle, Line, Panel, Tile, Tiles
from civicgames.core.words.phrases import Voice


def spoken(panels: Sequence[Panel], voice: Voice) -> list[Panel]:
    """The panels with every phrase in them said in the voice."""

    def said(part: Any) -> Any:
        if isinstance(part, str):
            return voice(part)
        if type(part) in (list, tuple):
            return type(part)(map(said, part))
        if isinstance(part, Panel | Line | Tile | Tiles | Grid | Hemicycle | Bloc):
            return type(part)(*map(said, attrs.astuple(part, recurse=False)))
        return part

    return [said(panel) for panel in panels]
