"""What a bot is, and the two that do not look ahead."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Protocol, TypeVar

from attrs import frozen

from civicgames.core.base.chance import pick
from civicgames.core.base.errors import SetupError
from civicgames.core.game import A, Game
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.toolkit.policies import check_recall

V = TypeVar("V")


class Bot(Protocol):
    """Anything with a `choose` method.

    An experiment also uses these methods, if a bot has them:

    - `for_game(seat)` returns the bot that plays that seat of one game, so that its memory starts
      afresh. A bot without it is used as it is, in every seat and game that it is given.
    - `speak(game, view, conversation, rng)` returns remarks. Such a bot also gets
      `conversation=` in `choose`.
    - `notes()` returns plain JSON data at the end of a game, which is kept with the results.
    - `at_step(step)` is told how many moves have been made, before each `choose` and `speak`.
    - `fell_back()` says whether the last `choose` found no move of its own, and returned the game's
      default one. That move is then a stand-in's, as after a time-out, and breaks no promise.

    `choose`, `speak` and `notes` may be `async def`, or return an awaitable. An experiment then
    has up to `concurrency` games in flight at once.

    A bot may have a `revision`, a whole number to raise when its play changes. A checkpoint goes
    on only with the revision that began it.
    """

    def choose(self, game: Any, view: Any, actions: Sequence[Any], rng: Random, /) -> Any:
        """One of `actions`, a seat's legal moves, given its recall view. Use `rng` for chance."""


@frozen
class RandomBot:
    """Makes any legal move, each as likely."""

    def choose(
        self, game: Game[Any, A, V, Any, Any], view: V, actions: Sequence[A], rng: Random
    ) -> A:
        """One of the actions."""
        return pick(nonempty(actions), rng)


@frozen
class HeuristicBot:
    """Follows the game's own short policy, its `heuristic`."""

    revision: ClassVar[int] = 2

    def choose(
        self, game: Game[Any, A, V, Any, Any], view: V, actions: Sequence[A], rng: Random
    ) -> A:
        """The action that the policy prefers, given the seat's recall view."""
        return heuristic_move(game, view, nonempty(actions), rng, "HeuristicBot")


def heuristic_move(game: Game, view: Any, actions: Sequence[A], rng: Random, bot: str) -> A:
    """The move of the game's heuristic, or `SetupError` if the view lacks recall that it reads."""
    toolkit = Toolkit.of(game)
    heuristic = required(toolkit.heuristic, "heuristic", game, bot)
    check_recall(view, toolkit.recall_phases or ())
    action: A = heuristic(view, actions, rng)
    return action


def nonempty(actions: Sequence[A]) -> Sequence[A]:
    """The actions, or `SetupError` if there are none to choose from."""
    if not actions:
        raise SetupError("A bot has nothing to choose from. Ask it only for a seat in `to_act`.")
    return actions
