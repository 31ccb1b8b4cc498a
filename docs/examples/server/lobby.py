"""What the lobby offers. Every word about a game is one of its captions."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, get_args

import attrs
from computers import BOTS
from messages import Json
from shelf import LARGEST_PACK, pack_key, problem_message

from civicgames import GAMES, AnyGame, Match, Narrator
from civicgames.core import Language, Ref, Toolkit, own_ids


def games_message(language: Language) -> Json:
    """Each game, with its player counts, its packs and its options; and the kinds of bot."""
    games = [_offer(game, language) for game in GAMES.values()]
    return {"games": games, "bots": list(BOTS), "largest_pack": LARGEST_PACK}


def pack_message(pack: Any, language: Language) -> Json:
    """A pack's key and name, its warnings, and its game's options with this pack's cards."""
    game = GAMES[pack.GAME]
    narrator = _narrator(game, pack, language)
    captions, cards = narrator.captions, narrator.pack
    own = own_ids(pack, Toolkit.of(game).shipped_packs())
    return {
        "key": pack_key(pack),
        "game": game.NAME,
        "name": cards.name,
        "own_cards": sum(map(len, own.values())),
        "warnings": [problem_message(warning) for warning in pack.warnings()],
        "options": [_option(field, captions, cards) for field in attrs.fields(game.Rules)],
    }


def _narrator(game: AnyGame, pack: Any, language: Language) -> Narrator:
    """A narrator for a pack, even one that is too small to deal with the usual rules."""
    view: Any = Match.start(game, game.PLAYERS[0]).view(None)
    return Narrator(game, attrs.evolve(view, pack=pack), language=language)


def _offer(game: AnyGame, language: Language) -> Json:
    narrator = _narrator(game, game.default_pack(), language)
    captions, usual = narrator.captions, game.Rules()
    packs = [pack_message(pack, language) for pack in Toolkit.of(game).shipped_packs()]
    options = packs[0]["options"]
    return {
        "name": game.NAME,
        "title": narrator.title,
        "about": captions.get("summary", ""),
        "players": list(game.PLAYERS),
        "packs": packs,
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
    parts = [_option(part, captions, pack) for it in records for part in attrs.fields(it)]
    first = choices[0][0] if choices else None
    return {
        "name": field.name,
        "label": captions.get(key, ""),
        "help": help_text,
        "usual": first if field.default is attrs.NOTHING else field.default,
        "choices": [{"value": value, "label": label} for value, label in choices],
        "parts": parts,
        "names_cards": any(isinstance(it, Ref) for it in types)
        or any(part["names_cards"] for part in parts),
    }


def _within(annotation: object) -> Iterator[object]:
    """Every type and mark inside an annotation."""
    for part in get_args(annotation):
        yield from (part, *_within(part))
