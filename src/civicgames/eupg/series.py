"""Several rounds between the same players, with their scores totalled."""

from collections.abc import Mapping
from typing import Any, Final

from attrs import evolve, frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.strict import structure
from civicgames.core.base.text import counted, quoted
from civicgames.core.base.values import as_int
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.decks import unseen
from civicgames.core.game import Game
from civicgames.core.scoring import Outcome
from civicgames.eupg.cards import PARTIES, Pack, shipped_packs
from civicgames.eupg.dealing import new_game
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.scoring import outcome
from civicgames.eupg.state import State
from civicgames.storage.saved import load_saved_pack, reading_saved, save_pack, write_saved
from civicgames.storage.scorecard import Scorecard

_KEYS: Final = ("game", "players", "rounds", "rules", "pack", "parties", "scores", "digests")


@frozen(kw_only=True, repr=False)
class Series(Scorecard):
    """A series between two rounds. Begin one with `Series.start`.

    Points belong to seats, since each round draws the parties anew.

    Attributes:
        players: The number of seats.
        rounds: How many are to be played.
        rules: Those of every round, like `pack`.
        parties: For each round played, the party of each seat.
        scores: For each round played, a score for each seat.
    """

    _PACK = Pack
    _NOUN = "round"

    rounds: int
    rules: Rules
    pack: Pack
    parties: tuple[tuple[str, ...], ...] = ()

    @staticmethod
    def start(
        players: int,
        *,
        rounds: int,
        rules: Rules | None = None,
        pack: Pack | None = None,
        game: Game[State] | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> "Series":
        """A series before its first round.

        `game` is a house rule on EUPG, which scores the rounds. `meta` is any JSON of the host's.
        """
        count = as_int(rounds)
        if count is None or count < 1:
            raise SetupError(f"A series has 1 round or more, not {quoted(rounds)}.")
        setup = new_game(players, seed=0, rules=rules, pack=pack).setup
        series = Series(players=setup.players, rounds=count, rules=setup.rules, pack=setup.pack)
        return series._hosted(game, meta)

    @property
    def next_round(self) -> int | None:
        """The number of the round to play next, from 1; `None` after the last."""
        return len(self.scores) + 1 if len(self.scores) < self.rounds else None

    @property
    def outcome(self) -> Outcome | None:
        """After the last round, the highest total wins, and ties are shared."""
        return None if self.next_round else self._total("series-complete")

    def new_game(self, *, seed: int | None = None, deal: Deal | None = None) -> State:
        """Deal the next round. `Deal(teams=series.parties[-1])` keeps everyone's party."""
        self._check_unfinished()
        return new_game(self.players, seed=seed, deal=deal, rules=self.rules, pack=self.pack)

    def add_round(self, finished: State, *, number: int | None = None) -> "Series":
        """The series after a round that `new_game` dealt has been played to its end.

        Give its `number`, which was `next_round` at the deal, and adding it again changes nothing.
        Without one, a round that may be counted already is refused.
        """
        if not isinstance(finished, State) or (result := outcome(finished)) is None:
            raise SetupError(f"Add the state of a finished round, not {quoted(finished)}.")
        setup = finished.setup
        expected = self.players, self.rules, self.pack.digest
        if (setup.players, setup.rules, setup.pack.digest) != expected:
            raise SetupError("That round had other players, rules or cards than this series.")
        scores, play = self._scores_of(finished, result), _play(finished)
        if self._is_counted(number, scores, play):
            return self
        self._check_unfinished()
        parties = (*self.parties, finished.seating.drawn.parties)
        return evolve(self._with_game(scores, play), parties=parties)

    def to_json(self) -> str:
        """The series as text, to keep between evenings."""
        fields = {
            "rounds": to_data(self.rounds),
            "rules": to_data(self.rules),
            "pack": save_pack(self.pack, shipped_packs()),
            "parties": to_data(self.parties),
        }
        return write_saved("series", self._saved_fields() | fields)

    @staticmethod
    def from_json(text: str | bytes, *, game: Game[State] | None = None) -> "Series":
        """The series that `to_json` wrote, or `RecordError`. Pass its house rule as `game`."""
        with reading_saved(text, "series", _KEYS, ("meta",)) as data:
            start = Series.start(
                data["players"],
                rounds=structure(data["rounds"], int, "rounds"),
                rules=structure(data["rules"], Rules, "rules"),
                pack=load_saved_pack(data["pack"], shipped_packs()),
                game=game,
                meta=data.get("meta"),
            )
            parties = structure(data["parties"], tuple[tuple[str, ...], ...], "parties")
            series = evolve(start._with_saved_games(data), parties=parties)
            series._check_saved_rounds()
            return series

    def _check_saved_rounds(self) -> None:
        played = len(self.scores)
        if played > self.rounds:
            raise SetupError(f"it has {counted(self.rounds, 'round')}, and scores for {played}.")
        if len(self.parties) != played:
            raise SetupError("each round played needs its parties and its scores.")
        for number, parties in enumerate(self.parties, 1):
            if len(parties) != self.players:
                raise SetupError(f"round {number} needs a party for each seat.")
            if unknown := unseen(parties, self.pack.ids("parties")):
                raise SetupError(f"round {number} has the unknown party {quoted(unknown[0])}.")
            if len(set(parties)) != (playing := min(self.players, PARTIES)):
                raise SetupError(f"round {number} needs {playing} different parties.")

    def _check_unfinished(self) -> None:
        if self.next_round is None:
            raise SetupError(f"The series is over after its {counted(self.rounds, 'round')}.")

    def __repr__(self) -> str:
        played = f"{len(self.scores)} of {counted(self.rounds, 'round')} played"
        return f"<Series: {played}, totals {self.totals}>"


def _play(finished: State) -> list[Any]:
    """What tells a round from another with the same scores. Saved series hold its digest."""
    drawn = finished.seating.drawn
    selections = [(each.amendment, each.support[0].opinion) for each in finished.standings]
    debate = [
        (it.party,) if isinstance(it, PartyPassed) else (it.amendment, it.opinion, it.side)
        for it in finished.debate
    ]
    return [drawn.first, drawn.parties, selections, debate]
