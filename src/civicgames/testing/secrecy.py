"""The secrecy clause: change only what a seat cannot know, and it must notice nothing."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import Any, Final

from civicgames.analysis import debrief, review
from civicgames.core.base.errors import CivicGamesError, SetupError
from civicgames.core.data.wire import to_data
from civicgames.core.game import Game
from civicgames.core.pictures.views import to_html, to_text
from civicgames.core.toolkit.kit import Toolkit
from civicgames.matches.match import AnyMatch
from civicgames.narrator import Narrator
from civicgames.testing.clauses import Broken, difference, expect, viewers
from civicgames.testing.guesses import guesses, reseated
from civicgames.testing.twinning import twin_steps

_PLAYOUTS: Final = 12
"""Enough for two reviews to differ, if either reads a secret."""


def secrecy(match: AnyMatch, rng: Random) -> int:
    """Compare the game with twins that differ in secrets. Counts the twins that did differ."""
    game, state, differed = match.game, match.state, 0
    states = list(accumulate(match.actions, game.apply, initial=match.at(0).state))
    for seat in viewers(state, rng):
        twins = list(twin_steps(match, seat, rng))
        if len(twins) < len(states):
            continue
        for real, twin in zip(states, twins, strict=True):
            _compare_views(game, real, twin.state, seat, twin.step)
        if twin != match:
            differed += 1
            _compare_everything(game, state, twin.state, seat, rng)
            if match.outcome:
                _compare_reports(debrief(match, seat), debrief(twin, seat), f"{seat}'s debrief")
                if differed == 1:  # Play-outs are slow, so one viewer is enough.
                    _compare_reviews(match, twin, seat)
    return differed


def _compare_reviews(match: AnyMatch, twin: AnyMatch, seat: int | None) -> None:
    try:
        one, other = (review(it, seat, playouts=_PLAYOUTS, progress=False) for it in (match, twin))
    except CivicGamesError:  # A faulty sample, or a game with no end, is another clause's to name.
        return
    _compare_reports(one, other, f"{seat}'s review")


def _compare_reports(one: object, other: object, whose: str) -> None:
    forms: dict[str, Callable[[Any], object]] = {"JSON": to_data, "HTML": to_html, "text": to_text}
    for name, show in forms.items():
        same = _if_possible(show, one) == _if_possible(show, other)
        expect(same, f"the {name} of seat {whose} gives away a secret")


def _compare_views(game: Game, real: Any, twin: Any, seat: int | None, step: int) -> None:
    one, other = game.view(real, seat), game.view(twin, seat)
    whose = f"at step {step}, seat {seat}'s"
    if one != other:
        raise Broken(f"{whose} view gives away a secret in: {difference(one, other)}")
    if (one.events, real.events) != (other.events, twin.events):
        raise Broken(f"{whose} events give away a secret: {real.events} against {twin.events}")
    expect(game.to_act(real) == game.to_act(twin), f"at step {step}, `to_act` gives away a secret")
    same_moves = game.legal_actions(real, seat) == game.legal_actions(twin, seat)
    expect(same_moves, f"{whose} legal actions give away a secret")


def _compare_everything(game: Game, real: Any, twin: Any, seat: int | None, rng: Random) -> None:
    one, other = game.view(real, seat, recall=True), game.view(twin, seat, recall=True)
    expect(one == other, f"seat {seat}'s recall gives away a secret in: {difference(one, other)}")
    if seat is not None:
        tries = [*game.legal_actions(real)[:20], *guesses(game, real, rng, 20)]
        for action in reseated(tries, seat):
            refusals = game.why_illegal(real, action), game.why_illegal(twin, action)
            expect(refusals[0] == refusals[1], f"refusing {action} gives away a secret: {refusals}")
    for name, show in _surfaces(game, game.legal_actions(real, seat)).items():
        expect(show(one) == show(other), f"the {name} of seat {seat}'s view gives away a secret")


def _surfaces(game: Game, legal: Sequence[Any]) -> dict[str, Callable[[Any], object]]:
    """All that is made from a view. Equal views can still differ in a field that `==` ignores."""
    surfaces: dict[str, Callable[[Any], object]] = {
        "JSON": lambda view: _if_possible(to_data, view),
        "HTML": lambda view: _if_possible(to_html, view),
        "text": lambda view: _if_possible(to_text, view),
        "labels": lambda view: list(map(Narrator(game, view).label, legal)),
        "sentences": lambda view: list(map(Narrator(game, view).sentence, view.events)),
    }
    if features := Toolkit.of(game).features:
        surfaces["tensor"] = features
    return surfaces


def _if_possible(show: Callable[[Any], object], view: Any) -> object:
    try:
        return show(view)
    except SetupError:  # A form that this view does not have leaks nothing.
        return None
