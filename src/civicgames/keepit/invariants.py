"""What holds in every state that play can reach."""

from civicgames.core.decks import check_conserved
from civicgames.core.errors import require
from civicgames.keepit.constitution import Power
from civicgames.keepit.effects import MOST_ACTIONS
from civicgames.keepit.scoring import QUIET_ROUNDS, WINNING_POINTS, law_limit, scores
from civicgames.keepit.state import Phase, State, deck
from civicgames.keepit.statutes import contradicted, in_force


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the laws and the terms add up."""
    pack, players, variant = state.setup.pack, state.setup.players, state.setup.rules.variant
    claim, laws, book = state.claim, state.laws, state.table.pieces.book
    decreed = claim if claim and claim.power is Power.DECREE else None
    pending = [each.card for each in (state.bill, state.enactment, decreed) if each and each.card]
    check_conserved(
        pack.ids("laws"),
        *state.hands,
        *state.points,
        state.buried,
        filter(None, state.handed),
        [law.card for law in laws],
        pending,
        state.discards,
        deck(state),
    )
    require(variant or not any(state.points + state.handed), "only the variant hands cards in")
    require(state.handed[state.president] is None, "the President hands in no card")

    for law in laws:
        require(not (law.faceup and contradicted(law, laws, book)), "faceup laws never contradict")
    require(
        (state.constitution, state.flippable) == in_force(laws, book),
        "the faceup laws are in force",
    )
    require(
        len(laws) <= state.passed <= len(laws) + len(state.discards),
        "every law that passed is in play or was discarded",
    )

    require(sum(state.served) == state.term, "every term has one President")
    require(len(state.taken) <= MOST_ACTIONS, "a term has a bounded number of actions")
    require(len(set(state.used)) == len(state.used), "a player uses a power once a term")
    require(state.term - state.active <= QUIET_ROUNDS * players, "a stalemate ends the game")
    for sanction in state.sanctions:
        require(0 <= sanction.until - state.term <= players, "a punishment lasts one round")

    over = state.phase is Phase.OVER
    require(over == (state.ending is not None) != bool(state.waiting), "somebody can move")
    require(all(state.moves[seat] for seat in state.waiting), "whoever is asked has a move")
    if not over:
        require(deck(state), "the deck's last card ends the game")
        if not variant:
            limit = law_limit(players, state.constitution.extra_laws)
            require(state.passed < limit, "the final law ends the game")
        elif state.phase is not Phase.POINT:
            require(max(scores(state)) < WINNING_POINTS, "three points end the variant")
