"""Values as a person types them, read by their annotations, with every problem collected."""

import re
import typing
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import (
    Field,
    Ref,
    Written,
    bare,
    fields_of,
    holds_objects,
    is_literal,
    is_tagged,
    item_type,
    mark,
    members,
    out_of_bounds,
)
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import CivicGamesError, PackError, Problem
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import did_you_mean, listing, nearest, quoted
from civicgames.core.base.translations import Translations, language_code, text_fields
from civicgames.core.cards import references
from civicgames.core.packs.names import Names, keyword, squeeze, visible
from civicgames.core.packs.places import PLACES, Fault, Places

BAD: Final = object()
"""Stands in for a value that could not be read."""

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def tidy(text: str) -> str:
    """Text in one Unicode form, without stray spaces."""
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join([" ".join(line.split()) for line in lines]).strip()


def share(text: str) -> Fraction | None:
    """The exact share that some text spells: "3/5", "0.6", "0,6" or "60 %"."""
    if re.fullmatch(r"[0-9]{1,9} ?/ ?[1-9][0-9]{0,8}", text):
        return Fraction(text.replace(" ", ""))
    if found := re.fullmatch(r"([0-9]{1,9}|[0-9]{0,3}[.,][0-9]{1,6}) ?(%)?", text):
        return Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
    return None


def _as_keyed(text: str) -> str:
    """Text as it was keyed in, before a word processor joined three dots or set a fraction."""
    return unicodedata.normalize("NFKC", visible(text)).replace("\u2044", "/").strip()


@cached
def _by_squeeze(spellings: tuple[str, ...]) -> dict[str, str]:
    """The valid keys or keywords, each under what `squeeze` leaves of it."""
    return {squeeze(spelling): spelling for spelling in spellings}


@cached
def _by_keyword(kinds: tuple[type, ...]) -> dict[str, type]:
    """The classes, each under its name as a pack spells it."""
    return {keyword(kind): kind for kind in kinds}


class Reader:
    """Reads the values of one pack.

    Attributes:
        problems: All that was wrong so far.
        card: The name of the card being read, for those problems.
        known: For each card list, the ids by each way to refer to them.
        names: For each card list, the spellings to suggest.
        removed: For each card list, the names of the shipped cards that the file leaves out.
    """

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.card: str | None = None
        self.known: dict[str, Names[str]] = {}
        self.names: dict[str, list[str]] = {}
        self.removed: dict[str, Names[str]] = {}
        self._row: tuple[Places, str] | None = None
        self._comparisons_left = 30_000  # Looking for near spellings must not make a file slow.

    def complain(self, field: str, message: str, suggestion: str | None = None) -> Any:
        """Note a problem, and give `BAD`."""
        problem = Problem(self.card, field, message, suggestion=suggestion)
        if self._row:
            places, at = self._row
            place = places.find(field.removeprefix(at).lstrip(".")) or places.first
            problem = place.put_on(problem)
        self.problems.append(problem)
        return BAD

    @contextmanager
    def within(self, table: Mapping[str, Any], at: str) -> Iterator[None]:
        """If a table is a workbook's row, give the problems in the block their cells in it."""
        outer = self._row
        self._row = (table[PLACES], at) if PLACES in table else outer
        yield
        self._row = outer

    def suggest(self, word: str, spellings: Collection[str]) -> str | None:
        """The nearest spelling."""
        self._comparisons_left -= len(spellings)
        return nearest(word, spellings) if self._comparisons_left > 0 else None

    def unknown(self, field: str, message: str, word: str, spellings: Collection[str]) -> Any:
        """Complain of a name, with the nearest valid one or else with them all."""
        hint = self.suggest(word, spellings)
        if hint is None and self._comparisons_left > 0:
            message += did_you_mean(word, spellings)
        return self.complain(field, message, hint)

    def keys(self, table: Mapping[str, Any], valid: Collection[str], at: str) -> dict[str, Any]:
        """The table under the valid spelling of each key."""
        found: dict[str, Any] = {}
        for key, value in table.items():
            name = key if key in valid else _by_squeeze(tuple(valid)).get(squeeze(key))
            if isinstance(value, Places):
                found[key] = value
            elif name is None:
                message = f"there is no such field among {listing(valid)}."
                self.complain(_join(at, key[:60]), message, self.suggest(key, valid))
            elif name in found:
                self.complain(_join(at, name), "it is given twice.")
            else:
                found[name] = value
        return found

    def read(self, data: Any, annotation: Any, at: str) -> Any:
        """The value for some data, or `BAD`."""
        if isinstance(data, Fault):
            return self.complain(at, data.message, self.suggest(data.text, data.spellings))
        written = mark(annotation, Written)
        if type(data) is float and (written or bare(annotation) is Fraction):
            data = format(Decimal(repr(data)), "f")  # 0.6 as typed, not as a float holds it.
        if isinstance(data, str):
            data = tidy(data)
            if written:
                try:
                    data = written.parse(_as_keyed(data))
                except ValueError as error:
                    return self._failed(error, at)
        elif written and isinstance(data, int | None) and attrs.has(bare(annotation)):
            return self.complain(at, f"it must be text in quotes, not {quoted(data)}.")
        if ref := mark(annotation, Ref):
            return self.reference(data, ref.cards, at)
        value = self._unmarked(data, bare(annotation), at)
        fault = None if value is BAD else out_of_bounds(annotation, value)
        if fault:
            return self.complain(at, f"it {fault}.")
        return BAD if isinstance(value, tuple) and any(map(is_bad, value)) else value

    def reference(self, data: Any, cards: str, at: str) -> Any:
        """The id of the card that some text names."""
        word = str(data) if type(data) is int else data
        if not isinstance(word, str):
            return self.complain(at, f"it must name one of the {cards}, not {quoted(data)}.")
        found = self.known[cards].find(word)
        if not found and cards in self.removed and (gone := self.removed[cards].find(word)):
            message = f'it refers to "{min(gone)}", which is in `remove`.'
            return self.complain(at, f"{message} Change this field, or remove this card too.")
        if not found:
            advice = ' Write several as a list: ["A", "B"].' * (word.count(",") > 1)
            message = f"{quoted(word)} is not among the {cards}.{advice}"
            return self.unknown(at, message, word, self.names[cards])
        return min(found) if len(found) == 1 else self.ambiguous(word, cards, at)

    def ambiguous(self, word: str, cards: str, at: str) -> Any:
        """Complain of a name that several cards have."""
        return self.complain(at, f"several {cards} are called {quoted(word)}; give the id of one.")

    def field(self, data: Any, field: Field, owner: type, at: str) -> Any:
        """The value of one field of a class, or `BAD`."""
        at = _join(at, field.name)
        if field.type is Translations:
            return self._translations(data, owner, at)
        return self.read(data, field.type, at)

    def fields(self, given: Mapping[str, Any], kind: type, at: str) -> dict[str, Any]:
        """The constructor arguments of a class, from a table whose keys are valid."""
        values = {}
        for field in fields_of(kind):
            if field.name in given:
                values[field.name] = self.field(given[field.name], field, kind, at)
            elif field.required:
                values[field.name] = self.complain(_join(at, field.name), "it is missing.")
        return values

    def build(self, given: Mapping[str, Any], kind: type, at: str) -> Any:
        """An instance of an attrs class, or `BAD`."""
        with self.within(given, at):
            values = self.fields(given, kind, at)
            if any(value is BAD for value in values.values()):
                return BAD
            try:
                return kind(**values)
            except CivicGamesError as error:
                return self._failed(error, at)

    def _translations(self, data: Any, owner: type, at: str) -> Any:
        """Translations without their faulty entries, on which no other card depends."""
        example = f'as in: translations.de.{text_fields(owner)[0]} = "..."'
        if not isinstance(data, Mapping):
            return self.complain(at, f"it must give text by language and field, {example}")
        found: dict[str, dict[str, str]] = {}
        for language, texts in data.items():
            code, here = language_code(language), _join(at, language[:60])
            if code is None or not isinstance(texts, Mapping):
                self.complain(here, f"it must be a language's code and then a field, {example}")
            elif code in found:
                self.complain(here, "it is given twice.")
            else:
                found[code] = self._translation(texts, owner, here)
        return found

    def _translation(self, texts: Mapping[str, Any], owner: type, at: str) -> dict[str, str]:
        nested = [key for key, text in texts.items() if isinstance(text, list | dict)]
        for key in nested:
            message = "it must be text. A part of a card has `translations` of its own."
            self.complain(_join(at, key[:60]), message)
        flat = {key: text for key, text in texts.items() if key not in nested}
        given = self.keys(flat, text_fields(owner), at)
        read = {field: self.read(text, str, _join(at, field)) for field, text in given.items()}
        return {field: text for field, text in read.items() if text is not BAD}

    def _unmarked(self, data: Any, kind: Any, at: str) -> Any:
        allowed = members(kind)
        options = [each for each in allowed if each is not type(None)]
        if data is None and len(options) < len(allowed):
            return None
        if holds_objects(kind):
            return self._object(data, options, at)
        if len(options) == 1 and options[0] is not kind:
            return self.read(data, options[0], at)
        if (each := item_type(kind)) is not None:
            items = data if isinstance(data, list | tuple) else [data]
            values = (self.read(item, each, at) for item in items)
            # Each unreadable item stays distinct, so that the list's length is still checked.
            return tuple(_Unread() if value is BAD else value for value in values)
        if isinstance(data, str) and kind is not str:
            data = self._keyword(data, kind, at)
        elif kind is str and type(data) is int:
            data = quoted(data)
        elif kind is int and type(data) is float and data.is_integer():
            data = int(data)
        try:
            return data if data is BAD else structure(data, kind)
        except Mismatch as mismatch:
            return self.complain(at, f"it {mismatch.message}.")

    def _keyword(self, text: str, kind: Any, at: str) -> Any:
        """The number, truth value or option that some text spells."""
        keyed = _as_keyed(text)
        if kind is int and re.fullmatch(r"[+-]?[0-9]{1,15}", keyed):
            return int(keyed)
        if kind is bool:
            return _TRUTH.get(keyed.lower(), text)
        if kind is Fraction:
            return share(keyed) or text
        if isinstance(kind, type) and issubclass(kind, Enum):
            return self._choose(text, {str(each.value): each for each in kind}, at)
        if is_literal(kind):
            return self._choose(text, {str(each): each for each in typing.get_args(kind)}, at)
        return text

    def _choose(self, text: str, options: Mapping[str, Any], at: str) -> Any:
        spelling = text if text in options else _by_squeeze(tuple(options)).get(squeeze(text))
        if spelling is not None:
            return options[spelling]
        message = f"{quoted(text)} is not {listing(options, 'or')}."
        return self.complain(at, message, self.suggest(text, options))

    def _object(self, data: Any, options: list[type], at: str) -> Any:
        if isinstance(data, tuple(options)):  # A shipped part, whose cards may have been removed.
            ids = [self.reference(id_, cards, at) for _, _, cards, id_ in references(data)]
            return BAD if BAD in ids else data
        tagged = is_tagged(options[0])
        if tagged and isinstance(data, str):  # One that needs no fields can be just its name.
            data = {"type": data}
        if not isinstance(data, dict):
            return self.complain(at, f"it must be a table of fields, not {quoted(data)}.")
        kind = options[0]
        if tagged:
            data = dict(data)
            tag = data.pop(next((key for key in data if squeeze(key) == "type"), ""), None)
            if not isinstance(tag, str):
                return self.complain(_join(at, "type"), "it is missing, or not text.")
            kind = self._choose(tag, _by_keyword(tuple(options)), at)
            if kind is BAD:
                return BAD
        return self.build(self.keys(data, [each.name for each in fields_of(kind)], at), kind, at)

    def _failed(self, error: Exception, at: str) -> Any:
        if not isinstance(error, PackError):
            return self.complain(at, str(error))
        for problem in error.problems:
            self.complain(_join(at, problem.field), problem.message, problem.suggestion)
        return BAD


class _Unread:
    """An item of a list that could not be read."""


def is_bad(value: object) -> bool:
    """Whether a value stands in for one that could not be read."""
    return value is BAD or isinstance(value, _Unread)


def _join(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner else outer or inner
