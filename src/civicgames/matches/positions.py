"""Positions that tools take from a match: to play on from, or to look back at."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.game import Game
from civicgames.matches.history import History
from civicgames.matches.match import AnyMatch, Match, replay
from civicgames.talk.hearing import Handover


def to_play_on(start: object) -> AnyMatch:
    """The match that a user gave as a start, without its `meta` and without any stop.

    Raises:
        SetupError: If it is no match, or its game has reached its end.
    """
    if not isinstance(start, Match):
        raise SetupError(f"A start is a Match, not {quoted(start)}.")
    if not start.game.to_act(start.state):
        raise SetupError("The start is a finished game. Give an earlier position: match.at(step).")
    if start.stopped:
        return _replayed(start, evolve(start._history(), stopped=False))
    return start.with_meta({})


def played_again(match: AnyMatch, game: Game, first: Any) -> AnyMatch:
    """The moves and the talk of a match, made from the first state of another game or deal.

    Raises:
        IllegalAction: If that game refuses any of them.
    """
    return replay(game, first, "{}", match._history(), {})


def before_handovers(match: AnyMatch) -> Iterator[tuple[Handover, AnyMatch]]:
    """Each hand-over, with the match as the player who left last saw it."""
    if not match.handovers:
        return
    whole = match._history()
    for place, (step, entry) in enumerate(whole.talk):
        if isinstance(entry, Handover):
            actions, talk = whole.actions[:step], whole.talk[:place]
            yield entry, _replayed(match, evolve(whole, actions=actions, talk=talk, stopped=False))


def _replayed(match: AnyMatch, history: History) -> AnyMatch:
    return replay(match.game, match.at(0).state, "{}", history, {})
