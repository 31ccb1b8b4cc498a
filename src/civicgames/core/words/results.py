"""The end of a game, in words and as a picture.

`captions` are those of the game's `Words`. A code that has none is shown as it is spelt.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from civicgames.core.pictures.parts import Grid, Line, Panel
from civicgames.core.values import FrozenMap
from civicgames.core.words.phrases import Phrasebook, all_of, joined, sentences

if TYPE_CHECKING:  # An outcome draws itself with this module.
    from civicgames.core.scoring import Outcome, Points

say = Phrasebook("core")
_NONE: Mapping[str, str] = FrozenMap()


def verdict(outcome: "Outcome", names: Sequence[str], captions: Mapping[str, str] = _NONE) -> str:
    """Sentences on who won, and why."""
    return sentences(_who_won(outcome, names), _why(outcome, names, captions))


def outcome_panel(
    outcome: "Outcome",
    names: Sequence[str],
    titles: Mapping[str, str] = _NONE,
    captions: Mapping[str, str] = _NONE,
) -> Panel:
    """Draw a result. `titles` gives the names of the cards that points were for."""
    rows = [
        (
            Line(name, strong=seat in outcome.winners),
            outcome.scores[seat],
            _sources(outcome.breakdown[seat], titles, captions),
        )
        for seat, name in enumerate(names)
    ]
    scores = Grid((say("Player"), say("Score"), say("Points from")), rows)
    return Panel(_who_won(outcome, names), [_why(outcome, names, captions), scores], wide=True)


def _who_won(outcome: "Outcome", names: Sequence[str]) -> str:
    winners = all_of(names[seat] for seat in outcome.winners)
    if not outcome.winners:
        return say("Game over: nobody wins.")
    if len(outcome.winners) == 1:
        return say("Game over: {player} wins.", player=winners)
    return say("Game over: {players} win.", players=winners)


def _why(outcome: "Outcome", names: Sequence[str], captions: Mapping[str, str]) -> str:
    reason = captions.get(f"reason.{outcome.reason}") or f"{_spelt(outcome.reason)}."
    best = max((outcome.scores[seat] for seat in outcome.winners), default=None)
    if best is None:
        return reason
    points = say.plural(
        "The winning score is {count} point.", "The winning score is {count} points.", best
    )
    if outcome.tie_break is None:
        return sentences(reason, points)
    rule = captions.get(f"tie-break.{outcome.tie_break}") or say(
        "Tie-break: {rule}.", rule=_spelt(outcome.tie_break)
    )
    level = [
        joined(": ", [names[seat], str(count)])
        for seat, count in enumerate(outcome.tie_break_counts)
        if outcome.scores[seat] == best
    ]
    counts = say("The counts: {counts}.", counts=joined(", ", level)) if level else ""
    return sentences(reason, points, rule, counts)


def _sources(
    lines: Sequence["Points"], titles: Mapping[str, str], captions: Mapping[str, str]
) -> str:
    by_reason: dict[str, list[str]] = {}
    for line in lines:
        subject = titles.get(line.subject, line.subject) if line.subject else ""
        by_reason.setdefault(line.reason, []).append(joined(" ", [subject, f"{line.points:+}"]))
    return joined(
        "; ",
        (
            joined(": ", [captions.get(f"points.{reason}") or _spelt(reason), joined(", ", items)])
            for reason, items in by_reason.items()
        ),
    )


def _spelt(code: str) -> str:
    return code.replace("-", " ").capitalize()
