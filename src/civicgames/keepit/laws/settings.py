"""What an effect says: values for clauses, held by mypy to the fields of `Constitution`."""

from collections.abc import Callable
from typing import Final, Literal, ParamSpec

from civicgames.core.base.values import FrozenMap
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.laws.constitution import Constitution

Clauses = ParamSpec("Clauses")


class Settings(FrozenMap[str, object]):
    """A value for each of some clauses. Make one with a function of this module."""

    __slots__ = ()


def _with_keywords_of(kind: Callable[Clauses, object]) -> Callable[Clauses, Settings]:
    def settings(*none: Clauses.args, **clauses: Clauses.kwargs) -> Settings:
        kind(*none, **clauses)  # An unknown clause is refused without mypy too.
        return Settings(clauses)

    return settings


sets: Final = _with_keywords_of(Constitution)
"""Give values to clauses, as in `sets(leader_votes=False)`."""


def listed_in(clause: Literal["entrenched", "table_laws"]) -> Settings:
    """Add the card to one of the clauses that list laws."""
    return Settings({clause: True})


def abolishes(power: Power) -> Settings:
    """Grant a power to nobody."""
    return Settings({power.clause: None})
