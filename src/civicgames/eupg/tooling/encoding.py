"""Moves and views as numbers, for the adapters."""

from civicgames.core.features import joined, many_hot, one_hot, scaled, seat_features
from civicgames.eupg.actions import Action, Pass
from civicgames.eupg.cards import PARTIES, Pack
from civicgames.eupg.connections import Connections
from civicgames.eupg.options import Rules
from civicgames.eupg.state import Phase
from civicgames.eupg.view import View


def all_actions(players: int, rules: Rules, pack: Pack, seat: int) -> tuple[Action, ...]:
    """Every connection between an opinion and an amendment, whatever the party; then `Pass`."""
    connections = Connections.of(pack)
    actions = [
        move
        for party in pack.ids("parties")
        for move in connections.moves(seat, party, pack.ids("amendments"))
    ]
    return (*actions, Pass(seat))


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """The selections; then each party places on each rival, with all the others passing first."""
    parties = min(players, PARTIES)
    return parties + parties * (parties - 1) * parties


def features(view: View) -> dict[str, list[float]]:
    """The view as named lists. Rows are by seat or by party, and all else in the pack's order."""
    pack, seats, selection = view.pack, range(view.players), view.selection
    parties, amendments, opinions = map(pack.ids, ("parties", "amendments", "opinions"))
    support = {it.proposer: [each.opinion for each in it.support] for it in view.standings}
    opposition = {it.proposer: [each.opinion for each in it.opposition] for it in view.standings}
    missing = {it.proposer: it.missing for it in view.standings}
    return seat_features(view) | {
        "phase": one_hot(view.phase, Phase),
        "first": one_hot(view.first, seats),
        "next": many_hot(view.to_act[:1], seats),
        "parties": joined(one_hot(party, parties) for party in view.parties),
        "party": one_hot(view.party, parties),
        "amendments": many_hot(view.amendments, amendments),
        "hand": many_hot(view.hand, opinions),
        "hand_sizes": scaled(view.hand_sizes, len(opinions)),
        "selected_amendment": one_hot(selection and selection.amendment, amendments),
        "selected_opinion": one_hot(selection and selection.opinion, opinions),
        "committed": many_hot(view.parties_committed, parties),
        "proposed": many_hot([it.amendment for it in view.standings], amendments),
        "support": joined(many_hot(support.get(party, ()), opinions) for party in parties),
        "opposition": joined(many_hot(opposition.get(party, ()), opinions) for party in parties),
        "missing": scaled([missing.get(party, view.needed) for party in parties], view.needed),
        "passed": many_hot(view.parties_passed, parties),
    }
