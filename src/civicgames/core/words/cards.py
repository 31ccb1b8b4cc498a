"""A pack in a reader's language.

A card's own `translations` come first. Our catalogues translate only shipped cards, in whichever
pack they are, so any other text of a card that a user wrote or reworded is left as it is.
"""

from collections.abc import Callable
from functools import partial
from gettext import NullTranslations
from typing import Any, TypeVar, cast

import attrs

from civicgames.core.base.annotations import fields_of
from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.phrases import ENGLISH, Voice, card_text
from civicgames.core.base.translations import Translations, for_language, texts_by_language
from civicgames.core.cards import BasePack, card_lists, is_prose

P = TypeVar("P")


def translated(pack: P, voice: Voice) -> P:
    """The pack with its text in the voice's language, and the same ids and digest."""
    if not isinstance(pack, BasePack):
        return pack
    return cast(P, _edition(pack, voice.translations) or pack)


@cached_per_owner(size=16)
def _edition(pack: BasePack, translations: NullTranslations) -> BasePack | None:
    """The translated pack, or `None` if no text changes: a pack's cache may not hold the pack."""
    voice = Voice(translations)

    def from_catalogue(text: str) -> str:
        return voice(card_text(pack.GAME, text))

    def is_ours(field: str, part: Any) -> bool:
        return translations is not ENGLISH.translations and pack._is_shipped(field, part)

    def part(field: str, value: Any) -> Any:
        if not is_ours(field, value):
            return value
        return reworded(value, from_catalogue, translations_too=False)

    changes: dict[str, Any] = {}
    for field in fields_of(type(pack)):
        old = getattr(pack, field.name)
        if field.name in card_lists(type(pack)):
            changes[field.name] = tuple(part(field.name, card) for card in old)
        elif is_prose(field, old):
            changes[field.name] = from_catalogue(old) if is_ours(field.name, old) else old
        else:
            changes[field.name] = part(field.name, old)
    edition = _in_own_words(_with(pack, changes), voice.language)
    return None if edition is pack else cast(BasePack, edition)


def _in_own_words(value: Any, language: str) -> Any:
    """A pack or a part of one, with the text that its own `translations` have for a language."""
    if isinstance(value, tuple):
        return tuple(_in_own_words(item, language) for item in value)
    if not attrs.has(type(value)):
        return value
    changes = {
        field.name: for_language(texts_by_language(value, field.name), language)
        or _in_own_words(getattr(value, field.name), language)
        for field in fields_of(type(value))
    }
    return _with(value, changes)


def with_translated_pack(view: Any, voice: Voice) -> Any:
    """The view as the voice's reader has it, with the pack in that language."""
    pack = getattr(view, "pack", None)
    edition = translated(pack, voice)
    return view if edition is pack else attrs.evolve(view, pack=edition)


def reworded(value: Any, reword: Callable[[str], str], *, translations_too: bool = True) -> Any:
    """A pack or a part of one, with each of its texts for people put through a function."""
    within = partial(reworded, reword=reword, translations_too=translations_too)
    if isinstance(value, tuple):
        return tuple(map(within, value))
    if not attrs.has(type(value)):
        return value
    changes: dict[str, Any] = {}
    for field in fields_of(type(value)):
        old = getattr(value, field.name)
        if field.type is Translations and translations_too:
            changes[field.name] = {
                code: {name: reword(text) for name, text in texts.items()}
                for code, texts in old.items()
            }
        else:
            changes[field.name] = reword(old) if is_prose(field, old) else within(old)
    return _with(value, changes)


def _with(value: Any, fields: dict[str, Any]) -> Any:
    """The value with these fields. If none of them differs, it is the very same value."""
    changes = {name: new for name, new in fields.items() if new != getattr(value, name)}
    return attrs.evolve(value, **changes) if changes else value
