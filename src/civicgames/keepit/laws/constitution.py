"""The rules that laws can change: each clause, and its value in the base game."""

from collections.abc import Container
from typing import Annotated, Final

from attrs import frozen

from civicgames.core.base.annotations import Ref
from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import all_of
from civicgames.core.base.text import did_you_mean, quoted
from civicgames.core.base.values import Value
from civicgames.core.cards import BasePack
from civicgames.core.votes import MAJORITY, Threshold
from civicgames.keepit.laws.clause_values import Ballot, Grant, Power, Succession
from civicgames.keepit.laws.wording import CLAUSES, name_of

LawId = Annotated[str, Ref("laws")]


@frozen
class Provision(Value):
    """A faceup `law` sets this `clause`."""

    clause: str
    law: LawId


@frozen
class Article(Value):
    """A rule in force, in words. Its `law` is `None` if it comes from the base game."""

    clause: str
    text: str
    law: LawId | None


@frozen(kw_only=True, repr=False)
class Constitution(Value):
    """The rules in force: a field for each clause. The defaults are the base game.

    Attributes:
        powers: Those of the powers that somebody holds.
        provisions: Which law sets which clause, the oldest law first.
    """

    threshold: Threshold = MAJORITY
    president_picks_voters: bool = False
    president_votes: bool = True
    leader_votes: bool = True
    lawless_vote: bool = True
    president_weight: int = 1
    last_place_weight: int = 1
    ballot: Ballot = Ballot.SEALED
    abstaining: bool = True
    veto: Grant | None = None
    override: Threshold | None = None
    impeach: Grant | None = None
    decree: Grant | None = None
    actions: int = 2
    repeats: bool = False
    succession: Succession = Succession.CLOCKWISE
    election: Threshold = MAJORITY
    another_term: bool = False
    term_limit: int | None = None
    terms_in_a_row: int | None = None
    draw_each_term: int = 0
    redraw: int = 3
    open_hands: bool = False
    flip_vote: Threshold | None = None
    flip_own: bool = True
    all_entrenched: bool = False
    entrenched: tuple[LawId, ...] = ()
    repeal: Grant | None = None
    seize: Grant | None = None
    block: Grant | None = None
    vote_twice: Grant | None = None
    facedown_scores: bool = True
    extra_laws: int = 0
    table_laws: tuple[LawId, ...] = ()
    powers: tuple[Power, ...] = ()
    provisions: tuple[Provision, ...] = ()

    def source(self, clause: str) -> str | None:
        """The oldest faceup law that sets a clause, or `None` if the base rule stands unaided."""
        for provision in self.provisions:
            if provision.clause == clause:
                return provision.law
        _check_clause(clause)
        return None

    def describe(self, clause: str, pack: BasePack) -> str:
        """A clause in English sentences."""
        _check_clause(clause)
        value = getattr(self, clause)
        if clause in LISTS:
            value = all_of(name_of(law, pack) for law in value)
        return CLAUSES[clause](value)

    def articles(self, pack: BasePack) -> tuple[Article, ...]:
        """Every rule in force, in words, with the law that it comes from."""
        return tuple(
            Article(each, self.describe(each, pack), self.source(each)) for each in CLAUSES
        )

    def __repr__(self) -> str:
        clauses = dict.fromkeys(provision.clause for provision in self.provisions)
        return f"Constitution({', '.join(f'{each}={getattr(self, each)}' for each in clauses)})"


LISTS: Final = ("entrenched", "table_laws")
"""The clauses that list the laws that set them. Any number of laws can, without contradiction."""

BASE: Final = Constitution()


def law_behind(constitution: Constitution, clause: str) -> str:
    """The source of a clause that is not as in the base game."""
    law = constitution.source(clause)
    assert law is not None
    return law


def laws_behind(constitution: Constitution, clauses: Container[str]) -> tuple[str, ...]:
    """Every faceup law that sets any of these clauses, the oldest first."""
    laws: list[str] = []
    for provision in constitution.provisions:
        if provision.clause in clauses and provision.law not in laws:
            laws.append(provision.law)
    return tuple(laws)


def grant_of(constitution: Constitution, power: Power) -> Grant:
    """The terms of a power that is in force."""
    grant: Grant = getattr(constitution, power.clause)
    return grant


def _check_clause(clause: str) -> None:
    if not isinstance(clause, str) or clause not in CLAUSES:
        raise SetupError(f"There is no clause {quoted(clause)}.{did_you_mean(clause, CLAUSES)}")
