"""Each clause changes what the same moves do, and a facedown law changes nothing."""

import pytest

from civicgames import SetupError, keepit
from civicgames.keepit import (
    Accuse,
    Bar,
    CallVote,
    ConstitutionChanged,
    Elect,
    EndTerm,
    Flip,
    NameSuccessor,
    Offer,
    Pass,
    PassedOver,
    Phase,
    Redraw,
    UsePower,
    Vote,
    VoteCounted,
    Window,
    effects,
)
from tests.keepit.table import Table, law

PACK = keepit.default_pack()


def position(card, faceup, also=None, players=4):
    """Seat 0 has the card in play, seat 1 a switch that may contradict it, and 2 is President."""
    switch = law("switch", effects.Abolish("veto" if card == "obstruction" else "block"),
                 contradicts=() if faceup else (card,))  # fmt: skip
    table = Table(f"{card} {also or ''}", "switch", extra=(switch,), players=players)
    table.enact(card, *filter(None, [also]), "switch").until(2)
    assert (card in table.faceup) == faceup
    return table


def passes(votes):
    return lambda table: table.put(choices=votes).last(VoteCounted).tally.passed


def attempt(table, action):
    """Make a move when its seat is next asked, if the rules then allow it."""
    while table.legal(Pass) and table.waiting != (action.seat,):
        table.idle()
    if action in table.legal():
        table.play(action)
    while table.phase is Phase.PAYMENT:
        table.play(table.legal()[-1])
    return table


def passes_after(action, votes):
    def scenario(table):
        attempt(table.present(), action).let_pass()
        return bool(table.view().bill) and table.vote(votes).last(VoteCounted).tally.passed

    return scenario


def survives_veto(seat, second=None):
    def scenario(table):
        attempt(table.put(), UsePower(seat, "veto"))
        return bool((table.vote(second) if table.view().motion else table).view().scores[2])

    return scenario


def shown_votes(table):
    return table.put(choices="yyyn").last(VoteCounted).votes


def heard_by_the_next_voter(table):
    return table.present().play(Vote(2, "no")).view(3).choices


def may_abstain(table):
    return Vote(0, "abstain") in table.present().legal()


def president_after_impeachment(table):
    attempt(table.present(), UsePower(3, "impeach"))
    return table.vote("yyny").president


def scores_after(power, card=None):
    return lambda t: attempt(t, UsePower(2, power, card or t.hand(2)[0])).view().scores


def actions_allowed(*kinds):
    def scenario(table):
        done = 0
        for kind in kinds:
            if table.president == 2 and table.legal(kind):
                table.play(table.legal(kind)[-1])
                done += 1
        return done

    return scenario


def next_president(table):
    table.play(EndTerm(2))
    while table.phase is not Phase.TERM:
        table.idle(heir=0)
    return table.president


def presidents_while_passing(table):
    def term():
        if not table.hand(table.president):
            table.play(Redraw(table.president))
        return table.put().end_term().president

    return [term(), term()]


def cards_after(*actions):
    return lambda table: table.play(*actions).view().hand_sizes[2:]


def flips(card, seat=2):
    def scenario(table):
        before = table.until(seat).faceup
        attempt(table, Flip(seat, card))
        return (table.vote("nnyy") if table.view().motion else table).faceup != before

    return scenario


def flips_own(table):
    return flips("switch", seat=1)(table)


def can_be_flipped_once_up(table):
    """Facedown it is an ordinary card: only the switch holds it down."""
    return keepit.why_illegal(table.state, Flip(2, "separation-of-powers")).code


def score_after_flip(table):
    return table.play(Flip(2, "switch")).view().scores[1]


def laws_at_the_end(table):
    while not table.outcome:
        if not table.hand(table.president):
            table.play(Redraw(table.president))
        table.put().end_term()
    return table.view().laws_passed


def accusable(table):
    return bool(table.play(EndTerm(2)).legal(Accuse))


# Seats 0 and 1 lead. The President, 2, and seat 3 are last and have no law.
CASES = [
    # card, another law that is faceup throughout, players, moves, faceup result, base result
    ("supermajority", None, 5, passes("yyynn"), False, True),
    ("unanimous-consent", None, 4, passes("yyya"), False, True),
    ("benefit-of-the-doubt", None, 4, passes("yynn"), True, False),
    ("present-and-voting", None, 4, passes("yaaa"), True, False),
    ("filibuster", None, 7, passes("yyyynnn"), False, True),
    ("minority-rule", None, 6, passes("yynnnn"), True, False),
    ("handpicked-voters", None, 4, passes_after(Bar(2, 0), "nnyy"), True, False),
    ("ostracism", None, 4, passes("nnyy"), True, False),
    ("impartial-chair", None, 4, passes("yynn"), True, False),
    ("property-qualification", None, 4, passes("yynn"), True, False),
    ("weight-of-office", None, 4, passes("ynyn"), True, False),
    ("small-states", None, 4, passes("nnyy"), True, False),
    ("secret-ballot", None, 4, shown_votes, None, ("yes", "yes", "yes", "no")),
    ("roll-call", None, 4, heard_by_the_next_voter, (Vote(2, "no"),), ()),
    ("compulsory-voting", None, 4, may_abstain, False, True),
    ("upper-house", None, 4, survives_veto(1), False, True),
    ("the-last-word", "upper-house", 4, survives_veto(0, "nyyy"), True, False),
    ("impeachment", None, 4, president_after_impeachment, 3, 2),
    ("executive-decree", None, 4, scores_after("decree"), (1, 1, 1, 0), (1, 1, 0, 0)),
    ("limited-government", None, 4, actions_allowed(Redraw, Flip), 1, 2),
    ("hundred-days", "fast-track", 4, actions_allowed(Redraw, Redraw, Redraw, Redraw), 3, 2),
    ("fast-track", None, 4, actions_allowed(Redraw, Redraw), 2, 1),
    ("swing-of-the-pendulum", None, 4, next_president, 1, 3),
    ("chosen-heir", None, 4, next_president, 0, 3),
    ("free-elections", None, 4, next_president, 0, 3),
    ("mandate", None, 4, presidents_while_passing, [2, 2], [3, 0]),
    ("civil-service", None, 4, lambda t: t.play(EndTerm(2)).view().hand_sizes[3], 4, 3),
    ("austerity", None, 4, cards_after(Redraw(2)), (2, 3), (3, 3)),
    ("freedom-of-information", None, 4, lambda t: bool(t.view(0).open_hands), True, False),
    ("consent-of-parliament", None, 4, flips("switch"), False, True),
    ("conflict-of-interest", None, 4, flips_own, False, True),
    ("eternity-clause", None, 4, flips("switch"), False, True),
    ("separation-of-powers", None, 4, can_be_flipped_once_up, "entrenched", "contradicted"),
    ("repeal", None, 4, scores_after("repeal", "switch"), (1, 0, 0, 0), (1, 1, 0, 0)),
    ("eminent-domain", None, 4, scores_after("seize", "switch"), (1, 0, 1, 0), (1, 1, 0, 0)),
    ("obstruction", None, 4, passes_after(UsePower(3, "block"), "yyyy"), False, True),
    ("money-talks", None, 4, passes_after(UsePower(3, "vote-twice"), "nnyy"), True, False),
    ("dead-letters", None, 4, score_after_flip, 0, 1),
    ("early-dissolution", None, 4, laws_at_the_end, 7, 9),
    ("long-parliament", None, 4, laws_at_the_end, 11, 9),
    ("gag-rule", None, 4, accusable, True, False),
]

RESTATEMENTS = [
    ("majority-rule", "supermajority"),
    ("right-to-vote", "handpicked-voters"),
    ("universal-suffrage", "ostracism"),
    ("universal-suffrage", "impartial-chair"),
    ("universal-suffrage", "property-qualification"),
    ("one-person-one-vote", "weight-of-office"),
    ("one-person-one-vote", "small-states"),
    ("one-person-one-vote", "money-talks"),
    ("separation-of-powers", "executive-decree"),
    ("rotation-in-office", "chosen-heir"),
    ("right-to-privacy", "freedom-of-information"),
    ("property-rights", "eminent-domain"),
]
LIMITS = [("term-limits", [2, 3, 0]), ("no-re-election", [3, 2, 3])]


@pytest.mark.parametrize(
    ("card", "also", "players", "moves", "with_law", "base"), CASES, ids=[c[0] for c in CASES]
)
def test_a_clause_changes_the_result_only_while_faceup(card, also, players, moves, with_law, base):
    assert with_law != base
    assert moves(position(card, True, also, players)) == with_law
    assert moves(position(card, False, also, players)) == base


@pytest.mark.parametrize(("card", "presidents"), LIMITS)
def test_term_limits_change_who_can_be_elected_only_while_faceup(card, presidents):
    for faceup in (True, False):
        table, served = Table("free-elections", "", card).enact("free-elections", card), []
        table.play(EndTerm(2) if faceup else Flip(2, card))
        for _ in range(3):
            table.play(*(Elect(seat, 2) for seat in range(4)))
            served.append(table.president)
            table.play(EndTerm(table.president))
        assert served == (presidents if faceup else [2, 2, 2])


@pytest.mark.parametrize(("card", "rival"), RESTATEMENTS)
def test_a_restated_base_rule_turns_its_rival_facedown(card, rival):
    table = Table(rival, card).enact(rival, card)
    assert table.faceup == [card]
    for clause in PACK.law(rival).settings[0]:
        assert getattr(table.view().constitution, clause) == getattr(keepit.Constitution(), clause)
        assert table.view().constitution.source(clause) == card


def test_every_effect_and_every_clause_of_the_shipped_pack_is_tested_here():
    tested = [PACK.law(case[0]) for case in CASES + RESTATEMENTS + LIMITS]
    for each in PACK.laws:
        assert set(map(type, each.effects)) <= {type(e) for one in tested for e in one.effects}
        assert set(each.settings[0]) <= {clause for one in tested for clause in one.settings[0]}


def test_flipping_a_law_down_and_up_undoes_and_restores_it():
    table = Table("ostracism").enact("ostracism")
    raised = table.view().constitution
    assert table.play(Flip(0, "ostracism")).view().constitution == keepit.Constitution()
    assert table.last(ConstitutionChanged).clauses == ("leader_votes",)
    assert table.play(Flip(1, "ostracism")).view().constitution == raised


def test_the_franchise_comes_first_then_weights_multiply_then_the_threshold():
    cards = "ostracism weight-of-office small-states", "money-talks supermajority"
    table = Table(*cards).enact(*" ".join(cards).split()).until(2).present()
    table.use(2, "vote-twice").play(Pass(3))
    assert table.waiting == (1,)  # The leader, who has no vote to double, is not asked.
    assert table.play(Pass(1)).view().motion.weights == (0, 1, 8, 2)
    table.refused(Vote(0, "yes"), "not-your-turn", "Ostracism")
    tally = table.vote("-nyn").last(VoteCounted).tally
    assert (tally.yes, tally.no, tally.needed, tally.passed) == (8, 3, 8, True)
    assert 'Ann has no vote, under "Ostracism".' in table.story
    assert 'Cy\'s vote counts 2 times, under "Money Talks".' in table.story


def test_while_all_are_level_nobody_leads_and_nobody_is_last():
    table = Table("ostracism", "small-states", players=2).enact("ostracism", "small-states")
    assert table.until(0).present().view().motion.weights == (1, 1)


def test_voting_laws_govern_only_votes_on_cards():
    cards = "unanimous-consent weight-of-office secret-ballot", "compulsory-voting ostracism"
    table = Table(
        *cards, "consent-of-parliament open-government", "gag-rule impeachment", players=6
    )
    table.enact(*" ".join(cards).split(), "consent-of-parliament", "gag-rule", "impeachment")
    table.until(2).put("open-government").play(Offer(2, 1)).vote("yyyyan")
    table.play(Flip(2, "ostracism")).vote("yyyyan")
    while table.view().window is Window.MID_TERM:
        table.play(Pass(table.waiting[0]))
    table.play(Accuse(2, 0, "gag-rule")).vote("-y-yya")
    table.let_pass().present().use(4, "impeach").vote("yyyyan")
    counts = [e for e in table.events if isinstance(e, VoteCounted) and e.motion.question != "card"]
    assert [e.motion.question for e in counts] == ["reading", "flip", "accusation", "impeachment"]
    assert [(e.tally.yes, e.tally.passed) for e in counts] == [(4, True)] * 2 + [
        (3, True),
        (4, True),
    ]
    assert all("abstain" in event.votes for event in counts)


def test_a_law_that_calls_a_vote_may_set_its_threshold():
    table = Table("conclave", players=5).enact("conclave").play(EndTerm(0))
    assert table.play(*(Elect(seat, 3 if seat < 3 else None) for seat in range(5))).president == 1
    strict = law("strict", effects.FlipNeedsVote({"share": 1, "ties_pass": True}))
    table = Table("strict", extra=(strict,)).put("strict").play(Flip(0, "strict")).vote("yyyn")
    assert (table.faceup, table.president) == (["strict"], 1)


def test_a_flip_that_wins_its_vote_happens():
    table = Table("consent-of-parliament").put("consent-of-parliament")
    assert table.play(Flip(0, "consent-of-parliament")).vote("yyyn").faceup == []


def test_terms_in_a_row_are_counted_afresh_for_each_president():
    extra = (law("twice", effects.TermsInARow(2), effects.Election()),)
    table, served = Table("twice", extra=extra).enact("twice"), []
    for _ in range(6):
        table.play(EndTerm(table.president), *(Elect(seat, 0) for seat in range(4)))
        served.append((table.president, table.view().terms_in_a_row))
    assert served == [(0, 2), (1, 1), (0, 1)] * 2


def test_a_sealed_vote_waits_for_everyone_in_order_of_seats():
    assert Table(first=2).present().waiting == (0, 1, 2, 3)


def test_a_roll_call_goes_clockwise_from_the_president():
    table = Table("roll-call").enact("roll-call").until(2).present()
    assert table.waiting == (2,)
    table.refused(Vote(0, "yes"), "not-your-turn", "Roll Call").vote()
    assert [action.seat for action in table.actions[-4:]] == [2, 3, 0, 1]


@pytest.mark.parametrize("ballots", [(2, 2, 3, 3), (3, 3, 2, None), (None,) * 4])
def test_an_election_with_no_majority_falls_back_to_normal_succession(ballots):
    table = Table("free-elections").enact("free-elections").play(EndTerm(0))
    table.refused(Elect(0, 4), "bad-player")
    assert table.play(*(Elect(seat, choice) for seat, choice in enumerate(ballots))).president == 1


def test_an_ineligible_successor_falls_back_to_normal_succession():
    table = Table("chosen-heir term-limits").enact("chosen-heir", "term-limits").play(EndTerm(0))
    table.refused(NameSuccessor(0, 0), "bad-player", "Chosen Heir")
    table.play(NameSuccessor(0, 2), EndTerm(2))
    assert table.view().ineligible == (0,)
    assert table.play(NameSuccessor(2, 0)).president == 3
    assert table.last(PassedOver) == PassedOver(seat=0, law="term-limits", punished=False)


def test_another_term_comes_before_an_election_and_yields_to_a_term_limit():
    table = Table("mandate term-limits free-elections").enact("mandate", "free-elections")
    table.enact("term-limits")
    assert table.view().terms_served == (3, 0, 0, 0)
    assert table.play(EndTerm(0)).phase is Phase.ELECTION


def test_bars_on_everyone_are_ignored():
    table = Table("term-limits", players=2).enact("term-limits")
    assert [table.end_term().president for _ in range(6)] == [1, 0, 1, 0, 1, 0]


def test_a_draw_at_the_start_of_a_term_can_end_the_game():
    table = Table("civil-service", deck=2).enact("civil-service").end_term().end_term()
    assert table.outcome.reason == "deck-empty"


@pytest.mark.parametrize(
    ("card", "action", "code"),
    [
        ("conflict-of-interest", Flip(0, "conflict-of-interest"), "own-law"),
        ("strongman", Flip(0, "strongman"), "entrenched"),
        ("eternity-clause", Flip(0, "eternity-clause"), "entrenched"),
        ("limited-government", Redraw(0), "not-your-turn"),
        ("separation-of-powers", UsePower(0, "decree", "blank-0"), "no-such-power"),
        ("right-to-vote", Bar(0, 1), "wrong-phase"),
        ("impeachment", UsePower(0, "impeach"), "not-holder"),
        ("obstruction", UsePower(0, "block"), "not-now"),
        ("eminent-domain", UsePower(0, "seize", "eminent-domain"), "own-law"),
    ],
)
def test_a_refusal_caused_by_a_law_names_it(card, action, code):
    Table(card).enact(card).refused(action, code, PACK.law(card).name)


def test_a_refusal_names_the_law_that_it_is_about_once():
    table = Table("strongman", "eminent-domain").enact("eminent-domain", "strongman")
    assert keepit.why_illegal(table.state, Flip(0, "strongman")).message.count("Strongman") == 1
    table.refused(UsePower(0, "seize", "strongman"), "own-law", "Strongman")


def test_refusals_in_a_vote_name_the_law():
    table = Table("compulsory-voting", "handpicked-voters")
    table.enact("compulsory-voting", "handpicked-voters").until(2).present().play(Bar(2, 3))
    table.refused(Bar(2, 3), "bad-player", "Seat 3")
    table.refused(Vote(2, "no"), "wrong-phase", "Handpicked")
    table.play(CallVote(2)).refused(Vote(0, "abstain"), "no-abstaining", "Compulsory Voting")
    table.refused(Vote(3, "no"), "not-your-turn", "Handpicked Voters")


def test_a_second_vote_is_not_blamed_on_a_law():
    table = Table("impartial-chair", "small-states").enact("impartial-chair", "small-states")
    table.until(2).present().play(Vote(3, "no"))
    assert "no vote" not in keepit.why_illegal(table.state, Vote(3, "no")).message


@pytest.mark.parametrize("card", ["chosen-heir", "free-elections"])
def test_an_action_during_the_succession_is_refused_under_its_law(card):
    table, name = Table(card).enact(card).play(EndTerm(0)), PACK.law(card).name
    table.refused(Redraw(0), "wrong-phase", name)
    assert name not in keepit.why_illegal(table.state, Pass(0)).message


def test_a_spent_action_limit_names_its_law():
    table = Table("repeal", "limited-government").enact("repeal", "limited-government")
    table.refused(Redraw(1), "no-actions-left", "Limited Government")


def test_the_constitution_gives_each_rule_and_its_law():
    rules = Table("supermajority").enact("supermajority").view().constitution
    articles = {each.clause: each for each in rules.articles(PACK)}
    assert (articles["threshold"].law, articles["actions"].law) == ("supermajority", None)
    assert "2/3" in articles["threshold"].text
    assert articles["actions"].text == "A term has up to 2 actions."
    with pytest.raises(SetupError, match="Did you mean 'threshold'"):
        rules.source("treshold")
    with pytest.raises(SetupError, match="no clause 'powers'"):
        rules.describe("powers", PACK)


@pytest.mark.parametrize(
    ("card", "clause", "base", "amended"),
    [
        ("term-limits", "term_limit", "not limited", "anyone serves is 2."),
        ("impeachment", "impeach", "Nobody may", "the President. That costs 1 card."),
        (
            "no-confidence",
            "impeach",
            "Nobody may",
            "Removing the President needs more than half",
        ),
        ("long-parliament", "extra_laws", "usual number", "2 laws later"),
        ("early-dissolution", "extra_laws", "usual number", "2 laws sooner"),
        ("gag-rule", "table_laws", "Nobody may", "accused under Gag Rule."),
    ],
)
def test_a_clause_is_described_as_it_stands(card, clause, base, amended):
    view = Table().view()
    assert base in view.constitution.describe(clause, PACK)
    assert amended in keepit.preview(view, card).constitution.describe(clause, PACK)


@pytest.mark.parametrize("card", [each.id for each in PACK.laws[::5]] + ["open-government"])
def test_a_preview_says_what_passing_the_card_then_does(card):
    standing = [each for each in ("filibuster", "chosen-heir", "roll-call") if each != card]
    table = Table(" ".join(standing), card).enact(*standing).until(1)
    before, seen = table.faceup, len(table.events)
    forecast = keepit.preview(table.view(3), card)
    table.enact(card)
    assert forecast.constitution == table.view().constitution
    assert list(forecast.facedown) == [each for each in before if each not in table.faceup]
    changed = [e.clauses for e in table.events[seen:] if isinstance(e, ConstitutionChanged)]
    assert [forecast.clauses] == (changed or [()])


def test_a_preview_takes_a_reading_and_refuses_nonsense():
    view = Table("right-to-privacy").enact("right-to-privacy").view()
    assert keepit.preview(view, "open-government").facedown == ()
    assert keepit.preview(view, "open-government", 1).facedown == ("right-to-privacy",)
    for arguments in [
        (view, "nothing"),
        (view, "repeal", 1),
        (view, "repeal", True),
        (1, "repeal"),
    ]:
        with pytest.raises(SetupError):
            keepit.preview(*arguments)
