"""Six plain marks of a republic, read from the clauses of a constitution."""

from collections.abc import Set
from enum import StrEnum
from itertools import chain

from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Value
from civicgames.keepit.laws.constitution import Constitution, LawId, laws_behind
from civicgames.keepit.view import View


class Mark(StrEnum):
    """Something that is true of the base game, and that a law can take away."""

    EVERYONE_VOTES = "everyone-votes"
    """No clause takes anyone's vote on a card, or lets the President take it."""
    VOTES_COUNT_ALIKE = "votes-count-alike"
    """No vote is weighted, and none can be bought."""
    LAWS_NEED_A_VOTE = "laws-need-a-vote"
    """Nobody may decree."""
    PRESIDENCY_CHANGES_HANDS = "presidency-changes-hands"
    """No President earns term after term without a limit. Being elected again does not count."""
    LAWS_CAN_BE_UNDONE = "laws-can-be-undone"
    """Entrenchment shields no law that costs another mark, and does not shield every law."""
    LAWS_STAY_THEIR_OWNERS = "laws-stay-their-owners"
    """Nobody may seize a law."""

    def __repr__(self) -> str:
        return repr(self.value)


@frozen
class LostMark(Value):
    """A `mark` that the constitution lacks, and the oldest faceup `law` that takes it away."""

    mark: Mark
    law: LawId


@frozen(kw_only=True)
class Republic(Value):
    """The marks that a constitution has `kept`, and those that it has `lost`."""

    kept: tuple[Mark, ...]
    lost: tuple[LostMark, ...]


def republic(view: View) -> Republic:
    """Which marks of a republic the constitution has now, whatever the pack."""
    if not isinstance(view, View):
        raise SetupError(f"republic takes a view of this game, not {quoted(view)}.")
    constitution = view.constitution
    costing = {
        mark: laws_behind(constitution, [clause for clause in clauses if clauses[clause]])
        for mark, clauses in _breaches(constitution).items()
    }
    costing[Mark.LAWS_CAN_BE_UNDONE] = _shields(constitution, {*chain(*costing.values())})
    return Republic(
        kept=tuple(mark for mark in Mark if not costing[mark]),
        lost=tuple(LostMark(mark, costing[mark][0]) for mark in Mark if costing[mark]),
    )


def _shields(constitution: Constitution, costly: Set[str]) -> tuple[str, ...]:
    """The laws that entrench every law, or that entrench themselves and cost another mark."""
    return tuple(
        each.law
        for each in constitution.provisions
        if (each.clause == "all_entrenched" and constitution.all_entrenched)
        or (each.clause == "entrenched" and each.law in costly)
    )


def _breaches(constitution: Constitution) -> dict[Mark, dict[str, bool]]:
    """For each mark but entrenchment's, the clauses that can take it away, and whether they do."""
    terms_are_limited = constitution.term_limit or constitution.terms_in_a_row
    return {
        Mark.EVERYONE_VOTES: {
            "president_picks_voters": constitution.president_picks_voters,
            "president_votes": not constitution.president_votes,
            "leader_votes": not constitution.leader_votes,
            "lawless_vote": not constitution.lawless_vote,
        },
        Mark.VOTES_COUNT_ALIKE: {
            "president_weight": constitution.president_weight != 1,
            "last_place_weight": constitution.last_place_weight != 1,
            "vote_twice": constitution.vote_twice is not None,
        },
        Mark.LAWS_NEED_A_VOTE: {"decree": constitution.decree is not None},
        Mark.PRESIDENCY_CHANGES_HANDS: {
            "another_term": constitution.another_term and not terms_are_limited,
        },
        Mark.LAWS_STAY_THEIR_OWNERS: {"seize": constitution.seize is not None},
    }
