"""Several rounds between the same players, with their scores totalled."""

from attrs import evolve, frozen

from civicgames.core.deal import Deal
from civicgames.core.errors import SetupError
from civicgames.core.scoring import Outcome, total, totals
from civicgames.core.text import counted, quoted
from civicgames.core.values import Value, as_int
from civicgames.eupg.cards import Pack
from civicgames.eupg.dealing import new_game
from civicgames.eupg.options import Rules
from civicgames.eupg.scoring import outcome
from civicgames.eupg.state import State


@frozen(kw_only=True, repr=False)
class Series(Value):
    """A series between two rounds. Begin one with `Series.start`.

    Points belong to seats, since each round draws the parties anew.

    Attributes:
        players: The number of seats.
        rounds: How many are to be played.
        rules: Those of every round, like `pack`.
        parties: For each round played, the party of each seat.
        scores: For each round played, a score for each seat.
    """

    players: int
    rounds: int
    rules: Rules
    pack: Pack
    parties: tuple[tuple[str, ...], ...] = ()
    scores: tuple[tuple[int, ...], ...] = ()

    @staticmethod
    def start(
        players: int, *, rounds: int, rules: Rules | None = None, pack: Pack | None = None
    ) -> "Series":
        """A series before its first round."""
        count = as_int(rounds)
        if count is None or count < 1:
            raise SetupError(f"A series has 1 round or more, not {quoted(rounds)}.")
        setup = new_game(players, seed=0, rules=rules, pack=pack).setup
        return Series(players=setup.players, rounds=count, rules=setup.rules, pack=setup.pack)

    @property
    def next_round(self) -> int | None:
        """The number of the round to play next, from 1; `None` after the last."""
        return len(self.scores) + 1 if len(self.scores) < self.rounds else None

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return totals(self.scores, self.players)

    @property
    def outcome(self) -> Outcome | None:
        """After the last round, the highest total wins, and ties are shared."""
        return None if self.next_round else total(self.scores, "series-complete")

    def new_game(self, *, seed: int | None = None, deal: Deal | None = None) -> State:
        """Deal the next round. `Deal(teams=series.parties[-1])` keeps everyone's party."""
        self._check_unfinished()
        return new_game(self.players, seed=seed, deal=deal, rules=self.rules, pack=self.pack)

    def add_round(self, finished: State) -> "Series":
        """The series after a round that `new_game` dealt has been played to its end."""
        self._check_unfinished()
        result = outcome(finished) if isinstance(finished, State) else None
        if result is None:
            raise SetupError(f"Add the state of a finished round, not {quoted(finished)}.")
        setup = finished.setup
        expected = self.players, self.rules, self.pack.digest
        if (setup.players, setup.rules, setup.pack.digest) != expected:
            raise SetupError("That round had other players, rules or cards than this series.")
        parties = (*self.parties, finished.seating.drawn.parties)
        return evolve(self, parties=parties, scores=(*self.scores, result.scores))

    def _check_unfinished(self) -> None:
        if self.next_round is None:
            raise SetupError(f"The series is over after its {counted(self.rounds, 'round')}.")

    def __repr__(self) -> str:
        played = f"{len(self.scores)} of {counted(self.rounds, 'round')} played"
        return f"<Series: {played}, totals {self.totals}>"
