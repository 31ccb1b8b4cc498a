"""The scenario, the parties' policy cards, amendments, opinions and the pack that holds them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final

from attrs import field, frozen

from civicgames.core.base.annotations import Distinct, Flavour, Prose, Ref, Written
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import Problem
from civicgames.core.base.text import counted, listing
from civicgames.core.base.translations import NO_TRANSLATIONS, Translated, Translations
from civicgames.core.cards import BaseCard, BasePack, Colour
from civicgames.core.packs.files import read_shipped
from civicgames.core.votes import MAJORITY
from civicgames.eupg.stances import Stance, read_one

PARTIES: Final = 4

PartyId = Annotated[str, Ref("parties")]
AmendmentId = Annotated[str, Ref("amendments")]
OpinionId = Annotated[str, Ref("opinions")]
WrittenStance = Annotated[Stance, Written(read_one)]


@frozen(kw_only=True)
class Plan(Translated):
    """One of the Commission's Action Plans. Its number is its place on the scenario, from 1."""

    name: Prose
    text: Prose = ""
    translations: Translations = field(default=NO_TRANSLATIONS, repr=False)


@frozen(kw_only=True)
class Scenario(BaseCard):
    """The problem in `text`, and the `plans` and `budget` that the Commission proposes for it."""

    id: str = "scenario"
    text: Prose = ""
    plans: tuple[Plan, ...]
    budget: Prose = ""


@frozen(kw_only=True)
class Party(BaseCard):
    """A Party Policy Card."""

    colour: Annotated[Colour, Flavour()]
    abbreviation: Prose = ""
    manifesto: Prose = ""


@frozen(kw_only=True)
class Amendment(BaseCard):
    """A change that a `party` can propose. Its `stance` says what it is aimed at, and which way."""

    party: PartyId
    stance: WrittenStance
    text: Prose = ""


@frozen(kw_only=True)
class Opinion(BaseCard):
    """A People Opinion Card, used once for one of its `stances`.

    Its face has the `speaker` and a `summary`, and its `back` makes the case at more length.
    """

    party: PartyId
    stances: Annotated[tuple[WrittenStance, ...], Written(Stance.read), Distinct(1)]
    speaker: Prose = ""
    summary: Prose = ""
    back: Prose = ""


@frozen(kw_only=True, repr=False, cache_hash=True)
class Pack(BasePack):
    """A scenario and four parties, each with at least one amendment and an opinion to back it."""

    GAME: ClassVar[str] = "eupg"
    _DRAWING = "civicgames.eupg.tooling.sheet:draw"
    _PHRASINGS = "civicgames.eupg.tooling.cells:PHRASINGS"
    _SHIPPED = "civicgames.eupg.cards:shipped_packs"

    scenario: Scenario
    parties: tuple[Party, ...]
    amendments: tuple[Amendment, ...]
    opinions: tuple[Opinion, ...]

    def party(self, card: str) -> Party:
        """The party with this id."""
        found: Party = self.card("parties", card)
        return found

    def amendment(self, card: str) -> Amendment:
        """The amendment with this id."""
        found: Amendment = self.card("amendments", card)
        return found

    def opinion(self, card: str) -> Opinion:
        """The opinion with this id."""
        found: Opinion = self.card("opinions", card)
        return found

    def problems(self) -> Iterator[Problem]:
        if len(self.parties) != PARTIES:
            message = f"the game has {PARTIES} parties, not {len(self.parties)}."
            yield Problem(None, "parties", message, lacks="parties")
        colours: dict[Colour, Party] = {}
        for party in self.parties:
            if (holder := colours.setdefault(party.colour, party)) is not party:
                yield Problem(party.name, "colour", f'"{holder.name}" is {party.colour} already.')
            if not any(amendment.party == party.id for amendment in self.amendments):
                yield Problem(party.name, "", "the party has no amendment.", lacks="amendments")
        backers = _backers(self)
        for amendment in self.amendments:
            yield from self._unknown_plans(amendment.name, "stance", (amendment.stance,))
            if (amendment.party, amendment.stance) not in backers:
                message = (
                    f"no opinion of {self.party(amendment.party).name} says "
                    f'"{amendment.stance}", so the party could never propose it.'
                )
                yield Problem(amendment.name, "stance", message, lacks="opinions")
        for opinion in self.opinions:
            yield from self._unknown_plans(opinion.name, "stances", opinion.stances)

    def warnings(self) -> Iterator[Problem]:
        backers, needed = _backers(self), MAJORITY.needed(PARTIES)
        openers: dict[str, set[str]] = {party.id: set() for party in self.parties}
        for amendment in self.amendments:
            openers[amendment.party] |= backers[amendment.party, amendment.stance]
        # A party that can propose with only one opinion never has that one left to place.
        spent = {party: cards if len(cards) == 1 else set() for party, cards in openers.items()}
        for amendment in self.amendments:
            friends = [
                party.name
                for party in self.parties
                if party.id == amendment.party
                or backers.get((party.id, amendment.stance), set()) - spent[party.id]
            ]
            if len(friends) < needed:
                where = " among four parties" if len(friends) > 1 else ""
                message = f"it can never pass{where}: only {listing(friends)} can support it."
                yield Problem(amendment.name, "", message)
        aimed_at = {(amendment.party, amendment.stance.plan) for amendment in self.amendments}
        for opinion in self.opinions:
            rivals = [party.id for party in self.parties if party.id != opinion.party]
            reach = {(party, stance.plan) for party in rivals for stance in opinion.stances}
            if opinion.id not in openers[opinion.party] and reach.isdisjoint(aimed_at):
                yield Problem(opinion.name, "", "it fits no amendment, so it is never played.")

    def _unknown_plans(self, card: str, at: str, stances: tuple[Stance, ...]) -> Iterator[Problem]:
        count = len(self.scenario.plans)
        for plan in sorted({stance.plan or 0 for stance in stances}):
            if plan > count:
                message = f"there is no #{plan}: the scenario has {counted(count, 'Action Plan')}."
                yield Problem(card, at, message)


def _backers(pack: Pack) -> dict[tuple[str, Stance], set[str]]:
    """The opinions of each party that take each stance."""
    backers: dict[tuple[str, Stance], set[str]] = {}
    for opinion in pack.opinions:
        for stance in opinion.stances:
            backers.setdefault((opinion.party, stance), set()).add(opinion.id)
    return backers


@cached
def default_pack() -> Pack:
    """The standard cards: "Water solidarity", 4 parties, 8 amendments and 16 opinions."""
    return read_shipped(__package__, "standard", Pack)


@cached
def shipped_packs() -> tuple[Pack, ...]:
    """Every pack that comes with the game, the default first."""
    others = (read_shipped(__package__, name, Pack) for name in ("housing", "online"))
    return default_pack(), *others
