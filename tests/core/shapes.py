"""A pack with a field of every kind that the readers know."""

from enum import Enum, StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from attrs import frozen

from civicgames import PackError, SetupError, core
from civicgames.core.base.annotations import Written
from civicgames.core.base.values import Tagged


class Size(StrEnum):
    VERY_SMALL = "very-small"
    LARGE = "large"


class Rank(Enum):
    LOW = 1


@frozen
class Wait(Tagged):
    pass


@frozen
class Jump(Tagged):
    squares: int = 1


@frozen
class Skip(Tagged):
    squares: int = 1


@frozen
class Plain:
    number: int = 0


def doubled(text):
    if not text.isdigit():
        raise SetupError("no digits.")
    return 2 * int(text)


@frozen(kw_only=True)
class Tile(core.BaseCard):
    size: Size = Size.LARGE
    count: Annotated[int, core.Between(0, 3)] = 0
    flag: bool = False
    share: Fraction = Fraction(1)
    side: Literal["left", "right"] = "left"
    limit: int | None = None
    twice: Annotated[int, Written(doubled)] = 0
    needs: core.Threshold = core.MAJORITY
    effects: tuple[Wait | Jump | Skip, ...] = ()
    after: Annotated[str, core.Ref("tiles")] | None = None
    near: Annotated[tuple[Annotated[str, core.Ref("tiles")], ...], core.Distinct()] = ()

    def check(self):
        if self.flag and self.count == 3:
            raise PackError([core.Problem(self.name, "flag", "too many.")])


@frozen(kw_only=True, repr=False, cache_hash=True)
class Pack(core.BasePack):
    GAME = "shapes"
    width: int
    tiles: Annotated[tuple[Tile, ...], core.Distinct(1, 6)]

    def problems(self):
        for tile in self.tiles:
            if tile.limit == 13:
                yield core.Problem(tile.name, "limit", "it is unlucky.")
        if self.width > len(self.tiles):
            yield core.Problem(None, "width", "too few tiles.", lacks="tiles")
        if self.width < 0:
            yield core.Problem(None, "width", "it is negative.")
