"""Laws, their readings, and the pack that holds them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final

from attrs import field, frozen

from civicgames.core.base.annotations import Distinct, Prose
from civicgames.core.base.cache import cached, cached_per_owner
from civicgames.core.base.errors import PackError, Problem
from civicgames.core.base.translations import NO_TRANSLATIONS, Translated, Translations
from civicgames.core.cards import BaseCard, BasePack
from civicgames.core.packs.files import read_shipped
from civicgames.keepit.effects import Effect, TableLaw
from civicgames.keepit.laws.constitution import LawId
from civicgames.keepit.laws.settings import Settings
from civicgames.keepit.options import PLAYERS

HAND_SIZE: Final = 3
MOST_READINGS: Final = 6


@frozen(kw_only=True)
class Reading(Translated):
    """One way to understand a card: its `text`, and the `effects` that it adds to the card's."""

    text: Prose
    effects: tuple[Effect, ...] = ()
    translations: Translations = field(default=NO_TRANSLATIONS, repr=False)


@frozen(kw_only=True)
class Law(BaseCard):
    """A card. With no effects it is a table law, which the players uphold by accusation.

    Attributes:
        text: What the card says.
        background: A line of real civic history, for the talk after the game.
        effects: What it does under any reading.
        readings: None, or the ways to understand it that the table chooses among.
        contradicts: Laws that cannot be faceup with it, beyond those that its effects rule out.
    """

    text: Prose = ""
    background: Prose = ""
    effects: tuple[Effect, ...] = ()
    readings: tuple[Reading, ...] = ()
    contradicts: Annotated[tuple[LawId, ...], Distinct()] = ()

    @property
    @cached_per_owner
    def settings(self) -> tuple[Settings, ...]:
        """The value that it gives to each clause, by reading. A plain card has only reading 0."""
        return tuple(
            Settings(pair for effect in effects for pair in effect.settings().items())
            for effects in self._meanings()
        )

    @property
    def is_table_law(self) -> bool:
        """Whether, under some reading, a player can be accused of breaking it."""
        return any("table_laws" in settings for settings in self.settings)

    def check(self) -> None:
        if problems := list(dict.fromkeys(self._problems())):
            raise PackError(problems)

    def _meanings(self) -> list[tuple[Effect, ...]]:
        added = [reading.effects for reading in self.readings] or [()]
        return [self.effects + effects or (TableLaw(),) for effects in added]

    def _problems(self) -> Iterator[Problem]:
        if len(self.readings) == 1 or len(self.readings) > MOST_READINGS:
            message = f"a card has none, or 2 to {MOST_READINGS}, not {len(self.readings)}."
            yield Problem(self.name, "readings", message)
        if self.id in self.contradicts:
            yield Problem(self.name, "contradicts", "a law cannot contradict itself.")
        for effects in self._meanings():
            setters: dict[str, Effect] = {}
            for effect in effects:
                for clause, value in effect.settings().items():
                    first = setters.setdefault(clause, effect)
                    if first.settings()[clause] != value:
                        both = f"{type(first).__name__} and {type(effect).__name__}"
                        message = f"it contradicts itself: {both} set {clause} differently."
                        yield Problem(self.name, "effects", message)


@frozen(kw_only=True, repr=False, cache_hash=True)
class Pack(BasePack):
    """The one deck. It needs more than three laws for each player."""

    GAME: ClassVar[str] = "keepit"
    _DRAWING = "civicgames.keepit.tooling.sheet:draw"
    _PHRASINGS = "civicgames.keepit.tooling.cells:PHRASINGS"
    _SHIPPED = "civicgames.keepit.cards:shipped_packs"

    laws: tuple[Law, ...]

    def law(self, card: str) -> Law:
        """The law with this id."""
        found: Law = self.card("laws", card)
        return found

    def warnings(self) -> Iterator[Problem]:
        most = (len(self.laws) - 1) // HAND_SIZE
        if most < PLAYERS[-1]:
            table = f"more than {most} players" if most >= PLAYERS[0] else "any game"
            yield Problem(None, "laws", f"there are too few for {table}.")
        for law in self.laws:
            if not law.text:
                yield Problem(law.name, "text", "it is empty, so players cannot read the card.")


@cached
def default_pack() -> Pack:
    """The shipped laws."""
    return read_shipped(__package__, "standard", Pack)


def shipped_packs() -> tuple[Pack, ...]:
    """Every pack that comes with the game, the default first."""
    return (default_pack(),)
