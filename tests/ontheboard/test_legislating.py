"""Unless a test says otherwise, seat 0 holds GD, JS and EC; 1 AG and DE; 2 WL and IN; 3 IA and SE.

The charters are in the pack's order, so seat 0 has the rulebook's.
"""

import pytest
from attrs import evolve

from civicgames import Narrator, Points
from civicgames import ontheboard as game
from civicgames.ontheboard import (
    CouncilVoted,
    LawDefeated,
    LawEnacted,
    Pass,
    Phase,
    Stage,
    Submit,
    Trash,
    TurnSkipped,
    UseSoftPower,
    Vote,
)
from tests.ontheboard.tables import (
    AG,
    BORDER,
    CLIMATE,
    CONSERVATIVES,
    DATA,
    DE,
    DEFENCE,
    EC,
    EQF,
    EUROSCEPTICS,
    GD,
    IA,
    IN,
    JS,
    LEVY,
    LIBERALS,
    NUCLEAR,
    PACK,
    PESTICIDES,
    RETENTION,
    SE,
    SOCIALISTS,
    WATER,
    WL,
    code,
    formed,
    play,
    proposal,
    told,
    vote,
)

JOHN, MARY, MARK, MONICA, FRANK, ANNE = range(6)
ERASMUS = "erasmus-for-every-pupil"


def rulebook_table():
    return formed(
        *(EQF, ERASMUS, DATA, PESTICIDES, DEFENCE),
        wants=[(GD, IA), (JS, IN), (EC,), (AG, DE), (WL,), (SE,)],
        meps=[LIBERALS, (2, 4, 4, 0), SOCIALISTS, SOCIALISTS, EUROSCEPTICS, (1, 0, 9, 0)],
        soft=[1, 2, 2, 3, 3, 2],
        first=JOHN,
        charters=[
            *("free-trader", "federalist", "social-reformer"),
            *("green-guardian", "sovereign-nation", "farming-heartland"),
        ],
    )


def counts(tally):
    return tally.yes, tally.no, tally.passed


def in_council(law=CLIMATE, **table):
    state = formed(law, **table)
    return play(state, Submit(game.to_act(state)[0], law))


def short_of_a_majority(own, soft):
    """Seat 0 has submitted Climate Protection, which `own` of its MEPs and ten others support."""
    meps = [(own, 0, 10 - own, 0), SOCIALISTS, CONSERVATIVES, EUROSCEPTICS]
    return play(formed(CLIMATE, meps=meps, soft=[soft, 4, 4, 4]), Submit(0, CLIMATE))


def test_example_1_john_has_no_card_so_the_turn_passes_to_mary():
    state = rulebook_table()
    held = dict(zip(PACK.ids("portfolios"), game.view(state, None).commission, strict=True))
    assert [portfolio for portfolio, seat in held.items() if seat == JOHN] == [GD, IA]
    assert state.events[-2:] == (game.FirstPlayerChosen(seat=JOHN), TurnSkipped(seat=JOHN))
    assert game.legal_actions(state) == (
        *(Submit(MARY, EQF), Trash(MARY, EQF)),
        *(Submit(MARY, ERASMUS), Trash(MARY, ERASMUS)),
    )


def test_example_2_marys_soft_power_of_2_carries_the_parliament():
    state = play(rulebook_table(), Submit(MARY, EQF))
    assert counts(told(state, game.ParliamentVoted)[0].tally) == (27, 33, False)
    assert game.legal_actions(state) == (UseSoftPower(MARY), Pass(MARY))
    state = play(state, UseSoftPower(MARY))
    (used,) = state.events
    assert (used.meps, used.soft, counts(used.tally)) == (8, 2, (35, 33, True))
    assert state.phase is Phase.COUNCIL


def test_example_3_hard_power_enacts_the_framework():
    state = vote(play(rulebook_table(), Submit(MARY, EQF), UseSoftPower(MARY)), "yyynnn")
    (voted,) = told(state, CouncilVoted)
    assert (counts(voted.tally), voted.hard) == ((3, 3, True), (4, 3, 3, 2, 2, 3))
    assert (voted.tally.tie_break.yes, voted.tally.tie_break.no) == (13, 10)
    assert told(state, LawEnacted) == [
        LawEnacted(
            law=EQF, charter_points=(2, 0, 0, 0, 0, 0), commissioner_points=(0, 1, 0, 0, 0, 0)
        )
    ]
    view = game.view(state, None)
    assert (view.acquis, view.scores) == ((EQF,), (2, 1, 0, 0, 0, 0))


def test_monica_and_frank_would_have_scored_from_its_defeat():
    state = play(rulebook_table(), Trash(MARY, EQF))
    assert game.view(state, None).scores == (0, 0, 0, 2, 2, 0)


def test_the_first_player_is_by_roll_off_and_then_clockwise():
    state = formed(CLIMATE, DATA, NUCLEAR, BORDER, WATER, first=2)
    for seat, law in [(2, NUCLEAR), (3, BORDER), (0, CLIMATE), (1, DATA)]:
        assert game.to_act(state) == (seat,)
        state = play(state, Trash(seat, law))


def test_players_responsible_for_nothing_are_skipped_with_an_event():
    state = play(formed(), Trash(0, CLIMATE))  # The pack starts with six of seat 0's laws.
    assert told(state, TurnSkipped) == [TurnSkipped(seat=seat) for seat in (1, 2, 3)]
    assert game.to_act(state) == (0,)


def test_only_the_responsible_commissioner_submits_or_trashes():
    state = formed(CLIMATE, PESTICIDES)  # Seat 0 is only a supporting commissioner of the second.
    for move in (Submit, Trash):
        assert code(state, move(0, PESTICIDES)) == "not-responsible"
        assert code(state, move(1, PESTICIDES)) == "not-your-turn"
        assert code(state, move(0, DEFENCE)) == code(state, move(0, None)) == "not-on-agenda"


def test_a_refusal_says_which_law_card_and_seat_it_is_about():
    state = formed(CLIMATE, LEVY, PESTICIDES)
    for position, action, about in [
        (state, Trash(0, DEFENCE), (DEFENCE, None, None)),
        (state, Trash(0, PESTICIDES), (PESTICIDES, AG, 1)),
        (state, Submit(0, LEVY), (LEVY, CLIMATE, None)),
        (play(state, Submit(0, CLIMATE)), Pass(0), (CLIMATE, None, None)),
    ]:
        refusal = game.why_illegal(position, action)
        assert (refusal.law, refusal.card, refusal.seat) == about


def test_a_refusal_names_the_cards_in_the_readers_language():
    state = formed(CLIMATE, PESTICIDES)
    narrator = Narrator(game, game.view(state, 0), language="de")
    absent = narrator.refusal(game.why_illegal(state, Trash(0, DEFENCE)))
    assert narrator.pack.law(DEFENCE).name in absent
    another_seats = narrator.refusal(game.why_illegal(state, Trash(0, PESTICIDES)))
    assert narrator.pack.portfolio(AG).name in another_seats


def test_a_player_with_a_card_cannot_pass():
    assert code(formed(), Pass(0)) == code(formed(), Vote(0, "yes")) == "wrong-phase"


def test_a_view_shows_who_may_submit_each_card_and_how_the_parliament_stands():
    meps = [SOCIALISTS, (0, 5, 5, 0), SOCIALISTS, EUROSCEPTICS]
    agenda = game.view(formed(CLIMATE, DATA, NUCLEAR, BORDER, RETENTION, meps=meps), None).agenda
    assert [(each.commissioner, each.submitter, counts(each.parliament)) for each in agenda] == [
        (0, 0, (25, 15, True)),
        (1, 1, (25, 15, True)),
        (2, 2, (15, 25, False)),
        (3, 3, (10, 30, False)),
        (3, None, (15, 25, False)),
    ]


def test_a_tie_fails_in_the_parliament_and_one_more_passes():
    tied = short_of_a_majority(own=10, soft=1)
    assert (tied.phase, counts(tied.events[-1].tally)) == (Phase.PARLIAMENT, (20, 20, False))
    ahead = in_council(meps=[SOCIALISTS, LIBERALS, (1, 0, 9, 0), EUROSCEPTICS])
    assert (ahead.phase, counts(ahead.events[-1].tally)) == (Phase.COUNCIL, (21, 19, True))


@pytest.mark.parametrize(
    ("own", "soft", "expected"),
    [(5, 1, (15, 25, False)), (5, 3, (25, 25, False)), (5, 4, (30, 25, True))],
)
def test_soft_power_multiplies_only_the_proposers_supporting_meps(own, soft, expected):
    state = play(short_of_a_majority(own, soft), UseSoftPower(0))
    assert counts(state.events[0].tally) == expected
    assert (state.phase is Phase.COUNCIL) == expected[-1]
    fell = [event.stage for event in told(state, LawDefeated)]
    assert fell == [Stage.PARLIAMENT] * (not expected[-1])


def test_only_the_proposer_may_use_soft_power():
    assert code(short_of_a_majority(5, 4), UseSoftPower(1)) == "not-your-turn"
    assert code(in_council(), UseSoftPower(0)) == "wrong-phase"


def test_soft_power_is_never_used_up():
    state = vote(play(short_of_a_majority(5, 4), UseSoftPower(0)), "yyyy")
    state = play(state, Submit(0, WATER), UseSoftPower(0))
    assert (state.phase, state.events[0].soft) == (Phase.COUNCIL, 4)


def test_the_proposer_is_asked_whenever_it_has_a_supporting_mep():
    hopeless = short_of_a_majority(own=1, soft=1)
    assert game.legal_actions(hopeless) == (UseSoftPower(0), Pass(0))
    assert told(short_of_a_majority(own=0, soft=4), LawDefeated)[0].stage is Stage.PARLIAMENT


def test_council_votes_are_sealed_until_the_last():
    state = play(in_council(), Vote(2, "no"), Vote(0, "yes"))
    assert (state.events, game.to_act(state)) == ((game.VoteCast(seat=0),), (1, 3))
    views = [game.view(state, seat) for seat in (0, 1, 2, None)]
    assert [view.vote for view in views] == ["yes", None, "no", None]
    assert {view.committed for view in views} == {(0, 2)}
    assert code(state, Vote(0, "no")) == "not-your-turn"
    state = play(state, Vote(3, "yes"), Vote(1, "yes"))
    assert game.view(state, None).last_vote.votes == ("yes", "yes", "no", "yes")


def test_nobody_abstains():
    assert code(in_council(), Vote(0, "abstain")) == "no-abstaining"
    for junk in ("maybe", None, ["yes"], True):
        assert code(in_council(), Vote(0, junk)) == "no-such-choice"


@pytest.mark.parametrize(("votes", "enacted"), [("nyyy", True), ("ynnn", False)])
def test_more_than_half_decides_whatever_the_hard_power(votes, enacted):
    state = vote(in_council(soft=[1, 4, 4, 4]), votes)  # In the first, the proposer votes against.
    (voted,) = told(state, CouncilVoted)
    assert (voted.tally.passed, voted.hard, bool(told(state, LawEnacted))) == (
        enacted,
        None,
        enacted,
    )


@pytest.mark.parametrize(
    ("soft", "enacted"), [([1, 3, 2, 3], True), ([2, 3, 1, 3], False), ([1, 4, 2, 3], False)]
)
def test_hard_power_breaks_a_tie_and_a_second_tie_rejects(soft, enacted):
    view = game.view(vote(in_council(soft=soft), "yynn"), None)
    assert (view.acquis, view.defeated) == (((CLIMATE,), ()) if enacted else ((), (CLIMATE,)))


def test_an_enacted_law_pays_supporters_and_commissioners_however_they_voted():
    state = vote(in_council(WATER), "nyyy")  # Seat 0 has GD and EC on the card, and seat 1 has AG.
    assert told(state, LawEnacted) == [
        LawEnacted(law=WATER, charter_points=(3, 0, 0, 0), commissioner_points=(1, 1, 0, 0))
    ]
    assert game.view(state, None).scores == (4, 1, 0, 0)


def test_a_defeated_law_pays_its_opponents_wherever_it_fell():
    ends = {
        Stage.AGENDA: play(formed(CLIMATE), Trash(0, CLIMATE)),
        Stage.PARLIAMENT: play(short_of_a_majority(5, 4), Pass(0)),
        Stage.COUNCIL: vote(in_council(), "nnny"),
    }
    for stage, state in ends.items():
        paid = LawDefeated(law=CLIMATE, stage=stage, charter_points=(0, 0, 0, 3))
        assert told(state, LawDefeated) == [paid]
        assert game.view(state, None).scores == (0, 0, 0, 3)


def test_the_agenda_is_refilled_while_the_stack_lasts():
    state = formed(WATER, CLIMATE, DATA, NUCLEAR, BORDER, DEFENCE)
    state = play(state, Trash(0, CLIMATE))
    assert told(state, game.LawDrawn) == [game.LawDrawn(law=DEFENCE)]
    assert [each.law for each in game.view(state, 0).agenda][:3] == [WATER, DEFENCE, DATA]
    sizes = []
    while actions := game.legal_actions(state):
        state = play(state, actions[-1])
        sizes.append(len(game.view(state, None).agenda))
    assert sizes == [5] * 17 + [4, 3, 2, 1, 0]


def after_defence(votes, meps=None):
    """Seat 3 has had the Defence Force voted on, and it is to act again."""
    state = play(formed(DEFENCE, BORDER, first=3, meps=meps), Submit(3, DEFENCE))
    if state.phase is Phase.PARLIAMENT:
        state = play(state, UseSoftPower(3))
    state = vote(state, votes)
    while game.to_act(state) != (3,):
        state = play(state, game.legal_actions(state)[-1])
    return state


def test_the_defence_force_gives_the_border_agency_the_councils_support():
    state = after_defence("yyyy")
    assert proposal(state, BORDER).council_supports
    state = play(state, Submit(3, BORDER))
    assert state.events[2] == game.CouncilSupported(law=BORDER, because=DEFENCE, fate="enacted")
    assert game.view(state, None).acquis == (DEFENCE, BORDER)


def test_introduced_means_enacted_not_submitted():
    state = after_defence("nnnn")
    assert not proposal(state, BORDER).council_supports
    assert play(state, Submit(3, BORDER)).phase is Phase.COUNCIL


def test_the_parliament_still_votes_on_a_law_that_the_council_supports():
    meps = [SOCIALISTS, SOCIALISTS, LIBERALS, LIBERALS]
    state = play(after_defence("yyyy", meps), Submit(3, BORDER))
    assert BORDER in game.view(play(state, Pass(3)), None).defeated
    assert BORDER in game.view(play(state, UseSoftPower(3)), None).acquis


def test_a_condition_changes_a_partys_support():
    state = formed(CLIMATE, NUCLEAR, PESTICIDES)
    enacted, defeated = (
        vote(play(state, Submit(0, CLIMATE)), "yyyy"),
        play(state, Trash(0, CLIMATE)),
    )
    for law, in_favour in [(NUCLEAR, [0, 40, 0]), (PESTICIDES, [40, 40, 0])]:
        assert [proposal(s, law).parliament.yes for s in (state, enacted, defeated)] == in_favour
    assert told(play(defeated, Submit(1, PESTICIDES)), LawDefeated)[0].stage is Stage.PARLIAMENT


def test_a_locked_card_can_be_trashed_but_not_submitted():
    state = formed(CLIMATE, LEVY)
    assert code(state, Submit(0, LEVY)) == "condition-not-met"
    assert Trash(0, LEVY) in game.legal_actions(state)
    assert code(play(state, Trash(0, CLIMATE)), Submit(0, LEVY)) == "condition-not-met"
    assert Submit(0, LEVY) in game.legal_actions(vote(play(state, Submit(0, CLIMATE)), "yyyy"))


def test_a_defeat_can_unlock_a_card():
    state = formed(DATA, RETENTION, first=1)
    assert proposal(state, RETENTION).submitter is None
    assert proposal(play(state, Trash(1, DATA)), RETENTION).submitter == 3


def test_most_points_win_and_ties_are_shared():
    state = formed()
    while actions := game.legal_actions(state):
        state = play(state, actions[-1])  # Trashing everything pays every charter its 10 against.
    result = game.outcome(state)
    assert (result.scores, result.winners) == ((10,) * 4, (0, 1, 2, 3))
    assert (result.reason, result.tie_break) == ("all-laws-decided", None)

    state = vote(in_council(), "yyyy")
    while actions := game.legal_actions(state):
        state = play(state, actions[-1])
    result = game.outcome(state)
    assert (result.scores, result.winners) == ((15, 10, 10, 7), (0,))
    assert result.breakdown[0][:2] == (
        Points(4, "supported", CLIMATE),
        Points(1, "commissioner", CLIMATE),
    )
    assert Points(2, "opposed", DATA) in result.breakdown[0]


def test_only_listed_kinds_of_action_are_taken():
    class Forged(Trash):
        pass

    assert code(formed(), Forged(0, CLIMATE)) == code(formed(), "trash") == "not-an-action"


def test_hand_built_values_do_not_get_into_the_state():
    state = vote(in_council(), "yyyn")
    assert {type(choice).__name__ for choice in game.view(state, 0).last_vote.votes} == {"Choice"}
    built = evolve(Trash(0, CLIMATE), law="-".join(["climate", "protection"]))
    (kept,) = game.view(play(formed(), built), 0).defeated
    assert kept == CLIMATE
    assert kept is not built.law
