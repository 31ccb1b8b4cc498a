"""`load_pack` and `shipped_pack`: the cards of any game, from a file or by name."""

from collections.abc import Sequence
from typing import Any, cast, overload

from civicgames.catalog.games import GAMES
from civicgames.core.base.errors import PackError, Problem, SetupError
from civicgames.core.base.text import did_you_mean, listing, nearest, quoted
from civicgames.core.cards import BasePack
from civicgames.core.game import Game, P, check_is_game
from civicgames.core.packs.assembly import read_pack
from civicgames.core.packs.names import Names, squeeze
from civicgames.core.packs.user_files import PackFile, is_workbook, name_of, read_file, read_tables
from civicgames.core.toolkit.kit import Toolkit
from civicgames.storage.kinds import OPENED_BY, what_it_is


@overload
def load_pack(
    path: PackFile, *, game: Game[Any, Any, Any, Any, P], encoding: str | None = None
) -> P: ...
@overload
def load_pack(path: PackFile, *, game: None = None, encoding: str | None = None) -> Any: ...
def load_pack(path: PackFile, *, game: Game | None = None, encoding: str | None = None) -> Any:
    """Read a pack as a person might type it: a workbook, TOML or JSON. It names its own game.

    The content says which it is. An `.xlsx` workbook needs the `spreadsheets` extra.

    Args:
        path: A file of at most 2 MB, or an open binary file such as an upload. An open file is
            read from where it stands, and left open.
        game: The game, if it is not in `GAMES`. A pack for any other is then refused.
        encoding: A text file's encoding, such as `"cp1250"`. With none, it must be UTF-8,
            UTF-16 or UTF-32.

    Raises:
        PackError: With every problem in the file.
    """
    try:
        raw = read_file(path)
        if is_workbook(raw):
            return _from_workbook(raw, game)
        data = read_tables(raw, name_of(path), encoding)
        if (kind := str(data.get("kind")).removeprefix("civicgames-")) in OPENED_BY:
            raise PackError(what_it_is(kind))
        written = next((value for key, value in data.items() if squeeze(key) == "game"), None)
        packs = _packs_of(written, game)
        return read_pack(data, type(packs[0]), packs)
    except PackError as error:
        raise PackError(error.problems, name_of(path)) from None


def shipped_pack(game: Game[Any, Any, Any, Any, P], name: str) -> P:
    """One of the packs that come with a game, by its id or its name, in any letter case.

    Raises:
        SetupError: If the game has no such pack.
    """
    check_is_game(game)
    packs = [pack for pack in Toolkit.of(game).shipped_packs() if isinstance(pack, BasePack)]
    for pack in packs:
        if isinstance(name, str) and Names([(pack.id, pack.id, pack.name)]).find(name):
            return cast(P, pack)
    hint = did_you_mean(name, [pack.id for pack in packs])
    raise SetupError(f"{game.NAME} has no pack {quoted(name)}.{hint}")


def _from_workbook(raw: bytes, game: Game | None) -> BasePack:
    from civicgames.core.packs.workbooks.opening import open_workbook
    from civicgames.core.packs.workbooks.reading import game_named, read_workbook

    grids = open_workbook(raw)
    written, place = game_named(grids)
    try:
        packs = _packs_of(written, game)
    except PackError as error:
        raise PackError(map(place.put_on, error.problems)) from None
    return read_workbook(grids, type(packs[0]), packs)


def _packs_of(written: object, given: Game | None) -> Sequence[BasePack]:
    """The shipped packs of the game that a file names."""
    packs = Toolkit.of(_game_of(written, given)).shipped_packs()
    if not isinstance(packs[0], BasePack):
        raise PackError("this game's pack class does not derive from core.BasePack.")
    return packs


def _game_of(written: object, given: Game | None) -> Game:
    if given is not None:
        check_is_game(given)
    names = list(GAMES) if given is None else [getattr(given.default_pack(), "GAME", given.NAME)]
    if not isinstance(written, str):
        message = f'a pack starts by naming its game, as in: game = "{names[0]}"'
        raise PackError([Problem(None, "game", message)])
    for name in names:
        if squeeze(name) == squeeze(written):
            return given or GAMES[name]
    message = f"{quoted(written)} is not {listing(names, 'or')}."
    raise PackError([Problem(None, "game", message, suggestion=nearest(written, names))])
