"""An example for each sentence of the manual's table of what a pledge means."""

import pytest

from civicgames import Deal, Match, eupg, keepit, ontheboard
from civicgames.keepit import Pass, Present, UsePower, Vote, effects
from civicgames.talk import Pact, Pledge
from tests.support import finished


def pledged(match, *pledges):
    for pledge in pledges:
        match = match.say(Pact(pledge.seat, (pledge,)))
    return match


def played(match, *moves):
    for move in moves:
        match = match.play(move)
    return match


def statuses(match):
    return [promise.status for promise in match.conversation(None).promises]


def refusal(match, pledge):
    return match.why_not_say(Pact(pledge.seat, (pledge,))).code


WATER, RIVER = "drinking-water-first", "one-river-many-flags"
SELECTIONS = [
    eupg.Propose(0, WATER, "a-ward-without-water"),
    eupg.Propose(1, "no-fast-track-for-dams", "salt-in-the-bay"),
    eupg.Propose(2, "save-it-and-sell-it", "prices-tell-the-truth"),
    eupg.Propose(3, "help-by-consent", "ask-us-first"),
]
PARTIES = ["solidarity", "ecology", "liberty", "tradition"]
SELECTING = Match.start(eupg, 6, deal=Deal(first=[0], parties=PARTIES))
DEBATING = played(SELECTING, *SELECTIONS)


def test_eupg_yes_is_support_and_no_is_opposition_by_any_member_of_the_party():
    match = pledged(DEBATING, Pledge(1, "yes", WATER), Pledge(2, "no", proposer=4))
    match = played(
        match, eupg.Support(5, WATER, RIVER), eupg.Oppose(2, WATER, "somebody-earned-that-money")
    )
    assert statuses(match) == ["kept", "kept"]


def test_eupg_settles_when_the_party_places_or_proposes():
    match = played(pledged(SELECTING, Pledge(0, "yes", WATER)), *SELECTIONS[:3])
    assert statuses(match) == ["open"]
    match = pledged(match.play(SELECTIONS[3]), Pledge(1, "yes", WATER))
    assert statuses(match) == ["kept", "open"]
    match = match.play(eupg.Support(1, WATER, RIVER))
    assert [promise.settled for promise in match.conversation(0).promises] == [4, 5]
    assert refusal(match, Pledge(5, "yes", WATER)) == "already-voted"


def test_eupg_is_broken_once_the_last_fitting_opinion_is_spent_elsewhere():
    pledge = Pledge(1, "yes", WATER)
    match = pledged(DEBATING, pledge).play(eupg.Oppose(1, "help-by-consent", RIVER))
    assert match.to_act
    assert statuses(match) == ["broken"]
    assert refusal(match, pledge) == "cannot-vote"


def test_eupg_is_broken_when_the_debate_ends():
    match = pledged(DEBATING, Pledge(1, "yes", WATER))
    while match.to_act:
        assert statuses(match) == ["open"]
        match = match.play(eupg.Pass(match.to_act[0]))
    assert statuses(match) == ["broken"]


def test_eupg_is_void_if_the_amendment_is_dropped():
    pledge = Pledge(0, "yes", "a-free-basic-allowance")
    match = played(pledged(SELECTING, pledge), *SELECTIONS)
    assert statuses(match) == ["void"]
    assert refusal(match, pledge) == "card-decided"


def ballots(*choices):
    return [Vote(seat, choice) for seat, choice in enumerate(choices)]


def republic(*clauses):
    """Three players under one law. Seat 1 is President, and holds `c3`, `c4` and `c5`."""
    laws = [
        keepit.Law(id=f"c{n}", name=f"C{n}", effects=(effects.Clockwise(),) if n else clauses)
        for n in range(20)
    ]
    match = Match.start(keepit, 3, pack=keepit.Pack(laws=laws), deal=Deal.unshuffled(first=[0]))
    return played(match, Present(0, "c0"), *ballots("yes", "yes", "yes"), keepit.EndTerm(0))


def test_keepit_counts_only_the_vote_on_passing_a_card():
    match = pledged(republic(effects.FlipNeedsVote()), Pledge(2, "yes", proposer=1))
    match = played(match, keepit.Flip(1, "c0"), *ballots("no", "no", "no"))
    assert statuses(match) == ["open"]
    match = played(match, Present(1, "c3"), *ballots("no", "no", "yes"))
    assert statuses(match) == ["kept"]


def test_keepit_proposer_is_the_owner_of_the_card():
    match = Match.start(keepit, 2, rules=keepit.Rules(variant=True), deal=Deal.unshuffled())
    match = pledged(match, Pledge(0, "no", proposer=0), Pledge(0, "no", proposer=1))
    card = match.view(1).hand[0]
    match = played(match, keepit.HandIn(1, card), Present(0, card), *ballots("no", "no"))
    assert statuses(match) == ["open", "kept"]


def test_keepit_decree_is_nobodys_next_card():
    match = republic(effects.Decree(cost=0))
    match = pledged(match, Pledge(2, "yes", proposer=1), Pledge(2, "yes", "c3"))
    assert statuses(match.play(UsePower(1, "decree", "c3"))) == ["open", "void"]


def test_keepit_blocking_breaks_a_yes_before_the_cost_is_paid():
    match = republic(effects.Block(holder=keepit.Holder.OPPOSITION)).play(Present(1, "c3"))
    match = pledged(match, Pledge(2, "yes", "c3"), Pledge(2, "no", "c3"), Pledge(0, "yes", "c3"))
    match = match.play(UsePower(2, "block"))
    assert statuses(match) == ["broken", "void", "void"]
    assert refusal(match, Pledge(0, "yes", "c3")) == "card-decided"


@pytest.mark.parametrize(("move", "status"), [(UsePower(1, "veto"), "broken"), (Pass(1), "kept")])
def test_keepit_settles_after_the_veto_window_and_a_veto_breaks_a_yes(move, status):
    match = pledged(republic(effects.Veto()), Pledge(1, "yes", "c3"), Pledge(2, "yes", "c3"))
    match = played(match, Present(1, "c3"), *ballots("yes", "yes", "yes"))
    assert statuses(match) == ["open", "open"]
    assert statuses(match.play(move)) == [status, "kept"]


def test_keepit_override_changes_nothing():
    match = republic(effects.Veto(), effects.Override())
    match = pledged(match, Pledge(0, "yes", "c3"), Pledge(2, "yes", "c3"))
    match = played(match, Present(1, "c3"), *ballots("no", "yes", "yes"), UsePower(1, "veto"))
    assert statuses(played(match, *ballots("yes", "yes", "no"))) == ["broken", "kept"]


def test_keepit_secret_ballot_is_unknown_even_if_unanimous():
    match = pledged(republic(effects.SecretBallot()), Pledge(2, "yes", "c3"))
    assert statuses(played(match, Present(1, "c3"), *ballots("yes", "yes", "yes"))) == ["unknown"]


def test_keepit_abstaining_breaks_a_pledge_and_having_no_vote_voids_it():
    match = republic(effects.PresidentLosesVote())
    match = pledged(match, Pledge(0, "no", "c3"), Pledge(1, "no", "c3"))
    match = played(match, Present(1, "c3"), Vote(0, "abstain"), Vote(2, "no"))
    assert statuses(match) == ["broken", "void"]


def at_the_agenda():
    """A seat that may trash one law, or send another straight to the Council."""
    whole = finished(ontheboard)
    for match in map(whole.at, range(whole.step)):
        if match.state.phase == "agenda":
            moves = match.legal_actions(match.to_act[0])
            for move in moves:
                others = [each.law for each in moves if each.law != move.law]
                if others and match.play(move).state.phase == "council":
                    return match, move, others[0]
    raise AssertionError("No such turn came.")


def test_ontheboard_counts_the_councils_vote():
    match, submit, _ = at_the_agenda()
    match = pledged(match, Pledge(0, "yes", submit.law), Pledge(1, "yes", submit.law)).play(submit)
    match = played(match, *(ontheboard.Vote(seat, "no" if seat else "yes") for seat in range(4)))
    assert statuses(match) == ["kept", "broken"]


def test_ontheboard_trashing_keeps_a_no_breaks_a_yes_and_voids_the_others():
    match, submit, law = at_the_agenda()
    seat, other = submit.seat, (submit.seat + 1) % 4
    match = pledged(
        match, Pledge(seat, "no", law), Pledge(seat, "yes", law), Pledge(other, "no", law)
    )
    assert statuses(match.play(ontheboard.Trash(seat, law))) == ["kept", "broken", "void"]


def test_ontheboard_next_card_is_the_next_that_is_submitted():
    match, submit, law = at_the_agenda()
    match = pledged(match, Pledge(0, "no", proposer=submit.seat))
    assert statuses(match.play(ontheboard.Trash(submit.seat, law))) == ["open"]
    noes = [ontheboard.Vote(seat, "no") for seat in range(4)]
    assert statuses(played(match, submit, *noes)) == ["kept"]
