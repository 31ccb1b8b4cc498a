"""The cards, to read or to print."""

from collections.abc import Iterator

from civicgames.core.base.phrases import Phrasebook, all_of, joined
from civicgames.core.cards import Source
from civicgames.core.pictures.parts import Line, Panel, Tile
from civicgames.core.pictures.sheet import cards, cover, faded
from civicgames.keepit.cards import Law, Pack, default_pack
from civicgames.keepit.laws.settings import Settings
from civicgames.keepit.laws.wording import CLAUSES

say = Phrasebook("sheets")


def draw(pack: Pack) -> list[Panel]:
    """The laws."""
    laws = (_law(law, pack) for law in pack.laws)
    key = say("A line that starts with § is a rule that the card sets while it is faceup.")
    return [cover(pack, "If You Can Keep It"), cards(say("Laws"), laws, note=key)]


def _law(law: Law, pack: Pack) -> Tile:
    lines: list[Line | str] = [*law.text.splitlines()]
    spelt_out = _text_says_it_all(law)
    for number, settings in enumerate(law.settings):
        if law.readings:
            text = law.readings[number].text
            lines.append(say("Reading {number}: {text}", number=number + 1, text=text))
        if not spelt_out:
            lines += [joined(" ", ["§", rule]) for rule in rules_set(settings)]
    if law.contradicts:
        others = all_of(pack.title("laws", each) for each in law.contradicts)
        lines.append(say("It contradicts: {laws}.", laws=others))
    return Tile(law.name, [*lines, *faded(law.background)])


def _text_says_it_all(law: Law) -> bool:
    """Whether it is a shipped card, whose text gives its effects, with those effects unchanged."""
    if law.source is Source.CUSTOM or law.is_table_law:
        return False
    return any((each.id, each.settings) == (law.id, law.settings) for each in default_pack().laws)


def rules_set(settings: Settings) -> Iterator[str]:
    """A sentence on each rule that one reading of a law sets."""
    for clause, value in settings.items():
        if clause == "table_laws":
            yield say("A player who breaks this law can be accused.")
        elif clause == "entrenched":
            yield say("This law cannot be flipped or repealed.")
        else:
            yield CLAUSES[clause](value)
