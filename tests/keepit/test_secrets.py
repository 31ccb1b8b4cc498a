"""What stays hidden, and what stays known."""

import json
from random import Random

import pytest
from attrs import evolve

from civicgames import SetupError, keepit, to_data, to_html
from civicgames.keepit import (
    Bar,
    CallVote,
    Discard,
    EndTerm,
    Flip,
    HandIn,
    HandSeen,
    Law,
    Pack,
    Pass,
    PlayPoint,
    Redraw,
    Rules,
    TotalsSeen,
    UsePower,
    Vote,
    effects,
)
from civicgames.keepit.knowledge.sampling import replay
from civicgames.testing import check_game
from tests.keepit.table import Table, law
from tests.support import DEEP


def sight(table, seat):
    """All that a seat has been given."""
    view = table.view(seat, recall=True)
    return json.dumps(to_data([view, table.events])), to_html(view), keepit.features(view)


def samples(table, seat, count=40):
    view, rng = table.view(seat, recall=True), Random(0)
    states = [keepit.sample_state(view, rng) for _ in range(count)]
    for state in states:
        keepit.check_invariants(state)
        assert sorted(state.setup.deal["first"]) == list(range(view.players))
        assert keepit.view(state, seat, recall=True) == view
    return states


def hands_of(holder, states):
    return {frozenset(keepit.view(state, holder).hand) for state in states}


def secret_vote(votes, *more):
    cards = "secret-ballot", *more
    return Table(*cards).enact(*cards).until(3).put(choices=votes)


def test_a_secret_ballot_shows_only_its_totals():
    one, other = secret_vote("yynn"), secret_vote("ynyn")
    for seat in (None, 0, 3):
        assert sight(one, seat) == sight(other, seat)
    assert sight(one, 1) != sight(other, 1)
    assert sight(one, None) != sight(secret_vote("yyna"), None)
    memories = one.view(2, recall=True).recall.memories
    assert [(m.tally.yes, m.tally.no, m.own) for m in memories if type(m) is TotalsSeen] == [
        (2, 2, "no")
    ]


def test_a_weighted_secret_ballot_reveals_only_what_the_totals_imply():
    one, other = (secret_vote(votes, "weight-of-office") for votes in ("nnny", "yynn"))
    assert sight(one, 2) == sight(other, 2)

    def own(state, seat):
        memories = keepit.view(state, seat, recall=True).recall.memories
        return [each.own for each in memories if isinstance(each, TotalsSeen)][-1][0]

    found = {"".join(own(state, seat) for seat in range(4)) for state in samples(one, 2)}
    assert found == {"nnny", "yynn"}


def test_a_secret_ballot_with_no_voters_can_be_sampled():
    cards = "secret-ballot", "handpicked-voters"
    table = Table(*cards).enact(*cards).until(2).present()
    table.play(*(Bar(2, voter) for voter in range(4)), CallVote(2))
    assert {keepit.to_act(state) for state in samples(table, 0, 3)} == {(2,)}
    assert samples(table.end_term().put(), 0, 3)


def test_recall_has_a_hand_only_when_it_was_drawn_or_opened():
    table = Table("mandate freedom-of-information").enact("mandate", "freedom-of-information")
    table.play(Flip(0, "mandate"))
    memories = table.view(1, recall=True).recall.memories
    assert [each.seat for each in memories if type(each) is HandSeen] == [1, 0, 1, 2, 3]


def test_cards_discarded_without_being_presented_stay_secret():
    def after(paid):
        table = Table("money-talks", "", "mandate repeal conclave").enact("money-talks").until(1)
        table.present().play(Pass(1), UsePower(2, "vote-twice"), Discard(2, paid))
        return table.end_term().play(Redraw(2))

    assert sight(after("mandate"), 1) == sight(after("repeal"), 1)
    assert sight(after("mandate"), 2) != sight(after("repeal"), 2)
    assert "mandate" not in sight(after("mandate"), 1)[0]


def test_who_is_asked_does_not_depend_on_the_cards_held():
    def after(hand):
        table = Table("private-law", "", hand).enact("private-law").play(EndTerm(0))
        return table.waiting, sight(table, 1), keepit.why_illegal(table.state, Pass(3))

    assert after("mandate repeal conclave") == after("gag-rule filibuster ostracism")


def test_hand_ins_and_point_cards_stay_secret_to_the_end():
    def after(handed, point):
        table = Table(variant=True, deck=3)
        table.play(HandIn(1, handed), HandIn(2, "blank-6"), HandIn(3, "blank-9")).put("blank-6")
        return table.play(PlayPoint(0, point), Redraw(0))

    table = after("blank-3", "blank-0")
    assert table.outcome
    assert sight(table, 2) == sight(after("blank-4", "blank-1"), 2)
    assert sight(table, 1) == sight(after("blank-3", "blank-1"), 1)
    assert sight(table, 0) != sight(after("blank-4", "blank-0"), 0)


def test_presented_cards_facedown_laws_and_counts_are_public():
    table = Table("mandate", "repeal").put("mandate").play(Flip(0, "mandate")).put("repeal", "nnnn")
    view = table.play(Redraw(1)).view()
    assert (view.laws[0].card, view.discards, view.unseen_discards) == ("mandate", ("repeal",), 2)
    assert (view.hand, view.hand_sizes, view.open_hands) == ((), (2, 3, 3, 3), None)


def test_hands_that_were_open_are_remembered_once_closed():
    table = Table("freedom-of-information").put("freedom-of-information")
    table.play(Flip(0, "freedom-of-information"), Redraw(1))
    view = table.view(0, recall=True)
    assert view.open_hands is None
    assert HandSeen(2, ("blank-5", "blank-6", "blank-7")) in view.recall.memories
    states = samples(table, 0)
    assert hands_of(2, states) == {frozenset(table.hand(2))}
    redrawn = hands_of(1, states)
    assert len(redrawn) > 30
    assert not {"blank-2", "blank-3", "blank-4"} & set().union(*redrawn)
    assert keepit.features(view)["seen_in_hands"] != keepit.features(table.view(0))["seen_in_hands"]


def test_a_cost_paid_from_a_hand_that_was_open_could_be_any_of_its_cards():
    cards = "money-talks", "freedom-of-information"
    table = Table(*cards).enact(*cards).play(Flip(1, cards[1])).present().play(Pass(2))
    known = frozenset(table.hand(3))
    table.use(3, "vote-twice")
    assert hands_of(3, samples(table, 0)) == {known - {card} for card in known}


def test_a_sealed_hand_in_does_not_show_in_an_open_hand():
    def after(card):
        table = Table("", "freedom-of-information", variant=True)
        table.play(*(table.legal(HandIn)[at] for at in (0, 3, 6))).put("freedom-of-information")
        return table.end_term().play(HandIn(2, card))

    assert sight(after("blank-6"), 1) == sight(after("blank-7"), 1)


def test_a_sample_keeps_the_viewers_sealed_vote_and_varies_the_others():
    table = Table().present().play(Vote(1, "no"), Vote(2, "yes"))
    states = samples(table, 1)
    assert {keepit.view(state, 1).choices for state in states} == {(Vote(1, "no"),)}
    assert len({keepit.view(state, 2).choices for state in states}) == 3


def test_a_presented_card_could_have_lain_anywhere_in_its_hand():
    states = samples(Table().until(1).present("blank-3"), 0)
    assert {state.setup.deal["laws"].index("blank-3") for state in states} == {3, 4, 5}


def test_a_recall_that_no_game_fits_is_refused():
    view = Table().view(0, recall=True)
    with pytest.raises(SetupError, match="No game fits"):
        keepit.sample_state(evolve(view, hand_sizes=(2, 3, 3, 3)), Random(0))


MURKY = [
    (effects.OpenHands(),),
    (effects.ClosedHands(), effects.DrawEachTerm(2)),
    (effects.ClosedHands(), effects.VoteTwice(), effects.SecretBallot()),
    (effects.OpenHands(), effects.Veto("anyone", 1), effects.LastPlaceCounts(3)),
    (effects.Decree("anyone", 1), effects.LongerGame(12)),
    (effects.TiesPass(), effects.RollCall(), effects.Seize("opposition", 2)),
]
MURKY_PACK = Pack(
    laws=[Law(id=f"law-{n}", name=f"Law {n}", effects=MURKY[n % len(MURKY)]) for n in range(42)]
)


@pytest.mark.parametrize("rules", [Rules(), Rules(variant=True, refill=True)])
@pytest.mark.slow
def test_the_contract_holds_where_hands_open_and_close_and_ballots_are_secret(rules):
    games = 150 if DEEP else 3
    counts = check_game(keepit, players=3, rules=rules, pack=MURKY_PACK, games=games)
    assert counts["secrecy"] > 10 * games


def test_a_sample_is_found_even_when_every_free_guess_fails(monkeypatch):
    monkeypatch.setattr("civicgames.keepit.knowledge.tracing._FREE_TRIES", 0)
    for seed in range(300 if DEEP else 12):
        rng, rules = Random(seed), Rules(variant=bool(seed % 2), refill=bool(seed % 2))
        state = keepit.new_game(3, seed=seed, rules=rules, pack=MURKY_PACK)
        while legal := keepit.legal_actions(state):
            state = keepit.apply(state, rng.choice([legal[0], rng.choice(legal)]))
            if rng.random() < 0.1:
                view = keepit.view(state, rng.choice([None, 0]), recall=True)
                assert keepit.view(keepit.sample_state(view, rng), view.seat, recall=True) == view


@pytest.mark.parametrize("seed", range(150 if DEEP else 6))
def test_a_sample_is_the_whole_replay_whatever_was_sampled_before(seed):
    rng, players = Random(seed), 2 + seed % 4
    effect_lists = [*MURKY, (effects.SecretBallot(),), (effects.PresidentCounts(),)]
    pack = keepit.Pack(laws=[law(f"law-{n}", *rng.choice(effect_lists)) for n in range(60)])
    rules = keepit.random_rules(players, pack, rng)
    states = [keepit.new_game(players, seed=seed, pack=pack, rules=rules)]
    while moves := keepit.legal_actions(states[-1]):
        ayes = [it for it in moves if getattr(it, "choice", "") == "yes"]
        states.append(keepit.apply(states[-1], rng.choice([*moves, *ayes * 2])))
    counted = [state for state in states if not state.box.committed]
    for seat in (0, None):
        for state in [*counted[:: 1 + len(counted) // 12], *rng.choices(counted, k=3)]:
            view = keepit.view(state, seat, recall=True)
            *_, whole = (it for it in replay(view, Random(1)) if isinstance(it, keepit.State))
            for _ in range(2):
                sample = keepit.sample_state(view, Random(1))
                assert (sample, sample.moves, sample.events) == (whole, whole.moves, whole.events)
