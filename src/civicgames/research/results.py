"""What an experiment returns."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from attrs import Factory, evolve, field, frozen

from civicgames.core.base.errors import RecordError, SetupError
from civicgames.core.base.text import counted, did_you_mean, listing, quoted
from civicgames.core.base.values import as_int
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.turns import check_seat
from civicgames.matches.match import Match
from civicgames.research import files
from civicgames.research.conditions import ONE_VARIANT
from civicgames.research.designs import Columns, Condition, Design
from civicgames.research.gathering import gather
from civicgames.research.intervals import Range
from civicgames.research.long_tables import LONG_TABLES, NamedGame
from civicgames.research.partners import partners_in
from civicgames.research.played import PlayedGame, condition_of, rebuild
from civicgames.research.ratings import check_rotated, rate
from civicgames.research.summaries import By, Summary, contrast, stacked, summarise
from civicgames.research.tables import Tabular, write_csv
from civicgames.storage.files import FilePath

_USUAL: Any = ...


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

    @staticmethod
    def from_matches(
        matches: Iterable[Match[Any, Any, Any]],
        *,
        names: Sequence[Sequence[str]] | None = None,
        columns: Columns | None = None,
    ) -> "Results":
        """The results of games that were played elsewhere, such as a class's.

        Args:
            matches: Finished or stopped ones. Their players, rules and packs may differ.
            names: For each match, the name of each seat's player, which goes in the column `bot`.
                By default they are the `names` in its `meta`, where a table keeps them.
            columns: As for `simulate`.

        Raises:
            SetupError: If a match is not over.
        """
        return Results(*gather(matches, names, columns), interrupted=False)

    def __len__(self) -> int:
        return len(self._games)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each seat of each game.

        The columns are `game` (its index), `deal`, `seat`, `bot`, `score`, `won`, `win_share` (1
        split among the winners), `moves` and `reason`, and then the user's own. If a stand-in made
        any move, `fallbacks` counts those of each seat.
        """
        return list(self._rows())

    def match(self, index: int) -> Match[Any, Any, Any]:
        """The game with this index and its talk, rebuilt without calling a bot."""
        number = self._check_index(index)
        return rebuild(self._design, number, self._games[number])

    def notes(self, index: int, seat: int) -> Any:
        """What `notes()` returned for the bot in a seat of a game; `None` if it takes none."""
        played = self._games[self._check_index(index)]
        seat = check_seat(seat, len(played.seating))
        return None if played.notes is None else json.loads(played.notes)[seat]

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
        players = self._design.players
        is_alike = all(len(played.seating) == players for played in self._games.values())
        fair = 1 / players if value == "win_share" and is_alike else None
        return self.summary(by, value).plot(ax, reference=fair)

    def save(self, path: FilePath) -> None:
        """Write all the games, with their columns, talk and notes, to a file for `load`."""
        files.save(path, self._design, self._games, self.interrupted)

    @staticmethod
    def load(path: FilePath, *, game: Game | Sequence[Game] | None = None) -> "Results":
        """Read saved results, or a checkpoint.

        Pass `game` for one that is not in `GAMES`, such as a house rule, or a list for several.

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
        """The range of each column for which the game has one, at every table that was played."""
        conditions = self._design.conditions
        sizes = {len(played.seating) for played in self._games.values()}
        if len(conditions) == 1:
            found = [_bounds(conditions[0], players) for players in sizes]
        else:
            found = [
                _bounds(condition_of(self._design, index, played), len(played.seating))
                for index, played in self._games.items()
            ]
        return {
            name: reduce(Range.holding, [each[name] for each in found])
            for name in (found[0] if found else ())
            if all(name in each for each in found)
        }

    def _has_fallbacks(self) -> bool:
        return any(played.stand_ins for played in self._games.values())

    def _numbered(self) -> Iterator[tuple[int, int, PlayedGame]]:
        """Each game's index, the number of its deal, and the game.

        Games that were played elsewhere share a number if they were dealt the same cards.
        """
        design = self._design
        numbers: dict[object, int] = {}
        for index in sorted(self._games):
            played = self._games[index]
            if design.seed is None and played.origin:
                yield index, numbers.setdefault(played.origin.deal, len(numbers)), played
            else:
                yield index, design.deal(index), played

    def _rows(self, *, marked: bool = False) -> Iterator[dict[str, Any]]:
        """The rows. If they are `marked`, they have the column `fallbacks` even if all are 0."""
        marked, earlier = marked or self._has_fallbacks(), self._design.conditions[0].first_step
        for index, deal, played in self._numbered():
            own = list(zip(played.column_names, played.column_values, strict=True))
            if marked:
                seats = [seat for _, seat in played.stand_ins]
                own.insert(0, ("fallbacks", tuple(map(seats.count, range(len(played.seating))))))
            for seat, place in enumerate(played.seating):
                won = seat in played.winners
                yield {
                    "game": index,
                    "deal": deal,
                    "seat": seat,
                    "bot": self._design.names[place],
                    "score": played.scores[seat],
                    "won": won,
                    "win_share": 1 / len(played.winners) if won else 0.0,
                    "moves": earlier + played.moves,
                    "reason": played.reason,
                } | {name: value[seat] if type(value) is tuple else value for name, value in own}

    def _named_games(self, table: str, *, marked: bool, **keys: str) -> Iterator[NamedGame]:
        """The games that have rows in a long table."""
        for index, deal, played in self._numbered():
            if played.talk or table != "promises":
                yield NamedGame(
                    keys={**keys, "game": index, "deal": deal},
                    names=[self._design.names[place] for place in played.seating],
                    match=self.match(index),
                    start=condition_of(self._design, index, played).start,
                    marks_fallbacks=marked,
                )

    def _long(self, table: str) -> Any:
        return LONG_TABLES[table].frame(self._named_games(table, marked=self._has_fallbacks()))

    def __repr__(self) -> str:
        games = listing(dict.fromkeys(each.game.NAME for each in self._design.conditions))
        fallbacks = sum(len(played.stand_ins) for played in self._games.values())
        status = f", {counted(fallbacks, 'fallback')}" if fallbacks else ""
        status += ", interrupted" * self.interrupted
        return f"<Results of {counted(len(self), 'game')} of {games}{status}>"


def _bounds(condition: Condition, players: int) -> dict[str, Range]:
    toolkit, bounds = Toolkit.of(condition.game), {"win_share": Range(0, 1)}
    if score_bounds := toolkit.score_bounds:
        bounds["score"] = Range(*score_bounds(players, *condition.rules_and_pack()))
    if max_moves := toolkit.max_moves:
        bounds["moves"] = Range(0, max_moves(players, *condition.rules_and_pack()))
    return bounds


@frozen(repr=False, eq=False)
class Comparison(_LongTables):
    """Experiments on the same deals.

    Attributes:
        baseline: The results with the game, rules, pack, start and bots as given.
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
        arms, marked = self._arms().items(), self._has_fallbacks()
        return [{"arm": arm} | row for arm, each in arms for row in each._rows(marked=marked)]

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
        summaries, marked = {}, self._has_fallbacks()
        for arm, each in self.variants.items():
            bounds = self.baseline._bounds(), each._bounds()
            rows = self.baseline._rows(marked=marked), each._rows(marked=marked)
            summaries[arm] = contrast(*rows, by, value, confidence, jump, bounds)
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
            or arms[0]._design.seed is None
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

    def _has_fallbacks(self) -> bool:
        return any(each._has_fallbacks() for each in self._arms().values())

    def _long(self, table: str) -> Any:
        arms, marked = self._arms().items(), self._has_fallbacks()
        frame = LONG_TABLES[table].frame(
            game for arm, each in arms for game in each._named_games(table, marked=marked, arm=arm)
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
