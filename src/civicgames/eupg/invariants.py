"""What holds in every state that play can reach."""

from itertools import takewhile

from civicgames.core.base.errors import require
from civicgames.core.decks import check_conserved, unseen
from civicgames.eupg.cards import PARTIES
from civicgames.eupg.events import PartyPassed
from civicgames.eupg.placements import Standing
from civicgames.eupg.stances import Side, sides
from civicgames.eupg.state import State, hands, on_table, revealed, standings


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the amendments and the turn add up."""
    teams, players = state.seating.teams, state.setup.players
    require(len(teams) == min(players, PARTIES), "four parties play, or three with three players")
    seats = sorted(seat for team in teams for seat in team.seats)
    require(seats == list(range(players)), "every player is in one party")
    _check_selections(state)
    _check_debate(state)
    table = standings(state)
    _check_cards(state, table)
    for standing in table:
        _check_standing(state, standing)
    _check_turn(state, table)


def _check_selections(state: State) -> None:
    box, fitting = state.selections, state.seating.connections.fitting
    for team in state.seating.teams:
        own = box.own(team.number)
        require((own is None) == (team.number in box.waiting), "a party selects once")
        require(
            own is None
            or (own.amendment in team.amendments and own in fitting(team.party, own.amendment)),
            "a party selects its own, connected cards",
        )


def _check_debate(state: State) -> None:
    placed, shown = on_table(state), [] if state.selections.waiting else revealed(state)
    on_revealed = {each.amendment for each in placed} == {each.amendment for each in shown}
    require(on_revealed and (shown or not state.debate), "the debate is on revealed amendments")
    for side, counted in (Side.SUPPORT, state.supported), (Side.OPPOSITION, state.opposed):
        lying = [each.amendment for each in placed if each.side is side]
        require(sorted(counted) == sorted(lying), "each opinion on the table counts once")


def _check_cards(state: State, table: tuple[Standing, ...]) -> None:
    """Every card is held, on the table, dropped, or out of the game with its party."""
    pack, teams, absent = state.setup.pack, state.seating.teams, state.seating.drawn.absent
    check_conserved(pack.ids("parties"), [team.party for team in teams], filter(None, [absent]))

    proposed = [standing.amendment for standing in table]
    unused = unseen([card for team in teams for card in team.amendments], proposed)
    boxed = [card.id for card in pack.amendments if card.party == absent]
    check_conserved(pack.ids("amendments"), proposed, unused, boxed)

    placed = [each.opinion for each in on_table(state)]
    boxed = [card.id for card in pack.opinions if card.party == absent]
    check_conserved(pack.ids("opinions"), *hands(state, table), placed, boxed)


def _check_standing(state: State, standing: Standing) -> None:
    pack, placed = state.setup.pack, standing.support + standing.opposition
    stance = pack.amendment(standing.amendment).stance
    parties = {each.party for each in placed}
    require(len(parties) == len(placed), "a party has one opinion on an amendment at most")
    for each in placed:
        opinion = pack.opinion(each.opinion)
        require(opinion.party == each.party, "a party places only its own opinions")
        require(each.side in sides(opinion.stances, stance), "an opinion fits where it lies")


def _check_turn(state: State, table: tuple[Standing, ...]) -> None:
    teams, moves = state.seating.teams, state.seating.connections.moves
    if state.selections.waiting:
        acting = [teams[number] for number in state.selections.waiting]
    else:
        taken = {(each.party, each.amendment) for each in on_table(state)}
        proposed, held = [it.amendment for it in table], hands(state, table)
        for seat, team in enumerate(state.seating.team_of):
            free = tuple(card for card in proposed if (team.party, card) not in taken)
            fits = {it for it in moves(seat, team.party, free) if it.opinion in held[team.number]}
            require(set(state.choices[seat]) == fits, "a party may make every move that fits")
        passes = takewhile(lambda event: isinstance(event, PartyPassed), reversed(state.debate))
        passed = {event.party for event in passes}
        acting = [it for it in teams if state.choices[it.seats[0]] and it.party not in passed]
    members = sorted(seat for team in acting for seat in team.seats)
    require(
        sorted(state.waiting) == members,
        "the game waits for every member of a party, until it has selected or has passed",
    )
