"""What the lobby offers. Every word about a game is one of its captions."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, get_args

import attrs
from messages import Json

from civicgames import GAMES, AnyGame, Match, Narrator
from civicgames.core import Language, Ref


def games_message(language: Language) -> list[Json]:
    """Each game, with its player counts and its options."""
    return [_offer(game, language) for game in GAMES.values()]


def _offer(game: AnyGame, language: Language) -> Json:
    narrator = Narrator(game, Match.start(game, game.PLAYERS[0]).view(None), language=language)
    captions, usual = narrator.captions, game.Rules()
    options = [_option(field, captions, narrator.pack) for field in attrs.fields(game.Rules)]
    return {
        "name": game.NAME,
        "title": narrator.title,
        "about": captions.get("summary", ""),
        "players": list(game.PLAYERS),
        "options": options,
        "rules": {each["name"]: each["usual"] for each in options},
        "hints": {each["name"]: each["help"] for each in options},
        "choices": {
            name: list(type(value))
            for name, value in attrs.asdict(usual).items()
            if isinstance(value, Enum)
        },
    }


def _option(field: Any, captions: Mapping[str, str], pack: Any) -> Json:
    """A field of `Rules`. Its `choices` are cards, or the values that have a caption.

    A list of records has `parts`, which are the fields of each record.
    """
    key, types = f"option.{field.name}", list(_within(field.type))
    named = {
        caption.removeprefix(f"{key}."): text
        for caption, text in captions.items()
        if caption.startswith(f"{key}.")
    }
    help_text = named.pop("help", "")
    choices = [(int(value) if value.isdecimal() else value, text) for value, text in named.items()]
    for cards in (each.cards for each in types if isinstance(each, Ref)):
        choices = [(card, pack.title(cards, card)) for card in pack.ids(cards)]
    records = [each for each in types if isinstance(each, type) and attrs.has(each)]
    return {
        "name": field.name,
        "label": captions.get(key, ""),
        "help": help_text,
        "usual": choices[0][0] if field.default is attrs.NOTHING else field.default,
        "choices": [{"value": value, "label": label} for value, label in choices],
        "parts": [_option(part, captions, pack) for it in records for part in attrs.fields(it)],
    }


def _within(annotation: object) -> Iterator[object]:
    """Every type and mark inside an annotation."""
    for part in get_args(annotation):
        yield from (part, *_within(part))
