"""Random rules and packs, for the testing kit."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.cards import Colour
from civicgames.core.decks import unseen
from civicgames.ontheboard.cards import (
    PORTFOLIOS,
    Charter,
    Condition,
    Effect,
    Fate,
    Goal,
    Law,
    Pack,
    Party,
    Portfolio,
)
from civicgames.ontheboard.options import Rules

T = TypeVar("T")


def random_rules(players: int, pack: Pack, rng: Random) -> Rules:
    """With passing or without."""
    return Rules(may_pass=pick([False, True], rng))


def random_pack(rng: Random) -> Pack:
    """Few laws or many, with red boxes of every kind, and charters that may look alike."""
    colours = shuffled(Colour, rng)[: pick([2, 3, 4, 4, 5], rng)]
    parties = [f"party-{number}" for number in range(1, len(colours) + 1)]
    portfolios = [f"portfolio-{number}" for number in range(1, PORTFOLIOS + 1)]
    laws = [f"law-{number}" for number in range(1, pick([1, 4, 5, 6, 12, 23, 30], rng) + 1)]

    def some(items: Sequence[T], most: int) -> tuple[T, ...]:
        return tuple(shuffled(items, rng)[: pick(range(most + 1), rng)])

    def condition(other: str) -> Condition:
        effect = pick(list(Effect), rng)
        moves_party = effect in (Effect.PARTY_SUPPORTS, Effect.PARTY_OPPOSES)
        party = pick(parties, rng) if moves_party else None
        return Condition(law=other, fate=pick(list(Fate), rng), effect=effect, party=party)

    def law(card: str) -> Law:
        responsible = pick(portfolios, rng)
        return Law(
            id=card,
            name=_name(card),
            responsible=responsible,
            supporting=some(unseen(portfolios, [responsible]), 3),
            parties=some(parties, len(parties)),
            conditions=tuple(map(condition, some(unseen(laws, [card]), pick([0, 1, 3], rng)))),
        )

    def charter(card: str) -> Charter:
        goals = tuple(Goal(law=each, points=pick(range(1, 5), rng)) for each in some(laws, 10))
        cut = pick(range(len(goals) + 1), rng)
        return Charter(id=card, name=_name(card), supports=goals[:cut], opposes=goals[cut:])

    values = [pick(range(pick([2, 20], rng)), rng) for _ in portfolios]
    return Pack(
        id="generated",
        parties=tuple(
            Party(id=card, name=_name(card), colour=colour)
            for card, colour in zip(parties, colours, strict=True)
        ),
        portfolios=tuple(Portfolio(id=card, name=_name(card)) for card in portfolios),
        laws=tuple(map(law, laws)),
        charters=tuple(charter(f"charter-{n}") for n in range(1, pick([6, 7, 10], rng) + 1)),
        priority_values=tuple(sorted(values, reverse=True)),
    )


def _name(card: str) -> str:
    return card.replace("-", " ").capitalize()
