"""What an experiment returns."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import Factory, evolve, field, frozen

from civicgames.core.base.errors import RecordError, SetupError
from civicgames.core.base.text import counted, did_you_mean, quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.turns import check_seat
from civicgames.matches.match import Match
from civicgames.research import files
from civicgames.research.designs import Design
from civicgames.research.intervals import Range
from civicgames.research.long_tables import LONG_TABLES
from civicgames.research.partners import partners_in
from civicgames.research.played import PlayedGame, rebuild
from civicgames.research.ratings import check_rotated, rate
from civicgames.research.summaries import By, Summary, contrast, stacked, summarise
from civicgames.research.tables import Tabular, write_csv
from civicgames.storage.files import FilePath

_USUAL: Any = ...

ONE_VARIANT = ("baseline", "variant")
"""The arms of a comparison that was given a variant by itself."""


class _LongTables(Tabular):
    """The long tables of results and of comparisons. They replay the games, and call no bot."""

    __slots__ = ()

    def votes(self) -> Any:
        """A pandas table with a row for each seat in each vote."""
        return self._long("votes")

    def promises(self) -> Any:
        """A pandas table with a row for each pledge of each pact that was made."""
        return self._long("promises")

    def events(self) -> Any:
        """A pandas table with a row for each public event, and a column for each field."""
        return self._long("events")

    def to_csv(
        self, path: FilePath | None = None, *, encoding: str = "utf-8-sig", table: str = "rows"
    ) -> str:
        """The rows as CSV, or the `table` of `"votes"`, `"promises"` or `"events"`.

        It is also written to `path` if one is given. Text that a spreadsheet would run as a
        formula gets an apostrophe before it. The file has a byte order mark, for Excel.
        """
        if table == "rows":
            return super().to_csv(path, encoding=encoding)
        if not isinstance(table, str) or table not in LONG_TABLES:
            hint = did_you_mean(table, ["rows", *LONG_TABLES])
            raise SetupError(f"There is no table {quoted(table)}.{hint}")
        frame = self._long(table)
        cells = frame.astype(object).where(frame.notna(), None)
        return write_csv(frame.columns, cells.itertuples(index=False, name=None), path, encoding)

    def _long(self, table: str) -> Any:
        raise NotImplementedError


@frozen(repr=False, eq=False)
class Results(_LongTables):
    """The finished games of an experiment. `len(results)` counts them.

    Attributes:
        interrupted: Whether it was stopped before all its games were played.
    """

    _design: Design
    _games: Mapping[int, PlayedGame]
    interrupted: bool

    def __len__(self) -> int:
        return len(self._games)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each seat of each game.

        The columns are `game` (its index), `deal`, `seat`, `bot`, `score`, `won`, `win_share` (1
        split among the winners), `moves` and `reason`, and then the user's own.
        """
        return list(self._rows())

    def match(self, index: int) -> Match[Any, Any, Any]:
        """The game with this index and its talk, rebuilt without calling a bot."""
        number = self._check_index(index)
        return rebuild(self._design, number, self._games[number])

    def notes(self, index: int, seat: int) -> Any:
        """What `notes()` returned for the bot in a seat of a game; `None` if it takes none."""
        notes = self._games[self._check_index(index)].notes
        seat = check_seat(seat, self._design.players)
        return None if notes is None else json.loads(notes)[seat]

    def summary(
        self,
        by: By = _USUAL,
        value: str = "win_share",
        *,
        confidence: float = 0.95,
        jump: float | None = None,
    ) -> Summary:
        """The mean of a column, with an interval, for each value of another, or of a list of them.

        `by` is `"seat"` unless it is given, or for a tournament or a league `"bot"`. `None` pools
        all rows.

        `jump` is the most that two values of the column can differ. Without it, the interval uses
        the game's bounds, or else the range seen, and the summary then says so.
        """
        if by is _USUAL:
            by = "bot" if self._design.rotated else "seat"
        return summarise(self._rows(), by, value, confidence, jump, self._bounds())

    def ratings(self, *, confidence: float = 0.95) -> Summary:
        """Each bot's rating with an interval, best first.

        They average 0, and a bot that is 400 ahead of another finishes ahead of it ten times for
        each time behind. Partners are not compared with each other.

        Raises:
            SetupError: Unless every bot played in every seat, as in a tournament or a league.
        """
        check_rotated(self._rows(), self._design.players)
        return rate(self._rows(), confidence, partners_in(self._design, self._games))

    def plot(self, by: By = _USUAL, value: str = "win_share", *, ax: Any = None) -> Any:
        """Plot the `summary`, and return the matplotlib `Axes`. Wins get a line at a fair share."""
        fair = 1 / self._design.players if value == "win_share" else None
        return self.summary(by, value).plot(ax, reference=fair)

    def save(self, path: FilePath) -> None:
        """Write all the games, with their columns, talk and notes, to a file for `load`."""
        files.save(path, self._design, self._games, self.interrupted)

    @staticmethod
    def load(path: FilePath, *, game: Game | None = None) -> "Results":
        """Read saved results, or a checkpoint. Pass `game` for one that is not in `GAMES`.

        Raises:
            RecordError: Naming the cause.
        """
        design, games, interrupted = files.load(path, game)
        if design.arms:
            raise RecordError("This file holds a comparison. Open it with Comparison.load.")
        return Results(design, games, interrupted)

    def _check_index(self, index: object) -> int:
        number = as_int(index)
        if number is None or number not in self._games:
            raise SetupError(f"These results have no game {quoted(index)}.")
        return number

    def _bounds(self) -> dict[str, Range]:
        """The range of each column for which the game has one."""
        condition, bounds = self._design.conditions[0], {"win_share": Range(0, 1)}
        setup = self._design.start(0).state.setup
        toolkit = Toolkit.of(condition.game)
        if score_bounds := toolkit.score_bounds:
            bounds["score"] = Range(*score_bounds(setup.players, setup.rules, setup.pack))
        if max_moves := toolkit.max_moves:
            bounds["moves"] = Range(0, max_moves(setup.players, setup.rules, setup.pack))
        return bounds

    def _rows(self) -> Iterator[dict[str, Any]]:
        for index in sorted(self._games):
            played = self._games[index]
            own = list(zip(played.column_names, played.column_values, strict=True))
            for seat, place in enumerate(played.seating):
                won = seat in played.winners
                yield {
                    "game": index,
                    "deal": self._design.deal(index),
                    "seat": seat,
                    "bot": self._design.names[place],
                    "score": played.scores[seat],
                    "won": won,
                    "win_share": 1 / len(played.winners) if won else 0.0,
                    "moves": played.moves,
                    "reason": played.reason,
                } | {name: value[seat] if type(value) is tuple else value for name, value in own}

    def _keyed(self, table: str, **keys: str) -> Iterator[tuple[Any, Sequence[str], Any]]:
        """The games that have rows in a long table, as `LongTable.frame` takes them."""
        for index, played in sorted(self._games.items()):
            if played.talk or table != "promises":
                bots = [self._design.names[place] for place in played.seating]
                own = {"game": index, "deal": self._design.deal(index)}
                yield keys | own, bots, self.match(index)

    def _long(self, table: str) -> Any:
        return LONG_TABLES[table].frame(self._keyed(table))

    def __repr__(self) -> str:
        game, status = self._design.conditions[0].game, ", interrupted" * self.interrupted
        return f"<Results of {counted(len(self), 'game')} of {game.NAME}{status}>"


@frozen(repr=False, eq=False)
class Comparison(_LongTables):
    """Experiments on the same deals.

    Attributes:
        baseline: The results with the game, rules and pack as given.
        variant: The results with one of them replaced. Of several variants, it is the first.
        variants: The results of each variant, by its name.
    """

    baseline: Results
    variant: Results
    variants: Mapping[str, Results] = field(
        kw_only=True,
        default=Factory(lambda self: {"variant": self.variant}, takes_self=True),
    )

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped before all its games were played."""
        return any(each.interrupted for each in self._arms().values())

    def rows(self) -> list[dict[str, Any]]:
        """The rows of all, with a column `arm` that has `"baseline"` or a variant's name."""
        return [{"arm": arm} | row for arm, each in self._arms().items() for row in each._rows()]

    def summary(
        self,
        by: By = "seat",
        value: str = "win_share",
        *,
        confidence: float = 0.95,
        jump: float | None = None,
    ) -> Summary:
        """A variant's mean less the baseline's, with an interval that pairs them by deal.

        Variants that were given in a dict or a list are grouped by `arm` first, as in
        `summary["short", 0]`.

        `jump` is the most that the variant can change the value in one deal. Without it, the
        interval uses the game's bounds, or else the range seen, and the summary then says so.
        """
        if by == "arm" or (isinstance(by, list | tuple) and "arm" in by):
            raise SetupError(
                "Leave 'arm' out of `by`: each variant is compared with the baseline by itself. "
                "For one estimate a variant, give by=None."
            )
        summaries = {}
        for arm, each in self.variants.items():
            bounds = self.baseline._bounds(), each._bounds()
            summaries[arm] = contrast(
                self.baseline._rows(), each._rows(), by, value, confidence, jump, bounds
            )
        return summaries["variant"] if tuple(self._arms()) == ONE_VARIANT else stacked(summaries)

    def plot(self, by: By = "seat", value: str = "win_share", *, ax: Any = None) -> Any:
        """Plot the `summary`, and return the matplotlib `Axes`."""
        return self.summary(by, value).plot(ax)

    def save(self, path: FilePath) -> None:
        """Write the games of every arm to one file for `load`."""
        arms = list(self._arms().values())
        if (
            len({evolve(each._design, conditions=()) for each in arms}) > 1
            or arms[0]._design.rotated
        ):
            raise SetupError("These results are not of one `compare`. Save each by itself.")
        conditions = tuple(each._design.conditions[0] for each in arms)
        games = {
            deal * len(arms) + place: played
            for place, each in enumerate(arms)
            for deal, played in each._games.items()
        }
        design = evolve(arms[0]._design, conditions=conditions, arms=tuple(self._arms()))
        files.save(path, design, games, self.interrupted)

    @staticmethod
    def load(path: FilePath, *, game: Game | Sequence[Game] | None = None) -> "Comparison":
        """Read a saved comparison, or a checkpoint of one.

        Pass `game` for one that is not in `GAMES`, such as a house rule, or a list for several.

        Raises:
            RecordError: Naming the cause.
        """
        design, games, interrupted = files.load(path, game)
        if not design.arms:
            raise RecordError("This file holds no comparison. Open it with Results.load.")
        return comparison_of(design, games, interrupted)

    def _arms(self) -> dict[str, Results]:
        return {"baseline": self.baseline, **self.variants}

    def _long(self, table: str) -> Any:
        arms = self._arms().items()
        frame = LONG_TABLES[table].frame(
            game for arm, each in arms for game in each._keyed(table, arm=arm)
        )
        return frame if "arm" in frame else frame.reindex(columns=["arm", *frame])

    def __repr__(self) -> str:
        arms = ", ".join(f"{arm}={each!r}" for arm, each in self._arms().items())
        return f"Comparison({arms})"


def comparison_of(design: Design, games: Mapping[int, PlayedGame], interrupted: bool) -> Comparison:
    """The games of a design with several conditions, sorted into its arms."""
    arms, size = [], len(design.conditions)
    for place, condition in enumerate(design.conditions):
        own = {index // size: played for index, played in games.items() if index % size == place}
        arms.append(Results(evolve(design, conditions=(condition,), arms=()), own, interrupted))
    return Comparison(arms[0], arms[1], variants=dict(zip(design.arms[1:], arms[1:], strict=True)))
