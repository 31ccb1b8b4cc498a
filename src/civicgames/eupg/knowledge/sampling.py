"""A whole game that fits one seat's memory: the same parties, replayed."""

from random import Random

from attrs import evolve

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.bases import recall_of
from civicgames.core.deal import Deal
from civicgames.core.decks import unseen
from civicgames.core.setup import Setup
from civicgames.core.turns import clockwise
from civicgames.eupg.actions import Oppose, Pass, Propose, Support
from civicgames.eupg.dealing import draw_parties, lay_out
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.rules import apply, legal_actions
from civicgames.eupg.stances import Side
from civicgames.eupg.state import State
from civicgames.eupg.view import Recall, View, seats_of


def sample_state(view: View, rng: Random) -> State:
    """A random state that the owner of a recall view cannot tell from the real one.

    Only the other parties' sealed selections have to be guessed.
    """
    recall: Recall = recall_of(view, View)
    setup = Setup(players=view.players, rules=view.rules, pack=view.pack, deal=_deal(view, rng))
    state = lay_out(setup)
    known = {standing.proposer: standing.support[0] for standing in view.standings}
    if view.selection:
        known[view.selection.party] = view.selection
    for team in state.seating.teams:
        if team.party in view.parties_committed:
            seat = team.seats[0]
            if selection := known.get(team.party):
                state = apply(state, Propose(seat, selection.amendment, selection.opinion))
            else:
                state = apply(state, pick(legal_actions(state, seat), rng))
    for event in recall.debate:
        if isinstance(event, PartyPassed):
            state = apply(state, Pass(event.seats[0]))
        else:
            kind = Support if event.side is Side.SUPPORT else Oppose
            state = apply(state, kind(event.seats[0], event.amendment, event.opinion))
    return evolve(state, events=view.events)


def _deal(view: View, rng: Random) -> Deal:
    """The draw that gave these parties or, if no draw could have, the teams as they are."""
    first = [view.first, *shuffled(clockwise(view.first, view.players)[1:], rng)]
    playing = seats_of(view)
    order = (*playing, *unseen(view.pack.ids("parties"), playing))
    if draw_parties(order, view.first, view.players) == view.parties:
        return Deal(parties=order, first=first)
    return Deal(teams=view.parties, parties=shuffled(order, rng), first=first)
