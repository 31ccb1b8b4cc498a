"""The library against the naive referee, on generated games."""

from random import Random

from civicgames.talk import Pact
from tests.support import DEEP
from tests.talk.referee import Referee
from tests.talk.tables import any_move, any_remark, every_voting_game, generated

EVERY_GAME = {
    *("made", "made at once", "declined", "withdrawn", "lapsed"),
    *("game-over", "unknown-card", "card-decided", "already-voted", "not-addressed"),
    *("unknown-pact", "not-pledged", "already-accepted", "already-promised"),
}


def either_way(*clauses):
    return {(status, clause) for clause in clauses for status in ("kept", "broken")}


def void(*clauses):
    return {("void", clause) for clause in clauses}


CLAUSES = {
    "eupg": either_way("placed", "placed by a team")
    | {("kept", "proposed"), ("broken", "spent elsewhere"), ("broken", "debate ended")}
    | {"cannot-vote"}
    | void("dropped"),
    "keepit": either_way("voted", "roll call", "vetoed by another")
    | {("broken", "abstained"), ("broken", "block"), ("broken", "veto")}
    | {("unknown", "secret ballot"), "contradictory-pact", "override", "variant", "powers_any_time"}
    | void("decreed", "blocked", "lapsed", "no vote", "disqualified", "game ended"),
    "ontheboard": either_way("voted", "trashed it")
    | void("trashed by another", "red box", "fell in Parliament", "game ended"),
}
SEEDS = {
    "eupg": range(30),
    "keepit": [*range(10), 13, 41, 117, 139, 177],
    "ontheboard": [*range(5), 12],
}
"""Keep It's last five reach its rare clauses early."""


def as_heard(conversation):
    promises = {}
    for promise in conversation.promises:
        promises.setdefault(promise.pact, []).append((promise.pledge, promise.status))
    return (
        [(said.step, said.remark) for said in conversation.remarks],
        {pact.id: set(pact.waiting) for pact in conversation.open_pacts},
        promises,
    )


def speak(match, referee, remark):
    refusal, codes = match.why_not_say(remark), referee.objections(remark)
    if refusal:
        assert refusal.code in codes, (match.step, remark)
        referee.seen.add(refusal.code)
        return match
    assert not codes, (match.step, remark)
    match = match.say(remark)
    pact = match.conversation(remark.seat).remarks[-1].pact
    referee.say(remark, pact.id if isinstance(remark, Pact) else getattr(remark, "pact", None))
    return match


def refereed(game, seed, most_moves=None):
    """Play a game, comparing the two after every move. Gives the clauses that were applied."""
    rng = Random(seed)
    match = generated(game, rng)
    referee, setup = Referee(match), match.state.setup
    while True:
        for _ in range(rng.choice([0, 1, 2]) * (6 if game.NAME == "eupg" else 1)):
            match = speak(match, referee, any_remark(match, rng, list(referee.offers)))
        for seat in [None, *range(setup.players)] if DEEP or not match.step % 10 else [0]:
            assert as_heard(match.conversation(seat)) == referee.conversation(seat), match.step
        if not match.to_act or match.step == most_moves:
            break
        match = match.play(any_move(match, rng))
        referee.move(match)
    options = {name for name in ("variant", "powers_any_time") if getattr(setup.rules, name, False)}
    return referee.seen | options | {vote.question for vote in match.votes}


@every_voting_game
def test_the_referee_agrees_and_applies_every_clause(game):
    seeds = range(180) if DEEP else SEEDS[game.NAME]
    most_moves = (400 if DEEP else 110) if game.NAME == "keepit" else None
    seen = set().union(*(refereed(game, seed, most_moves) for seed in seeds))
    assert (EVERY_GAME | CLAUSES[game.NAME]) - seen == set()
