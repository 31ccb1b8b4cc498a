"""Parties, portfolios, laws, charters and the pack that holds them."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar, Final

from attrs import frozen

from civicgames.core.base.annotations import Between, Distinct, Flavour, Prose, Ref
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import PackError, Problem
from civicgames.core.cards import BaseCard, BasePack, Colour, PackPart
from civicgames.core.packs.files import read_shipped

PORTFOLIOS: Final = 9

PartyId = Annotated[str, Ref("parties")]
PortfolioId = Annotated[str, Ref("portfolios")]
LawId = Annotated[str, Ref("laws")]
CharterId = Annotated[str, Ref("charters")]


class Fate(StrEnum):
    """What becomes of a law. A trashed one is defeated."""

    ENACTED = "enacted"
    DEFEATED = "defeated"


class Effect(StrEnum):
    """What a red box does once its condition is met."""

    COUNCIL_SUPPORTS = "council-supports"
    PARTY_SUPPORTS = "party-supports"
    PARTY_OPPOSES = "party-opposes"
    UNLOCKS = "unlocks"
    """Until then the card can be trashed but not submitted."""


@frozen(kw_only=True)
class Condition(PackPart):
    """A red box: once another `law` meets this `fate`, the `effect` holds, for a `party` or all."""

    law: LawId
    fate: Fate = Fate.ENACTED
    effect: Effect
    party: PartyId | None = None

    def check(self) -> None:
        needed = self.effect in (Effect.PARTY_SUPPORTS, Effect.PARTY_OPPOSES)
        if needed != (self.party is not None):
            fault = "needs a party" if needed else "takes no party"
            raise PackError([Problem(None, "party", f"the effect {self.effect} {fault}.")])


@frozen(kw_only=True)
class Goal(PackPart):
    """A line of a charter: a `law`, and the `points` that it pays if it goes the charter's way."""

    law: LawId
    points: Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class Party(BaseCard):
    """A political group in the Parliament."""

    colour: Annotated[Colour, Flavour()]


@frozen(kw_only=True)
class Portfolio(BaseCard):
    """A commissioner's field. Its `abbreviation` is for tight places."""

    abbreviation: Prose = ""


@frozen(kw_only=True)
class Law(BaseCard):
    """A Law Proposal card.

    Attributes:
        responsible: The portfolio whose holder may submit or trash it.
        supporting: The other portfolios that score if it is enacted.
        parties: Those that vote for it in the Parliament, unless a condition says otherwise.
        conditions: Its red box. Of two that are met and move one party, the later holds.
        text: What it proposes.
    """

    responsible: PortfolioId
    supporting: Annotated[tuple[PortfolioId, ...], Distinct()] = ()
    parties: Annotated[tuple[PartyId, ...], Distinct()]
    conditions: Annotated[tuple[Condition, ...], Distinct()] = ()
    text: Prose = ""


@frozen(kw_only=True)
class Charter(BaseCard):
    """A State Goals Charter: what it `supports` pays if enacted, what it `opposes` if defeated."""

    supports: tuple[Goal, ...] = ()
    opposes: tuple[Goal, ...] = ()


@frozen(kw_only=True, repr=False, cache_hash=True)
class Pack(BasePack):
    """The cards of On The Board.

    Attributes:
        parties: As they sit in the Parliament, from left to right. Each has its own colour.
        portfolios: Exactly nine, in the order in which they are settled.
        laws: At least one.
        charters: A game needs one for each player.
        priority_values: What each place on the Priority List bids, from the top down.
    """

    GAME: ClassVar[str] = "ontheboard"
    _DRAWING = "civicgames.ontheboard.tooling.sheet:draw"
    _PHRASINGS = "civicgames.ontheboard.tooling.cells:PHRASINGS"
    _SHIPPED = "civicgames.ontheboard.cards:shipped_packs"

    parties: Annotated[tuple[Party, ...], Distinct(2, len(Colour))]
    portfolios: Annotated[tuple[Portfolio, ...], Distinct(PORTFOLIOS, PORTFOLIOS)]
    laws: Annotated[tuple[Law, ...], Distinct(1)]
    charters: tuple[Charter, ...]
    priority_values: tuple[Annotated[int, Between(0, 999)], ...] = (9, 8, 7, 6, 5, 4, 3, 2, 1)

    def party(self, card: str) -> Party:
        """The party with this id."""
        found: Party = self.card("parties", card)
        return found

    def portfolio(self, card: str) -> Portfolio:
        """The portfolio with this id."""
        found: Portfolio = self.card("portfolios", card)
        return found

    def law(self, card: str) -> Law:
        """The law with this id."""
        found: Law = self.card("laws", card)
        return found

    def charter(self, card: str) -> Charter:
        """The charter with this id."""
        found: Charter = self.card("charters", card)
        return found

    def problems(self) -> Iterator[Problem]:
        values = self.priority_values
        if len(values) != PORTFOLIOS or list(values) != sorted(values, reverse=True):
            yield Problem(None, "priority_values", f"it needs {PORTFOLIOS}, the highest first.")
        colours: dict[Colour, Party] = {}
        for party in self.parties:
            if (first := colours.setdefault(party.colour, party)) is not party:
                yield Problem(party.name, "colour", f'"{first.name}" is {party.colour} already.')
        for law in self.laws:
            if law.responsible in law.supporting:
                yield Problem(law.name, "supporting", "it repeats the responsible portfolio.")
            if any(condition.law == law.id for condition in law.conditions):
                yield Problem(law.name, "conditions", "a condition must name another law.")
        for charter in self.charters:
            goals = Counter(goal.law for goal in charter.supports + charter.opposes)
            for card in [law for law, count in goals.items() if count > 1]:
                yield Problem(charter.name, "", f'it has two goals on "{self.law(card).name}".')

    def warnings(self) -> Iterator[Problem]:
        responsible = {law.responsible for law in self.laws}
        for portfolio in self.portfolios:
            if portfolio.id not in responsible:
                yield Problem(portfolio.name, "", "it is responsible for no law.")
        totals = [
            sum(goal.points for goal in each.supports + each.opposes) for each in self.charters
        ]
        highest = max(totals, default=0)
        for charter, total in zip(self.charters, totals, strict=True):
            if total < highest:
                yield Problem(charter.name, "", f"it is worth {total}, and another {highest}.")
        needs = {
            law.id: [
                each.law
                for each in law.conditions
                if each.effect is Effect.UNLOCKS and each.fate is Fate.ENACTED
            ]
            for law in self.laws
        }
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            message = "it waits for a law that waits for it, so it can only be trashed."
            yield Problem(self.law(error.args[1][0]).name, "conditions", message)


@cached
def default_pack() -> Pack:
    """The standard cards: 23 laws, 6 charters, 9 portfolios and 4 parties."""
    return read_shipped(__package__, "standard", Pack)


@cached
def shipped_packs() -> tuple[Pack, ...]:
    """Every pack that comes with the game, the default first."""
    return default_pack(), read_shipped(__package__, "even", Pack, default_pack())
