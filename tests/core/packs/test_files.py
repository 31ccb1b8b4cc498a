"""Encodings, open files, and files that are no pack."""

# ruff: noqa: RUF001

import io
import tempfile
import zipfile

import pytest

from civicgames import Match, PackError, RecordError, keepit, load_pack

START = 'game = "keepit"\nextends = "standard"\n[[laws]]\n'


def law(name):
    return f'{START}name = "{name}"\n'


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Wolność słowa", "cp1250"), ("Свобода", "cp1251"), ("Fraternité", "cp1252")],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_that_is_not_unicode_is_refused_unless_its_encoding_is_named(
    load, name, encoding, newline
):
    raw = law(name).replace("\n", newline).encode(encoding)
    with pytest.raises(PackError, match=r"line 4.*Save it as UTF-8, or name its encoding"):
        load(raw)
    assert load(raw, encoding=encoding) == load(law(name))
    assert load(raw, encoding=encoding).laws[-1].name == name


def test_the_line_of_one_stray_byte_is_found(load):
    with pytest.raises(PackError, match=r"not text in UTF-8 \(see line 6\)"):
        load(law("Café").encode() + b"\n# th\xe9\n")
    # In UTF-16, one byte of this letter is that of a line end.
    with pytest.raises(PackError, match=r"not text in UTF-16 \(see line 5\)"):
        load(law("ĊĊ").encode("utf-16") + b"#")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_opens_with_no_encoding_named(load, encoding):
    raw = law("Równość").encode(encoding)
    assert load(raw).laws[-1].name == load(raw, encoding=encoding).laws[-1].name == "Równość"


def test_an_encoding_that_is_named_has_no_fallback(load):
    with pytest.raises(PackError, match=r"not text in UTF-8 \(see line 4\)"):
        load(law("Café").encode("cp1252"), encoding="utf-8")
    with pytest.raises(PackError, match="line 1"):
        load(law("Zażółć").encode("utf-8-sig"), encoding="latin-1")
    for encoding in ("klingon", "base64", "", "a\0", 1250):
        with pytest.raises(PackError, match="not the name of a text encoding"):
            load(law("A"), encoding=encoding)


def test_a_record_opens_in_unicode_and_in_nothing_else():
    text = Match.start(keepit, 4, meta={"class": "ś"}).to_json().replace("\\u015b", "ś")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert Match.from_json(text.encode(encoding)).meta == {"class": "ś"}
    line = text[: text.index("ś")].count("\n") + 1
    with pytest.raises(RecordError, match=rf"see line {line}\). Save it as UTF-8"):
        Match.from_json(text.encode("cp1250"))


class Trickle(io.RawIOBase):
    """Gives a few bytes at a time, as a socket does."""

    def __init__(self, raw):
        self.rest = io.BytesIO(raw)

    def read(self, size):
        return self.rest.read(min(size, 7))


def spooled(raw, max_size):
    file = tempfile.SpooledTemporaryFile(max_size)  # noqa: SIM115
    file.write(raw)
    file.seek(0)
    return file


@pytest.mark.parametrize(
    "opened", [io.BytesIO, Trickle, lambda raw: spooled(raw, 1), lambda raw: spooled(raw, 9999)]
)
def test_an_open_file_is_read_and_left_open(load, opened):
    with opened(law("Café").encode("cp1250")) as file:
        assert load_pack(file, encoding="cp1250") == load(law("Café"))
        assert not file.closed
        with pytest.raises(PackError, match=r"The pack has 1 problem:\n.*empty"):
            load_pack(file)


@pytest.mark.parametrize("attribute", ["name", "filename"])
def test_messages_give_the_name_of_an_upload(attribute):
    file = io.BytesIO(b"[]")
    setattr(file, attribute, "Class 9.JSON")
    with pytest.raises(PackError, match=r"Class 9.JSON has 1 problem:\n.*must be an object"):
        load_pack(file)


def test_an_open_file_is_not_read_past_the_limit():
    file = io.BytesIO(b"#" * 3_000_000)
    with pytest.raises(PackError, match="limit of 2 MB"):
        load_pack(file)
    assert file.tell() == 2_000_001


def test_what_cannot_be_read_as_bytes_is_named():
    class Upload:
        async def read(self, size): ...

    closed = io.BytesIO()
    closed.close()
    for file, cause in [
        (io.StringIO(law("A")), "binary mode"),
        (Upload(), "upload.file"),
        (closed, "closed file"),
        (law("A").encode(), "an open binary file"),
    ]:
        with pytest.raises(PackError, match=cause):
            load_pack(file)


@pytest.mark.parametrize(
    ("content", "line", "quote"),
    [
        (START + 'name = "Hush”\ntext = "It’s quiet."', 4, "”"),
        (START + 'text = "A"\nname = "Hush”', 5, "”"),
        (START + 'name = „Hush"\n', 4, "„"),
        (START + "name = «Hush»\n", 4, "«"),
        (START + "name = 'Hush’\n", 4, "’"),
        (START + 'effects = ["veto”, "override"]\n', 4, "”"),
        (START + 'text = """Hush”””\nname = "A"\n', 4, "”"),
        ("{“game”: “keepit”}", 1, "“"),
        ('{\n"game": "keepit”,\n"name": "A"}', 2, "”"),
        ('{"game": "keepit”}', 1, "”"),
    ],
)
def test_a_curly_quote_is_named(load, content, line, quote):
    with pytest.raises(PackError, match=f"Line {line} has the curly quote {quote}"):
        load(content)


def test_curly_quotes_within_text_are_not_blamed(load):
    assert load(law("«Hush» “now”")).laws[-1].name == "«Hush» “now”"
    for broken in ('name = "“A”" B', 'name = "It’s', "name = # “A”"):
        with pytest.raises(PackError) as caught:
            load(START + broken)
        assert "curly quote" not in str(caught.value)
        assert "To start one" not in str(caught.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"```toml\n{law('A')}```", "backticks"),
        ('```json\n{"game": "keepit"}\n```', "backticks"),
        ('{"game": "keepit", // ours\n}', "no comments"),
        ('{"game": "keepit",\n}', "comma"),
        ('{"remove": ["A", ]}', "comma"),
    ],
)
def test_what_was_copied_along_with_a_pack_is_named(load, content, cause):
    with pytest.raises(PackError, match=cause):
        load(content)


@pytest.mark.parametrize("share", ["2/3", "60%", "62.5 %", "0,6"])
def test_a_share_that_needs_quotes_is_named(load, share):
    toml = law("A") + f'\neffects = [{{ type = "votes-needed", needs = {share} }}]'
    for content in (toml, f'{{"game": "keepit", "laws": [{{"effects": [{{"needs": {share}}}]}}]}}'):
        with pytest.raises(PackError, match=f'in quotes: "{share}"'):
            load(content)


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as written:
        written.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("name;text\r\nHush;No shouting.\r\n", "CSV.*save it as .xlsx"),
        ("name;text\r\nRuhe;Tschüs\r\n".encode("cp1252"), "CSV.*save it as .xlsx"),
        ("game,name\nkeepit,Hush\n", "CSV.*save it as .xlsx"),
        ("name\ttext\n".encode("utf-16"), "CSV.*save it as .xlsx"),
        ("game: keepit\n", "not valid TOML"),
        (archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "ods.*as .xlsx"),
        (archive("xl/workbook.bin", ""), "save it as .xlsx"),
        (archive("word/document.xml", ""), "document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls\).*save it as .xlsx"),
        (rb'{\rtf1\ansi game = "keepit"}', "RTF"),
        (b"%PDF-1.7\n\xe2\xe3", "PDF"),
    ],
    ids=lambda value: repr(value[:8]),
)
def test_another_kind_of_file_is_told_how_to_start_a_pack(load, content, kind):
    with pytest.raises(PackError, match=f"{kind}.*TOML or JSON text.*pack export"):
        load(content)


def test_a_record_is_named_for_what_it_is(tmp_path):
    (tmp_path / "game.json").write_text(Match.start(keepit, 3).to_json())
    with pytest.raises(PackError, match=r"it is a record\. Open it with Match\.from_json"):
        load_pack(tmp_path / "game.json")
