"""A picture in a reader's language."""

from collections.abc import Sequence
from typing import Any

import attrs

from civicgames.core.base.phrases import Voice
from civicgames.core.pictures.parts import Panel


def spoken(panels: Sequence[Panel], voice: Voice) -> list[Panel]:
    """The panels with every phrase in them said in the voice."""

    def said(part: Any) -> Any:
        if isinstance(part, str):
            return voice(part)
        if type(part) in (list, tuple):
            return type(part)(map(said, part))
        if attrs.has(type(part)) and type(part).__module__ == Panel.__module__:
            return type(part)(*map(said, attrs.astuple(part, recurse=False)))
        return part

    return [said(panel) for panel in panels]
