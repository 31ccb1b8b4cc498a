"""What a debrief may know of a match. Nothing else in the debrief reads the match itself."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from attrs import asdict, evolve, frozen

from civicgames.analysis.estimates import Estimates
from civicgames.catalog.lookup import portable
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import FrozenMap
from civicgames.core.game import Game
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.story import Story
from civicgames.core.votes import Choice
from civicgames.core.words.languages import voice_for
from civicgames.matches.match import AnyMatch, Match
from civicgames.matches.reading import heard_by, voting_steps, was_open
from civicgames.talk import Promise, PromiseStatus, Said
from civicgames.talk.hearing import Handover


@frozen(kw_only=True, repr=False, eq=False)
class Witnessed:
    """What a spectator saw, and the promises that a seat heard.

    Attributes:
        last_played: The view after the last move, which a stop has not changed.
        stand_ins: For each open move that was made for a player, its step and that party's seats.
        cast_at: For each vote and voter, the step at which it made its choice. It is `None` if no
            choice was shown, or if the player did not make it.
        made_in: For each pact's id, how many hand-overs came before it was made.
        review: The seat's or a spectator's, if there is one.
        decided_from: For the step of each of its `moves`, the seat's view before it.
    """

    game: Game
    views: tuple[Any, ...]
    last_played: Any
    votes: tuple[VoteRecord, ...]
    outcome: Outcome
    stopped: bool
    handovers: tuple[Handover, ...]
    stand_ins: Mapping[int, tuple[int, ...]]
    cast_at: Mapping[VoteRecord, tuple[int | None, ...]]
    seat: int | None
    promises: tuple[Promise, ...]
    whispered: tuple[str, ...]
    made_in: Mapping[str, int]
    review: Estimates | None = None
    decided_from: Mapping[int, Any] = FrozenMap()

    def is_of_same_game(self, other: "Witnessed") -> bool:
        """Whether a spectator saw the same in both."""
        mine, theirs = ((it.views, it.cast_at, it.stand_ins, it.handovers) for it in (self, other))
        return mine == theirs

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Witnessed, **asdict(self, recurse=False) | {"game": portable(self.game)}), ()


def witness(match: AnyMatch, seat: int | None, purpose: str) -> Witnessed:
    """Read a finished match. It shows a stand-in only where it shows the move too."""
    if not isinstance(match, Match):
        raise SetupError(f"A {purpose} is of a Match, not {quoted(match)}.")
    if (outcome := match.outcome) is None:
        raise SetupError(
            f"A {purpose} needs a finished game, and this one is at step {match.step}. "
            "For the game so far, give match.stop()."
        )
    heard, views, votes = match.conversation(seat), match.views(None), match.votes
    secret = {said.pact.id for said in heard.remarks if said.pact and said.pact.to is not None}
    names = voice_for("en", None, len(outcome.scores)).names
    authors = _Authors(match, Story(views=views, votes=votes, pack=views[0].pack, names=names))
    promises = tuple(map(authors.judged, heard.promises))
    return Witnessed(
        game=match.game,
        views=views,
        last_played=authors.last_played,
        votes=votes,
        outcome=outcome,
        stopped=match.stopped,
        handovers=match.handovers,
        stand_ins=authors.open_stand_ins(),
        cast_at={vote: authors.steps(vote) for vote in votes},
        seat=heard.seat,
        promises=promises,
        whispered=tuple(dict.fromkeys(each.pact for each in promises if each.pact in secret)),
        made_in=_periods_of_pacts(match, heard.seat, promises),
    )


def own_steps(match: AnyMatch, seat: int | None) -> list[int]:
    """The steps of the moves that a seat's player, or its party, chose since it sat down."""
    if seat is None:
        return []
    party = Toolkit.of(match.game).party_members(match.view(None), seat)
    since = max((each.step for each in match.handovers if each.seat == seat), default=0)
    chosen = set(range(since, match.step)).difference(match.stand_ins)
    return [at + 1 for at, move in enumerate(match.actions) if at in chosen and move.seat in party]


class _Authors:
    """Tells who made the moves of a match. It knows of every stand-in, secret ones included."""

    def __init__(self, match: AnyMatch, story: Story) -> None:
        self._match, self._story, self._toolkit = match, story, Toolkit.of(match.game)
        self._stand_ins = {index + 1 for index in match.stand_ins}
        self._voting = voting_steps(match)
        self.last_played = match.game.view(match.state, None)

    def open_stand_ins(self) -> dict[int, tuple[int, ...]]:
        """The last vote in a secret ballot changes the totals, but it is not open."""
        secret = {vote.step for vote in self._story.votes if not any(vote.choices)}
        actions, members = self._match.actions, self._toolkit.party_members
        return {
            step: tuple(members(self.last_played, actions[step - 1].seat))
            for step in sorted(self._stand_ins - secret)
            if was_open(self._match, step)
        }

    def steps(self, vote: VoteRecord) -> tuple[int | None, ...]:
        return tuple(self._step(vote, voter) for voter in range(len(vote.voters)))

    def judged(self, promise: Promise) -> Promise:
        """A promise that only a stand-in kept is nobody's merit."""
        if promise.status is PromiseStatus.KEPT and promise.settled is not None:
            step = self._last_vote(promise.pledge.seat, promise.settled)
            if step in self._stand_ins:
                return evolve(promise, status=PromiseStatus.VOID)
        return promise

    def _step(self, vote: VoteRecord, voter: int) -> int | None:
        choice = vote.choices[voter]
        if choice is None or (choice is Choice.ABSTAIN and self._was_cut_short(vote)):
            return None
        step = self._toolkit.debrief.cast_at(self._story, vote, voter)
        step = step or self._last_vote(vote.voters[voter][0], vote.step) or vote.step
        return None if step in self._stand_ins else step

    def _was_cut_short(self, vote: VoteRecord) -> bool:
        """Whether the stop brought a vote to its count, so that some had yet to choose."""
        match = self._match
        is_last = match.stopped and vote.step == match.step
        return is_last and vote not in evolve(match, stopped=False).votes

    def _last_vote(self, seat: int, until: int) -> int | None:
        steps = self._voting.get(seat, [])
        count = bisect_right(steps, until)
        return steps[count - 1] if count else None


def _periods_of_pacts(
    match: AnyMatch, seat: int | None, promises: Sequence[Promise]
) -> dict[str, int]:
    periods, period = {}, 0
    for notice in heard_by(match, seat).notices:
        period += isinstance(notice, Handover)
        if isinstance(notice, Said) and notice.pact:
            periods[notice.pact.id] = period
    return {each.pact: periods[each.pact] for each in promises}
