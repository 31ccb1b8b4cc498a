"""The scores of several games between the same seats, which are saved between evenings."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Self

from attrs import evolve, field, frozen

from civicgames.core.base.annotations import HostOnly
from civicgames.core.base.errors import SetupError
from civicgames.core.base.strict import structure
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value, as_int
from civicgames.core.cards import BasePack
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.data.wire import to_data
from civicgames.core.game import Game, check_is_game
from civicgames.core.scoring import Outcome, Points, score

_UNKNOWN = ""
"""The digest of a game of which only the scores are known."""


@frozen(kw_only=True, repr=False)
class Scorecard(Value):
    """What a Deckmocracy campaign and an EUPG series have in common.

    Beside each game's scores it keeps a digest of the play, so that no game is counted twice.

    Attributes:
        players: The number of seats.
        scores: For each game played, a score for each seat.
    """

    _PACK: ClassVar[type[BasePack]]
    _NOUN: ClassVar[str]
    """What the rulebook calls one of the games."""

    players: int
    scores: tuple[tuple[int, ...], ...] = ()
    _house_rule: Annotated[Game | None, HostOnly()] = None
    _digests: Annotated[tuple[str, ...], HostOnly()] = field(default=(), eq=False)
    _meta: Annotated[str, HostOnly()] = field(default="{}", eq=False)

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the host's own data, which is saved with the scores."""
        return thaw_meta(self._meta)

    def with_meta(self, meta: Mapping[str, Any]) -> Self:
        """The same scores with other data of the host's."""
        return evolve(self, meta=freeze_meta(meta))

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return tuple(sum(game[seat] for game in self.scores) for seat in range(self.players))

    def _hosted(self, game: Game | None, meta: Mapping[str, Any] | None) -> Self:
        """The scorecard with the host's data, and the house rule that scores it, if any."""
        printed = self._PACK.GAME
        if game is not None:
            check_is_game(game)
            if not isinstance(game.default_pack(), self._PACK):
                raise SetupError(f"Give {printed!r} or a house rule for it, not {game.NAME!r}.")
        house_rule = None if game is None or printed == game.NAME else game
        return evolve(self, house_rule=house_rule, meta=freeze_meta(meta))

    def _total(self, reason: str) -> Outcome:
        """The highest total wins, and ties are shared."""
        by_seat = (enumerate(games, 1) for games in zip(*self.scores, strict=True))
        lines = ([Points(points, "game", str(n)) for n, points in games] for games in by_seat)
        return score(lines, reason)

    def _scores_of(self, finished: Any, printed: Outcome) -> tuple[int, ...]:
        """A finished game's scores: the house rule's, or else those of its `printed` outcome."""
        result = (self._house_rule and self._house_rule.outcome(finished)) or printed
        scores = tuple(points for points in map(as_int, result.scores) if points is not None)
        if scores != tuple(result.scores):
            raise SetupError(f"Scores are whole numbers, not {quoted(result.scores)}.")
        return scores

    def _is_counted(self, number: object, scores: tuple[int, ...], play: Any) -> bool:
        """Whether this very game has this number already. Otherwise it is the next.

        Whatever could count a game twice, or lose one, is a `SetupError`.
        """
        noun, following = self._NOUN, len(self.scores) + 1
        counted = list(zip(self.scores, self._each_digest(), strict=True))
        if number is None:
            for earlier, game in enumerate(counted, 1):
                if game in ((scores, _digest(play)), (scores, _UNKNOWN)):
                    raise SetupError(
                        f"This may be {noun} {earlier} again. Give number={earlier} if it is, "
                        f"or number={following} if it was played anew."
                    )
            return False
        place = as_int(number)
        if place is None or place < 1:
            raise SetupError(f"A {noun}'s number is a whole number from 1, not {quoted(number)}.")
        if place > following:
            raise SetupError(f"Cannot add {noun} {quoted(place)} before {noun} {following}.")
        if place == following:
            return False
        its_scores, its_digest = counted[place - 1]
        if its_scores != scores:
            difference = f"it scored {its_scores}, and this one {scores}"
        elif its_digest == _UNKNOWN:
            raise SetupError(
                f"A {noun} with these scores is number {place} already. Its moves were not "
                "saved, so nothing shows whether this is the same one."
            )
        elif its_digest != _digest(play):
            difference = "it had other moves"
        else:
            return True
        raise SetupError(f"Another {noun} is number {place} already: {difference}.")

    def _with_game(self, scores: tuple[int, ...], play: Any) -> Self:
        """The scorecard with one more game. `play` is JSON that tells it from any other."""
        digests = (*self._each_digest(), _digest(play))
        return evolve(self, scores=(*self.scores, scores), digests=digests)

    def _saved_fields(self) -> dict[str, Any]:
        """The fields that every saved scorecard has."""
        return {
            "game": self._game_name(),
            "players": self.players,
            "scores": to_data(self.scores),
            "digests": self._each_digest(),
            "meta": self.meta,
        }

    def _with_saved_games(self, saved: Mapping[str, Any]) -> Self:
        """An empty scorecard, filled with the games that `_saved_fields` wrote."""
        if saved["game"] != self._game_name():
            raise SetupError(
                f"its game is {quoted(saved['game'])}, not {self._game_name()!r}. "
                "Pass the game that it was started with as game=."
            )
        scores = structure(saved["scores"], tuple[tuple[int, ...], ...], "scores")
        digests = saved.get("digests", [_UNKNOWN] * len(scores))
        digests = structure(digests, tuple[str, ...], "digests")
        if any(len(game) != self.players for game in scores):
            raise SetupError(f"each {self._NOUN} needs a score for each seat.")
        if len(digests) != len(scores):
            raise SetupError(f"each {self._NOUN} needs a digest.")
        return evolve(self, scores=scores, digests=digests)

    def _game_name(self) -> str:
        return self._house_rule.NAME if self._house_rule else self._PACK.GAME

    def _each_digest(self) -> tuple[str, ...]:
        """A digest for each game, also where the class was given scores alone."""
        return (self._digests + (_UNKNOWN,) * len(self.scores))[: len(self.scores)]


def _digest(play: Any) -> str:
    """Saved files hold these digests, so neither this nor what it is given may change."""
    return sha256(json.dumps(play).encode()).hexdigest()[:16]
