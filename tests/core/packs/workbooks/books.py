"""Workbooks to test with."""

from functools import cache
from io import BytesIO
from random import Random

import openpyxl
import pytest
from attrs import evolve

from civicgames import GAMES, PackError, keepit, load_pack
from civicgames.core import Toolkit
from civicgames.core.packs.workbooks.writing import to_workbook
from tests.locale.marked import with_translations

ODD_TEXTS = [
    *("=1+1", '=HYPERLINK("a")', "+49", "-1", "@home", "'quoted'", "#N/A", "2/3", "60%", "007"),
    *("1e3", "TRUE", "none", "(none)", "a; b", "a, b", "{ a }", "[a]", "_x0041_", "a\x01b"),
    *("two\nlines", "<b>&amp;</b>", "🗳 שלום"),
]


def every_pack(seeds):
    """Each shipped pack, some generated ones, a translated one, and one with odd text."""
    for name, game in GAMES.items():
        toolkit = Toolkit.of(game)
        yield from ((f"{name}-{pack.id}", pack) for pack in toolkit.shipped_packs())
        yield from ((f"{name}-{seed}", toolkit.random_pack(Random(seed))) for seed in seeds)
        yield f"{name}-translated", with_translations(game.default_pack(), "de", "pt-br")
    ids = [f"law-{number}" for number in range(len(ODD_TEXTS))]
    readings = [keepit.Reading(text="=A1"), keepit.Reading(text="1/2")]
    laws = [
        keepit.Law(id=id_, name=text, text=text, readings=readings)
        for id_, text in zip(ids, ODD_TEXTS, strict=True)
    ]
    laws.append(evolve(laws[0], id="namesake", contradicts=ids))
    yield "odd-text", keepit.Pack(name="=Odd", laws=laws)


@cache
def _exported(game, empty):
    return to_workbook(game.default_pack(), empty=empty)


def opened(game, *, empty=False):
    return openpyxl.load_workbook(BytesIO(_exported(game, empty)))


def extension(game, **sheets):
    """An empty extension, in which some sheets hold just these rows."""
    book = opened(game, empty=True)
    for title, rows in sheets.items():
        if title in book:
            del book[title]
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    return book


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def loaded(book):
    return load_pack(BytesIO(book if isinstance(book, bytes) else saved(book)))


def problems(book):
    with pytest.raises(PackError) as caught:
        loaded(book)
    return caught.value.problems
