"""From the games of a playtest to its measures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, Final

from civicgames.core.base.values import Measured
from civicgames.core.toolkit.playtesting import Playtesting
from civicgames.research.intervals import Range, Sample, interval
from civicgames.research.playtesting.measures import CardUse, Ending, Lengths, Mean, Measures, Wins
from civicgames.research.playtesting.observing import Observed

RISK: Final = 0.05
"""The most chance that a playtest finds anything uneven where nothing is."""
_BARS: Final = 8
_SHARES: Final = Range(0, 1)


def measure(
    games: Sequence[Observed], careless: Sequence[Observed], own: Playtesting, pack: Any
) -> Measures:
    """The measures of some games. In the `careless` ones, seat 0 moved at random."""
    moves = sorted(game.moves for game in games)
    even = fmean(side.share for game in games for side in game.sides)
    reasons = Counter(game.reason for game in games)
    changes = [game.lead_changes for game in games if game.lead_changes is not None]
    tenth = len(moves) // 10
    return Measures(
        players=sum(len(side.seats) for side in games[0].sides),
        games=len(games),
        even_share=Measured(even),
        wins=tuple(_wins(games, own, pack, even)),
        moves=_mean(moves, Range.of(moves)),
        usual_moves=(moves[tenth], moves[-1 - tenth]),
        lengths=tuple(_histogram(moves)),
        endings=tuple(
            Ending(reason, _mean([game.reason == reason for game in games]))
            for reason, _ in reasons.most_common()
        ),
        ties=_mean([game.is_tie for game in games]),
        lead_changes=_mean(changes, Range.of([0, *changes])) if changes else None,
        careless=_mean([side.share for it in careless for side in it.sides if 0 in side.seats]),
        cards=tuple(_uses(games, own, pack)),
    )


def _wins(games: Sequence[Observed], own: Playtesting, pack: Any, even: float) -> Iterator[Wins]:
    """The risk is divided among all the comparisons, by Bonferroni's rule."""
    places = range(len(games[0].sides) if own.takes_turns else 0)
    shares: dict[tuple[str | None, str | None, int | None], list[float]] = {
        **{(None, None, place + 1): [] for place in places},
        **{(cards, card, None): [] for cards in own.roles for card in pack.ids(cards)},
    }
    for side in (side for game in games for side in game.sides):
        if own.takes_turns:
            shares[None, None, side.place + 1].append(side.share)
        for cards, held in side.roles.items():
            for card in held:
                shares[cards, card, None].append(side.share)
    compared = {key: values for key, values in shares.items() if values}
    for (kind, holding, place), values in compared.items():
        share = _mean(values, risk=RISK / len(compared))
        is_uneven = not share.low <= even <= share.high
        yield Wins(cards=kind, card=holding, place=place, share=share, is_uneven=is_uneven)


def _uses(games: Sequence[Observed], own: Playtesting, pack: Any) -> Iterator[CardUse]:
    for cards, fates in own.fates.items():
        for card in pack.ids(cards):
            present = [card in game.came_up[cards] for game in games]
            results = [card in it.succeeded[cards] for it in games if card in it.came_up[cards]]
            succeeded = _mean(results) if results and fates.succeeded else None
            yield CardUse(cards=cards, card=card, came_up=_mean(present), succeeded=succeeded)


def _histogram(moves: Sequence[int]) -> Iterator[Lengths]:
    """Bars of one width for sorted lengths. The last takes the longest game in a hundred too."""
    least, usual_most = moves[0], moves[-1 - len(moves) // 100]
    width = (usual_most - least) // _BARS + 1
    for start in range(least, usual_most + 1, width):
        end = moves[-1] if start + width > usual_most else start + width - 1
        yield Lengths(start, end, sum(start <= count <= end for count in moves))


def _mean(values: Sequence[float], possible: Range = _SHARES, risk: float = RISK) -> Mean:
    sample = Sample({game: (float(value), 1) for game, value in enumerate(values)}, 1)
    bounds = interval(sample, possible, 1 - risk)
    return Mean(Measured(sample.mean), Measured(bounds.low), Measured(bounds.high), len(values))
