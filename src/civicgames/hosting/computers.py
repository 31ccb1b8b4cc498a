"""The computer players of a table: what each says, and how it moves."""

import inspect
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Final

from attrs import evolve, frozen

from civicgames.bots.negotiator import NegotiatorBot
from civicgames.bots.reasons import Explainer
from civicgames.bots.search import SearchBot
from civicgames.bots.seating import bot_for_game, check_bots, fell_back, has_method, tell_step
from civicgames.bots.simple import Bot, HeuristicBot, RandomBot
from civicgames.bots.speaking import out_of_turn, own_remarks, say_what_fits
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import listing, quoted
from civicgames.core.base.values import FrozenMap
from civicgames.hosting.seating import AllowedTalk
from civicgames.matches.match import AnyMatch
from civicgames.talk import Message, Pact, Remark

BOTS: Final[Mapping[str, Bot]] = FrozenMap(
    {
        "random": RandomBot(),
        "heuristic": HeuristicBot(),
        "negotiator": NegotiatorBot(),
        "search": SearchBot(iterations=60),
    }
)


@frozen(eq=False)
class Computer:
    """A bot in its seat. Only one of ours has an `explainer`."""

    seat: int
    bot: Any
    explainer: Explainer | None

    @property
    def speaks(self) -> bool:
        """Whether it takes part in talk."""
        return has_method(self.bot, "speak")

    def move(self, match: AnyMatch, rng: Random) -> AnyMatch:
        """The match after its move. A fallback is played as a stand-in's."""
        heard = {"conversation": match.conversation(self.seat)} if self.speaks else {}
        view, actions = match.view(self.seat, recall=True), match.legal_actions(self.seat)
        tell_step(self.bot, match.step)
        action = _at_once(self.bot.choose(match.game, view, actions, rng, **heard))
        if action not in actions:
            raise SetupError(f"The bot in seat {self.seat} chose {quoted(action)}: no legal move.")
        return match.time_out(self.seat) if fell_back(self.bot) else match.play(action)

    def speak(self, match: AnyMatch, allowed: AllowedTalk, rng: Random) -> AnyMatch:
        """The match after its turn to speak."""
        return _said(match, self._remarks(match, rng), allowed)

    def answer(self, match: AnyMatch, allowed: AllowedTalk, rng: Random) -> AnyMatch:
        """The same out of turn, when a pact waits for it."""
        return _said(match, out_of_turn(self._remarks(match, rng)), allowed)

    def _remarks(self, match: AnyMatch, rng: Random) -> list[Remark]:
        view, heard = match.view(self.seat, recall=True), match.conversation(self.seat)
        tell_step(self.bot, match.step)
        return own_remarks(self.seat, _at_once(self.bot.speak(match.game, view, heard, rng)))


def known_bots(own: Mapping[str, Bot] | None) -> Mapping[str, Bot]:
    """Our bots and the host's, by kind."""
    if own is None:
        return BOTS
    if not isinstance(own, Mapping):
        raise SetupError(f"Give bots by kind, such as {{'mine': MyBot()}}, not {quoted(own)}.")
    for bot in check_bots(list(own.values())):
        _refuse_async(bot)
    return FrozenMap({**BOTS, **own})


def seat_computer(seat: int, kind: str | None, bots: Mapping[str, Bot]) -> Computer | None:
    """A fresh computer of some kind; `None` for a person."""
    if kind is None:
        return None
    if kind not in bots:
        raise SetupError(f"There is no bot {quoted(kind)}. Give {listing(map(repr, bots), 'or')}.")
    bot = _refuse_async(bot_for_game(bots[kind], seat))
    return Computer(seat, bot, Explainer(bot) if bots[kind] is BOTS.get(kind) else None)


def _said(match: AnyMatch, remarks: Iterable[Remark], allowed: AllowedTalk) -> AnyMatch:
    """The match after those of a computer's remarks that the host and the game allow."""
    return say_what_fits(match, filter(None, (_as_allowed(it, allowed) for it in remarks)))


def _as_allowed(remark: Remark, allowed: AllowedTalk) -> Remark | None:
    """Where whispers are off, a pact goes aloud, but without the words that were whispered."""
    if not isinstance(remark, Message | Pact):
        return remark
    may_whisper = allowed.whispers or remark.to is None
    if allowed.free_text and may_whisper:
        return remark
    if isinstance(remark, Message):
        return None
    return evolve(remark, text="", to=remark.to if may_whisper else None)


_ASYNC: Final = (
    "A table cannot wait for an async bot. Seat it as a person, run it in your host, and give its "
    "moves to `receive`."
)


def _refuse_async(bot: Any) -> Any:
    if any(inspect.iscoroutinefunction(getattr(bot, name, None)) for name in ("choose", "speak")):
        raise SetupError(_ASYNC)
    return bot


def _at_once(answer: Any) -> Any:
    if inspect.iscoroutine(answer):
        answer.close()
    if inspect.isawaitable(answer):
        raise SetupError(_ASYNC)
    return answer
