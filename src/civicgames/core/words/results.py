"""The end of a game, in words.

`captions` are those of the game's `Words`. A code that has none is shown as it is spelt.
"""

from collections.abc import Mapping, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, joined, sentences
from civicgames.core.base.values import FrozenMap
from civicgames.core.scoring import STOPPED, Outcome

say = Phrasebook("core")
_NONE: Mapping[str, str] = FrozenMap()


def verdict(outcome: Outcome, names: Sequence[str], captions: Mapping[str, str] = _NONE) -> str:
    """Sentences on who won, and why."""
    return sentences(who_won(outcome, names), why_won(outcome, names, captions))


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    """The sentence that names the winners."""
    winners = all_of(names[seat] for seat in outcome.winners)
    if not outcome.winners:
        return say("Game over: nobody wins.")
    if len(outcome.winners) == 1:
        return say("Game over: {player} wins.", player=winners)
    return say("Game over: {players} win.", players=winners)


def why_won(outcome: Outcome, names: Sequence[str], captions: Mapping[str, str]) -> str:
    """Why the game ended, the winning score and any tie-break."""
    reason = captions.get(f"reason.{outcome.reason}") or f"{spelt_out(outcome.reason)}."
    if outcome.reason == STOPPED:
        reason = say("The game was stopped before its end.")
    best = max((outcome.scores[seat] for seat in outcome.winners), default=None)
    if best is None:
        return reason
    points = say.plural(
        "The winning score is {count} point.", "The winning score is {count} points.", best
    )
    if outcome.tie_break is None:
        return sentences(reason, points)
    rule = captions.get(f"tie-break.{outcome.tie_break}") or say(
        "Tie-break: {rule}.", rule=spelt_out(outcome.tie_break)
    )
    level = [
        joined(": ", [names[seat], str(count)])
        for seat, count in enumerate(outcome.tie_break_counts)
        if outcome.scores[seat] == best
    ]
    counts = say("The counts: {counts}.", counts=joined(", ", level)) if level else ""
    return sentences(reason, points, rule, counts)


def spelt_out(code: str) -> str:
    """A code as words, for a game that gives it no caption."""
    return code.replace("-", " ").capitalize()
