"""Keeps the catalogues in step with the source and the shipped cards.

Usage: python -m tests.locale.catalogues [AREA ...]

It updates each language's PO file for the areas, and compiles it. With no area it does them all.
The template is always written.
"""

import json
import re
import sys
from datetime import UTC, datetime
from functools import cache
from io import BytesIO

from babel.messages import Catalog, extract, mofile, pofile

from civicgames import GAMES, LANGUAGES
from civicgames.core import Toolkit
from civicgames.core.base.phrases import card_context
from civicgames.core.words.cards import reworded
from tests.locale import notes
from tests.support import ROOT

SOURCE = ROOT / "src" / "civicgames"
LOCALE = SOURCE / "locale"
TEMPLATE = LOCALE / "civicgames.pot"
CLASSROOM = ROOT / "docs" / "examples" / "server" / "static" / "words.json"
TRANSLATED = LANGUAGES[1:]
KEYWORDS = {"say": (1,), "plural": (1, 2), "in_sense": ((1, "c"), 2)}
NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # So that compiling again changes no file.


@cache
def files_by_area():
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        for area in re.findall(r'say = Phrasebook\("(\w+)"\)', path.read_text(encoding="utf-8")):
            found.setdefault(area, []).append(path)
    return dict(sorted(found.items()))


@cache
def template(*areas):
    """Every message of the areas: those in the source, and the text of the shipped cards."""
    catalogue = Catalog(project="civicgames", header_comment="# The messages of civicgames.")
    for area in areas:
        for path in files_by_area()[area]:
            found = extract.extract_from_file(
                "python", path, KEYWORDS, ["Translators:"], None, True
            )
            for _, message, comments, sense in found:
                context = f"{area}: {sense}" if sense else area
                catalogue.add(message, auto_comments=comments, context=context)
        for pack in Toolkit.of(GAMES[area]).shipped_packs() if area in GAMES else ():
            reworded(
                pack, lambda text, area=area: catalogue.add(text, context=card_context(area)).id
            )
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "50% of" for a placeholder.
    return catalogue


@cache
def annotated():
    """The template that translators get: every area and the classroom's pages, with notes.

    It has no line numbers, so moving code within a file does not change it.
    """
    catalogue = Catalog(project="civicgames", header_comment="# The messages of civicgames.")
    for message in list(template(*files_by_area()))[1:]:
        catalogue.add(message.id, context=message.context, auto_comments=message.auto_comments)
    for area in files_by_area():
        _note_uses(catalogue, area)
        for pack in Toolkit.of(GAMES[area]).shipped_packs() if area in GAMES else ():
            for text, note in notes.card_texts(pack, f'the pack "{pack.id}"'):
                catalogue.add(text, context=card_context(area), auto_comments=[note])
    for key, text in json.loads(CLASSROOM.read_bytes())["en"].items():
        said = [notes.WRITTEN["classroom"].get(text), f'On the classroom\'s pages, as "{key}".']
        said += [notes.field_note("classroom", name) for name in notes.fields_in(text)]
        catalogue.add(text, context=f"classroom: {key}", auto_comments=list(filter(None, said)))
    for message in catalogue:
        message.flags.discard("python-format")
    return catalogue


def _note_uses(catalogue, area):
    uses = {}
    for path in files_by_area()[area]:
        for context, text, purpose, given in notes.uses_in(path, area):
            file = path.relative_to(SOURCE).as_posix()
            uses.setdefault((context, text), []).append((file, purpose, given))
    for (context, text), each in uses.items():
        files, purposes, givens = zip(*each, strict=True)
        message = catalogue.get(text, context)
        said = [context == area and notes.written_note(area, text), *purposes]
        for name in notes.fields_in(message.id):
            said.append(notes.field_note(area, name, [it[name] for it in givens if name in it]))
        message.auto_comments += dict.fromkeys(filter(None, said))
        message.locations = [(file, None) for file in dict.fromkeys(files)]


def po_path(language, area):
    return LOCALE / language / f"{area}.po"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(path, catalogue):
    """Write a catalogue without the dates and placeholders that Babel puts in its header."""
    text = BytesIO()
    pofile.write_po(text, catalogue, width=100, ignore_obsolete=True)
    noise = rb'(?m)^"(Report-Msgid|PO-Revision|POT-Creation|Last-Trans|Language-Team|Generated).*\n'
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(re.sub(noise, b"", text.getvalue()).rstrip() + b"\n")


def compiled(catalogue):
    binary = BytesIO()
    mofile.write_mo(binary, catalogue)
    return binary.getvalue()


def updated(language, area):
    """The area's messages, each with the translation that it has so far."""
    path = po_path(language, area)
    old = read(path) if path.exists() else Catalog()
    note = f"# civicgames: {area}. Model-translated."
    new = Catalog(language, project="civicgames", header_comment=note, fuzzy=False)
    for message in list(template(area))[1:]:
        known = old.get(message.id, message.context)
        string = known.string if known and known.id == message.id else None
        added = new.add(
            message.id, string, auto_comments=message.auto_comments, context=message.context
        )
        added.flags.discard("python-format")
    return new


def save(language, area, catalogue):
    """Write the PO file, and beside it the compiled one that `gettext` reads."""
    path = po_path(language, area)
    write(path, catalogue)
    catalogue.creation_date = catalogue.revision_date = NO_DATE
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


def main(areas):
    for area in areas or files_by_area():
        for language in TRANSLATED:
            save(language, area, updated(language, area))
    write(TEMPLATE, annotated())


if __name__ == "__main__":
    main(sys.argv[1:])
