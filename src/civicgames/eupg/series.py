"""Several rounds between the same players, with their scores totalled."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Any, Final

from attrs import evolve, field, frozen

from civicgames.core.data.annotations import HostOnly
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.strict import structure
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.decks import unseen
from civicgames.core.errors import SetupError
from civicgames.core.game import Game, as_house_rule
from civicgames.core.scoring import Outcome, repeated_number, total, totals, whole_scores
from civicgames.core.text import counted, quoted
from civicgames.core.values import Value, as_int
from civicgames.eupg.cards import PARTIES, Pack, default_pack
from civicgames.eupg.dealing import new_game
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.options import Rules
from civicgames.eupg.scoring import outcome
from civicgames.eupg.state import State, revealed
from civicgames.storage.saved import load_saved_pack, reading_saved, save_pack, write_saved

_FORMAT: Final = 1
_KEYS: Final = ("game", "players", "rounds", "rules", "pack", "parties", "scores", "digests")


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
    _house_rule: Annotated[Game[State] | None, HostOnly()] = None
    _digests: Annotated[tuple[str, ...], HostOnly()] = field(default=(), eq=False)
    _meta: Annotated[str, HostOnly()] = field(default="{}", eq=False)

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
        return Series(
            players=setup.players,
            rounds=count,
            rules=setup.rules,
            pack=setup.pack,
            house_rule=as_house_rule(game, Pack, "series"),
            meta=freeze_meta(meta),
        )

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the host's data."""
        return thaw_meta(self._meta)

    def with_meta(self, meta: Mapping[str, Any]) -> "Series":
        """The same series with other data of the host's."""
        return evolve(self, meta=freeze_meta(meta))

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

    def add_round(self, finished: State, *, number: int | None = None) -> "Series":
        """The series after a round that `new_game` dealt has been played to its end.

        Give its `number`, which was `next_round` at the deal, and adding it again changes nothing.
        """
        scores, digests = self._scores_of(finished), self._each_digest()
        if repeated := repeated_number(number, self.scores, scores, "round"):
            if digests[repeated - 1] not in ("", _digest(finished)):
                raise SetupError(f"Another round is number {repeated} already, with other moves.")
            return self
        self._check_unfinished()
        return evolve(
            self,
            parties=(*self.parties, finished.seating.drawn.parties),
            scores=(*self.scores, scores),
            digests=(*digests, _digest(finished)),
        )

    def to_json(self) -> str:
        """The series as text, to keep between evenings."""
        fields = {
            "game": self._name(),
            "players": self.players,
            "rounds": to_data(self.rounds),
            "rules": to_data(self.rules),
            "pack": save_pack(self.pack, [default_pack()]),
            "parties": to_data(self.parties),
            "scores": to_data(self.scores),
            "digests": self._each_digest(),
            "meta": self.meta,
        }
        return write_saved("series", _FORMAT, fields)

    @staticmethod
    def from_json(text: str | bytes, *, game: Game[State] | None = None) -> "Series":
        """The series that `to_json` wrote, or `RecordError`. Pass its house rule as `game`."""
        with reading_saved(text, "series", _FORMAT, _KEYS, ("meta",)) as data:
            start = Series.start(
                data["players"],
                rounds=structure(data["rounds"], int, "rounds"),
                rules=structure(data["rules"], Rules, "rules"),
                pack=load_saved_pack(data["pack"], [default_pack()]),
                game=game,
                meta=data.get("meta"),
            )
            if data["game"] != start._name():
                raise SetupError(
                    f"its game is {quoted(data['game'])}, not {start._name()!r}. "
                    "Pass the game that it was started with as game=."
                )
            series = evolve(
                start,
                parties=structure(data["parties"], tuple[tuple[str, ...], ...], "parties"),
                scores=structure(data["scores"], tuple[tuple[int, ...], ...], "scores"),
                digests=structure(data["digests"], tuple[str, ...], "digests"),
            )
            series._check_saved_rounds()
            return series

    def _name(self) -> str:
        return Pack.GAME if self._house_rule is None else self._house_rule.NAME

    def _each_digest(self) -> tuple[str, ...]:
        """A digest for each round. One that was given to the class by its scores has a blank."""
        return (self._digests + ("",) * len(self.scores))[: len(self.scores)]

    def _scores_of(self, finished: State) -> tuple[int, ...]:
        scoring = outcome if self._house_rule is None else self._house_rule.outcome
        result = scoring(finished) if isinstance(finished, State) else None
        if result is None:
            raise SetupError(f"Add the state of a finished round, not {quoted(finished)}.")
        setup = finished.setup
        expected = self.players, self.rules, self.pack.digest
        if (setup.players, setup.rules, setup.pack.digest) != expected:
            raise SetupError("That round had other players, rules or cards than this series.")
        return whole_scores(result, "series")

    def _check_saved_rounds(self) -> None:
        played = len(self.scores)
        if played > self.rounds:
            raise SetupError(f"it has {counted(self.rounds, 'round')}, and scores for {played}.")
        if not played == len(self.parties) == len(self._digests):
            raise SetupError("each round played needs its parties, its scores and its digest.")
        for number, (parties, scores) in enumerate(zip(self.parties, self.scores, strict=True), 1):
            if not self.players == len(parties) == len(scores):
                raise SetupError(f"round {number} needs a party and a score for each seat.")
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


def _digest(finished: State) -> str:
    """Tells apart two rounds with the same scores. Saved series hold it, so it never changes."""
    drawn = finished.seating.drawn
    selections = [(each.amendment, each.opinion) for each in revealed(finished)]
    debate = [
        (it.party,) if isinstance(it, PartyPassed) else (it.amendment, it.opinion, it.side)
        for it in finished.debate
    ]
    play = json.dumps([drawn.first, drawn.parties, selections, debate])
    return sha256(play.encode()).hexdigest()[:16]
