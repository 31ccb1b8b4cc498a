"""The rulebook and its rulings, clause by clause."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve

from civicgames import Deal, InvariantError, Match, Narrator, Points, SetupError
from civicgames import deckmocracy as game
from tests.deckmocracy.tables import (
    PACK,
    card,
    one_trick,
    play_out,
    shared_out,
    with_objectives,
    won_by_seat,
)
from tests.support import finished, play_on

EXAMPLE = ["social-justice", "freedom-of-speech", "democracy", "government-executive"]
LAYOUTS = [(2, None), (3, None), (4, None), (5, None), (6, None), (4, 2), (6, 2), (6, 3)]


def test_example_the_only_trump_wins():
    match = one_trick(EXAMPLE, "education", game.Rules(teams=2))
    assert match.view(0).last_trick == game.TrickWon(
        seat=1, card="freedom-of-speech", leader=0, cards=tuple(EXAMPLE)
    )
    assert match.view(0).cards_won == (0, 4)
    narrator = Narrator(game, match.view(0), ["Jordi", "Carla", "Corina", "Ramón"])
    assert [narrator.sentence(match.events[step]) for step in (0, 1, -2, -1)] == [
        "Education (red 1) makes red the trump suit; Jordi starts.",
        "Jordi plays Social Justice (yellow 5).",
        "Carla wins the trick with Freedom of Speech.",
        "Everyone draws a card, Carla first.",
    ]


def test_example_without_a_trump_the_highest_of_the_suit_led_wins():
    match = one_trick([EXAMPLE[0], "culture", *EXAMPLE[2:]], "education")
    assert match.view(0).last_trick.seat == 2


def test_the_highest_trump_wins_and_other_suits_never_do():
    trumps = [card("blue", 12), card("red", 3), card("red", 9), card("red", 4)]
    assert one_trick(trumps, "education").view(0).leader == 2
    assert one_trick([card("blue", 1), card("green", 12)], "education").view(0).leader == 0


def test_example_tolerance_scores_seven_and_rural_areas_two():
    """Seat 0 takes the five cards, and Seat 1 the other three of Problems of Rural Areas."""
    wanted = set(PACK.objective("tolerance").concepts)
    unwanted = set(PACK.objective("problems-of-rural-areas").concepts) - wanted
    rules = game.Rules(secret_objectives=2, open_objectives=0)
    deal = Deal(objectives=["tolerance", "watergate", "problems-of-rural-areas"])
    for seed in range(5000):
        match = Match.start(game, 2, seed=seed, deal=deal, rules=rules)
        while actions := game.legal_actions(match.state):
            match = match.play(actions[0])
        won = set(won_by_seat(match)[0])
        if wanted <= won and not unwanted & won:
            break
    assert match.outcome.breakdown[0] == (
        Points(5, "concepts", "tolerance"),
        Points(2, "completed", "tolerance"),
        Points(2, "concepts", "problems-of-rural-areas"),
    )
    assert (match.outcome.scores[0], match.outcome.reason) == (9, "all-cards-played")


@pytest.mark.parametrize(("players", "teams"), LAYOUTS)
def test_set_up_and_sides(players, teams):
    state = game.new_game(players, seed=1, rules=game.Rules(teams=teams))
    views, sides = [game.view(state, seat) for seat in range(players)], teams or players
    deck = state.setup.deal["concepts"]
    assert [view.hand for view in views] == [deck[3 * s : 3 * s + 3] for s in range(players)]
    assert (views[0].trump_card, views[0].draw_pile) == (deck[3 * players], 60 - 3 * players)
    assert views[0].trump == PACK.concept(views[0].trump_card).suit
    assert views[0].sides == tuple(seat % sides for seat in range(players))
    assert len({view.secret_objectives for view in views}) == sides
    assert (len(views[0].secret_objectives), len(views[0].open_objectives)) == (3, 2)
    result = game.outcome(play_out(state))
    for seat in range(players):
        assert views[seat].secret_objectives == views[seat % sides].secret_objectives
        assert result.scores[seat] == result.scores[seat % sides]
        assert (seat in result.winners) == (seat % sides in result.winners)


@pytest.mark.parametrize(
    ("players", "teams"), [(2, 2), (3, 2), (3, 3), (4, 3), (5, 2), (4, 4), (4, 1)]
)
def test_other_teams_are_refused(players, teams):
    with pytest.raises(SetupError, match="teams"):
        game.new_game(players, rules=game.Rules(teams=teams))


def test_the_table_or_the_lot_says_who_starts():
    assert game.to_act(game.new_game(5, deal=Deal(first=[3]))) == (3,)
    starters = Counter(game.to_act(game.new_game(4, seed=seed)) for seed in range(400))
    assert len(starters) == 4
    assert min(starters.values()) > 70


def test_nobody_has_to_follow_suit():
    hands = [card("red", 2), card("red", 3), card("red", 4), card("red", 5), "culture", "democracy"]
    state = game.new_game(2, deal=Deal(concepts=hands, first=[0]))
    state = game.apply(state, game.Play(0, hands[0]))
    assert game.legal_actions(state) == tuple(game.Play(1, each) for each in hands[3:])
    assert game.why_illegal(state, game.Play(1, hands[1])).code == "not-in-hand"
    assert game.why_illegal(state, game.Play(0, hands[1])).code == "not-your-turn"


def test_the_winner_draws_first_and_leads():
    match = one_trick(EXAMPLE, "education")
    pile = match.state.setup.deal["concepts"][13:]
    assert [match.view(seat).hand[-1] for seat in (1, 2, 3, 0)] == list(pile[:4])
    assert game.to_act(match.state) == (1,)


@pytest.mark.parametrize("players", game.PLAYERS)
def test_the_trump_card_is_drawn_last_in_public_and_three_tricks_follow(players):
    match = finished(game, players)
    last_draw = match.at(60 - 3 * players)
    view, drawn = last_draw.view(None), last_draw.state.events[-1]
    assert drawn == game.TrumpDrawn(seat=(view.leader - 1) % players, card=view.trump_card)
    assert (view.trump_holder, view.draw_pile) == (drawn.seat, 0)
    assert last_draw.view(drawn.seat).hand[-1] == view.trump_card
    assert last_draw.undo().view(None).trump_holder is None
    assert match.view(None).trump_holder is None
    assert sum(isinstance(event, game.TrumpDrawn) for event in match.events) == 1
    assert match.step == 60


def test_a_seat_sees_only_the_last_trick_and_its_own_sides_progress():
    match = play_on(Match.start(game, 4, seed=2, rules=game.Rules(teams=2)), 42)
    won, view = won_by_seat(match), match.view(0)
    ours = set(won[0] + won[2])
    assert [each.objective for each in view.progress] == [
        *view.secret_objectives,
        *view.open_objectives,
    ]
    for each in view.progress:
        assert set(each.won) == ours & set(PACK.objective(each.objective).concepts)
    assert view.cards_won == (len(ours), 40 - len(ours))
    assert view.last_trick.cards == tuple(action.card for action in match.actions[36:40])
    assert view.hand_sizes == tuple(len(match.view(seat).hand) for seat in range(4))
    assert (view.recall, view.revealed_objectives) == (None, None)
    spectator = match.view(None)
    assert spectator.hand == spectator.secret_objectives == spectator.progress == ()


def test_recall_has_every_card_played_and_the_end_reveals_the_objectives():
    match = finished(game)
    recall = match.view(1, recall=True).recall
    assert [c for trick in recall.tricks for c in trick.cards] == [a.card for a in match.actions]
    assert set(recall.received) == {action.card for action in match.actions if action.seat == 1}
    secret = tuple(match.view(seat).secret_objectives for seat in range(4))
    assert match.view(None).revealed_objectives == secret


def test_counts_and_chosen_objectives_are_options_that_leave_the_deal_alone():
    rules = game.Rules(secret_objectives=1, open_objectives=3, chosen_objectives=["watergate"])
    state = game.new_game(3, seed=4, rules=rules)
    view = game.view(state, 0)
    assert (len(view.secret_objectives), len(view.open_objectives)) == (1, 3)
    assert view.open_objectives[0] == "watergate"
    assert state.setup.deal == game.new_game(3, seed=4).setup.deal
    with pytest.raises(SetupError, match="Did you mean 'watergate'"):
        game.new_game(3, rules=game.Rules(chosen_objectives=["watergat"]))
    with pytest.raises(SetupError, match="2 objectives are chosen"):
        game.Rules(open_objectives=1, chosen_objectives=["watergate", "tolerance"])


def test_too_few_objectives_for_the_table():
    assert game.new_game(6, rules=game.Rules(secret_objectives=4, open_objectives=0))
    with pytest.raises(SetupError, match="needs 25 objectives, and the pack has 24"):
        game.new_game(6, rules=game.Rules(secret_objectives=4, open_objectives=1))


def test_mixed_sizes_are_dealt_alike_or_refused():
    ids = PACK.ids("concepts")
    pack = with_objectives(a=ids[:5], b=ids[1:6], c=ids[:7], d=ids[1:8], e=ids[:9], f=ids[:8])
    for seed in range(30):
        state = game.new_game(2, seed=seed, pack=pack, rules=game.Rules(secret_objectives=2))
        views = [game.view(state, seat) for seat in (0, 1)]
        assert all(len({"a", "b"} & set(view.secret_objectives)) == 1 for view in views)
        assert set(views[0].open_objectives) == {"e", "f"}
    with pytest.raises(SetupError, match="same sizes"):
        game.new_game(2, pack=pack, rules=game.Rules(open_objectives=0))


def result_of(deal, secret, face_up=()):
    """The even game again, with objectives made to measure: `secret` alternates by seat."""
    pack = with_objectives(**{f"o{n}": cards for n, cards in enumerate([*secret, *face_up])})
    rules = game.Rules(secret_objectives=len(secret) // 2, open_objectives=len(face_up))
    scripted = Deal.unshuffled(concepts=deal["concepts"], first=deal["first"])
    return game.outcome(play_out(game.new_game(2, deal=scripted, rules=rules, pack=pack)))


def test_open_objectives_score_for_every_side_and_any_size_completes_for_two():
    deal, (ours, theirs) = shared_out()
    assert result_of(deal, [], [ours[:9], ours[:2] + theirs[:3]]).scores == (9 + 2 + 2, 3)


def test_ties_go_to_distinct_matching_cards():
    deal, (ours, theirs) = shared_out()
    twice = ours[:2] + theirs[10:13]
    result = result_of(deal, [twice, theirs[:2] + ours[10:13], twice, theirs[2:4] + ours[10:13]])
    assert (result.scores, result.winners, result.tie_break) == ((4, 4), (1,), "matching-cards")


def test_ties_then_go_to_cards_won_and_then_are_shared():
    nothing = game.Rules(secret_objectives=0, open_objectives=0)
    state = play_out(game.new_game(2, seed=1, rules=nothing))
    counts, result = game.view(state, None).cards_won, game.outcome(state)
    assert counts[0] != counts[1]
    assert (result.winners, result.tie_break) == ((counts.index(max(counts)),), "cards-won")
    shared = result_of(shared_out()[0], [])
    assert (shared.winners, shared.tie_break) == ((0, 1), None)


def test_a_sample_has_a_whole_deal_and_a_spectators_has_any_objectives():
    rules = game.Rules(secret_objectives=5, open_objectives=4)
    for seat in (0, None):
        view = play_on(Match.start(game, 4, seed=0, rules=rules), 9).view(seat, recall=True)
        setup = game.sample_state(view, Random(0)).setup
        assert Match.from_setup(game, setup).state.setup == setup


def test_samples_keep_the_trump_holder_and_spread_the_unseen_cards_evenly():
    match = next(
        moment
        for seed in range(20)
        if (moment := finished(game, seed=seed).at(48)).view(0).trump_holder != 0
    )
    view, rng, holders = match.view(0, recall=True), Random(0), Counter()
    for _ in range(300):
        sample = game.sample_state(view, rng)
        assert view.trump_card in game.view(sample, view.trump_holder).hand
        holders.update((c, seat) for seat in (1, 2, 3) for c in game.view(sample, seat).hand)
    del holders[view.trump_card, view.trump_holder]
    assert len(holders) == 8 * 3
    for (_, seat), count in holders.items():
        assert count == pytest.approx(300 * (2 if seat == view.trump_holder else 3) / 8, abs=35)


@pytest.mark.parametrize(
    ("change", "law"),
    [
        (lambda r: {"hands": (r.hands[0][1:], *r.hands[1:])}, "exactly one place"),
        (lambda r: {"hands": (r.hands[0][1:], r.hands[0][:1] + r.hands[1])}, "as many cards"),
        (lambda r: {"hands": r.hands[::-1]}, "its own cards"),
        (lambda r: {"tricks": r.tricks[1:] + r.tricks[:1]}, "led by the winner"),
        (lambda r: {"won": r.won[::-1]}, "tricks that it won"),
        (lambda r: {"leader": 1 - r.leader}, "led by the winner"),
        (lambda r: {"tricks": (evolve(r.tricks[0], card="x"), *r.tricks[1:])}, "best card"),
        (lambda r: {"waiting": (1 - r.leader,)}, "clockwise"),
        (
            lambda r: {"layout": evolve(r.layout, open_objectives=r.layout.secret_objectives[0])},
            "twice",
        ),
        (
            lambda r: {
                "layout": evolve(r.layout, secret_objectives=((), r.layout.secret_objectives[0]))
            },
            "sizes",
        ),
    ],
)
def test_the_invariants_can_fail(change, law):
    state = finished(game, 2).at(10).state
    with pytest.raises(InvariantError, match=law):
        game.check_invariants(evolve(state, **change(state)))


def test_a_view_has_recall_only_on_request():
    assert game.view(game.new_game(2, seed=0), 0).recall is None


def test_a_card_that_is_not_held_is_named_in_the_refusal():
    state = one_trick(EXAMPLE, "education").at(0).state
    held_by_another = game.why_illegal(state, game.Play(0, "democracy"))
    assert (held_by_another.code, held_by_another.card) == ("not-in-hand", "democracy")
    assert '"Democracy"' in held_by_another.message
    unknown = game.why_illegal(state, game.Play(0, "joker"))
    assert unknown.card is None
    assert "joker" in unknown.message
