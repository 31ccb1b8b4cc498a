"""What holds in every state that play can reach."""

from itertools import takewhile

from civicgames.core.base.errors import require
from civicgames.core.decks import check_conserved, unseen
from civicgames.eupg.cards import PARTIES
from civicgames.eupg.derived import fitting, votes_missing
from civicgames.eupg.events import OpinionPlaced, PartyPassed
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.rules import card_moves
from civicgames.eupg.stances import Side, sides
from civicgames.eupg.state import State, on_table


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the amendments and the turn add up."""
    teams, players = state.seating.teams, state.setup.players
    require(len(teams) == min(players, PARTIES), "four parties play, or three with three players")
    seats = sorted(seat for team in teams for seat in team.seats)
    require(seats == list(range(players)), "every player is in one party")
    _check_selections(state)
    for standing in state.standings:
        _check_standing(state, standing)
    _check_cards(state)
    _check_debate(state)
    _check_turn(state)


def _check_selections(state: State) -> None:
    box, pack = state.selections, state.setup.pack
    for team in state.seating.teams:
        own = box.own(team.number)
        require((own is None) == (team.number in box.waiting), "a party selects once")
        if own is not None:
            connected = own in fitting(pack, team.party, own.amendment)
            require(own.amendment in team.amendments, "a party selects its own amendment")
            require(connected, "a party selects its own, connected opinion")
    shown = tuple(standing.support[0] for standing in state.standings)
    require(shown == (() if box.waiting else box.reveal()), "the showdown shows every selection")


def _check_standing(state: State, standing: Standing) -> None:
    pack, placed = state.setup.pack, standing.support + standing.opposition
    stance = pack.amendment(standing.amendment).stance
    parties = {each.party for each in placed}
    require(len(parties) == len(placed), "a party has one opinion on an amendment at most")
    for side, lying in (Side.SUPPORT, standing.support), (Side.OPPOSITION, standing.opposition):
        for each in lying:
            opinion = pack.opinion(each.opinion)
            require(opinion.party == each.party, "a party places only its own opinions")
            labelled = (each.amendment, each.side) == (standing.amendment, side)
            fits = side in sides(opinion.stances, stance)
            require(labelled and fits, "an opinion fits where it lies")
    missing = votes_missing(state.setup.rules, len(state.seating.teams), len(standing.support))
    require(standing.missing == missing, "each supporting party counts once")


def _check_cards(state: State) -> None:
    """Every card is held, on the table, dropped, or out of the game with its party."""
    pack, teams, absent = state.setup.pack, state.seating.teams, state.seating.drawn.absent
    check_conserved(pack.ids("parties"), [team.party for team in teams], filter(None, [absent]))

    proposed = [standing.amendment for standing in state.standings]
    unused = unseen([card for team in teams for card in team.amendments], proposed)
    boxed = [card.id for card in pack.amendments if card.party == absent]
    check_conserved(pack.ids("amendments"), proposed, unused, boxed)

    placed = [each.opinion for each in on_table(state)]
    boxed = [card.id for card in pack.opinions if card.party == absent]
    check_conserved(pack.ids("opinions"), *state.hands, placed, boxed)
    for team, hand in zip(teams, state.hands, strict=True):
        require(set(hand) <= set(team.opinions), "a party holds only its own opinions")


def _check_debate(state: State) -> None:
    """The table shows what the parties did."""
    placed = [it for it in state.debate if isinstance(it, OpinionPlaced)]
    made = {Placement(it.party, it.amendment, it.opinion, it.side) for it in placed}
    lying = {each for it in state.standings for each in it.support[1:] + it.opposition}
    require(made == lying, "every placement is final")
    passes = takewhile(lambda event: isinstance(event, PartyPassed), reversed(state.debate))
    passed = sorted(seat for event in passes for seat in event.seats)
    require(sorted(state.passed) == passed, "a pass lasts until the next placement")


def _check_turn(state: State) -> None:
    teams = state.seating.teams
    if state.selections.waiting:
        acting = [seat for number in state.selections.waiting for seat in teams[number].seats]
    else:
        proposed = [standing.amendment for standing in state.standings]
        for team in teams:
            taken = [each.amendment for each in on_table(state) if each.party == team.party]
            require(
                sorted(state.open_amendments[team.number]) == sorted(unseen(proposed, taken)),
                "an amendment is open to a party until it has an opinion there",
            )
        able = [seat for seat in range(state.setup.players) if card_moves(state, seat)]
        acting = [seat for seat in able if seat not in state.passed]
    require(
        sorted(state.waiting) == sorted(acting),
        "the game waits for every member of a party, until it has selected or has passed",
    )
