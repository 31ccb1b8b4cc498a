"""What the search needs to look ahead: likely states, and how a position is likely to end."""

from collections.abc import Sequence
from math import tanh
from random import Random
from typing import Final

from attrs import evolve

from civicgames.core.sealed import Sealed
from civicgames.core.toolkit.odds import chance_of
from civicgames.core.votes import Choice
from civicgames.ontheboard.cards import Fate, Law
from civicgames.ontheboard.conditions import council_support, locked_by, supporters
from civicgames.ontheboard.derived import charter_points, involved_seats, responsible_seats
from civicgames.ontheboard.knowledge.sampling import sample_state
from civicgames.ontheboard.parliament import count_parliament, meps_in, with_soft_power
from civicgames.ontheboard.rules import apply, legal_actions
from civicgames.ontheboard.state import Phase, State
from civicgames.ontheboard.tooling.favours import count_favours
from civicgames.ontheboard.tooling.policy import ENVY, goodwill, heuristic
from civicgames.ontheboard.view import View
from civicgames.ontheboard.view import view as view_of

_LAST_LAWS: Final = 3
"""With this many laws left, or fewer, the search plays the game out instead of estimating."""
_USUAL_HELP: Final = 0.6
"""The share of yes votes that a seat is expected to give to others' laws."""
_DOUBT: Final = 0.7
"""The points that make a seat nearly sure to act for a gain, or against a loss."""


def likely_state(view: View, rng: Random) -> State:
    """A sampled state in which the heuristic has made the rivals' sealed choices."""
    state, seats = sample_state(view, rng), tuple(range(view.players))
    if view.phase is Phase.COUNCIL:
        ballot: Sealed[Choice] = Sealed.among(seats, view.players)
        state = evolve(state, waiting=seats, ballot=ballot)
    elif view.phase is Phase.SETUP:  # The view has the rivals' cards as blank.
        state = evolve(
            state, waiting=seats, meps=view.meps, powers=view.powers, priorities=view.priorities
        )
    for rival in seats:
        while rival != view.seat and rival in state.waiting:
            seen = view_of(state, rival, recall=view.phase is Phase.COUNCIL)
            state = apply(state, heuristic(seen, legal_actions(state, rival), rng))
    return state


def appraise(start: State, state: State) -> Sequence[float] | None:
    """The Points Track, and what each law to come is likely to pay.

    It waits until the institutions are formed or the law at hand is decided, and leaves the last
    few laws to be played.
    """
    to_come = state.agenda + state.stack
    undecided = start.phase is not Phase.SETUP and state.agenda == start.agenda
    if state.phase is not Phase.AGENDA or undecided or len(to_come) <= _LAST_LAWS:
        return None
    pack, helpfulness = state.setup.pack, _helpfulness(state, len(to_come))
    responsible = responsible_seats(pack, state.commission)
    prospects = list(map(float, state.scores))
    for law in to_come:
        holders = involved_seats(pack, state.commission, law)
        if_enacted = charter_points(pack, law, Fate.ENACTED)
        if_defeated = charter_points(pack, law, Fate.DEFEATED)
        gains = [
            if_enacted[charter] + (seat in holders) - if_defeated[charter]
            for seat, charter in enumerate(state.charters)
        ]
        chance = _chance_enacted(
            state, pack.law(law), responsible[law], gains, len(holders), helpfulness
        )
        for seat, gain in enumerate(gains):
            prospects[seat] += if_defeated[state.charters[seat]] + chance * gain
    return prospects


def _helpfulness(state: State, laws_to_come: int) -> list[float]:
    """Each seat's share of yes votes on others' laws, as the votes to come will dilute it."""
    favours, unknown = count_favours(state.setup.players, state.history), 1 + laws_to_come / 6
    return [
        (granted + unknown * _USUAL_HELP) / (asked + unknown)
        for granted, asked in zip(favours.granted, favours.asked, strict=True)
    ]


def _chance_enacted(
    state: State,
    law: Law,
    proposer: int,
    gains: Sequence[int],
    holders: int,
    helpfulness: Sequence[float],
) -> float:
    """The chance that its commissioner submits a law, and that both chambers pass it."""
    if not _carries(state, law, proposer):
        return 0
    envy = ENVY * holders / len(gains)
    submitted = _chance_for(2 * (gains[proposer] - envy)) / (2 if locked_by(law, state) else 1)
    if council_support(law, state):
        return submitted
    chances = [
        _chance_for(gain - envy + goodwill(helpfulness[proposer], state.scores[proposer] - score))
        for gain, score in zip(gains, state.scores, strict=True)
    ]
    chances[proposer] = 1
    # Hard Power only breaks ties, so it is a small part of a vote.
    weights = [100 + state.power(seat).hard for seat in range(len(gains))]
    return submitted * chance_of(sum(weights) // 2 + 1, weights, chances)


def _carries(state: State, law: Law, proposer: int) -> bool:
    """Whether the Parliament would pass the law, with the proposer's Soft Power."""
    pack, parties = state.setup.pack, supporters(law, state)
    count = count_parliament(pack, state.parliament, parties)
    own = meps_in(pack, state.meps[proposer], parties)
    return count.passed or with_soft_power(count, own, state.power(proposer).soft).passed


def _chance_for(stake: float) -> float:
    """The chance that a seat backs what is worth so many points to it."""
    return (1 + tanh(stake / _DOUBT)) / 2
