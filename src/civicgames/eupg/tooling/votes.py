"""The count of the amendments as data. A party is one voter, and to place nothing is to abstain."""

from collections.abc import Iterator, Set

from civicgames.core.toolkit.electorate import Electorate
from civicgames.core.toolkit.minutes import ON_A_CARD, Minutes, VoteRecord, for_and_against
from civicgames.core.votes import Choice, tally
from civicgames.eupg.majority import threshold
from civicgames.eupg.view import View


def votes_counted(minutes: Minutes) -> Iterator[VoteRecord]:
    """A vote for each amendment, if the debate has ended or was stopped."""
    view: View = minutes.view
    if view.to_act:
        return
    teams = _teams(view)
    for standing in view.standings:
        placed = {each.party: Choice.YES for each in standing.support}
        placed |= {each.party: Choice.NO for each in standing.opposition}
        choices = tuple(placed.get(party, Choice.ABSTAIN) for party in teams)
        counted = tally(choices, threshold(view.rules, len(teams)))
        yield VoteRecord(
            step=minutes.step,
            question=ON_A_CARD,
            card=standing.amendment,
            proposers=teams[standing.proposer],
            voters=tuple(teams.values()),
            choices=choices,
            weights=(1,) * len(teams),
            tally=counted,
            passed=counted.passed,
        )


def electorate(view: View) -> Electorate:
    """Which parties carry an amendment, whatever opinions they hold."""
    teams = _teams(view)
    needed = threshold(view.rules, len(teams))

    def carries(coalition: Set[int]) -> bool:
        return tally(for_and_against(coalition, range(len(teams))), needed).passed

    return Electorate(voters=tuple(teams.values()), carries=carries)


def _teams(view: View) -> dict[str, tuple[int, ...]]:
    return {
        party: tuple(seat for seat in range(view.players) if view.parties[seat] == party)
        for party in view.parties
    }


def party_members(view: View, seat: int) -> tuple[int, ...]:
    """Any member may move for its party."""
    return tuple(each for each, party in enumerate(view.parties) if party == view.parties[seat])
