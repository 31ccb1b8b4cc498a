"""Random rules and packs, for the testing kit."""

from enum import Enum
from fractions import Fraction
from random import Random
from typing import Any

from civicgames.core.base.annotations import Between, bare, fields_of, mark, members
from civicgames.core.base.chance import pick, shuffled
from civicgames.core.votes import Basis, Threshold
from civicgames.keepit.cards import HAND_SIZE, Law, Pack, Reading
from civicgames.keepit.effects import Effect, Impeach
from civicgames.keepit.laws.clause_values import Holder
from civicgames.keepit.options import PLAYERS, Penalty, Punishment, Rules


def random_rules(players: int, pack: Pack, rng: Random) -> Rules:
    """The base game or the variant, with any punishments and options."""
    variant = rng.random() < 0.4
    table_laws = shuffled([law.id for law in pack.laws if law.is_table_law], rng)
    punishment, forfeit = _punishment(rng)
    options: dict[str, Any] = {
        "variant": variant,
        "refill": variant and rng.random() < 0.5,
        "must_act": rng.random() < 0.3,
        "penalties": tuple(
            Penalty(law, *_punishment(rng)) for law in table_laws[: pick(range(4), rng)]
        ),
        "powers_any_time": rng.random() < 0.7,
    }
    for field in fields_of(Rules):  # Any other flag, so that a new one is tried too.
        if field.type is bool and field.name not in options:
            options[field.name] = rng.random() < 0.3
    return Rules(punishment=punishment, forfeit=forfeit, **options)


def random_pack(rng: Random) -> Pack:
    """Laws that mix any effects, with any values, readings and named contradictions."""
    ids = [f"law-{n}" for n in range(1, PLAYERS[-1] * HAND_SIZE + pick([2, 12, 24, 40], rng))]
    kinds = shuffled(members(Effect), rng)[: pick([6, 15, 99], rng)]
    laws = []
    for number, card in enumerate(ids, 1):
        effects = _effects(kinds, (), pick([0, 1, 1, 1, 2, 2, 3], rng), rng)
        readings = [
            Reading(
                text=f"Reading {n + 1}.", effects=_effects(kinds, effects, pick([0, 1], rng), rng)
            )
            for n in range(pick([0] * 8 + [2, 3], rng))
        ]
        rival = pick(ids, rng)
        law = Law(
            id=card,
            name=f"Law {number}",
            text=f"The text of law {number}.",
            effects=effects,
            readings=tuple(readings),
            contradicts=(rival,) if rival != card and rng.random() < 0.2 else (),
        )
        laws.append(law)
    return Pack(id="generated", laws=tuple(laws))


def _punishment(rng: Random) -> tuple[Punishment, str]:
    punishment = pick(list(Punishment), rng)
    return punishment, "Sing a verse." * (punishment is Punishment.FORFEIT)


def _effects(
    kinds: list[Any], beside: tuple[Effect, ...], tries: int, rng: Random
) -> tuple[Effect, ...]:
    """Effects that share no clause with each other or with those `beside` them."""
    clauses = {clause for effect in beside for clause in effect.settings()}
    effects = []
    for _ in range(tries):
        kind = pick(kinds, rng)
        values = {field.name: _value(field.type, rng) for field in fields_of(kind)}
        if kind is Impeach and values["holder"] is Holder.PRESIDENT:
            del values["holder"]
        if values.get("cost") == 0:
            del values["repeatable"]
        effect = kind(**values)
        if clauses.isdisjoint(effect.settings()):
            clauses.update(effect.settings())
            effects.append(effect)
    return tuple(effects)


def _value(annotation: Any, rng: Random) -> object:
    if bounds := mark(annotation, Between):
        return pick([bounds.low, bounds.low + 1, bounds.low + 2] * 2 + [bounds.high], rng)
    if bare(annotation) is bool:
        return rng.random() < 0.3
    if issubclass(bare(annotation), Enum):
        return pick(list(annotation), rng)
    share = Fraction(pick(range(1, 7), rng), 6)
    return Threshold(share, pick(list(Basis), rng), share == 1 or rng.random() < 0.5)
