"""A negotiator's accounts: who has pledged what, who has cheated, and what a pact would bring."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import combinations
from typing import Any, Final, Literal, NamedTuple

from civicgames.bots.gist import Gist
from civicgames.core.game import A, Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.trading import Stake
from civicgames.talk import Pact, Pledge, ProposedPact, debated
from civicgames.talk.history import new_promises
from civicgames.talk.pledging import why_no_pledge
from civicgames.talk.refusals import why_repeated
from civicgames.talk.rehearsal import check_from_view

_LATER_DISCOUNT: Final = 0.8
"""What a vote on a future card is worth, as a share of one on a card under debate."""
_CHEAT_PENALTY: Final = 2
"""How many points less a card is worth if its proposer has broken a promise."""


class _Vote(NamedTuple):
    """The vote that a pledge commits to, however it was worded. `voter` is a team's first seat."""

    voter: int
    choice: Literal["yes", "no"]
    card: str | None
    proposer: int


class Ledger:
    """The stakes, teams and promises at one moment, as far as one seat knows them.

    Attributes:
        team: For each seat, the seats that it votes as one with, itself included.
        debated: The stakes of the cards before the table.
        owed: The open promises of the seat's team.
        cheats: The seats of the other teams that it knows to have broken a promise.
    """

    def __init__(self, game: Game, view: Any, gist: Gist) -> None:
        self._game, self._view = game, view
        self._trading = Toolkit.of(game).trades
        self._stakes, cards = self._trading.stakes(view), debated(game, view)
        teams = {seat: tuple(team) for team in self._trading.teams(view) for seat in team}
        unsettled = gist.open_promises
        self._promises = list(unsettled)
        self._pledged = [it.pledge for it in unsettled]

        self.seat: int = view.seat
        self.team = [teams.get(seat, (seat,)) for seat in range(view.players)]
        self.debated = [stake for stake in self._stakes if stake.card in cards]
        own = self.team[self.seat]
        self.owed = [it for it in unsettled if it.pledge.seat in own]
        self.cheats = {seat for breaker in gist.breakers for seat in self.team[breaker]} - set(own)

    def enter(self, pledges: Iterable[Pledge]) -> None:
        """Count on these pledges from here on, as if they were promises."""
        self._pledged += pledges

    def accept(self, pact: ProposedPact) -> None:
        """Count on a pact that this seat agrees to. If it waits for no other, it is made."""
        self.enter(pact.pledges)
        if pact.waiting == (self.seat,):
            self._promises += new_promises(pact, pact.step, self._promises)

    def repeats(self, pact: Pact) -> bool:
        """Whether the pact's hearers hold one of its pledges already."""
        return why_repeated(self._game, self._view, pact, self._promises) is not None

    def suits(self, pledges: Sequence[Pledge], *seats: int) -> bool:
        """Whether these seats would gain by the pledges, and all could be kept beside the rest."""
        if any(self.gain(pledges, seat) <= 0 for seat in seats):
            return False
        if any(it.seat in self.team[self.seat] and not self._stake(it) for it in pledges):
            return False  # The bot pledges nothing on a card that it cannot value.
        if any((stake := self._stake(it)) and it.seat in stake.voteless for it in pledges):
            return False
        if any(
            check_from_view(partial(why_no_pledge, self._game, it), self._view) for it in pledges
        ):
            return False
        return all(
            self._can_keep([it for it in (*self._pledged, *pledges) if it.seat in team])
            for team in {self.team[pledge.seat] for pledge in pledges}
        )

    def gain(self, pledges: Iterable[Pledge], seat: int) -> float:
        """What a seat gains by those of the votes that are not pledged already."""
        known, total = self._votes(self._pledged), 0.0
        for vote, stake in self._votes(pledges).items():
            if vote not in known:
                worth = stake.worth[seat] - _CHEAT_PENALTY * (stake.proposer in self.cheats)
                worth *= 1 if stake in self.debated else _LATER_DISCOUNT
                total += worth if vote.choice == "yes" else -worth
        return total

    def fitting(self, actions: Sequence[A], kept: Iterable[Pledge]) -> Sequence[A]:
        """The moves that keep these pledges and, where those leave it free, hinder the cheats."""
        due = _on_known_cards(self._votes(kept))
        pledged = {pledge.card for pledge in due}
        for stake in self.debated:
            if stake.proposer in self.cheats and stake.card not in pledged:
                yes, no = Pledge(self.seat, "yes", stake.card), Pledge(self.seat, "no", stake.card)
                helping = self._trading.honouring(self._view, actions, [yes])
                actions = [action for action in actions if action not in helping] or actions
                if self.suits([no], self.seat):
                    self.enter([no])
                    due.append(no)
        return (due and self._trading.honouring(self._view, actions, due)) or actions

    def next_card(self, seat: int) -> Stake | None:
        """The stake of a team's card that is before the table, or else of its next one."""
        stakes = self.debated + [stake for stake in self._stakes if stake.card is None]
        return next((stake for stake in stakes if stake.proposer in self.team[seat]), None)

    def _stake(self, pledge: Pledge) -> Stake | None:
        if pledge.proposer is not None:
            return self.next_card(pledge.proposer)
        return next((stake for stake in self._stakes if stake.card == pledge.card), None)

    def _votes(self, pledges: Iterable[Pledge]) -> dict[_Vote, Stake]:
        return {
            _Vote(self.team[it.seat][0], it.choice, stake.card, stake.proposer): stake
            for it in pledges
            if (stake := self._stake(it))
        }

    def _can_keep(self, pledges: Iterable[Pledge]) -> bool:
        votes = self._votes(pledges)
        return not _clash(votes) and self._trading.can_keep(self._view, _on_known_cards(votes))


def _on_known_cards(votes: Iterable[_Vote]) -> list[Pledge]:
    return [Pledge(vote.voter, vote.choice, card=vote.card) for vote in votes if vote.card]


def _clash(votes: Collection[_Vote]) -> bool:
    """Whether one voter's votes could come to both a yes and a no on one card."""
    return any(
        one.choice != other.choice
        and one.proposer == other.proposer
        and (one.card == other.card or None in (one.card, other.card))
        for one, other in combinations(votes, 2)
    )
