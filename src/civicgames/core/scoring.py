"""Points, where they came from, and who won."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from civicgames.core.pictures.html import to_markup
from civicgames.core.pictures.parts import Grid, Panel, seat_names
from civicgames.core.text import listing
from civicgames.core.values import Value


@frozen
class Points(Value):
    """One line of a score.

    Attributes:
        points: How many; negative for a penalty.
        reason: A stable code for the rule that gave them.
        subject: The id of the card that they were for, if any. In the total of a campaign or a
            series, the reason is `game` and this is its number, from 1.
    """

    points: int
    reason: str
    subject: str | None = None


@frozen(kw_only=True, repr=False)
class Outcome(Value):
    """How a game ended.

    Attributes:
        scores: A score for each seat. Teammates have the same.
        winners: The winning seats, in ascending order.
        reason: A stable code for why the game ended.
        breakdown: For each seat, the lines that add up to its score.
        tie_break: The code of the tie-break that last narrowed the winners, if one did.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    breakdown: tuple[tuple[Points, ...], ...]
    tie_break: str | None = None

    def __repr__(self) -> str:
        return f"Outcome(scores={self.scores}, winners={self.winners}, reason={self.reason!r})"

    def _repr_html_(self) -> str:
        return to_markup([outcome_panel(self, seat_names(None, len(self.scores)))])


def score(
    breakdown: Iterable[Iterable[Points]],
    reason: str,
    tie_breaks: Mapping[str, Sequence[int]] | None = None,
) -> Outcome:
    """Add up each seat's points and find the winners.

    Each tie-break, in order, gives a number for each seat, and the highest stay in. Seats that
    are still level share the win: the order of seats never decides.
    """
    lines = tuple([tuple(each) for each in breakdown])
    scores = tuple([sum([line.points for line in each]) for each in lines])
    winners = leaders(scores, range(len(scores)))
    decisive = None
    for name, measure in (tie_breaks or {}).items():
        ahead = leaders(measure, winners)
        if ahead != winners:
            winners, decisive = ahead, name
    return Outcome(
        scores=scores, winners=winners, reason=reason, breakdown=lines, tie_break=decisive
    )


def leaders(measure: Sequence[int], among: Sequence[int]) -> tuple[int, ...]:
    """Those of `among` whose measure is highest."""
    best = max([measure[seat] for seat in among])
    return tuple([seat for seat in among if measure[seat] == best])


def totals(scores: Sequence[Sequence[int]], players: int) -> tuple[int, ...]:
    """Each seat's points over several games, or over none."""
    return tuple(sum(game[seat] for game in scores) for seat in range(players))


def total(scores: Sequence[Sequence[int]], reason: str) -> Outcome:
    """Total the scores of several games between the same seats. Ties are shared."""
    return score(
        (
            [Points(points, "game", str(number)) for number, points in enumerate(games, 1)]
            for games in zip(*scores, strict=True)
        ),
        reason,
    )


def outcome_panel(
    outcome: Outcome, names: Sequence[str], titles: Mapping[str, str] | None = None
) -> Panel:
    """Draw a result. `titles` gives the names of the cards that points were for."""

    def written(lines: Sequence[Points]) -> str:
        by_reason: dict[str, list[str]] = {}
        for line in lines:
            subject = (titles or {}).get(line.subject or "", line.subject or "")
            by_reason.setdefault(line.reason, []).append(f"{subject} {line.points:+}".lstrip())
        return " ".join(
            f"{reason.replace('-', ' ').capitalize()}: {', '.join(items)}."
            for reason, items in by_reason.items()
        )

    rows = [
        (name + "\u00a0★" * (seat in outcome.winners), points, written(lines))
        for seat, (name, points, lines) in enumerate(
            zip(names, outcome.scores, outcome.breakdown, strict=True)
        )
    ]
    return Panel(verdict(outcome, names), [Grid(("Player", "Score", "From"), rows)], wide=True)


def verdict(outcome: Outcome, names: Sequence[str]) -> str:
    """A sentence on who won and why the game ended."""
    winners = listing(names[seat] for seat in outcome.winners) or "Nobody"
    verb = "win" if len(outcome.winners) > 1 else "wins"
    how = f" on {outcome.tie_break}".replace("-", " ") if outcome.tie_break else ""
    return f"Game over ({outcome.reason.replace('-', ' ')}): {winners} {verb}{how}."
