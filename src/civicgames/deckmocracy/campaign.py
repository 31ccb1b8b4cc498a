"""The rulebook's "Campaign mode": ten games, with new objectives made along the way."""

import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, Final, TypeAlias

from attrs import evolve, field, frozen

from civicgames.core.data.annotations import HostOnly
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.strict import structure
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.errors import SetupError
from civicgames.core.game import Game, as_house_rule
from civicgames.core.scoring import Outcome, repeated_number, total, totals, whole_scores
from civicgames.core.text import listing, quoted
from civicgames.core.values import Value
from civicgames.deckmocracy.cards import Objective, Pack, default_pack
from civicgames.deckmocracy.creation import Draft, check_finished, check_title
from civicgames.deckmocracy.dealing import new_game
from civicgames.deckmocracy.options import Rules, count_sides
from civicgames.deckmocracy.scoring import outcome
from civicgames.deckmocracy.state import State, cards_of
from civicgames.storage.saved import load_saved_pack, reading_saved, save_pack, write_saved

GAMES: Final = 10
CREATION_AFTER: Final = (3, 4, 5, 7, 9)
_OBJECTIVES: Final = {1: (0, 3), 2: (2, 3)}  # Secret and open; every later game has 3 and 2.
_FORMAT: Final = 2  # A campaign with no meta and no house rule is written in format 1.

_HouseRule: TypeAlias = Game[State, Any, Any, Rules, Pack]


@frozen(kw_only=True)
class Creation(Value):
    """An objective that a `side` made `after` a game."""

    after: int
    side: int
    objective: Objective


@frozen(kw_only=True, repr=False)
class Campaign(Value):
    """A campaign between two games. Begin one with `Campaign.start`.

    Attributes:
        players: The number of seats.
        teams: As in `Rules`.
        pack: The basic cards.
        scores: For each game played, a score for each seat.
        created: The objectives made so far.
    """

    players: int
    teams: int | None
    pack: Pack
    scores: tuple[tuple[int, ...], ...] = ()
    created: tuple[Creation, ...] = ()
    _house_rule: Annotated[_HouseRule | None, HostOnly()] = None
    _digests: Annotated[tuple[str, ...], HostOnly()] = field(default=(), eq=False)
    _meta: Annotated[str, HostOnly()] = field(default="{}", eq=False)

    @staticmethod
    def start(
        players: int,
        *,
        teams: int | None = None,
        pack: Pack | None = None,
        game: _HouseRule | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> "Campaign":
        """A campaign before its first game.

        `game` is Deckmocracy with a house rule, which then scores every game. `meta` is any JSON
        of the host's.
        """
        setup = new_game(players, seed=0, rules=Rules(teams=teams), pack=pack).setup
        return Campaign(
            players=setup.players,
            teams=setup.rules.teams,
            pack=setup.pack,
            house_rule=as_house_rule(game, Pack, "campaign"),
            meta=freeze_meta(meta),
        )

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the host's own data, which is saved with the campaign."""
        return thaw_meta(self._meta)

    def with_meta(self, meta: Mapping[str, Any]) -> "Campaign":
        """The same campaign with other data of the host's."""
        return evolve(self, meta=freeze_meta(meta))

    @property
    def next_game(self) -> int | None:
        """The number of the game to play next, from 1; `None` after the tenth."""
        return len(self.scores) + 1 if len(self.scores) < GAMES else None

    @property
    def may_create(self) -> tuple[int, ...]:
        """The sides that may add an objective now. After game 3 each may add one."""
        played = len(self.scores)
        sides = range(count_sides(self.players, self.teams) if played in CREATION_AFTER else 0)
        done = {each.side for each in self.created} if played == 3 else set()
        return tuple(side for side in sides if side not in done)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return totals(self.scores, self.players)

    @property
    def outcome(self) -> Outcome | None:
        """After the tenth game, the highest total wins, and ties are shared."""
        return None if self.next_game else total(self.scores, "campaign-complete")

    def new_game(
        self, *, seed: int | None = None, deal: Deal | None = None, chosen: Sequence[str] = ()
    ) -> State:
        """Deal the next game.

        `chosen` are open objectives that the table picked: up to three in game 1, and in game 4
        two of the created ones, if more than two were made.
        """
        rules, pack = self._table(chosen)
        return new_game(self.players, seed=seed, deal=deal, rules=rules, pack=pack)

    def add_game(self, finished: State, *, number: int | None = None) -> "Campaign":
        """The campaign after a game that `new_game` dealt has been played to its end.

        Give its `number`, which was `next_game` when it was dealt, and a repeated call returns
        the campaign as it is. Without one, each call adds a game.
        """
        check_finished(finished)
        scores, digests = self._scores_of(finished), self._each_digest()
        if repeated := repeated_number(number, self.scores, scores, "game"):
            self._before(repeated)._check_is_next(finished)
            if digests[repeated - 1] not in ("", _digest(finished)):
                raise SetupError(f"Another game is number {repeated} already, with other moves.")
            return self
        self._check_is_next(finished)
        return evolve(self, scores=(*self.scores, scores), digests=(*digests, _digest(finished)))

    def add_objective(self, draft: Draft) -> "Campaign":
        """The campaign with an objective that every side has confirmed."""
        if not isinstance(draft, Draft) or draft.objective is None:
            raise SetupError(f"Add a draft that every side has confirmed, not {quoted(draft)}.")
        if draft.sides != count_sides(self.players, self.teams):
            raise SetupError("That draft was agreed at a table with other sides.")
        if draft.proposer not in self.may_create:
            raise SetupError(
                f"Side {draft.proposer} cannot create an objective now. They are created after "
                f"games {listing(CREATION_AFTER)}, and after game 3 one a side."
            )
        made = Creation(after=len(self.scores), side=draft.proposer, objective=draft.objective)
        check_title(draft.name, self._pack_with(each.objective for each in self.created))
        created = (*self.created, made)
        self._pack_with(each.objective for each in created)  # Refuses another pack's concepts.
        return evolve(self, created=created)

    def to_json(self) -> str:
        """The campaign as text, to keep between evenings."""
        fields = {
            "players": self.players,
            "teams": self.teams,
            "pack": save_pack(self.pack, [default_pack()]),
            "scores": to_data(self.scores),
            "created": to_data(self.created),
        }
        if not (self._house_rule or self.meta):
            return write_saved("campaign", 1, fields)
        name = self._house_rule.NAME if self._house_rule else Pack.GAME
        more = {"game": name, "meta": self.meta, "digests": self._each_digest()}
        return write_saved("campaign", _FORMAT, fields | more)

    @staticmethod
    def from_json(text: str | bytes, *, game: _HouseRule | None = None) -> "Campaign":
        """The campaign that `to_json` wrote, or `RecordError`. A house rule's needs its `game`."""
        house_rule = as_house_rule(game, Pack, "campaign")
        name = house_rule.NAME if house_rule else Pack.GAME
        keys = ("players", "teams", "pack", "scores", "created")
        with reading_saved(text, "campaign", _FORMAT, keys, ("game", "meta", "digests")) as data:
            if (played := data.get("game", Pack.GAME)) != name:
                raise SetupError(f"it is of {quoted(played)}, not {name!r}. Pass that as game=.")
            campaign = Campaign.start(
                data["players"],
                teams=data["teams"],
                pack=load_saved_pack(data["pack"], [default_pack()]),
                game=house_rule,
                meta=data.get("meta"),
            )
            scores = structure(data["scores"], tuple[tuple[int, ...], ...], "scores")
            created = structure(data["created"], tuple[Creation, ...], "created")
            digests = structure(data.get("digests", [""] * len(scores)), tuple[str, ...], "digests")
            if len(digests) != len(scores):
                raise SetupError("each game needs a digest, or none has one.")
            return evolve(campaign._restored(scores, created), digests=digests)

    def _each_digest(self) -> tuple[str, ...]:
        """One for each game played. It is blank where only the scores are known."""
        return (self._digests + ("",) * GAMES)[: len(self.scores)]

    def _scores_of(self, finished: State) -> tuple[int, ...]:
        result = self._house_rule.outcome(finished) if self._house_rule else outcome(finished)
        assert result is not None
        return whole_scores(result, "campaign")

    def _check_is_next(self, state: State) -> None:
        setup = state.setup
        chosen = setup.rules.chosen_objectives if self.next_game in (1, 4) else ()
        rules, pack = self._table(chosen)
        expected = self.players, rules, pack.digest  # A card's text may have been corrected since.
        if (setup.players, setup.rules, setup.pack.digest) != expected:
            raise SetupError(f"That game was not set up as game {self.next_game} of this campaign.")

    def _before(self, number: int) -> "Campaign":
        created = tuple(each for each in self.created if each.after < number)
        return evolve(self, scores=self.scores[: number - 1], created=created)

    def _restored(
        self, scores: tuple[tuple[int, ...], ...], created: tuple[Creation, ...]
    ) -> "Campaign":
        sides = count_sides(self.players, self.teams)
        if len(scores) > GAMES:
            raise SetupError(f"a campaign has {GAMES} games, not {len(scores)}.")
        for game in scores:
            if len(game) != self.players:
                raise SetupError("each game needs a score for each seat.")
            if self._house_rule:
                continue
            if game != game[:sides] * (self.players // sides):
                raise SetupError("partners have the same score in each game.")
            if not all(0 <= points <= 10**6 for points in game):
                raise SetupError(f"scores are from 0 to 1000000, not {quoted(game)}.")
        for place, each in enumerate(created):
            earlier = created[:place] if each.after == 3 else ()
            then = evolve(self, scores=scores[: each.after], created=earlier)
            if len(then.scores) != each.after or each.side not in then.may_create:
                raise SetupError(f"side {each.side} could not create after game {each.after}.")
        self._pack_with(each.objective for each in created)
        return evolve(self, scores=scores, created=created)

    def _table(self, chosen: Sequence[str]) -> tuple[Rules, Pack]:
        """The rules and the pack of the next game."""
        number = self.next_game
        if number is None:
            raise SetupError(f"The campaign is over: all {GAMES} games have been played.")
        secret, face_up = _OBJECTIVES.get(number, (3, 2))
        rules = Rules(
            teams=self.teams,
            secret_objectives=secret,
            open_objectives=face_up,
            chosen_objectives=chosen,  # type: ignore[arg-type]
        )
        made = {each.objective.id: each.objective for each in self.created}
        if number == 4:
            ids = rules.chosen_objectives or tuple(made)
            if len(ids) != min(len(made), face_up) or not set(ids) <= set(made):
                raise SetupError(
                    f"Game 4's open objectives are the created ones: choose "
                    f"{min(len(made), face_up)} of {listing(map(repr, made)) or 'them'}."
                )
            return evolve(rules, chosen_objectives=ids), self._pack_with(made[card] for card in ids)
        if rules.chosen_objectives and number != 1:
            raise SetupError(f"Open objectives are chosen in games 1 and 4, not in game {number}.")
        return rules, self._pack_with(made.values())

    def _pack_with(self, objectives: Iterable[Objective]) -> Pack:
        if more := tuple(objectives):
            return self.pack.with_objectives(*more)
        return self.pack

    def __repr__(self) -> str:
        return f"<Campaign: {len(self.scores)} of {GAMES} games played, totals {self.totals}>"


def _digest(finished: State) -> str:
    """Tells apart two games with the same scores. Saved campaigns hold it, so it never changes."""
    table, tricks = finished.round.table, finished.round.tricks
    play = [
        table.secret_objectives,
        table.open_objectives,
        tricks[0][0].seat,
        *map(cards_of, tricks),
    ]
    return sha256(json.dumps(play).encode()).hexdigest()[:16]
