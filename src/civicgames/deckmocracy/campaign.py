"""The rulebook's "Campaign mode": ten games, with new objectives made along the way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, TypeAlias

from attrs import evolve, frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.strict import structure
from civicgames.core.base.text import listing, quoted
from civicgames.core.base.values import Value
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.scoring import Outcome
from civicgames.deckmocracy.cards import Objective, Pack, default_pack
from civicgames.deckmocracy.creation import Draft, check_finished, check_title
from civicgames.deckmocracy.dealing import new_game
from civicgames.deckmocracy.options import Rules, count_sides
from civicgames.deckmocracy.scoring import outcome
from civicgames.deckmocracy.state import State
from civicgames.storage.saved import load_saved_pack, reading_saved, save_pack, write_saved
from civicgames.storage.scorecard import Scorecard

GAMES: Final = 10
CREATION_AFTER: Final = (3, 4, 5, 7, 9)
_OBJECTIVES: Final = {1: (0, 3), 2: (2, 3)}  # Secret and open; every later game has 3 and 2.
_KEYS: Final = ("game", "players", "teams", "pack", "scores", "created")

_HouseRule: TypeAlias = Game[State, Any, Any, Rules, Pack]


@frozen(kw_only=True)
class Creation(Value):
    """An objective that a `side` made `after` a game."""

    after: int
    side: int
    objective: Objective


@frozen(kw_only=True, repr=False)
class Campaign(Scorecard):
    """A campaign between two games. Begin one with `Campaign.start`.

    Attributes:
        players: The number of seats.
        teams: As in `Rules`.
        pack: The basic cards.
        scores: For each game played, a score for each seat.
        created: The objectives made so far.
    """

    _PACK = Pack
    _NOUN = "game"

    teams: int | None
    pack: Pack
    created: tuple[Creation, ...] = ()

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
        campaign = Campaign(players=setup.players, teams=setup.rules.teams, pack=setup.pack)
        return campaign._hosted(game, meta)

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
    def outcome(self) -> Outcome | None:
        """After the tenth game, the highest total wins, and ties are shared."""
        return None if self.next_game else self._total("campaign-complete")

    def new_game(
        self, *, seed: int | None = None, deal: Deal | None = None, chosen: Sequence[str] = ()
    ) -> State:
        """Deal the next game.

        `chosen` are open objectives that the table picked: up to three in game 1, and in game 4
        two of the created ones, if more than two were made.
        """
        rules, pack = self._rules_and_pack(chosen)
        return new_game(self.players, seed=seed, deal=deal, rules=rules, pack=pack)

    def add_game(self, finished: State, *, number: int | None = None) -> "Campaign":
        """The campaign after a game that `new_game` dealt has been played to its end.

        Give its `number`, which was `next_game` when it was dealt, and a repeated call returns
        the campaign as it is. Without one, a game that may be counted already is refused.
        """
        check_finished(finished)
        result = outcome(finished)
        assert result is not None
        scores, play = self._scores_of(finished, result), _play(finished)
        if self._is_counted(number, scores, play):
            return self
        self._check_is_next(finished)
        return self._with_game(scores, play)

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
            "teams": self.teams,
            "pack": save_pack(self.pack, [default_pack()]),
            "created": to_data(self.created),
        }
        return write_saved("campaign", self._saved_fields() | fields)

    @staticmethod
    def from_json(text: str | bytes, *, game: _HouseRule | None = None) -> "Campaign":
        """The campaign that `to_json` wrote, or `RecordError`. A house rule's needs its `game`."""
        with reading_saved(text, "campaign", _KEYS, ("meta", "digests")) as data:
            start = Campaign.start(
                data["players"],
                teams=data["teams"],
                pack=load_saved_pack(data["pack"], [default_pack()]),
                game=game,
                meta=data.get("meta"),
            )
            created = structure(data["created"], tuple[Creation, ...], "created")
            campaign = evolve(start._with_saved_games(data), created=created)
            campaign._check_saved_games()
            return campaign

    def _check_is_next(self, state: State) -> None:
        setup = state.setup
        chosen = setup.rules.chosen_objectives if self.next_game in (1, 4) else ()
        rules, pack = self._rules_and_pack(chosen)
        expected = self.players, rules, pack.digest  # A card's text may have been corrected since.
        if (setup.players, setup.rules, setup.pack.digest) != expected:
            raise SetupError(f"That game was not set up as game {self.next_game} of this campaign.")

    def _check_saved_games(self) -> None:
        scores, created = self.scores, self.created
        sides = count_sides(self.players, self.teams)
        if len(scores) > GAMES:
            raise SetupError(f"a campaign has {GAMES} games, not {len(scores)}.")
        for game in () if self._house_rule else scores:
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

    def _rules_and_pack(self, chosen: Sequence[str]) -> tuple[Rules, Pack]:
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


def _play(finished: State) -> list[Any]:
    """What tells a game from another with the same scores. Saved campaigns hold its digest."""
    layout, tricks = finished.layout, finished.tricks
    cards = [trick.cards for trick in tricks]
    return [layout.secret_objectives, layout.open_objectives, tricks[0].leader, *cards]
