"""Bradley-Terry ratings of bots, on the Elo scale, with intervals."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, permutations
from typing import Any, Final

from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import quoted
from civicgames.research.partners import Partners
from civicgames.research.summaries import Estimate, Summary, check_confidence, fallbacks_in

_ELO: Final = 400 / math.log(10)
_DRAWS: Final = 1000
_LEAST_WINS: Final = 1e-3
"""Every bot is given this much of a win over every other, so that all can be compared."""


def check_rotated(rows: Iterable[Mapping[str, Any]], players: int) -> None:
    """Raise `SetupError` unless every bot played in every seat."""
    seats: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        seats[row["bot"]].add(row["seat"])
    for bot, taken in seats.items():
        if len(taken) < players:
            raise SetupError(
                f"{quoted(bot)} did not play in every seat, so its rating would measure its seat "
                "too. Play a `tournament` or a `league`, in which the bots change seats."
            )


def rate(rows: Iterable[Mapping[str, Any]], confidence: float, partners: Partners) -> Summary:
    """Each bot's rating, best first, from the rows of an experiment.

    The interval is from a Bayesian bootstrap: the model is fitted again and again, with a random
    weight on each deal. Each bot also gets half a deal won and half a deal lost (Jeffreys' prior),
    so one that never lost has a finite rating, and an interval with a width.
    """
    check_confidence(confidence)
    with needs_extra("research"):
        import choix
        import numpy
    fallbacks: Counter[str] = Counter()
    wins, deals = _wins(_counting(rows, fallbacks), partners)
    if not wins:
        raise SetupError("Ratings need a finished game between rival bots of different names.")
    places = {name: place for place, name in enumerate(deals)}
    size, amounts = len(places), numpy.array(list(wins.values()))
    cells = numpy.array([places[winner] * size + places[loser] for _, winner, loser in wins])
    deal_of = numpy.unique([deal for deal, _, _ in wins], return_inverse=True)[1]
    meetings_a_deal = 2 * amounts.sum() / sum(map(len, deals.values()))
    prior = numpy.full((size, size), 0.5 / (size - 1))

    def fit(weights: Any, prior: Any) -> Any:
        won = numpy.bincount(cells, amounts * weights[deal_of], size * size).reshape(size, size)
        table = won + meetings_a_deal * prior + _LEAST_WINS
        numpy.fill_diagonal(table, 0)
        return _ELO * choix.ilsr_pairwise_dense(table, max_iter=100_000, tol=1e-4)

    rng, count = numpy.random.default_rng(0), deal_of.max() + 1
    draws = [fit(rng.exponential(size=count), rng.gamma(prior)) for _ in range(_DRAWS)]
    lows, highs = numpy.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)
    estimates = [
        Estimate(
            group=name,
            mean=mean,
            low=min(low, mean),
            high=max(high, mean),
            deals=len(seen),
            fallbacks=fallbacks[name],
        )
        for (name, seen), mean, low, high in zip(
            deals.items(),
            fit(numpy.ones(count), prior).tolist(),
            lows.tolist(),
            highs.tolist(),
            strict=True,
        )
    ]
    best_first = tuple(sorted(estimates, key=lambda each: -each.mean))
    return Summary(by="bot", value="rating", confidence=confidence, estimates=best_first)


def _counting(
    rows: Iterable[Mapping[str, Any]], fallbacks: Counter[str]
) -> Iterator[Mapping[str, Any]]:
    """The rows. As they pass, each bot's fallbacks are added up."""
    for row in rows:
        fallbacks[row["bot"]] += fallbacks_in(row)
        yield row


def _wins(
    rows: Iterable[Mapping[str, Any]], partners: Partners
) -> tuple[dict[tuple[int, str, str], float], dict[str, set[int]]]:
    """How often one bot finished ahead of another on each deal, and each bot's deals.

    A winner is ahead of a loser, and otherwise the higher score is. A tie is half a win each,
    unless it is between partners, who score as one.
    """
    wins: dict[tuple[int, str, str], float] = defaultdict(float)
    deals: dict[str, set[int]] = {}
    for game, seats in groupby(rows, key=lambda row: row["game"]):
        for one, other in permutations(seats, 2):
            mine, theirs = ((row["won"], row["score"]) for row in (one, other))
            if one["bot"] == other["bot"]:
                continue
            if mine == theirs and partners(game, one["seat"], other["seat"]):
                continue
            deals.setdefault(one["bot"], set()).add(one["deal"])
            share = 0.5 if mine == theirs else float(mine > theirs)
            wins[one["deal"], one["bot"], other["bot"]] += share
    return wins, deals
