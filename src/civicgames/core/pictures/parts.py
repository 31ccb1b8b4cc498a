"""What a picture is made of. All text here is plain; the renderers escape it."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from attrs import frozen

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.values import Tagged, Value
from civicgames.core.cards import Colour

say = Phrasebook("core")

Cell: TypeAlias = Annotated[object, "text, a line or a bar once it is in a language"]


@frozen
class Line(Tagged):
    """A line of text, with a colour's shape before it. It can be set in bold or faded."""

    text: str
    colour: Colour | None = None
    strong: bool = False
    faded: bool = False


@frozen
class Tile(Value):
    """A card: a title, a short `corner` such as its value, and lines of text."""

    title: str
    lines: Sequence[Line | str] = ()
    corner: str = ""
    colour: Colour | None = None
    faded: bool = False


@frozen
class Tiles(Tagged):
    """Cards side by side, or the `empty` text if there are none. `small` suits playing cards."""

    tiles: Sequence[Tile]
    empty: str = say("None.")
    small: bool = False


@frozen
class Grid(Tagged):
    """A table. A cell is anything that `str` can write. Ours may also be a `Line` or a `Bar`."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@frozen
class Bloc(Value):
    """The members of one party in a parliament."""

    name: str
    colour: Colour
    count: int


@frozen
class Hemicycle(Tagged):
    """A parliament, its blocs seated from left to right."""

    blocs: Sequence[Bloc]


@frozen
class Numbered(Tagged):
    """Paragraphs that are numbered from 1."""

    items: Sequence[str]


@frozen
class Terms(Tagged):
    """Pairs of a name and what it means, in columns."""

    terms: Sequence[tuple[str, str]]


@frozen
class Bar(Tagged):
    """A cell of a `Grid`: a track from 0 to 1 with some `spans` filled in, and a short `text`."""

    spans: Sequence[tuple[float, float]]
    text: str


@frozen
class Series(Value):
    """A line of a chart: its value from step 0, and from each step at which it changed."""

    name: str
    points: Sequence[tuple[int, int]]


@frozen
class Chart(Tagged):
    """Values over the steps from 0 to `last`, with some steps marked by numbers from 1.

    Values in `percent` are measured at their points only, so straight lines join them.
    """

    series: Sequence[Series]
    last: int
    marks: Sequence[int] = ()
    percent: bool = False


Part = Line | str | Tiles | Grid | Hemicycle | Numbered | Terms | Chart


@frozen
class Panel(Value):
    """A titled area of a picture, with `parts` such as text and `Grid`s. `wide` fills a row."""

    title: str
    parts: Sequence[Part]
    wide: bool = False


def who(seat: int, viewer: int | None, names: Sequence[str], waiting: Sequence[int]) -> Line:
    """A player's name in a table: marked if it is the viewer's, and if that player is to act."""
    name = say("{player} (you)", player=names[seat]) if seat == viewer else names[seat]
    return Line(joined(" ", ["▸", name]), strong=True) if seat in waiting else Line(name)
