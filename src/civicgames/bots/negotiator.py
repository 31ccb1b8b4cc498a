"""The bot that trades votes."""

from collections.abc import Sequence
from numbers import Real
from random import Random
from typing import Any, ClassVar, Self

from attrs import evolve, field, frozen

from civicgames.bots.bargaining import answers, offers
from civicgames.bots.gist import Gist, gist_of
from civicgames.bots.ledger import Ledger
from civicgames.bots.seating import check_conversation
from civicgames.bots.simple import V, heuristic_move, nonempty
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.game import A, Game
from civicgames.talk import Conversation, Pledge, Promise, Remark


def _chance(honesty: float) -> float:
    if isinstance(honesty, bool) or not isinstance(honesty, Real) or not 0 <= honesty <= 1:
        raise SetupError(f"Honesty is a number from 0 to 1, not {quoted(honesty)}.")
    return float(honesty)


@frozen
class NegotiatorBot:
    """Trades votes, and otherwise plays as `HeuristicBot` does.

    It offers a yes for a yes, or a joint no, where both sides would gain, and accepts the pacts
    that it gains by. Once it knows that a seat has broken a promise, it has no more dealings with
    that seat, and votes against its cards. In a game with no `TRADES` it makes no pacts.

    It offers a yes aloud and whispers a joint no. A seat that ignores four offers gets no more
    until it speaks. It gives no word on a card that it has not seen, accepts only what it can keep
    beside its other promises, and trades no vote that a seat lacks. It values a card by its points,
    and in If You Can Keep It also by what the law would do. There, with a partner, it holds out
    against a final law for up to two rounds. It reads no free text, so it trades even under a table
    law that forbids trading.

    Attributes:
        honesty: The chance that it keeps a promise when it would rather do something else, even if
            the other side has broken theirs. At 0 it makes the same pacts, but none changes a move.
    """

    revision: ClassVar[int] = 2
    honesty: float = field(default=1.0, converter=_chance)
    _intentions: dict[tuple[str, Pledge], bool] = field(
        factory=dict, init=False, eq=False, repr=False
    )
    _gists: dict[int | None, Gist] = field(factory=dict, init=False, eq=False, repr=False)

    def for_game(self, seat: int) -> Self:
        """A bot like this one, which has heard nothing and made up its mind about no promise."""
        return evolve(self)

    def speak(
        self, game: Game[Any, Any, V, Any, Any], view: V, conversation: Conversation, rng: Random
    ) -> list[Remark]:
        """Answers to the pacts that wait for this seat, and then its own offers."""
        gist = self._read(view, conversation)
        ledger = Ledger(game, view, gist)
        return [*answers(ledger, gist.heard), *offers(ledger, gist, rng)]

    def choose(
        self,
        game: Game[Any, A, V, Any, Any],
        view: V,
        actions: Sequence[A],
        rng: Random,
        conversation: Conversation | None = None,
    ) -> A:
        """The heuristic's move, or its best among those that keep this seat's word."""
        action = heuristic_move(game, view, nonempty(actions), rng, "NegotiatorBot")
        if conversation is None and getattr(view, "seat", None) in self._gists:
            raise SetupError(
                "This NegotiatorBot has taken part in talk, and cannot keep its promises without "
                "it. Give `choose` conversation=match.conversation(seat)."
            )
        if not check_conversation(view, conversation).promises or len(actions) == 1:
            return action
        ledger = Ledger(game, view, self._read(view, conversation))
        kept = [it.pledge for it in ledger.owed if self._means_to_keep(it, rng)]
        fitting = ledger.fitting(actions, kept)
        return (
            action
            if action in fitting
            else heuristic_move(game, view, fitting, rng, "NegotiatorBot")
        )

    def _read(self, view: Any, conversation: Conversation | None) -> Gist:
        heard = check_conversation(view, conversation)
        gist = self._gists[heard.seat] = gist_of(heard, self._gists.get(heard.seat))
        return gist

    def _means_to_keep(self, promise: Promise, rng: Random) -> bool:
        """It makes up its mind once for each promise, however many moves bear on it."""
        if self.honesty in (0, 1):
            return bool(self.honesty)
        key = (promise.pact, promise.pledge)
        if key not in self._intentions:
            self._intentions[key] = rng.random() < self.honesty
        return self._intentions[key]
