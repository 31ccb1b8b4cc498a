"""What an experiment returns."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from civicgames.core.errors import SetupError
from civicgames.core.text import counted, quoted
from civicgames.core.values import as_int
from civicgames.matches.match import Match
from civicgames.research.plans import Plan
from civicgames.research.playing import Played, replay
from civicgames.research.summaries import Summary, contrast, summarise
from civicgames.research.tables import Tabular

_USUAL: Any = ...


@frozen(repr=False, eq=False)
class Results(Tabular):
    """The finished games of an experiment. `len(results)` counts them.

    Attributes:
        interrupted: Whether it was stopped before all its games were played.
    """

    _plan: Plan
    _names: tuple[str, ...]
    _games: Mapping[int, Played]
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
        """The game with this index, rebuilt from its moves without calling a bot."""
        number = as_int(index)
        if number is None or number not in self._games:
            raise SetupError(f"These results have no game {quoted(index)}.")
        return replay(self._plan, number, self._games[number].packed)

    def summary(
        self, by: str | None = _USUAL, value: str = "win_share", *, confidence: float = 0.95
    ) -> Summary:
        """The mean of a column, with an interval, for each value of another.

        `by` is `"seat"` unless it is given, or for a tournament `"bot"`. `None` pools all rows.
        """
        if by is _USUAL:
            by = "seat" if len(self._plan.tables) == 1 else "bot"
        return summarise(self._rows(), by, value, confidence)

    def plot(self, by: str | None = _USUAL, value: str = "win_share", *, ax: Any = None) -> Any:
        """Plot the `summary`, and return the matplotlib `Axes`. Wins get a line at a fair share."""
        fair = 1 / len(self._names) if value == "win_share" else None
        return self.summary(by, value).plot(ax, reference=fair)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for index in sorted(self._games):
            played = self._games[index]
            moves, own = (
                played.moves,
                list(zip(played.column_names, played.column_values, strict=True)),
            )
            for seat, place in enumerate(self._plan.table(index).seating):
                won = seat in played.winners
                yield {
                    "game": index,
                    "deal": self._plan.deal(index),
                    "seat": seat,
                    "bot": self._names[place],
                    "score": played.scores[seat],
                    "won": won,
                    "win_share": 1 / len(played.winners) if won else 0.0,
                    "moves": moves,
                    "reason": played.reason,
                } | {name: value[seat] if type(value) is tuple else value for name, value in own}

    def __repr__(self) -> str:
        game, status = self._plan.tables[0].game, ", interrupted" * self.interrupted
        return f"<Results of {counted(len(self), 'game')} of {game.NAME}{status}>"


@frozen(eq=False)
class Comparison(Tabular):
    """Two experiments on the same deals.

    Attributes:
        baseline: The results with the game, rules and pack as given.
        variant: The results with one of them replaced.
    """

    baseline: Results
    variant: Results

    def rows(self) -> list[dict[str, Any]]:
        """The rows of both, with a column `arm` that says which."""
        arms = {"baseline": self.baseline, "variant": self.variant}
        return [{"arm": arm} | row for arm, results in arms.items() for row in results.rows()]

    def summary(
        self, by: str | None = "seat", value: str = "win_share", *, confidence: float = 0.95
    ) -> Summary:
        """The variant's mean less the baseline's, with an interval that pairs them by deal."""
        return contrast(self.baseline._rows(), self.variant._rows(), by, value, confidence)

    def plot(self, by: str | None = "seat", value: str = "win_share", *, ax: Any = None) -> Any:
        """Plot the `summary`, and return the matplotlib `Axes`."""
        return self.summary(by, value).plot(ax)
