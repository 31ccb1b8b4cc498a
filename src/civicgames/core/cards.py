"""What every pack and every card has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Final

import attrs
from attrs import frozen

from civicgames.core.base.annotations import (
    Field,
    Flavour,
    Prose,
    Ref,
    bare,
    fields_of,
    item_type,
    mark,
    members,
)
from civicgames.core.base.cache import cached
from civicgames.core.base.checked import Checked
from civicgames.core.base.display import Drawable
from civicgames.core.base.errors import CivicGamesError, PackError, Problem, SetupError
from civicgames.core.base.lazy import load
from civicgames.core.base.phrases import card_text, in_languages
from civicgames.core.base.strict import Mismatch
from civicgames.core.base.text import counted, listing, nearest, quoted, slug
from civicgames.core.base.translations import (
    NO_TRANSLATIONS,
    Translated,
    Translations,
    texts_by_language,
)
from civicgames.core.base.values import FrozenMap, Tagged

PACK_FORMAT: Final = 1


class Source(StrEnum):
    """Where a card comes from."""

    RULEBOOK = "rulebook"
    """All that affects play is printed in the rulebook."""
    ADAPTED = "adapted"
    """Some of it is in the rulebook, and `source_note` says what. The rest is ours."""
    CIVICGAMES = "civicgames"
    """Written for this library, not by the game's authors."""
    CUSTOM = "custom"
    """Typed in by a user."""


class Colour(StrEnum):
    """The colour of a suit or a party. Each has a shape too, so that colour is never needed."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    PURPLE = "purple"
    BLUE = "blue"

    @property
    def shape(self) -> str:
        """The character that stands for this colour."""
        return _SHAPES[self]

    def __repr__(self) -> str:
        return repr(self.value)


_SHAPES = dict(zip(Colour, "◆★▲●■", strict=True))


class PackPart(Checked):
    """A pack, a card or a part of one. A field of the wrong type is a `PackError`."""

    __slots__ = ()

    def _error(self, mismatch: Mismatch) -> CivicGamesError:
        card = str(self.name) if isinstance(self, BaseCard) else None
        return PackError([Problem(card, mismatch.path[1:], f"{mismatch.message}.")])


@frozen(kw_only=True)
class BaseCard(PackPart, Translated):
    """A card of any game.

    Attributes:
        id: How actions, views and other cards refer to it: lower-case words joined by hyphens.
        name: Its title.
        source: Whose card it is.
        source_note: What the rulebook fixes, if not all or nothing.
        translations: Its text in other languages, by language code and then by field.
    """

    id: str
    name: Prose
    source: Annotated[Source, Flavour()] = attrs.field(default=Source.CUSTOM, repr=False)
    source_note: Prose = attrs.field(default="", repr=False)
    translations: Translations = attrs.field(default=NO_TRANSLATIONS, repr=False)


@frozen(kw_only=True, repr=False)
class BasePack(PackPart, Translated, Drawable):
    """The cards of one game. An invalid pack cannot be made: it raises `PackError`.

    A notebook draws it as a sheet of its cards.

    A subclass sets `GAME`, adds a tuple of cards for each kind, and is decorated with
    `@frozen(kw_only=True, repr=False, cache_hash=True)`.

    Attributes:
        id: A short name. With `digest` it identifies the pack in views and records.
        name: Its title.
        credit: Whom the game and the cards are by.
        licence: The terms on which they may be shared.
        translations: Its name, credit and licence in other languages.
    """

    GAME: ClassVar[str]
    _DRAWING: ClassVar[str | None] = None  # The path of a shipped game's own sheet, for `load`.
    _SHIPPED: ClassVar[str | None] = None  # And that of the function that gives its shipped packs.
    _PHRASINGS: ClassVar[str | None] = None  # And that of its words for a workbook's cells.

    id: Prose = "custom"
    name: Prose = ""
    credit: Prose = ""
    licence: Prose = ""
    translations: Translations = NO_TRANSLATIONS

    def problems(self) -> Iterable[Problem]:
        """Override this with the game's own demands. Ids are unique and references sound by now."""
        return ()

    def warnings(self) -> Iterable[Problem]:
        """What is allowed but probably a mistake. `civicgames pack check` prints these."""
        return ()

    def card(self, cards: str, card: str) -> Any:
        """The card with this id in the list named `cards`."""
        try:
            return self._index[cards][card]
        except (KeyError, TypeError):
            raise SetupError(f"The pack's {cards} do not include {quoted(card)}.") from None

    def title(self, cards: str, card: str) -> str:
        """A card's name, with its id if another in the list has that name too."""
        name: str = self.card(cards, card).name
        return f"{name} ({card})" if (cards, name) in self._shared_names else name

    def spoken_name(self, cards: str, card: str) -> str:
        """A card's name for code that has only the pack as it was written, such as a refusal."""
        found = self.card(cards, card)
        name = card_text(self.GAME, found.name) if self._is_shipped(cards, found) else found.name
        return in_languages(name, texts_by_language(found, "name"))

    def ids(self, cards: str) -> tuple[str, ...]:
        """The ids in the list named `cards`, in order."""
        try:
            return self._ids[cards]
        except (KeyError, TypeError):
            lists = listing(self._ids)
            raise SetupError(f"The pack has {lists}, and no {quoted(cards)}.") from None

    @cached_property
    def digest(self) -> str:
        """A hash of all that affects play. Correcting a card's text leaves it alone."""
        import json  # Dealing and playing need no digest.

        text = json.dumps(_what_affects_play(self), sort_keys=True)
        return sha256(text.encode()).hexdigest()[:32]

    @cached_property
    def _index(self) -> FrozenMap[str, FrozenMap[str, BaseCard]]:
        return FrozenMap(
            (name, FrozenMap((card.id, card) for card in getattr(self, name)))
            for name in card_lists(type(self))
        )

    @cached_property
    def _ids(self) -> FrozenMap[str, tuple[str, ...]]:
        return FrozenMap((name, tuple(cards)) for name, cards in self._index.items())

    @cached_property
    def _shared_names(self) -> frozenset[tuple[str, str]]:
        counts = Counter((name, card.name) for name in self._index for card in getattr(self, name))
        return frozenset(key for key, count in counts.items() if count > 1)

    def check(self) -> None:
        if problems := list(self._bad_ids()) or list(self.problems()):
            raise PackError(problems)

    def _is_shipped(self, field: str, part: Any) -> bool:
        """Whether a card in a list, or the value of another field, has just the shipped words."""
        if self._SHIPPED is None:  # Another's game: its own catalogue says what is translated.
            return True
        return any(shipped._has_the_words(field, part) for shipped in load(self._SHIPPED)())

    def _has_the_words(self, field: str, part: Any) -> bool:
        words = list(texts(part))
        if field not in self._index:
            usual = getattr(self, field)
            return part == usual or (bool(words) and words == list(texts(usual)))
        is_only_a_namesake = part.source is Source.CUSTOM and len(words) == 1
        return words == list(texts(self._index[field].get(part.id))) and not is_only_a_namesake

    def _bad_ids(self) -> Iterator[Problem]:
        for name in card_lists(type(self)):
            counts = Counter(card.id for card in getattr(self, name))
            for card in getattr(self, name):
                if not card.id or card.id != slug(card.id):
                    message = f"{quoted(card.id)} is not lower-case words joined by hyphens."
                    yield Problem(card.name, "id", message, suggestion=slug(card.id) or None)
                elif counts.pop(card.id, 1) > 1:
                    yield Problem(card.name, "id", f"several {name} have the id {card.id!r}.")
        dangling = (found for found in references(self) if found[3] not in self._index[found[2]])
        for count, (owner, field, cards, target) in enumerate(dangling):
            hint = nearest(target, self._index[cards]) if count < 5 else None
            message = f"{quoted(target)} is not among the {cards}."
            yield Problem(owner, field, message, suggestion=hint)

    def __repr__(self) -> str:
        sizes = [f"{len(cards)} {name.replace('_', ' ')}" for name, cards in self._index.items()]
        return f"<{self.GAME} pack {self.id!r}: {', '.join(sizes) or counted(0, 'card')}>"


@cached
def card_lists(pack: type) -> FrozenMap[str, type[BaseCard]]:
    """The fields of a pack class that are tuples of cards, and the class of each one's cards."""
    kinds = ((field.name, item_type(field.type)) for field in fields_of(pack))
    return FrozenMap(
        (name, kind)
        for name, kind in kinds
        if isinstance(kind, type) and issubclass(kind, BaseCard)
    )


def own_ids(pack: BasePack, shipped: Iterable[BasePack]) -> dict[str, list[str]]:
    """For each list of a pack, the ids of its new and changed cards. A translation is no change."""

    def content(card: BaseCard) -> str:
        return repr((_what_affects_play(card), *texts(card)))

    lists = card_lists(type(pack))
    known = {content(card) for each in shipped for cards in lists for card in getattr(each, cards)}
    return {
        cards: [card.id for card in getattr(pack, cards) if content(card) not in known]
        for cards in lists
    }


def is_prose(field: Field, value: object) -> bool:
    """Whether a field of a pack or of a part of one holds some text for people."""
    is_text = type(value) is str and value != "" and field.name != "id"
    return is_text and mark(field.type, Flavour) is not None


def texts(value: Any) -> Iterator[str]:
    """What a pack or a part of one says to its players, in order."""
    if isinstance(value, tuple):
        for item in value:
            yield from texts(item)
    elif attrs.has(type(value)):
        for field in fields_of(type(value)):
            item = getattr(value, field.name)
            if field.name != "source_note":
                yield from [item] if is_prose(field, item) else texts(item)


def references(
    value: Any, annotation: Any = None, owner: str | None = None, field: str = ""
) -> Iterator[tuple[str | None, str, str, str]]:
    """Every id within a value: the card and field that hold it, the list it is from, and itself."""
    if isinstance(value, str):
        for option in members(annotation):
            if ref := mark(option, Ref):
                yield owner, field, ref.cards, value
    elif isinstance(value, tuple):
        each = next(filter(None, map(item_type, members(bare(annotation)))), None)
        for item in value:
            yield from references(item, each, owner, field)
    elif attrs.has(type(value)):
        owner = value.name if isinstance(value, BaseCard) else owner
        for part in _fields_with_ids(type(value)):
            yield from references(getattr(value, part.name), part.type, owner, part.name)


@cached
def _fields_with_ids(kind: type) -> tuple[Field, ...]:
    """The fields that may hold an id, which plain text and numbers never do."""
    plain = (Prose, Translations, str, int, bool)
    return tuple(each for each in fields_of(kind) if each.type not in plain)


def _what_affects_play(value: Any) -> Any:
    """What affects play. Defaults are left out, so a new field changes no digest."""
    if isinstance(value, tuple):
        return [_what_affects_play(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Fraction):
        return str(value)
    if not attrs.has(type(value)):
        return value
    tag = {"type": type(value).__name__} if isinstance(value, Tagged) else {}
    return tag | {
        field.name: _what_affects_play(getattr(value, field.name))
        for field in fields_of(type(value))
        if not mark(field.type, Flavour) and getattr(value, field.name) != field.default
    }
