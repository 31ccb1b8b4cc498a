"""The picture of a review."""

from collections.abc import Iterable, Iterator
from typing import Final

from civicgames.analysis.estimates import Decision, Estimates, percent
from civicgames.analysis.moments import moment
from civicgames.analysis.page import chances_panel, moments_panel
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.pictures.parts import Grid, Line, Panel
from civicgames.core.toolkit.story import Fact

say = Phrasebook("debrief")

_VERDICTS: Final = {
    "mistake": say("a mistake"),
    "good": say("a good move"),
    None: say("too close to call"),
}


def panels(review: Estimates, reading: Reading) -> list[Panel]:
    """The chances with what turned them, and then the seat's decisions."""
    game = reading.narrator.title
    if review.seat is None:
        heading = say("{game}: the review", game=game)
    else:
        player = reading.voice.names[review.seat]
        heading = say("{game}: the review for {player}", game=game, player=player)
    facts: list[Fact] = [*review.turning_points, *review.what_ifs]
    steps = sorted({each.step for each in facts})
    moments = [moment(reading, step, [it for it in facts if it.step == step]) for step in steps]
    return [
        Panel(heading, [reading.narrator.verdict(reading.seen.outcome)], wide=True),
        chances_panel(review, reading, steps),
        *moments_panel(moments),
        *_decisions(review, reading),
    ]


def _decisions(review: Estimates, reading: Reading) -> Iterator[Panel]:
    if not review.moves:
        return
    headers = ("", say("Move"), say("Strongest other move"), say("Gain"), say("Verdict"))
    note = say(
        "Decisions examined: {number}. The gain is in points of the chance to win, with its "
        "standard error. A verdict is given only where the gain or loss is beyond the noise.",
        number=review.examined,
    )
    grid = Grid(headers, [tuple(_row(each, reading)) for each in review.moves])
    yield Panel(say("The weightiest decisions"), [grid, Line(note, faded=True)], wide=True)


def _row(decision: Decision, reading: Reading) -> Iterable[Line | str]:
    yield reading.when(decision.step)
    yield from (reading.label(it, decision.step) for it in (decision.action, decision.alternative))
    yield f"{percent(-decision.loss):+} ±{percent(decision.error)}"
    is_clear = decision.verdict is not None
    yield Line(_VERDICTS[decision.verdict], strong=is_clear, faded=not is_clear)
