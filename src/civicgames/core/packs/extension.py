"""What a file changes in the pack that it extends: only what it gives, at every depth."""

from collections.abc import Sequence
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import Flavour, Ref, fields_of, mark
from civicgames.core.base.values import Tagged
from civicgames.core.cards import BaseCard, BasePack, card_lists
from civicgames.core.packs.names import Names, keyword, squeeze
from civicgames.core.packs.reader import Reader

Fields = dict[str, Any]
"""One table of a pack file: the values of a card, or of a part of one, by field."""

CALLED: Final = "#called"
"""The key under which a card's table keeps its id or name as it was typed."""


def table_of(value: Any) -> Fields:
    """The fields of a pack, a card or a part of one."""
    return {field.name: getattr(value, field.name) for field in fields_of(type(value))}


class Extension:
    """Lays the tables of a file over a shipped pack."""

    def __init__(self, base: BasePack, reader: Reader) -> None:
        self._reader = reader
        self._base = base
        self._names = {
            cards: Names((card.id, card.id, card.name) for card in getattr(base, cards))
            for cards in card_lists(type(base))
        }

    def fields(self, given: Fields) -> Fields:
        """The fields of the pack, apart from its lists of cards. Its id and name are its own."""
        own = {"id", "name", "translations", *self._names}
        shipped = {key: value for key, value in table_of(self._base).items() if key not in own}
        return self._changed(shipped, given)

    def cards(
        self, tables: dict[str, list[Fields]], unwanted: Sequence[str]
    ) -> tuple[dict[str, list[Fields]], list[str]]:
        """The lists of cards, and the `unwanted` names that are no shipped card's."""
        shipped = Names(
            ((cards, card.id), card.id, card.name)
            for cards in tables
            for card in getattr(self._base, cards)
        )
        removed = {card for word in unwanted for card in shipped.every(word)}
        lists = {cards: self._list(cards, each, removed) for cards, each in tables.items()}
        return lists, [word for word in unwanted if not shipped.every(word)]

    def _list(
        self, cards: str, tables: list[Fields], removed: set[tuple[str, str]]
    ) -> list[Fields]:
        """The shipped cards of one list, and then the new ones.

        A table that names a shipped card changes it, or takes its place if it is `removed`.
        """
        changes: dict[str, Fields] = {}
        added = []
        for table in tables:
            found = self._names[cards].find(table[CALLED]) if CALLED in table else set()
            if len(found) > 1:
                self._reader.ambiguous(table[CALLED], cards, "name")
            elif found and (target := min(found)) not in changes:
                changes[target] = table | {"id": target}
            else:
                added.append(table)
        kept, gone = [], []
        for card in getattr(self._base, cards):
            change = changes.get(card.id)
            if (cards, card.id) not in removed:
                kept.append(self._card(card, change) if change else table_of(card))
            elif change:
                kept.append(change)
            else:
                gone.append((card.name, card.id, card.name))
        self._reader.removed[cards] = Names(gone)
        return kept + added

    def _card(self, shipped: BaseCard, given: Fields) -> Fields:
        """A changed card. Its source vouches for it only if it is just translated."""
        keys = {squeeze(key) for key in given if not key.startswith("#")} - {"id", "name"}
        is_translated = keys == {"translations"} and _given(given, "name") in (None, shipped.name)
        return self._changed(table_of(shipped) if is_translated else _unsourced(shipped), given)

    def _changed(self, shipped: Fields, given: Fields) -> Fields:
        spellings = {squeeze(key): key for key in shipped}
        fields = {key: spellings.get(squeeze(key), "") for key in given}
        left = {key: value for key, value in shipped.items() if key not in fields.values()}
        return left | {key: self._value(shipped.get(fields[key]), given[key]) for key in given}

    def _value(self, shipped: Any, given: Any) -> Any:
        if isinstance(shipped, tuple):
            return self._parts(shipped, [given] if isinstance(given, dict) else given)
        if isinstance(shipped, dict) and isinstance(given, dict):  # Translations.
            return self._changed(shipped, given)
        if not (attrs.has(type(shipped)) and isinstance(given, dict)):
            return given
        if isinstance(shipped, BaseCard):
            called = _given(given, "id") or _given(given, "name") or shipped.id
            if not Names([(shipped.id, shipped.id, shipped.name)]).find(str(called)):
                return given
            return self._card(shipped, given)
        if _stands_alone(given, shipped):
            return given
        tag = {"type": keyword(type(shipped))} if isinstance(shipped, Tagged) else {}
        return self._changed(tag | table_of(shipped), given)

    def _parts(self, shipped: Sequence[Any], given: Any) -> Any:
        """As many parts as were shipped change those, and any other number replaces them."""
        if not isinstance(given, list) or len(given) != len(shipped):
            return given
        named = [self._place(shipped, part) for part in given]
        unnamed = iter(place for place in range(len(shipped)) if place not in named)
        places = [next(unnamed) if place is None else place for place in named]
        return [self._value(shipped[at], part) for at, part in zip(places, given, strict=True)]

    def _place(self, shipped: Sequence[Any], given: Any) -> int | None:
        """The one shipped part that a table names by its first field, such as a plan's name."""
        if not (isinstance(given, dict) and attrs.has(kind := type(shipped[0]))):
            return None
        if any(type(part) is not kind for part in shipped) or not fields_of(kind):
            return None
        first = fields_of(kind)[0]
        if not isinstance(word := _given(given, first.name), str):
            return None
        if ref := mark(first.type, Ref):
            word = min(self._names[ref.cards].find(word), default=word)
        titles = [str(getattr(part, first.name)) for part in shipped]
        found = Names((place, title, title) for place, title in enumerate(titles)).every(word)
        return min(found) if len(found) == 1 else None


def _unsourced(card: BaseCard) -> Fields:
    """A card's fields without its source."""
    return {key: value for key, value in table_of(card).items() if not key.startswith("source")}


def _given(table: Fields, field: str) -> Any:
    return next((value for key, value in table.items() if squeeze(key) == squeeze(field)), None)


def _stands_alone(given: Fields, shipped: Any) -> bool:
    """Whether a table is a whole rule with no text, such as an effect. It then means what it says.

    Otherwise a field that it leaves at its default could not be told from one that it keeps.
    """
    fields = fields_of(type(shipped))
    if isinstance(shipped, Tagged):
        return _given(given, "type") is not None
    if any(mark(field.type, Flavour) for field in fields):
        return False
    return all(_given(given, field.name) is not None for field in fields if field.required)
