"""A whole pack from the tables of a typed file."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from civicgames.core.base.annotations import fields_of, out_of_bounds
from civicgames.core.base.errors import PackError, Problem
from civicgames.core.base.text import listing, quoted, slug
from civicgames.core.cards import PACK_FORMAT, BaseCard, BasePack, card_lists, references
from civicgames.core.packs.extension import CALLED, Extension, Fields
from civicgames.core.packs.names import Names, squeeze
from civicgames.core.packs.reader import BAD, Reader, tidy

P = TypeVar("P", bound=BasePack)

_LABEL = "#"
"""The key under which a card's table keeps its place in the file, in case it has no name."""
_HEADER = ("game", "format", "extends", "remove")


def read_pack(data: Mapping[str, Any], kind: type[P], shipped: Sequence[P] = ()) -> P:
    """The pack that the data describes, or one `PackError` with all its problems.

    `shipped` are the packs that it may extend.
    """
    reader = Reader()
    lists = card_lists(kind)
    given = reader.keys(data, [*_HEADER, *(field.name for field in fields_of(kind))], "")
    _check_format(reader, given.get("format", PACK_FORMAT))
    base = _base(reader, given.get("extends"), shipped)

    if base is None and shipped:
        _check_whole(reader, [name for name in lists if name not in given], shipped[0])
    tables = {name: _tables(reader, name, given.pop(name, []), lists[name]) for name in lists}
    unwanted = reader.read(given.pop("remove", []), tuple[str, ...], "remove")
    unwanted = () if unwanted is BAD else unwanted
    if base is not None:
        extension = Extension(base, reader)
        given = extension.fields(given)
        tables, unwanted = extension.cards(tables, unwanted)
    _remove(reader, tables, unwanted)
    _index(reader, tables)

    cards = {name: _cards(reader, name, tables[name], lists[name]) for name in lists}
    reader.card = None
    for field in fields_of(kind):
        if field.name in lists and (
            fault := out_of_bounds(field.type, _places(tables[field.name]))
        ):
            reader.complain(field.name, f"it {fault}.")
    rest = {
        field.name: reader.field(given[field.name], field, kind, "")
        if field.name in given
        else reader.complain(field.name, "it is missing.")
        for field in fields_of(kind)
        if field.name not in lists and (field.name in given or field.required)
    }
    if "id" not in rest and isinstance(rest.get("name"), str):
        rest["id"] = slug(rest["name"]) or "custom"
    return _assemble(kind, rest, cards, tables, reader.problems)


def _check_format(reader: Reader, given: object) -> None:
    number = reader.read(given, int, "format")
    if number is not BAD and number != PACK_FORMAT:
        newer = " It is from a newer civicgames; upgrade to open it." * (number > PACK_FORMAT)
        message = f"this version reads format {PACK_FORMAT}, not {number}.{newer}"
        raise PackError([Problem(None, "format", message)])


def _base(reader: Reader, name: object, shipped: Sequence[P]) -> P | None:
    if name is None:
        return None
    for pack in shipped:
        if isinstance(name, str) and Names([(pack.id, pack.id, pack.name)]).find(name):
            return pack
    ids = [pack.id for pack in shipped]
    message = f"{quoted(name)} is not a shipped pack; there is {listing(map(repr, ids)) or 'none'}."
    reader.complain("extends", message, reader.suggest(str(name), ids))
    if not shipped:
        raise PackError(reader.problems)
    return shipped[0]  # Most likely meant, so the file's other problems can still be found.


def _check_whole(reader: Reader, absent: list[str], shipped: BasePack) -> None:
    """A file that lacks a whole kind of card was most likely meant to extend the shipped pack."""
    if absent := [name for name in absent if getattr(shipped, name)]:
        advice = f'To add to the shipped cards, write: extends = "{shipped.id}"'
        reader.complain(absent[0], f"the file has no {listing(absent, 'or')}. {advice}")


def _tables(reader: Reader, name: str, data: object, kind: type) -> list[Fields]:
    """One list's cards as tables with valid keys, each with an id if it has an id or a name."""
    valid = [field.name for field in fields_of(kind)]
    tables = []
    for number, entry in enumerate(data if isinstance(data, list) else [data], 1):
        reader.card = f"{name} #{number}"
        if not isinstance(entry, dict):
            reader.complain(name, f"a card is a table of fields, not {quoted(entry)}.")
            continue
        titles = {squeeze(key): value for key, value in entry.items() if type(value) in (str, int)}
        reader.card = _title(titles) or reader.card
        table = reader.keys(entry, valid, "")
        source = titles.get("id") or titles.get("name")
        if source is not None and type(table.get("id", "")) in (str, int):
            table |= {"id": slug(str(source)), CALLED: str(source)}
        tables.append(table | {_LABEL: reader.card})
    reader.card = None
    return tables


def _title(table: Fields) -> str:
    title = table.get("name") or table.get("id")
    return tidy(str(title))[:80] if type(title) in (str, int) else ""


def _remove(reader: Reader, tables: dict[str, list[Fields]], unwanted: Sequence[str]) -> None:
    if not unwanted:
        return
    everything = [table for each in tables.values() for table in each]
    names = Names((id(table), *_spellings(table)) for table in everything)
    titles = [_title(table) for table in everything]
    namesakes = {}  # Many spellings may name the same many cards, which are gathered once.
    for word in unwanted:
        if not (found := names.every(word)):
            reader.unknown("remove", f"there is no card {quoted(word)}.", word, titles)
        namesakes[id(found)] = found
    removed = {card for found in namesakes.values() for card in found}
    for each in tables.values():
        each[:] = [table for table in each if id(table) not in removed]


def _spellings(table: Fields) -> tuple[str, str]:
    """A card's id and name. One stands in for the other if that is missing."""
    given = [str(table[key]) for key in ("id", "name") if type(table.get(key)) in (str, int)]
    return (given[0], given[-1]) if given else ("", "")


def _index(reader: Reader, tables: dict[str, list[Fields]]) -> None:
    """Tell the reader how cards can be referred to."""
    for name, each in tables.items():
        named = [table for table in each if isinstance(table.get("id"), str)]
        reader.known[name] = Names((table["id"], *_spellings(table)) for table in named)
        reader.names[name] = [_title(table) for table in named]


def _cards(reader: Reader, name: str, tables: list[Fields], kind: type) -> list[BaseCard]:
    """The cards of one list that can be read."""
    cards, taken = [], set()
    for table in tables:
        reader.card = _title(table) or table[_LABEL]
        card = reader.build({"id": ""} | table, kind, "")
        if card is BAD:
            continue
        with reader.within(table, ""):
            if not card.id or not card.name:
                reader.complain("name", "it needs a letter or a digit.")
            elif card.id in taken:
                reader.complain("id", f"another of the {name} is {card.id!r} too; rename one.")
            else:
                taken.add(card.id)
                cards.append(card)
    return cards


def _places(tables: list[Fields]) -> tuple[int, ...]:
    return tuple(range(len(tables)))


def _assemble(
    kind: type[P],
    rest: Fields,
    cards: dict[str, list[BaseCard]],
    tables: dict[str, list[Fields]],
    problems: list[Problem],
) -> P:
    """Make the pack. After problems, try the sound cards all the same, to find the game's own."""
    if problems:
        _drop_dependants(cards)
    if not any(value is BAD for value in rest.values()):
        try:
            pack = kind(**rest, **cards)  # type: ignore[arg-type]
        except PackError as error:
            short = {name for name in cards if len(cards[name]) < len(tables[name])}
            told = {(problem.card, problem.field) for problem in problems}
            problems += [
                problem
                for problem in error.problems
                if problem.lacks not in short
                and (problem.card, problem.field) not in told
                and not (problem.card is None and problem.field in short and not problem.lacks)
            ]
    if problems:
        raise PackError(problems)
    return pack


def _drop_dependants(cards: dict[str, list[BaseCard]]) -> None:
    """Leave out the cards that refer to one that is left out."""
    owners: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for name, each in cards.items():
        for card in each:
            for _, _, target_list, target in references(card):
                owners.setdefault((target_list, target), []).append((name, card.id))
    kept = {(name, card.id) for name, each in cards.items() for card in each}
    gone = [target for target in owners if target not in kept]
    while gone:
        for owner in owners.pop(gone.pop(), ()):
            kept.discard(owner)
            gone.append(owner)
    for name, each in cards.items():
        each[:] = [card for card in each if (name, card.id) in kept]
