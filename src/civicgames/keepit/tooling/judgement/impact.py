"""What a law would do to each seat in one position. It is worked out from public facts alone."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from civicgames.core.base.cache import cached
from civicgames.core.base.values import replaced
from civicgames.keepit.business import Deed
from civicgames.keepit.laws.clause_values import Succession
from civicgames.keepit.laws.statutes import Statute
from civicgames.keepit.scoring import WINNING_POINTS
from civicgames.keepit.tooling.judgement.favours import (
    Change,
    Favour,
    Group,
    Topic,
    change_by,
    favours,
)
from civicgames.keepit.view import View

_BY_SCORE: Final = frozenset({Group.LEADER, Group.LAST_PLACE})
_BY_PLACE: Final = frozenset(Group) - _BY_SCORE - {Group.LAWLESS, Group.LONG_SERVING}


class Consequence(NamedTuple):
    """One thing that a law does.

    Attributes:
        touched: By seat, whether it falls on that seat itself, and not only on rivals.
        worths: By seat, what it is worth in points, given what it does to the rivals too.
    """

    topic: Topic
    touched: Sequence[bool]
    worths: Sequence[float]


class Impact(NamedTuple):
    """All that a law does as it passes or is flipped.

    Attributes:
        consequences: They leave out the point that a new law scores.
        scores: Those that it leaves.
        ends: Whether the game is then over.
    """

    consequences: Sequence[Consequence]
    scores: tuple[int, ...]
    ends: bool

    def worth(self, seat: int) -> float:
        """What the consequences add up to for a seat."""
        total = 0.0
        for each in self.consequences:
            total += each.worths[seat]
        return total


def of_passing(view: View, card: str, owner: int, reading: int = 0) -> Impact:
    """The impact of a card that becomes a seat's law now."""
    change, scores = change_by(view, card, reading), view.scores
    consequences = []
    if change.facedown_scores is not None or not view.constitution.facedown_scores:
        scores = _rescored(view, change, turned=change.contradicted)
        consequences.append(_points(view.scores, scores))
    scores = replaced(scores, owner, scores[owner] + 1)
    if view.law_limit is None and view.hand_sizes[view.president]:
        scores = replaced(scores, view.president, scores[view.president] + 1)
    for favour in change.favours:
        consequences.append(_consequence(favour, view, scores, view.president, owner))
    return Impact(consequences, scores, _ends(view, change, scores, view.laws_passed + 1))


def of_flipping(view: View, law: Statute) -> Impact:
    """The impact of a flip now. What the President can no longer use falls to the next one."""
    change, scores = change_by(view, law.card, law.reading), view.scores
    consequences = []
    if change.facedown_scores is not None or not view.constitution.facedown_scores:
        scores = _rescored(view, change, turned=(law.card,))
        consequences.append(_points(view.scores, scores))
    for favour in change.favours:
        consequences.append(_consequence(favour, view, scores, _next_to_use(favour, view)))
    return Impact(consequences, scores, _ends(view, change, scores, view.laws_passed))


def of_constitution(view: View) -> Impact:
    """The impact of all the laws in force, beside the base game."""
    consequences = [
        _consequence(favour, view, view.scores, view.president)
        for favour in favours(view.constitution, view.players)
    ]
    return Impact(consequences, view.scores, ends=False)


def share_of_win(scores: Sequence[int], seat: int) -> float:
    """A seat's share of the win if the game ends with these scores."""
    best = max(scores)
    return 1 / scores.count(best) if scores[seat] == best else 0


def best_hope(view: View, seat: int) -> float:
    """A seat's share of the win if all the laws that are still to pass were its own.

    In the variant a law scores for two seats, so half is as much as one can count on.
    """
    if view.law_limit is None:
        return 0.5
    left = view.law_limit - view.laws_passed
    return share_of_win(replaced(view.scores, seat, view.scores[seat] + left), seat)


def spoils(impact: Impact, view: View, seat: int) -> bool:
    """Whether a law ends the game with less of the win than a seat could still get."""
    return impact.ends and share_of_win(impact.scores, seat) < best_hope(view, seat)


def next_in_turn(view: View) -> int:
    """The seat after the President's, in the direction that the presidency passes."""
    step = -1 if view.constitution.succession is Succession.COUNTER_CLOCKWISE else 1
    return (view.president + step) % view.players


def _ends(view: View, change: Change, scores: Sequence[int], laws_passed: int) -> bool:
    if view.law_limit is None:
        return max(scores) >= WINNING_POINTS
    return laws_passed >= view.law_limit + change.extra_laws


def _next_to_use(favour: Favour, view: View) -> int:
    president = view.president
    has_use = Deed.PRESENT not in view.actions_taken and view.hand_sizes[president] >= favour.cards
    if has_use or (favour.group is Group.INCUMBENT and view.passed_this_term):
        return president
    return next_in_turn(view)


def _rescored(view: View, change: Change, turned: Iterable[str]) -> tuple[int, ...]:
    """The scores once these laws lie the other way up."""
    all_score = change.facedown_scores or False
    scores = list(view.point_cards)
    for law in view.laws:
        scores[law.owner] += all_score or law.faceup != (law.card in turned)
    return tuple(scores)


@cached(size=4096)
def _points(before: tuple[int, ...], after: tuple[int, ...]) -> Consequence:
    """Points gained and lost. A leading rival's count double."""
    gains = [new - old for old, new in zip(before, after, strict=True)]
    best = max(before)
    felt = [gain * (1 + (old == best)) for gain, old in zip(gains, before, strict=True)]
    worths = [gain - (sum(felt) - own) / len(gains) for gain, own in zip(gains, felt, strict=True)]
    return Consequence(Topic.POINTS, tuple(map(bool, gains)), tuple(worths))


def _consequence(
    favour: Favour, view: View, scores: tuple[int, ...], president: int, owner: int | None = None
) -> Consequence:
    """What a favour comes to. `owner` is the seat that gets a new law, if one does."""
    group = favour.group
    if group in _BY_SCORE:
        return _by_score(favour, scores)
    if group in _BY_PLACE:
        return _by_place(favour, view.players, president, view.president)
    seats = range(view.players)
    if group is Group.LAWLESS:
        owners = {owner, *[law.owner for law in view.laws]}
        return _shared_out(favour, tuple([seat not in owners for seat in seats]))
    barred = [terms >= favour.terms for terms in view.terms_served]
    return _shared_out(favour, tuple([False for _ in seats] if all(barred) else barred))


@cached(size=4096)
def _by_score(favour: Favour, scores: tuple[int, ...]) -> Consequence:
    """While all are level, nobody leads and nobody is last."""
    best, worst = max(scores), min(scores)
    wanted = best if favour.group is Group.LEADER else worst
    return _shared_out(favour, tuple([score == wanted and best != worst for score in scores]))


@cached(size=4096)
def _by_place(favour: Favour, players: int, president: int, sitting: int) -> Consequence:
    """`president` is the one who would use the favour, and `sitting` the one whose term it is."""
    seats = set(range(players))
    members = {
        Group.EVERYONE: seats,
        Group.PRESIDENT: {president},
        Group.INCUMBENT: {president},
        Group.OPPOSITION: seats - {president},
        Group.NEIGHBOURS: {(president + 1) % players, (president - 1) % players},
        Group.NEXT_CLOCKWISE: {(sitting + 1) % players},
        Group.NEXT_COUNTER_CLOCKWISE: {(sitting - 1) % players},
    }[favour.group]
    return _shared_out(favour, tuple([seat in members for seat in range(players)]))


@cached(size=4096)
def _shared_out(favour: Favour, touched: tuple[bool, ...]) -> Consequence:
    """A favour is worth most to a member who has it alone, and its opposite to the rest."""
    members, rivals = sum(touched), len(touched) - 1
    inside = 1 - (members - 1) / rivals / 2
    outside = -(1 + members / rivals) / 2 if members else 0
    worths = [favour.points * (inside if is_member else outside) for is_member in touched]
    return Consequence(favour.topic, touched, tuple(worths))
