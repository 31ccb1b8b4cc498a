"""The part of a pack's sheet that its author wrote."""

from collections.abc import Sequence
from itertools import compress

from attrs import evolve

from civicgames.core.cards import BasePack, own_ids
from civicgames.core.pictures.parts import Panel, Part, Tiles
from civicgames.core.pictures.views import panels
from civicgames.core.words.cards import translated
from civicgames.core.words.languages import Language, voice_for


def own_panels(pack: BasePack, shipped: Sequence[BasePack], language: Language) -> list[Panel]:
    """A sheet's cover, the cards that `own_ids` lists, and any other panel that is not shipped."""
    voice = voice_for(language)
    edition = translated(pack, voice)
    # A row of tiles shows a list of cards if it has their names, in their order.
    is_own = {
        tuple(voice(card.name) for card in getattr(edition, cards)): [
            card in own for card in pack.ids(cards)
        ]
        for cards, own in own_ids(pack, shipped).items()
    }

    def narrowed(part: Part) -> Part:
        if isinstance(part, Tiles) and (keep := is_own.get(tuple(it.title for it in part.tiles))):
            return evolve(part, tiles=tuple(compress(part.tiles, keep)))
        return part

    def has_own(panel: Panel) -> bool:
        rows = [part for part in panel.parts if isinstance(part, Tiles)]
        return any(row.tiles for row in rows) or not rows

    cover, *rest = panels(pack, None, language)
    known = [panel for each in shipped for panel in panels(each, None, language)]
    changed = (evolve(it, parts=[*map(narrowed, it.parts)]) for it in rest if it not in known)
    return [cover, *filter(has_own, changed)]
