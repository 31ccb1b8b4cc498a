"""Whom the clauses of a constitution favour, and how one card would change that.

All of it is read from clauses, so it holds for any pack. The amounts are estimates, in points.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Final, NamedTuple, TypeAlias

from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.values import FrozenMap
from civicgames.core.votes import MAJORITY
from civicgames.keepit import derived
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.clause_values import Holder, Power, Succession
from civicgames.keepit.laws.constitution import BASE, Constitution, grant_of
from civicgames.keepit.laws.meanings import amended_by
from civicgames.keepit.view import View


class Topic(StrEnum):
    """What a law gives or takes."""

    VOTE = auto()
    POWER = auto()
    OFFICE = auto()
    PACE = auto()
    """How easily cards pass."""
    LENGTH = auto()
    POINTS = auto()


class Group(StrEnum):
    """Some of the seats. Who they are depends on the position."""

    EVERYONE = auto()
    PRESIDENT = auto()
    """Whoever is next to present a card."""
    INCUMBENT = auto()
    """Whoever is next to end a term in which they passed a law."""
    OPPOSITION = auto()
    NEIGHBOURS = auto()
    NEXT_CLOCKWISE = auto()
    NEXT_COUNTER_CLOCKWISE = auto()
    LEADER = auto()
    LAST_PLACE = auto()
    LAWLESS = auto()
    LONG_SERVING = auto()


class Favour(NamedTuple):
    """A gain for each seat in a group, or below zero a loss.

    Attributes:
        cards: How many a seat must hold to make use of it.
        terms: How many make a seat long-serving.
    """

    topic: Topic
    group: Group
    points: float
    cards: int = 0
    terms: int = 0


class Change(NamedTuple):
    """What a card changes as it comes into force, or leaves it.

    Attributes:
        favours: Those that it brings, and the opposites of those that it ends.
        extra_laws: How many laws longer the game becomes.
        facedown_scores: The new value of that clause; `None` if it stays.
        contradicted: The laws that it turns facedown.
    """

    favours: tuple[Favour, ...] = ()
    extra_laws: int = 0
    facedown_scores: bool | None = None
    contradicted: tuple[str, ...] = ()


Faceup: TypeAlias = tuple[tuple[str, int], ...]
"""Cards in force, each with its reading."""

_NONE: Final[Faceup] = ()
_POWERS: Final = {
    Power.SEIZE: 1.5,
    Power.DECREE: 1.0,
    Power.REPEAL: 0.7,
    Power.VETO: 0.6,
    Power.BLOCK: 0.5,
    Power.IMPEACH: 0.3,
    Power.VOTE_TWICE: 0.15,
}
"""What each power is worth if it costs nothing."""
_HOLDERS: Final = {
    Holder.PRESIDENT: Group.PRESIDENT,
    Holder.OPPOSITION: Group.OPPOSITION,
    Holder.NEIGHBOURS: Group.NEIGHBOURS,
    Holder.LEADER: Group.LEADER,
    Holder.LAST_PLACE: Group.LAST_PLACE,
}
"""A power that anyone may use favours nobody."""
_LASTING: Final = 1.5
"""An entrenched clause counts so many times over."""
_QUALIFIES: Final = {"override": "veto", "terms_in_a_row": "another_term"}
"""The clauses that matter only beside another."""


def change_by(view: View, card: str, reading: int) -> Change:
    """What would change if a card came into force now or, if it is in force, left it."""
    related, faceup = _related(view.pack)[card], _NONE
    for law in view.laws:
        if law.card in related and law.faceup:
            faceup += ((law.card, law.reading),)
    return _change(view.pack, view.players, faceup, card, reading)


@cached_per_owner
def one_sided(pack: Pack, players: int) -> frozenset[str]:
    """The cards that, under some reading, favour or burden somebody by themselves."""
    return frozenset(
        card
        for card, readings in derived.meanings(pack).items()
        if any(_change(pack, players, (), card, n) != Change() for n in range(len(readings)))
    )


def favours(rules: Constitution, players: int) -> Iterator[Favour]:
    """Whom a constitution favours and burdens, beside the base game."""
    for clause, favour in _by_clause(rules, players):
        lasts = rules.all_entrenched or rules.source(clause) in rules.entrenched
        yield favour._replace(points=favour.points * _LASTING) if lasts else favour


def _by_clause(rules: Constitution, players: int) -> Iterator[tuple[str, Favour]]:
    yield from _votes(rules, players)
    yield from _powers(rules, players)
    yield from _presidency(rules)
    if rules.extra_laws:
        yield "extra_laws", Favour(Topic.LENGTH, Group.LEADER, -0.2 * rules.extra_laws)


def _votes(rules: Constitution, players: int) -> Iterator[tuple[str, Favour]]:
    if more := rules.threshold.needed(players) - MAJORITY.needed(players):
        yield "threshold", Favour(Topic.PACE, Group.EVERYONE, -0.6 * more if more > 0 else 0.2)
    if rules.president_picks_voters:
        yield "president_picks_voters", Favour(Topic.VOTE, Group.OPPOSITION, -0.7)
    if not rules.president_votes:
        yield "president_votes", Favour(Topic.VOTE, Group.PRESIDENT, -0.25)
    if not rules.leader_votes:
        yield "leader_votes", Favour(Topic.VOTE, Group.LEADER, -0.5)
    if not rules.lawless_vote:
        yield "lawless_vote", Favour(Topic.VOTE, Group.LAWLESS, -1)
    if more := rules.president_weight - 1:
        yield "president_weight", Favour(Topic.POWER, Group.PRESIDENT, 0.25 * more)
    if more := rules.last_place_weight - 1:
        yield "last_place_weight", Favour(Topic.POWER, Group.LAST_PLACE, 0.25 * more)


def _powers(rules: Constitution, players: int) -> Iterator[tuple[str, Favour]]:
    for power in rules.powers:
        grant = grant_of(rules, power)
        points = _POWERS[power] * (1.5 if grant.repeatable else 1) / (1 + grant.cost / 4)
        if power is Power.VETO and rules.override:
            is_futile = rules.override.needed(players) <= MAJORITY.needed(players)
            points *= 0.2 if is_futile else 0.6
        if group := _HOLDERS.get(grant.holder):
            cards = grant.cost + (power is Power.DECREE)
            yield power.clause, Favour(Topic.POWER, group, points, cards=cards)
    if more := rules.actions - BASE.actions:
        yield "actions", Favour(Topic.POWER, Group.PRESIDENT, 0.15 * more)
    if rules.repeats and rules.actions > 1:
        yield "repeats", Favour(Topic.POWER, Group.PRESIDENT, 0.7)


def _presidency(rules: Constitution) -> Iterator[tuple[str, Favour]]:
    if rules.another_term and rules.terms_in_a_row != 1:
        yield "another_term", Favour(Topic.OFFICE, Group.INCUMBENT, 2)
    if terms := rules.term_limit:
        yield "term_limit", Favour(Topic.OFFICE, Group.LONG_SERVING, -0.5, terms=terms)
    if rules.succession is Succession.COUNTER_CLOCKWISE:
        yield "succession", Favour(Topic.OFFICE, Group.NEXT_CLOCKWISE, -0.3)
        yield "succession", Favour(Topic.OFFICE, Group.NEXT_COUNTER_CLOCKWISE, 0.3)
    elif rules.succession is not Succession.CLOCKWISE:  # Nobody names or elects a leader.
        yield "succession", Favour(Topic.OFFICE, Group.LEADER, -0.25)


@cached_per_owner(size=8192)
def _change(pack: Pack, players: int, faceup: Faceup, card: str, reading: int) -> Change:
    meanings = derived.meanings(pack)
    moved, before = meanings[card][reading], [meanings[law][read] for law, read in faceup]
    if moved in before:
        rivals, after = [], [law for law in before if law != moved]
    else:
        rivals = [law for law in before if moved.contradicts(law)]
        after = [*(law for law in before if law not in rivals), moved]
    old, new = amended_by(before), amended_by(after)
    net: dict[Favour, float] = {}
    for sign, rules in ((1, new), (-1, old)):
        for favour in favours(rules, players):
            kind = favour._replace(points=0)
            net[kind] = net.get(kind, 0) + sign * favour.points
    return Change(
        favours=tuple(kind._replace(points=net[kind]) for kind in net if abs(net[kind]) > 1e-9),
        extra_laws=new.extra_laws - old.extra_laws,
        facedown_scores=None if new.facedown_scores == old.facedown_scores else new.facedown_scores,
        contradicted=tuple(law.card for law in rivals),
    )


@cached_per_owner
def _related(pack: Pack) -> FrozenMap[str, frozenset[str]]:
    """For each card, itself and the laws that bear on what it would change.

    Few of those are ever in force together, so a change is seldom worked out twice.
    """
    clauses = {
        card: {_QUALIFIES.get(clause, clause) for each in readings for clause in each.values}
        for card, readings in derived.meanings(pack).items()
    }
    setters: dict[str, set[str]] = {}
    for card, own in clauses.items():
        for clause in own:
            setters.setdefault(clause, set()).add(card)
    related = {card: {card}.union(*(setters[it] for it in own)) for card, own in clauses.items()}
    for law in pack.laws:
        for rival in law.contradicts:
            related[law.id].add(rival)
            related[rival].add(law.id)
    for card in setters.get("all_entrenched", ()):
        related[card].update(clauses)
    return FrozenMap({card: frozenset(laws) for card, laws in related.items()})
