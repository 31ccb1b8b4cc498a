"""The quick-check-up text on a card, and the logical connection between two cards."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated, Final

from attrs import frozen

from civicgames.core.base.annotations import Between
from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.base.text import quoted

say = Phrasebook("eupg")

# A stance is read in every language that we print it in.
_FOR = "spprt|supports?|for|pro|für|a favor|za"
_DIRECTION = f"{_FOR}|agnst|against|kontra|gegen|(?:en )?contra|przeciw"
_BUDGET = "budget|haushalt|presupuesto|budżet(?:em|owi)?"
_PLAN = "(?:action )?plan|aktionsplan|plan de acción|plan(?:em|owi) działania"
_CLAUSE = re.compile(
    rf"(?P<first>{_DIRECTION})(?: ?/ ?(?P<second>{_DIRECTION}))? ?[-:\u2010-\u2015\u2212]? ?"
    rf"(?:the |den |del )?(?:#?(?:{_BUDGET})|(?:{_PLAN})? ?(?:#|nr\.?|n\.[ºo])? ?"
    r"(?P<plan>[1-9][0-9]?))\b[ .,;\u2026]*",
    re.IGNORECASE,
)


class Direction(StrEnum):
    """Which way a card leans on an Action Plan or the Budget."""

    SUPPORT = "support"
    AGAINST = "against"


class Side(StrEnum):
    """Where an opinion lies beside an amendment."""

    SUPPORT = "support"
    OPPOSITION = "opposition"


@frozen
class Stance(Checked):
    """A `direction` on one target: the Action Plan numbered `plan`, or with `None` the Budget."""

    direction: Direction
    plan: Annotated[int, Between(1, 99)] | None

    @staticmethod
    def read(text: str) -> "tuple[Stance, ...]":
        """The options in a text such as `"Agnst/Spprt - #5.. Spprt - #2."`, or `SetupError`."""
        if not isinstance(text, str):
            raise SetupError(f"A stance is read from text, not {quoted(text)}.")
        text, place = " ".join(text.split()), 0
        stances: list[Stance] = []
        while place < len(text) or not stances:
            clause = _CLAUSE.match(text, place)
            if clause is None:
                raise SetupError(
                    f"{quoted(text[place:])} is not a stance. Write it as a card does: "
                    '"Spprt - #3.", "Agnst - Budget." or "Agnst/Spprt - #5.. Spprt - #2."'
                )
            for word in filter(None, clause.group("first", "second")):
                is_for = re.fullmatch(_FOR, word, re.IGNORECASE)
                direction = Direction.SUPPORT if is_for else Direction.AGAINST
                stance = Stance(direction, int(clause["plan"]) if clause["plan"] else None)
                if stance in stances:
                    raise SetupError(f'"{stance}" is given twice.')
                stances.append(stance)
            place = clause.end()
        return tuple(stances)

    @property
    def target(self) -> str:
        """`"Action Plan #3"` or `"the Budget"`."""
        if self.plan is None:
            return say("the Budget")
        return say("Action Plan #{number}", number=self.plan)

    def __str__(self) -> str:
        return printed([self])


def read_one(text: str) -> Stance:
    """The stance in a text that must not offer a choice."""
    first, *more = Stance.read(text)
    if more:
        raise SetupError(f"it takes one direction on one target, and {quoted(text)} has more.")
    return first


ABBREVIATIONS: Final = {Direction.AGAINST: say("Agnst"), Direction.SUPPORT: say("Spprt")}


def printed(stances: Iterable[Stance]) -> str:
    """Stances as a card prints them, and as a pack writes them."""
    return ". ".join(by_target(stances).values())


def by_target(stances: Iterable[Stance]) -> dict[int | None, str]:
    """The printed text for each `plan`, such as `"Agnst/Spprt - #5."`, as a phrase."""
    directions: dict[int | None, set[Direction]] = {}
    for stance in stances:
        directions.setdefault(stance.plan, set()).add(stance.direction)
    return {plan: _abbreviated(each, plan) for plan, each in directions.items()}


def _abbreviated(directions: Iterable[Direction], plan: int | None) -> str:
    words = joined("/", (ABBREVIATIONS[each] for each in sorted(directions)))
    if plan is None:
        return say("{directions} - Budget.", directions=words)
    return say("{directions} - #{number}.", directions=words, number=plan)


def sides(opinion: Collection[Stance], amendment: Stance) -> list[Side]:
    """The logical connection. On the same target, the same direction supports and the other
    opposes. So an "Agnst" opinion supports an "Agnst" amendment.
    """
    directions = {each.direction for each in opinion if each.plan == amendment.plan}
    found = []
    if amendment.direction in directions:
        found.append(Side.SUPPORT)
    if directions - {amendment.direction}:
        found.append(Side.OPPOSITION)
    return found
