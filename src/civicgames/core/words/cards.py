"""A pack in a reader's language.

Text is looked up by its English, so a card that a user has reworded keeps the user's words, and
the shipped cards in a user's pack are translated.
"""

from collections.abc import Callable
from gettext import NullTranslations
from typing import Any, TypeVar, cast

import attrs

from civicgames.core.base.annotations import Flavour, fields_of, mark
from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.phrases import ENGLISH, Voice, card_text
from civicgames.core.cards import BasePack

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
    edition = reworded(pack, lambda text: voice(card_text(pack.GAME, text)))
    return None if edition is pack else edition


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
        is_prose = type(old) is str and field.name != "id" and bool(mark(field.type, Flavour))
        new = reword(old) if is_prose and old else reworded(old, reword)
        if new != old:
            changes[field.name] = new
    return attrs.evolve(value, **changes) if changes else value
