"""What a user asks of the examples, and the frames of a game that meet it."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import did_you_mean, listing, quoted
from civicgames.core.game import Game, check_is_game
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.matches.match import Match
from civicgames.testing.playing import Config, Frame, card_ids


def _ids(cards: Iterable[str]) -> tuple[str, ...]:
    if isinstance(cards, Iterable) and not isinstance(cards, str):
        ids = sorted(cards, key=str) if isinstance(cards, set | frozenset) else list(cards)
        if all(isinstance(card, str) for card in ids):
            return tuple(dict.fromkeys(ids))
    raise SetupError(f"`cards` must be a list of ids, not {quoted(cards)}.")


@frozen(kw_only=True)
class Hints:
    """The arguments of `playthroughs` that are searched for, and whether to add a twin or talk."""

    phase: str | None
    finished: bool | None
    cards: tuple[str, ...]
    until: Callable[[Any], object] | None
    twin: bool
    talk: bool

    @staticmethod
    def checked(
        game: Game,
        *,
        phase: str | None = None,
        finished: bool | None = None,
        cards: Iterable[str] = (),
        until: Callable[[Any], object] | None = None,
        twin: bool = False,
        talk: bool = False,
    ) -> "Hints":
        """The hints, or `SetupError` for one that makes no sense."""
        check_is_game(game)
        if twin:
            required(Toolkit.of(game).secrets, "secrets", game, "A twin")
        phases = list(Toolkit.of(game).phases or ())
        if phase is not None and phases and phase not in phases:
            raise SetupError(f"The phases of {game.NAME} are {listing(phases)}, not {phase!r}.")
        if finished not in (None, True, False):
            raise SetupError(f"`finished` must be True, False or None, not {quoted(finished)}.")
        if until is not None and not callable(until):
            raise SetupError(f"`until` must be a function of a match, not {quoted(until)}.")
        if not isinstance(talk, bool):
            raise SetupError(f"`talk` must be True or False, not {quoted(talk)}.")
        ids = _ids(cards)
        return Hints(phase=phase, finished=finished, cards=ids, until=until, twin=twin, talk=talk)

    def lacking(self, config: Config) -> SetupError | None:
        """The error for a card that the pack lacks, if there is one."""
        known = card_ids(config.new_game(None).setup) if self.cards else []
        for card in self.cards:
            if card not in known:
                hint = did_you_mean(card, known)
                return SetupError(f"`cards` names {quoted(card)}, which the pack lacks.{hint}")
        return None

    def follow(
        self, game: Game, frames: Iterable[Frame], enough: int | None = None
    ) -> tuple[list[Frame], list[int]]:
        """A game as far as `until` lets it go, and the steps of it that meet the hints.

        It is followed no further once it has `enough` such steps.
        """
        line: list[Frame] = []
        stops: list[int] = []
        awaited = set(self.cards)
        for step, frame in enumerate(frames):
            line.append(frame)
            awaited.difference_update(frame.entered)
            if self.until and not step:
                match = Match.from_setup(game, frame.state.setup)
            elif self.until:
                match = match.play(frame.action)
            if awaited or not self._fits(game, frame.state):
                continue
            if self.until is None:
                stops.append(step)
                if len(stops) == enough:
                    break
            elif self.until(match):
                return line, [step]
        return line, stops

    def unmet(self, phases: set[str], entered: set[str]) -> str:
        """What a search lacked, given the phases that it saw and the cards that came into play."""
        if missing := [quoted(card) for card in self.cards if card not in entered]:
            return f"brought {listing(missing, 'or')} of `cards` into play."
        until = getattr(self.until, "__name__", quoted(self.until))
        asked = {
            f"phase={self.phase!r}": self.phase is not None,
            f"finished={self.finished}": self.finished is not None,
            f"cards={list(self.cards)}": bool(self.cards),
            f"until={until}": self.until is not None,
            "a secret for a twin to differ in": self.twin,
        }
        wanted = listing([hint for hint, given in asked.items() if given])
        return f"had a state with {wanted}. Their phases were {listing(sorted(phases))}."

    def _fits(self, game: Game, state: Any) -> bool:
        if self.phase is not None and state.phase != self.phase:
            return False
        return self.finished is None or self.finished == (not game.to_act(state))
