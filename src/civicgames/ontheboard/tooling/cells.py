"""Red boxes and goals in the cells of a workbook, in the words that their cards print."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any, Final

from civicgames.core.base.text import counted, quoted
from civicgames.core.packs.places import Fault
from civicgames.core.packs.workbooks.cells import NameOf, Phrasing
from civicgames.ontheboard.cards import Condition, Effect, Fate, Goal
from civicgames.ontheboard.tooling.words.cards import condition_text

_LONGEST_LINE: Final = 500
_GOAL: Final = re.compile(
    r"(?i)(.+?) ?(?:[:=(]| [-\u2013]| (?=\d+ ?p)) ?(-?\d+) ?(?:points?|pts?)?\)?\.?"
)


def _forms() -> Iterator[tuple[str, Condition]]:
    """Each sentence of a red box, with LAW and PARTY in place of the names."""
    for effect, fate in product(Effect, Fate):
        party = "PARTY" if effect in (Effect.PARTY_SUPPORTS, Effect.PARTY_OPPOSES) else None
        condition = Condition(law="LAW", fate=fate, effect=effect, party=party)
        yield condition_text(condition, "LAW", party), condition


def _pattern(form: str) -> re.Pattern[str]:
    """It lets "the", the comma and the full stop be left out, and a party be singular."""
    pattern = form.removesuffix(".").replace(",", ",?").replace(" this law", "s?(?: this law| it)?")
    pattern = pattern.replace("the PARTY", "(?:the )?(?P<party>.+)").replace("LAW", "(?P<law>.+)")
    return re.compile(rf"(?:⚑ ?)?{pattern}\.?", re.IGNORECASE)


_FORMS: Final = dict(_forms())
_PATTERNS: Final = {_pattern(form): condition for form, condition in _FORMS.items()}


def _write_condition(condition: Condition, name_of: NameOf) -> str | None:
    law, party = name_of("laws", condition.law), condition.party
    line = condition_text(condition, law, party and name_of("parties", party))
    (read,) = _read_condition(line)
    return line if isinstance(read, dict) and read["law"] == law else None


def _read_condition(line: str) -> list[Any]:
    for pattern, condition in _PATTERNS.items():
        if len(line) <= _LONGEST_LINE and (found := pattern.fullmatch(" ".join(line.split()))):
            return [
                {"fate": condition.fate.value, "effect": condition.effect.value} | found.groupdict()
            ]
    return [Fault(f"{quoted(line)} is not one of the conditions in the list.", line, list(_FORMS))]


def _write_goal(goal: Goal, name_of: NameOf) -> str | None:
    line = f"{name_of('laws', goal.law)}: {counted(goal.points, 'point')}"
    return line if len(line) <= _LONGEST_LINE else None


def _read_goal(line: str) -> list[Any]:
    if len(line) <= _LONGEST_LINE and (found := _GOAL.fullmatch(" ".join(line.split()))):
        return [{"law": found[1], "points": found[2]}]
    return [Fault(f'{quoted(line)} is no goal. Write a law and its worth, as in "LAW: 2 points".')]


def _goals(fate: Fate) -> Phrasing:
    how = f'The laws that pay if they are {fate}, one on each line, as in "LAW: 2 points".'
    return Phrasing(help=how, write=_write_goal, read=_read_goal)


PHRASINGS: Final = {
    "conditions": Phrasing(
        help="One on each line. Choose it from the list, and put names in place of LAW and PARTY.",
        choices=list(_FORMS),
        write=_write_condition,
        read=_read_condition,
    ),
    "supports": _goals(Fate.ENACTED),
    "opposes": _goals(Fate.DEFEATED),
}
