"""`own_cards_first`: a deal of any game in which the cards that a user wrote come up early."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, TypeAlias

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.cards import BasePack, own_ids
from civicgames.core.data.wire import to_data
from civicgames.core.deal import Deal, Order, complete
from civicgames.core.game import Game, check_is_game
from civicgames.core.toolkit.kit import Toolkit

_Seen: TypeAlias = list[set[str]]
"""For each seat, the cards of one deck that it sees when the game begins."""


def own_cards_first(
    game: Game, players: int, pack: Any, *, seed: int | None = None, rules: Any = None
) -> Deal:
    """A complete deal in which a pack's new and changed cards come before the shipped ones.

    In each deck they go on top, in a random order. Then the cards that the game deals at its
    start are shuffled together with one spare hand. So every seat has the same chance of each
    card, and a card that is not in your hand need not be in a rival's.

    Args:
        game: The game to play. It must deal from the top of its orders.
        players: As for `new_game`, like `pack`, `seed` and `rules`. Play with the same ones.
    """
    check_is_game(game)
    if not isinstance(pack, BasePack):
        raise SetupError(f"Give a pack that derives from core.BasePack, not {quoted(pack)}.")
    orders = dict(game.new_game(players, seed=seed, rules=rules, pack=pack).setup.deal)

    def seen(name: str, deck: list[str]) -> _Seen:
        state = game.new_game(players, deal=Deal(orders | {name: deck}), rules=rules, pack=pack)
        views = [to_data(game.view(state, seat)) for seat in range(players)]
        return [set(_words(view)).intersection(deck) for view in views]

    for cards, own in own_ids(pack, Toolkit.of(game).shipped_packs()).items():
        for name, order in orders.items():
            if set() < set(order).intersection(own) < set(order) <= set(pack.ids(cards)):
                top_first = sorted(order, key=set(own).__contains__, reverse=True)
                deck = _Deck(top_first, partial(seen, name), f"own-first/{name}", seed)
                deck.mix_dealt_and_spare()
                deck.shuffle_hands()
                orders[name] = tuple(deck.cards)
    return Deal(orders)


class _Deck:
    """One order of a deal, which is rearranged two cards at a time.

    A game may pass over a card, as Deckmocracy does with an objective of another size. So the
    game itself is asked where each card goes, and an exchange that moves a third is not made.
    """

    def __init__(
        self, cards: list[str], seen: Callable[[list[str]], _Seen], name: str, seed: int | None
    ) -> None:
        self.cards, self._seen, self._name, self._seed = cards, seen, name, seed
        self._hands = seen(cards)

    def mix_dealt_and_spare(self) -> None:
        """Shuffle the cards that are dealt together with as many more as make a hand."""
        dealt, spare = set.union(*self._hands), max(map(len, self._secret_hands()))
        places = [place for place, card in enumerate(self.cards) if card in dealt]
        places += [place for place, card in enumerate(self.cards) if card not in dealt][:spare]
        for done, place in enumerate(places):
            for other in self._shuffled(f"place/{place}", places[done:]):
                if other == place or self._exchange(self.cards[place], self.cards[other]):
                    break

    def shuffle_hands(self) -> None:
        """Give the hands to the seats at random, since mixing may have been held back."""
        for number in range(len(self._secret_hands())):
            hands = self._secret_hands()
            other = self._shuffled(f"hand/{number}", range(number, len(hands)))[0]
            theirs = [card for card in hands[other] if card not in hands[number]]
            for card in hands[number]:
                if taken := next((it for it in theirs if self._exchange(card, it)), None):
                    theirs.remove(taken)

    def _secret_hands(self) -> list[tuple[str, ...]]:
        """What each seat sees and some other does not. Partners who share a hand count once."""
        public = set.intersection(*self._hands)
        return list(dict.fromkeys(tuple(sorted(hand - public)) for hand in self._hands))

    def _exchange(self, one: str, other: str) -> bool:
        """Put two cards in each other's place, if each then goes where the other went."""
        pair = {one: other, other: one}
        cards = [pair.get(card, card) for card in self.cards]
        before, after = self._hands, self._seen(cards)
        if after == before:
            works = all((one in hand) == (other in hand) for hand in before)
        else:
            works = all(old ^ new <= pair.keys() for old, new in zip(before, after, strict=True))
        if works:
            self.cards, self._hands = cards, after
        return works

    def _shuffled(self, purpose: str, numbers: Collection[int]) -> Order:
        name = f"{self._name}/{purpose}"
        return complete(None, self._seed, {name: numbers})[name]


def _words(data: object) -> Iterator[str]:
    """Every string among the values of some JSON."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _words(item)
