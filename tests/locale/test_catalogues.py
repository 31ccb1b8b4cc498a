"""After changing a message or a card's text, run: python -m tests.locale.catalogues"""

import ast
import re
from gettext import GNUTranslations
from string import Formatter

import pytest

from tests.locale import catalogues, notes
from tests.locale.catalogues import TRANSLATED, files_by_area, po_path, read, template

every_area = pytest.mark.parametrize("area", files_by_area())


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@every_area
@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_fields_and_compiled(area, language):
    catalogue = read(po_path(language, area))
    assert keys(catalogue) == keys(template(area))
    with po_path(language, area).with_suffix(".mo").open("rb") as file:
        binary = GNUTranslations(file)
    for message in list(catalogue)[1:]:
        assert not message.fuzzy, message.id
        if not message.pluralizable:
            assert binary.pgettext(message.context, message.id) == message.string, message.id
            is_card = message.context.endswith(" cards")
            assert is_card or fields(message.string) == fields(message.id), message.id
            continue
        assert len(message.string) == catalogue.num_plurals, message.id
        for count in (1, 2, 5):
            form = binary.plural(count)
            text = binary.npgettext(message.context, *message.id, count)
            assert text == message.string[form], message.id
            spelt_out = {("count", "")} if count == 1 else set()
            assert fields(text) | spelt_out == fields(message.id[1]) | spelt_out, message.id


def test_the_template_is_up_to_date_and_no_catalogue_is_left_over():
    assert keys(read(catalogues.TEMPLATE)) == keys(catalogues.annotated())
    for language in TRANSLATED:
        assert {path.stem for path in (catalogues.LOCALE / language).iterdir()} == {
            *files_by_area()
        }


def test_the_template_says_where_each_message_is_used_and_what_its_fields_hold():
    for message in list(read(catalogues.TEMPLATE))[1:]:
        said = " ".join(message.auto_comments)
        assert said, message.id
        assert all(line is None for _, line in message.locations), message.id
        if not message.context.endswith(" cards"):
            assert message.locations or message.context.startswith("classroom"), message.id
            for name in notes.fields_in(message.id):
                assert re.search(rf"{{{name}}}: \w|{{{name}}}: \"", said), (
                    f"Add {name} to notes.toml."
                )


@every_area
def test_a_message_of_one_word_has_a_note_in_notes_toml(area):
    words = [it.id for it in template(area) if it.context == area and notes.is_one_word(it.id)]
    assert [word for word in words if not notes.written_note(area, word)] == []


@every_area
def test_every_message_is_a_literal_and_is_given_just_its_fields(area):
    """So no message escapes extraction, and none fails on a path that no game happens to take."""
    texts = {"say": slice(1), "say.plural": slice(2), "say.in_sense": slice(1, 2)}
    for path in files_by_area()[area]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and (function := ast.unparse(call.func)) in texts:
                where, messages = f"{path.name}:{call.lineno}", call.args[texts[function]]
                assert all(isinstance(each, ast.Constant) for each in messages), where
                given = {keyword.arg for keyword in call.keywords}
                counted = {"count"} if function == "say.plural" else set()
                for message in messages:
                    wanted = {name for name, _ in fields(message.value)} | counted
                    assert wanted <= given | counted or None in given, where
