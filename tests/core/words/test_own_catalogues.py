"""A compiled catalogue of a user's own."""

import pytest

from civicgames import LANGUAGES, SetupError, keepit, load_catalogue, to_text
from civicgames.cli import main
from civicgames.cli.language import chosen_language, language_flag
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.words.languages import voice_for
from tests.locale.catalogues import LOCALE
from tests.locale.marked import with_translations
from tests.locale.own import write_catalogue

PLURAL = ("That costs {count} card.", "That costs {count} cards.")
MINE = [("sheets", "Laws", "Mine"), ("keepit", PLURAL, ("", ""))]


@pytest.mark.parametrize(
    ("language", "over", "rest"),
    [("fr", None, "en"), ("de", None, "de"), ("de_AT", None, "de"), ("ca", "es", "es")],
)
def test_what_it_lacks_comes_from_the_language_that_it_lies_over(tmp_path, language, over, rest):
    catalogue = load_catalogue(write_catalogue(tmp_path / "a.mo", language, *MINE), over=over)
    mine, shipped = voice_for(catalogue), voice_for(rest)
    assert (mine(Phrasebook("sheets")("Laws")), mine.language) == (
        "Mine",
        language.replace("_", "-"),
    )
    for count in (0, 1, 2):
        phrase = Phrasebook("keepit").plural(*PLURAL, count)
        assert mine(phrase) == shipped(phrase)
    pack = keepit.default_pack()
    assert to_text(pack, language=catalogue)[-2000:] == to_text(pack, language=rest)[-2000:]
    assert shipped(Phrasebook("sheets")("Laws")) != "Mine"


def test_it_chooses_a_card_s_own_translations(tmp_path):
    french = load_catalogue(write_catalogue(tmp_path / "a.mo", "fr"))
    assert "[fr] Strongman" in to_text(
        with_translations(keepit.default_pack(), "fr"), language=french
    )


def test_the_command_line_takes_it_and_can_say_so_again(tmp_path, capsys):
    path = write_catalogue(tmp_path / "a.mo", "ca", *MINE)
    assert main(["pack", "print", "keepit", "--language", f"{path},de"]) == 0
    page = capsys.readouterr().out
    assert all(text in page for text in ('lang="ca"', ">Mine<", "Starke Hand"))
    assert language_flag(chosen_language(f"{path},de")) == ["--language", f"{path},de"]
    assert main(["demo", "eupg", "--bot", "random", "--seed", "1", "--language", path]) == 0


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "No such file"),
        (b"", "damaged"),
        (b'msgid "a"', "no compiled .mo file"),
        ((None, "File", "Fichier"), "not made from the template"),
        (("core", "Seat {number}", "Place {nombre}"), "does not have the fields"),
        (("core", "Seat {number}", "Place {number"), "does not have the fields"),
        (("core", "Seat {number}", "{number.real}"), "does not have the fields"),
    ],
)
def test_a_faulty_one_is_refused_at_once(tmp_path, content, said):
    path = tmp_path / "a.mo"
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif content:
        write_catalogue(path, "fr", content)
    with pytest.raises(SetupError, match=said):
        load_catalogue(path)


def test_a_source_is_to_be_compiled():
    with pytest.raises(SetupError, match="pybabel compile"):
        chosen_language("fr.po")


def test_every_catalogue_of_ours_would_be_accepted():
    paths = sorted(LOCALE.glob("*/*.mo"))
    assert {load_catalogue(path).language for path in paths} == set(LANGUAGES[1:])
