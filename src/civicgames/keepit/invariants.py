"""What holds in every state that play can reach."""

from civicgames.core.base.errors import require
from civicgames.core.decks import check_conserved
from civicgames.keepit import lawbook
from civicgames.keepit.effects import MOST_ACTIONS
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.scoring import QUIET_ROUNDS, WINNING_POINTS, law_limit, scores
from civicgames.keepit.state import Phase, State


def check_invariants(state: State) -> None:
    """Raise `InvariantError` unless the cards, the laws and the terms add up."""
    pack, players, variant = state.setup.pack, state.setup.players, state.setup.rules.variant
    claim, laws = state.claim, state.laws
    decreed = claim if claim and claim.power is Power.DECREE else None
    pending = [each.card for each in (state.bill, state.enactment, decreed) if each and each.card]
    check_conserved(
        pack.ids("laws"),
        *state.hands,
        *state.point_cards,
        state.unseen_discards,
        filter(None, state.handed_in),
        [law.card for law in laws],
        pending,
        state.discards,
        state.deck,
    )
    require(
        variant or not any(state.point_cards + state.handed_in), "only the variant hands cards in"
    )
    require(state.handed_in[state.president] is None, "the President hands in no card")

    for law in laws:
        require(
            not (law.faceup and lawbook.rivals(pack, law, laws)), "faceup laws never contradict"
        )
    require(state.constitution == lawbook.constitution(pack, laws), "the faceup laws are in force")
    require(
        len(laws) <= state.laws_passed <= len(laws) + len(state.discards),
        "every law that passed is in play or was discarded",
    )

    require(sum(state.terms_served) == state.term, "every term has one President")
    require(len(state.actions_taken) <= MOST_ACTIONS, "a term has a bounded number of actions")
    require(
        len(set(state.powers_used)) == len(state.powers_used), "a used power is noted once a term"
    )
    require(
        state.term - state.last_active_term <= QUIET_ROUNDS * players, "a stalemate ends the game"
    )
    for sanction in state.sanctions:
        require(0 <= sanction.until - state.term <= players, "a punishment lasts one round")

    if state.bill and state.bill.disqualified:
        require(state.setup.rules.accuse_in_debate, "only a debate's accusations disqualify")

    over = state.phase is Phase.OVER
    require(over == (state.ending is not None) != bool(state.waiting), "somebody can move")
    require(all(state.moves[seat] for seat in state.waiting), "whoever is asked has a move")
    if not over:
        require(state.deck, "the deck's last card ends the game")
        if not variant:
            limit = law_limit(players, state.constitution.extra_laws)
            require(state.laws_passed < limit, "the final law ends the game")
        elif state.phase is not Phase.POINT:
            require(max(scores(state)) < WINNING_POINTS, "three points end the variant")
