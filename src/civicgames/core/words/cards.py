"""A pack in a reader's language.

Only shipped cards are translated, in whichever pack they are. A card that a user wrote or reworded
is left whole as it is.
"""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Any, TypeVar, cast

import attrs

from civicgames.core.base.annotations import Field, fields_of
from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.phrases import ENGLISH, Voice, card_text
from civicgames.core.cards import BasePack, card_lists, is_prose

P = TypeVar("P")


def translated(pack: P, voice: Voice) -> P:
    """The pack with its text in the voice's language, and the same ids and digest."""
    if not isinstance(pack, BasePack) or voice.translations is ENGLISH.translations:
        return pack
    return cast(P, _edition(pack, voice.translations) or pack)


@cached_per_owner(size=16)
def _edition(pack: BasePack, translations: NullTranslations) -> BasePack | None:
    """The translated pack, or `None` if no text changes: a pack's cache may not hold the pack."""
    voice = Voice(translations)

    def translate(text: str) -> str:
        return voice(card_text(pack.GAME, text))

    def part(field: Field, value: Any) -> Any:
        if not pack._is_shipped(field.name, value):
            return value
        return translate(value) if is_prose(field, value) else reworded(value, translate)

    changes: dict[str, Any] = {}
    for field in fields_of(type(pack)):
        old = getattr(pack, field.name)
        is_list = field.name in card_lists(type(pack))
        new = tuple(part(field, card) for card in old) if is_list else part(field, old)
        if new != old:
            changes[field.name] = new
    return attrs.evolve(pack, **changes) if changes else None


def with_translated_pack(view: Any, voice: Voice) -> Any:
    """The view as the voice's reader has it, with the pack in that language."""
    pack = getattr(view, "pack", None)
    edition = translated(pack, voice)
    return view if edition is pack else attrs.evolve(view, pack=edition)


def reworded(value: Any, reword: Callable[[str], str]) -> Any:
    """A pack or a part of one, with each of its texts for people put through a function."""
    if isinstance(value, tuple):
        return tuple(reworded(item, reword) for item in value)
    if not attrs.has(type(value)):
        return value
    changes = {}
    for field in fields_of(type(value)):
        old = getattr(value, field.name)
        new = reword(old) if is_prose(field, old) else reworded(old, reword)
        if new != old:
            changes[field.name] = new
    return attrs.evolve(value, **changes) if changes else value
