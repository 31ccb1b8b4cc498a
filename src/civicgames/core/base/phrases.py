"""English text that can be said again in another language.

A `Phrase` is an ordinary `str` that remembers how it was made. So the rules, the words and the
drawings are written once, in English, and touch no catalogue. Only a `Voice` does, when it says a
phrase to a reader. An f-string or a `+` gives plain English, so build text only with what is here.
"""

from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Final, NamedTuple, Protocol

from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import is_right_to_left, isolated, quoted
from civicgames.core.base.translations import for_language


@frozen
class Voice:
    """One reader's language, and the players' names if there are any."""

    translations: NullTranslations
    names: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        """Its language's code, as an HTML `lang`, from the header of its catalogue."""
        return (self.translations.info().get("language") or "en").replace("_", "-")

    def __call__(self, text: str) -> str:
        """A phrase in this voice. Any other text is left as it is."""
        return text.recipe.said_by(self) if isinstance(text, Phrase) else text


ENGLISH: Final = Voice(NullTranslations())


class _Recipe(Protocol):
    def said_by(self, voice: Voice) -> str: ...


class Phrase(str):
    """English text, with the recipe for saying it in any voice."""

    __slots__ = ("recipe",)
    recipe: _Recipe


@frozen(eq=False, repr=False)
class Phrasebook:
    """Makes the phrases of one part of the library, which has a catalogue in each language.

    Call it `say` and give it literal text, so that the text can be extracted. A message is a whole
    sentence or caption with named fields. A field is a number, a name or another phrase.
    """

    area: str

    def __call__(self, message: str, /, **fields: object) -> str:
        return _phrase(_Message(self.area, message, None, _plain_fields(fields)))

    def plural(self, one: str, many: str, count: int, /, **fields: object) -> str:
        """A message whose form depends on its field `{count}`."""
        return _phrase(_Message(self.area, one, many, _plain_fields({**fields, "count": count})))

    def in_sense(self, sense: str, message: str, /, **fields: object) -> str:
        """A message whose English has another meaning elsewhere in this area."""
        return _phrase(_Message(f"{self.area}: {sense}", message, None, _plain_fields(fields)))


say = Phrasebook("core")


def joined(separator: str, texts: Iterable[str]) -> str:
    """Texts with something between them that is the same in every language. Empty ones drop out."""
    return _phrase(_Joined(separator, tuple(filter(None, texts))))


def sentences(*texts: str) -> str:
    """Whole sentences, one after another."""
    return joined(" ", texts)


def paragraphs(*texts: str) -> str:
    """Paragraphs, with a blank line between them."""
    return joined("\n\n", texts)


def all_of(items: Iterable[str]) -> str:
    """Names as a list in a sentence: `"a, b and c"`."""
    *first, last = list(items) or [""]
    return say("{first} and {last}", first=joined(", ", first), last=last) if first else last


def one_of(items: Iterable[str]) -> str:
    """Names as alternatives in a sentence: `"a, b or c"`."""
    *first, last = list(items) or [""]
    return say("{first} or {last}", first=joined(", ", first), last=last) if first else last


def player(seat: int) -> str:
    """The name of whoever sits in a seat, for code that knows no names, such as a refusal."""
    return _phrase(_Player(seat))


def card_text(game: str, text: str) -> str:
    """Text from a shipped card of a game, which is translated when it is said."""
    return _phrase(_CardText(game, text))


def in_languages(usual: str, by_language: Mapping[str, str]) -> str:
    """Text that brings its own translations. A reader of any other language gets the usual one."""
    return _phrase(_Multilingual(usual, dict(by_language))) if by_language else usual


def card_context(game: str) -> str:
    """The context under which a catalogue holds the text of a game's shipped cards."""
    return f"{game} cards"


class _Message(NamedTuple):
    context: str
    english: str
    plural: str | None
    fields: dict[str, str | int]

    def said_by(self, voice: Voice) -> str:
        template = self._template(voice.translations)
        leftwards = is_right_to_left(template)
        fields = {
            name: _inserted(value, voice, leftwards) if isinstance(value, str) else value
            for name, value in self.fields.items()
        }
        try:
            return template.format_map(fields)
        except (LookupError, ValueError, AttributeError, TypeError):
            raise SetupError(
                f"The translation {quoted(template)} does not have the fields of "
                f"{quoted(self.english)}."
            ) from None

    def _template(self, catalogue: NullTranslations) -> str:
        if self.plural is None:
            return catalogue.pgettext(self.context, self.english)
        count = abs(int(self.fields["count"]))
        found = catalogue.npgettext(self.context, self.english, self.plural, count)
        if found in ("", self.english, self.plural):
            # A compiler fills the gaps with English, which then goes by the other language's rule.
            return self.english if count == 1 else self.plural
        return found


class _Joined(NamedTuple):
    separator: str
    texts: tuple[str, ...]

    def said_by(self, voice: Voice) -> str:
        return self.separator.join(_inserted(text, voice) for text in self.texts)


class _Player(NamedTuple):
    seat: int

    def said_by(self, voice: Voice) -> str:
        if self.seat in range(len(voice.names)):
            return voice.names[self.seat]
        return voice(say("Seat {number}", number=self.seat))


class _CardText(NamedTuple):
    game: str
    text: str

    def said_by(self, voice: Voice) -> str:
        return self.text and voice.translations.pgettext(card_context(self.game), self.text)


class _Multilingual(NamedTuple):
    usual: str
    by_language: dict[str, str]

    def said_by(self, voice: Voice) -> str:
        return for_language(self.by_language, voice.language) or voice(self.usual)


def _inserted(text: str, voice: Voice, leftwards: bool = False) -> str:
    """Part of a phrase. What is not our own wording, such as a name, keeps to its place."""
    if isinstance(text, Phrase) and isinstance(text.recipe, _Message | _Joined):
        return voice(text)
    return isolated(voice(text), always=leftwards)


def _plain_fields(fields: dict[str, object]) -> dict[str, str | int]:
    return {
        name: each if isinstance(each, str | int) else str(each) for name, each in fields.items()
    }


def _phrase(recipe: _Recipe) -> Phrase:
    phrase = Phrase(recipe.said_by(ENGLISH))
    phrase.recipe = recipe
    return phrase
