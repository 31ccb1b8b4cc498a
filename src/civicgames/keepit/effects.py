"""The vocabulary of laws. An effect does one thing: it gives values to clauses.

A pack file names an effect by its class, in any case and with or without hyphens:
`"two-thirds"`, or `{ type = "decree", cost = 1 }`.
"""

from fractions import Fraction
from typing import Annotated, ClassVar, Final, TypeAlias

from attrs import field, frozen

from civicgames.core.base.annotations import Between
from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import SetupError
from civicgames.core.base.values import Tagged
from civicgames.core.votes import MAJORITY, Basis, Threshold
from civicgames.keepit.laws.clause_values import Ballot, Grant, Holder, Power, Succession
from civicgames.keepit.laws.settings import Settings, abolishes, listed_in, sets
from civicgames.keepit.laws.thresholds import TWO_THIRDS, Needs

MOST_ACTIONS: Final = 5
MOST_COST: Final = 5
MOST_TERMS: Final = 20
MOST_WEIGHT: Final = 5

Cost = Annotated[int, Between(0, MOST_COST)]
Weight = Annotated[int, Between(1, MOST_WEIGHT)]
Terms = Annotated[int, Between(1, MOST_TERMS)]


@frozen
class _Effect(Checked, Tagged):
    """The base of all effects.

    An effect with no fields lists its values in `_SETS`. One with fields is `@frozen`, and
    overrides `settings`.
    """

    _SETS: ClassVar[Settings]

    def settings(self) -> Settings:
        """The value that it gives to each of its clauses."""
        return self._SETS


@frozen
class _Empowers(_Effect):
    """A power. Each `holder` may use it once a term, or more often if it is `repeatable`."""

    holder: Holder = Holder.PRESIDENT
    cost: Cost = 1
    repeatable: bool = field(default=False, kw_only=True)

    def check(self) -> None:
        if self.repeatable and not self.cost:
            raise SetupError("A repeatable power must cost at least one card.")

    def _grant(self, needs: Threshold | None = None) -> Grant:
        return Grant(holder=self.holder, cost=self.cost, needs=needs, repeatable=self.repeatable)


# Threshold


@frozen
class VotesNeeded(_Effect):
    """A card `needs` this threshold."""

    needs: Needs

    def settings(self) -> Settings:
        return sets(threshold=self.needs)


class SimpleMajority(_Effect):
    """A card needs more than half of those entitled to vote, as in the base game."""

    __slots__ = ()
    _SETS = sets(threshold=MAJORITY)


class TwoThirds(_Effect):
    """A card needs at least two thirds of those entitled to vote."""

    __slots__ = ()
    _SETS = sets(threshold=TWO_THIRDS)


class Unanimity(_Effect):
    """A card needs all of those entitled to vote."""

    __slots__ = ()
    _SETS = sets(threshold=Threshold(Fraction(1), ties_pass=True))


class TiesPass(_Effect):
    """A card needs at least half of those entitled to vote."""

    __slots__ = ()
    _SETS = sets(threshold=Threshold(ties_pass=True))


class MajorityOfVotesCast(_Effect):
    """A card needs more votes for than against."""

    __slots__ = ()
    _SETS = sets(threshold=Threshold(of=Basis.CAST))


# Franchise


class PresidentPicksVoters(_Effect):
    """The President may bar any players from the vote on each card."""

    __slots__ = ()
    _SETS = sets(president_picks_voters=True)


class PresidentBarsNobody(_Effect):
    """The President may not pick the voters, as in the base game."""

    __slots__ = ()
    _SETS = sets(president_picks_voters=False)


class PresidentLosesVote(_Effect):
    """The President has no vote on cards."""

    __slots__ = ()
    _SETS = sets(president_votes=False)


class LeaderLosesVote(_Effect):
    """Players in the lead have no vote on cards."""

    __slots__ = ()
    _SETS = sets(leader_votes=False)


class NoLawNoVote(_Effect):
    """Players with no law in front of them have no vote on cards."""

    __slots__ = ()
    _SETS = sets(lawless_vote=False)


class EveryoneVotes(_Effect):
    """No law takes away anyone's vote, as in the base game."""

    __slots__ = ()
    _SETS = sets(
        president_picks_voters=False,
        president_votes=True,
        leader_votes=True,
        lawless_vote=True,
    )


# Weight


@frozen
class PresidentCounts(_Effect):
    """The President's vote on a card counts so many `times`."""

    times: Weight = 2

    def settings(self) -> Settings:
        return sets(president_weight=self.times)


@frozen
class LastPlaceCounts(_Effect):
    """A vote on a card from last place counts so many `times`."""

    times: Weight = 2

    def settings(self) -> Settings:
        return sets(last_place_weight=self.times)


class EqualVotes(_Effect):
    """Every vote counts once, as in the base game."""

    __slots__ = ()
    _SETS = sets(president_weight=1, last_place_weight=1, vote_twice=None)


# Ballot


class SecretBallot(_Effect):
    """A vote on a card shows only its totals."""

    __slots__ = ()
    _SETS = sets(ballot=Ballot.SECRET)


class RollCall(_Effect):
    """Votes on a card are cast aloud, clockwise from the President."""

    __slots__ = ()
    _SETS = sets(ballot=Ballot.ROLL_CALL)


class NoAbstaining(_Effect):
    """Nobody may abstain on a card."""

    __slots__ = ()
    _SETS = sets(abstaining=False)


# Powers


@frozen
class Veto(_Empowers):
    """The holder may strike down a card that has won its vote."""

    cost: Cost = 0

    def settings(self) -> Settings:
        return sets(veto=self._grant())


@frozen
class Override(_Effect):
    """A vetoed card is voted on again, and passes if it gets what it `needs`."""

    needs: Needs = TWO_THIRDS

    def settings(self) -> Settings:
        return sets(override=self.needs)


@frozen
class Impeach(_Empowers):
    """The holder may call a vote that ends the President's term."""

    holder: Holder = Holder.OPPOSITION
    cost: Cost = 1
    needs: Needs = MAJORITY

    def check(self) -> None:
        super().check()
        if self.holder is Holder.PRESIDENT:
            raise SetupError("Presidents cannot impeach themselves; name another holder.")

    def settings(self) -> Settings:
        return sets(impeach=self._grant(self.needs))


@frozen
class Decree(_Empowers):
    """The holder may pass a card from their hand with no vote."""

    cost: Cost = 2

    def settings(self) -> Settings:
        return sets(decree=self._grant())


class Repeal(_Empowers):
    """The holder may discard a law in play."""

    __slots__ = ()

    def settings(self) -> Settings:
        return sets(repeal=self._grant())


class Seize(_Empowers):
    """The holder may take another player's law."""

    __slots__ = ()

    def settings(self) -> Settings:
        return sets(seize=self._grant())


@frozen
class Block(_Empowers):
    """The holder may have a presented card discarded before its vote."""

    holder: Holder = Holder.ANYONE
    cost: Cost = 1

    def settings(self) -> Settings:
        return sets(block=self._grant())


@frozen
class VoteTwice(_Empowers):
    """The holder may have their vote on a presented card count double."""

    holder: Holder = Holder.ANYONE
    cost: Cost = 1

    def settings(self) -> Settings:
        return sets(vote_twice=self._grant())


@frozen
class Abolish(_Effect):
    """Nobody holds this `power`, as in the base game."""

    power: Power

    def settings(self) -> Settings:
        return abolishes(self.power)


# Actions


@frozen
class Actions(_Effect):
    """A term has up to `count` actions."""

    count: Annotated[int, Between(1, MOST_ACTIONS)]

    def settings(self) -> Settings:
        return sets(actions=self.count)


class RepeatsAllowed(_Effect):
    """The President may take the same action again in a term."""

    __slots__ = ()
    _SETS = sets(repeats=True)


# Succession


class Clockwise(_Effect):
    """The presidency passes clockwise, as in the base game."""

    __slots__ = ()
    _SETS = sets(succession=Succession.CLOCKWISE)


class CounterClockwise(_Effect):
    """The presidency passes counter-clockwise."""

    __slots__ = ()
    _SETS = sets(succession=Succession.COUNTER_CLOCKWISE)


class NamedSuccessor(_Effect):
    """The President names another player as the next."""

    __slots__ = ()
    _SETS = sets(succession=Succession.NAMED)


@frozen
class Election(_Effect):
    """The next President is whoever gets the votes that an election `needs`."""

    needs: Needs = MAJORITY

    def settings(self) -> Settings:
        return sets(succession=Succession.ELECTED, election=self.needs)


class AnotherTerm(_Effect):
    """A President who passes a law serves the next term too."""

    __slots__ = ()
    _SETS = sets(another_term=True)


@frozen
class TermLimit(_Effect):
    """Nobody who has served so many `terms` in all may serve again."""

    terms: Terms = 2

    def settings(self) -> Settings:
        return sets(term_limit=self.terms)


@frozen
class TermsInARow(_Effect):
    """Nobody who has served so many `terms` in a row may serve the next."""

    terms: Terms = 1

    def settings(self) -> Settings:
        return sets(terms_in_a_row=self.terms)


# Hands


@frozen
class DrawEachTerm(_Effect):
    """The President draws so many `cards` as a term begins."""

    cards: Annotated[int, Between(1, 10)] = 1

    def settings(self) -> Settings:
        return sets(draw_each_term=self.cards)


@frozen
class RedrawSize(_Effect):
    """A redraw gives so many `cards`."""

    cards: Annotated[int, Between(1, 10)]

    def settings(self) -> Settings:
        return sets(redraw=self.cards)


class OpenHands(_Effect):
    """Everyone sees every hand."""

    __slots__ = ()
    _SETS = sets(open_hands=True)


class ClosedHands(_Effect):
    """Hands are secret, as in the base game."""

    __slots__ = ()
    _SETS = sets(open_hands=False)


# Flipping


@frozen
class FlipNeedsVote(_Effect):
    """A flip is put to a vote, and happens if it gets what it `needs`."""

    needs: Needs = MAJORITY

    def settings(self) -> Settings:
        return sets(flip_vote=self.needs)


class NoFlippingOwn(_Effect):
    """Presidents may not flip the laws in front of them."""

    __slots__ = ()
    _SETS = sets(flip_own=False)


class Entrenched(_Effect):
    """While faceup, this law cannot be flipped or repealed."""

    __slots__ = ()
    _SETS = listed_in("entrenched")


class EntrenchAll(_Effect):
    """No faceup law can be flipped or repealed."""

    __slots__ = ()
    _SETS = sets(all_entrenched=True)


# Ending


class FacedownScoresNothing(_Effect):
    """Only faceup laws score."""

    __slots__ = ()
    _SETS = sets(facedown_scores=False)


@frozen
class ShorterGame(_Effect):
    """The game ends so many `laws` sooner."""

    laws: Annotated[int, Between(1, 12)] = 2

    def settings(self) -> Settings:
        return sets(extra_laws=-self.laws)


@frozen
class LongerGame(_Effect):
    """The game ends so many `laws` later."""

    laws: Annotated[int, Between(1, 12)] = 2

    def settings(self) -> Settings:
        return sets(extra_laws=self.laws)


# Conduct


class TableLaw(_Effect):
    """The card asks for conduct that only people can see, and is upheld by accusation."""

    __slots__ = ()
    _SETS = listed_in("table_laws")


Effect: TypeAlias = (
    VotesNeeded
    | SimpleMajority
    | TwoThirds
    | Unanimity
    | TiesPass
    | MajorityOfVotesCast
    | PresidentPicksVoters
    | PresidentBarsNobody
    | PresidentLosesVote
    | LeaderLosesVote
    | NoLawNoVote
    | EveryoneVotes
    | PresidentCounts
    | LastPlaceCounts
    | EqualVotes
    | SecretBallot
    | RollCall
    | NoAbstaining
    | Veto
    | Override
    | Impeach
    | Decree
    | Repeal
    | Seize
    | Block
    | VoteTwice
    | Abolish
    | Actions
    | RepeatsAllowed
    | Clockwise
    | CounterClockwise
    | NamedSuccessor
    | Election
    | AnotherTerm
    | TermLimit
    | TermsInARow
    | DrawEachTerm
    | RedrawSize
    | OpenHands
    | ClosedHands
    | FlipNeedsVote
    | NoFlippingOwn
    | Entrenched
    | EntrenchAll
    | FacedownScoresNothing
    | ShorterGame
    | LongerGame
    | TableLaw
)
