"""The picture of a game's result."""

from collections.abc import Mapping, Sequence

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.values import FrozenMap
from civicgames.core.pictures.parts import Grid, Line, Panel
from civicgames.core.scoring import Outcome, Points
from civicgames.core.words.results import spelt_out, who_won, why_won

say = Phrasebook("core")
_NONE: Mapping[str, str] = FrozenMap()


def outcome_panel(
    outcome: Outcome,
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
    return Panel(who_won(outcome, names), [why_won(outcome, names, captions), scores], wide=True)


def _sources(
    lines: Sequence[Points], titles: Mapping[str, str], captions: Mapping[str, str]
) -> str:
    by_reason: dict[str, list[str]] = {}
    for line in lines:
        subject = titles.get(line.subject, line.subject) if line.subject else ""
        by_reason.setdefault(line.reason, []).append(joined(" ", [subject, f"{line.points:+}"]))
    return joined(
        "; ",
        (
            joined(
                ": ", [captions.get(f"points.{reason}") or spelt_out(reason), joined(", ", items)]
            )
            for reason, items in by_reason.items()
        ),
    )
