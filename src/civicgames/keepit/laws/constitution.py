"""The rules that laws can change: each clause, its value in the base game, and its wording."""

from collections.abc import Callable, Container, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Final

from attrs import field, fields, frozen

from civicgames.core.data.annotations import OmitDefault, Ref
from civicgames.core.errors import SetupError
from civicgames.core.packs.base import BasePack
from civicgames.core.text import counted, did_you_mean, listing, quoted
from civicgames.core.values import Value
from civicgames.core.votes import MAJORITY, Threshold

LawId = Annotated[str, Ref("laws")]


class Ballot(StrEnum):
    """How votes are cast and shown."""

    SEALED = "sealed"
    SECRET = "secret"
    ROLL_CALL = "roll-call"


class Succession(StrEnum):
    """How the next President is found."""

    CLOCKWISE = "clockwise"
    COUNTER_CLOCKWISE = "counter-clockwise"
    NAMED = "named"
    ELECTED = "elected"


class Power(StrEnum):
    """Something that only a law lets a player do."""

    DECREE = "decree"
    REPEAL = "repeal"
    SEIZE = "seize"
    IMPEACH = "impeach"
    BLOCK = "block"
    VOTE_TWICE = "vote-twice"
    VETO = "veto"

    @cached_property
    def clause(self) -> str:
        """The field of the constitution that grants it."""
        return self.replace("-", "_")


class Holder(StrEnum):
    """Who holds a power."""

    PRESIDENT = "president"
    OPPOSITION = "opposition"
    ANYONE = "anyone"
    NEIGHBOURS = "neighbours"
    LEADER = "leader"
    LAST_PLACE = "last-place"


@frozen
class Grant(Value):
    """Who holds a power, how many cards it costs, and what any vote that it calls `needs`.

    A player may use it once a term, unless it is `repeatable`.
    """

    holder: Holder
    cost: int
    needs: Threshold | None = None
    repeatable: Annotated[bool, OmitDefault()] = field(default=False, repr=False)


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


_HOLDERS = {
    Holder.PRESIDENT: "The President",
    Holder.OPPOSITION: "Any player but the President",
    Holder.ANYONE: "Any player",
    Holder.NEIGHBOURS: "A player next to the President",
    Holder.LEADER: "A player in the lead",
    Holder.LAST_PLACE: "A player in last place",
}


def _says(wording: Callable[[Any], str]) -> dict[str, Callable[[Any], str]]:
    return {"says": wording}


def _either(true: str, false: str) -> dict[str, Callable[[Any], str]]:
    """The wording for a value, which goes in the braces, and for none."""
    return _says(lambda value: true.format(value) if value else false)


def _one_of(kind: type[StrEnum], *wordings: str) -> dict[str, Callable[[Any], str]]:
    return _says(dict(zip(kind, wordings, strict=True)).__getitem__)


def _may(deed: str) -> dict[str, Callable[[Any], str]]:
    def wording(grant: Grant | None) -> str:
        if grant is None:
            return f"Nobody may {deed}."
        cost = f"discard {counted(grant.cost, 'card')} to " if grant.cost else ""
        needs = f", which needs {grant.needs}" if grant.needs else ""
        again = ", and may do so again in the same term" if grant.repeatable else ""
        return f"{_HOLDERS[grant.holder]} may {cost}{deed}{needs}{again}."

    return _says(wording)


def _length(extra: int) -> str:
    if not extra:
        return "The game ends at the usual number of laws."
    return f"The game ends {counted(abs(extra), 'law')} {'later' if extra > 0 else 'sooner'}."


@frozen(kw_only=True, repr=False)
class Constitution(Value):
    """The rules in force: a field for each clause. The defaults are the base game.

    Attributes:
        powers: Those of the powers that somebody holds.
        provisions: Which law sets which clause, the oldest law first.
    """

    threshold: Threshold = field(default=MAJORITY, metadata=_says("A card needs {}.".format))
    president_picks_voters: bool = field(
        default=False,
        metadata=_either("The President picks the voters.", "The President may bar no voter."),
    )
    president_votes: bool = field(
        default=True, metadata=_either("The President votes.", "The President has no vote.")
    )
    leader_votes: bool = field(
        default=True, metadata=_either("Leaders vote.", "Players in the lead have no vote.")
    )
    lawless_vote: bool = field(
        default=True,
        metadata=_either("Players with no law vote.", "Players with no law have no vote."),
    )
    president_weight: int = field(
        default=1, metadata=_says("The President's vote counts as {}.".format)
    )
    last_place_weight: int = field(
        default=1, metadata=_says("A vote from last place counts as {}.".format)
    )
    ballot: Ballot = field(
        default=Ballot.SEALED,
        metadata=_one_of(
            Ballot,
            "Votes are sealed, then shown together.",
            "Votes are secret: only the totals are shown.",
            "Votes are cast aloud, clockwise from the President.",
        ),
    )
    abstaining: bool = field(
        default=True, metadata=_either("A voter may abstain.", "No voter may abstain.")
    )
    veto: Grant | None = field(default=None, metadata=_may("veto a card that wins its vote"))
    override: Threshold | None = field(
        default=None, metadata=_either("Overriding a veto needs {}.", "No veto can be overridden.")
    )
    impeach: Grant | None = field(default=None, metadata=_may("move to impeach the President"))
    decree: Grant | None = field(default=None, metadata=_may("pass a law with no vote"))
    actions: int = field(
        default=2, metadata=_says(lambda most: f"A term has up to {counted(most, 'action')}.")
    )
    repeats: bool = field(
        default=False,
        metadata=_either("An action may be repeated in a term.", "A term's actions must differ."),
    )
    succession: Succession = field(
        default=Succession.CLOCKWISE,
        metadata=_one_of(
            Succession,
            "The presidency passes clockwise.",
            "The presidency passes counter-clockwise.",
            "The President names a successor.",
            "The next President is elected.",
        ),
    )
    election: Threshold = field(default=MAJORITY, metadata=_says("An election needs {}.".format))
    another_term: bool = field(
        default=False,
        metadata=_either(
            "A President who passes a law serves another term.", "Passing a law earns no term."
        ),
    )
    term_limit: int | None = field(
        default=None,
        metadata=_either("The most terms that anyone serves is {}.", "Terms are not limited."),
    )
    terms_in_a_row: int | None = field(
        default=None,
        metadata=_either("The most terms in a row is {}.", "Terms in a row are not limited."),
    )
    draw_each_term: int = field(
        default=0,
        metadata=_either("The President draws {} as a term begins.", "Nobody draws unasked."),
    )
    redraw: int = field(
        default=3, metadata=_says(lambda size: f"A redraw gives {counted(size, 'card')}.")
    )
    open_hands: bool = field(
        default=False, metadata=_either("All hands are open.", "Hands are secret.")
    )
    flip_vote: Threshold | None = field(
        default=None, metadata=_either("A flip needs {}.", "A flip needs no vote.")
    )
    flip_own: bool = field(
        default=True,
        metadata=_either("Presidents may flip their own laws.", "Nobody may flip their own law."),
    )
    all_entrenched: bool = field(
        default=False,
        metadata=_either("Every faceup law is entrenched.", "Ordinary laws are not entrenched."),
    )
    entrenched: tuple[LawId, ...] = field(
        default=(), metadata=_either("Safe from flip and repeal: {}.", "No law entrenches itself.")
    )
    repeal: Grant | None = field(default=None, metadata=_may("repeal a law"))
    seize: Grant | None = field(default=None, metadata=_may("seize another player's law"))
    block: Grant | None = field(default=None, metadata=_may("block a vote on a card"))
    vote_twice: Grant | None = field(default=None, metadata=_may("vote twice on a card"))
    facedown_scores: bool = field(
        default=True, metadata=_either("Facedown laws score.", "Facedown laws score nothing.")
    )
    extra_laws: int = field(default=0, metadata=_says(_length))
    table_laws: tuple[LawId, ...] = field(
        default=(), metadata=_either("Players may be accused under {}.", "Nobody may be accused.")
    )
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
        """A clause as a sentence."""
        _check_clause(clause)
        value = getattr(self, clause)
        if clause in LISTS:
            value = listing(pack.card("laws", law).name for law in value)
        return CLAUSES[clause](value)

    def articles(self, pack: BasePack) -> tuple[Article, ...]:
        """Every rule in force, in words, with the law that it comes from."""
        return tuple(
            Article(each, self.describe(each, pack), self.source(each)) for each in CLAUSES
        )

    def __repr__(self) -> str:
        clauses = dict.fromkeys(provision.clause for provision in self.provisions)
        return f"Constitution({', '.join(f'{each}={getattr(self, each)}' for each in clauses)})"


CLAUSES: Final[Mapping[str, Callable[[Any], str]]] = {
    each.name: each.metadata["says"] for each in fields(Constitution) if each.metadata
}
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
