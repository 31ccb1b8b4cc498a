"""A playtest's measures in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.words.results import spelt_out
from civicgames.research.playtesting.measures import CardUse, Mean, Measures, Wins

say = Phrasebook("playtest")

_FEWEST_APPEARANCES: Final = 20
"""Nothing is said to happen always or never to a card that came up less often."""
_MOST_NAMED: Final = 10


def percent(share: float) -> str:
    """A share as a whole percentage. What is only nearly none or all is not rounded to that."""
    if 0 < share <= 0.005 or 0.995 <= share < 1:
        return say("{number}%", number="<1" if share < 0.5 else ">99")
    return say("{number}%", number=round(100 * share))


def with_interval(share: Mean) -> str:
    """A share and its interval."""
    return _bracketed(percent(share.value), percent(share.low), percent(share.high))


class Teller:
    """Puts the measures of one pack into words. `own` has its new and changed cards, by list."""

    def __init__(
        self, measures: Measures, toolkit: Toolkit, pack: Any, own: Mapping[str, Sequence[str]]
    ) -> None:
        self.measures, self.toolkit, self.pack, self.own = measures, toolkit, pack, own

    def findings(self) -> Iterator[str]:
        """Every finding, those about the cards first."""
        yield from self.on_roles()
        yield from self.on_cards()
        yield from self.on_places()
        yield from self.on_play()

    def caveat(self) -> str:
        """Whose games these were."""
        return say(
            "Computer players played {games} games at a table of {players}. People play "
            "differently, so take this as a list of things to watch for. Brackets hold 95% "
            "intervals.",
            games=self.measures.games,
            players=self.measures.players,
        )

    def on_roles(self) -> Iterator[str]:
        """Which cards win more or less than an even share."""
        wins = [each for each in self.measures.wins if each.cards]
        uneven = sorted((it for it in wins if it.is_uneven), key=lambda it: -it.share.value)
        for each in uneven:
            fields = self._against_even(each) | {"card": self.name(each)}
            if each.share.value > self.measures.even_share:
                yield say(
                    "{card} has an advantage: it wins {share}, where an even share is {even}.",
                    **fields,
                )
            else:
                yield say(
                    "{card} has a disadvantage: it wins {share}, where an even share is {even}.",
                    **fields,
                )
        if wins and not uneven:
            yield say("No card was shown to help or hinder the player who holds it.")

    def on_places(self) -> Iterator[str]:
        """Which places in the order of play win more or less than an even share."""
        uneven = [each for each in self.measures.wins if each.place and each.is_uneven]
        for each in uneven:
            yield say(
                "Place {number} in the order of play wins {share}, where an even share is {even}.",
                number=each.place,
                **self._against_even(each),
            )
        if not self.toolkit.playtest.takes_turns:
            yield say("The players may move in any order, so the seats were not compared.")
        elif not uneven:
            yield say("No place in the order of play was shown to win more or less than another.")

    def on_cards(self) -> Iterator[str]:
        """The cards that never come up, never succeed or always do."""
        if unused := self.never_came_up():
            yield say("These cards never came up: {cards}.", cards=self._listed(unused))
        if failed := self.always(succeeded=False):
            yield say(
                "These cards came up, but never succeeded: {cards}.", cards=self._listed(failed)
            )
        if certain := self.always(succeeded=True):
            yield say(
                "These cards succeeded whenever they came up: {cards}.", cards=self._listed(certain)
            )
        if self.measures.cards and not (unused or failed or certain):
            yield say("Every card came up, and none was shown to succeed always or never.")

    def on_play(self) -> Iterator[str]:
        """A game's length, its end, its ties and leads, and what skill is worth."""
        measures = self.measures
        yield self._on_length()
        for ending in measures.endings:
            caption = self.toolkit.words.captions.get(f"reason.{ending.reason}")
            share = say("Games that ended this way: {share}.", share=with_interval(ending.share))
            yield sentences(caption or f"{spelt_out(ending.reason)}.", share)
        yield say("The win is shared in {share} of the games.", share=with_interval(measures.ties))
        if measures.lead_changes:
            changes = _count(measures.lead_changes)
            yield say("On average, the number of changes of lead is {changes}.", changes=changes)
        yield self._on_skill()

    def never_came_up(self) -> list[CardUse]:
        """The cards that no game saw."""
        return [each for each in self.measures.cards if not each.came_up.value]

    def always(self, *, succeeded: bool) -> list[CardUse]:
        """The cards that came up often enough to tell, and had one fate every time."""
        return [
            each
            for each in self.measures.cards
            if each.succeeded
            and each.succeeded.games >= _FEWEST_APPEARANCES
            and each.succeeded.value == succeeded
        ]

    def name(self, subject: Wins | CardUse) -> str:
        """A card's name, or the words for a place."""
        if isinstance(subject, Wins) and subject.place:
            return say("Place {number}", number=subject.place)
        return str(self.pack.title(subject.cards, subject.card))

    def _against_even(self, wins: Wins) -> dict[str, str]:
        return {"share": with_interval(wins.share), "even": percent(self.measures.even_share)}

    def _listed(self, uses: Sequence[CardUse]) -> str:
        names = [say("“{card}”", card=self.name(each)) for each in uses[:_MOST_NAMED]]
        if more := len(uses) - len(names):
            names.append(say.plural("{count} other", "{count} others", more))
        return all_of(names)

    def _on_length(self) -> str:
        moves, (least, most) = self.measures.moves, self.measures.usual_moves
        if moves.low == moves.high:
            return say.plural(
                "Every game took {count} move.", "Every game took {count} moves.", most
            )
        return sentences(
            say("On average, the number of moves in a game is {moves}.", moves=_count(moves)),
            say("In eight games of ten it is from {least} to {most}.", least=least, most=most),
        )

    def _on_skill(self) -> str:
        careless, even = self.measures.careless, self.measures.even_share
        measured = say(
            "A player who moves at random wins {share}, where an even share is {even}.",
            share=with_interval(careless),
            even=percent(even),
        )
        if careless.high < even:
            return sentences(measured, say("So skill beats luck."))
        if careless.low > even:
            return sentences(measured, say("So these bots play worse than chance does."))
        return sentences(measured, say("So these games do not show that skill beats luck."))


def _count(mean: Mean) -> str:
    def written(number: float) -> str:
        whole, tenths = divmod(round(10 * number), 10)
        return say("{whole}.{tenths}", whole=whole, tenths=tenths)

    return _bracketed(written(mean.value), written(mean.low), written(mean.high))


def _bracketed(mean: str, low: str, high: str) -> str:
    return say("{mean} ({low} to {high})", mean=mean, low=low, high=high)
