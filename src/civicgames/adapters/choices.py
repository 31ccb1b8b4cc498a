"""The adapters' arguments that are a choice of words."""

from collections.abc import Callable, Sequence

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import listing, quoted
from civicgames.core.scoring import Outcome

Payoff = Callable[[Outcome], list[float]]


def payoff_for(reward: object) -> Payoff:
    """What each seat is paid at the end, for a `reward` of `"win"` or `"score"`."""
    check_choice("reward", reward, ("win", "score"))
    return win_shares if reward == "win" else _scores


def check_choice(name: str, given: object, choices: Sequence[str | None]) -> None:
    """Raise `SetupError` unless the argument is one of the choices."""
    if not isinstance(given, str | None) or given not in choices:
        raise SetupError(f"{name} is {listing(map(repr, choices), 'or')}, not {quoted(given)}.")


def win_shares(outcome: Outcome) -> list[float]:
    """One win, split evenly among the winners. A game that nobody wins is a tie among all."""
    seats = range(len(outcome.scores))
    winners = outcome.winners or seats
    return [(seat in winners) / len(winners) for seat in seats]


def _scores(outcome: Outcome) -> list[float]:
    return [float(score) for score in outcome.scores]
