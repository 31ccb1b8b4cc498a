"""The rulebook and the rulings, clause by clause."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from civicgames import Deal, IllegalAction, SetupError, to_data, to_html
from civicgames import eupg as game
from civicgames.core import Points
from civicgames.eupg import (
    AmendmentDecided,
    AmendmentProposed,
    Oppose,
    Pass,
    Phase,
    Placement,
    Propose,
    Rules,
    SelectionSealed,
    Side,
    Standing,
    Support,
)
from tests.eupg.tables import AMENDMENTS, OPEN, OPINIONS, dealt, finish, pack_of, play, revealed

SOL, ECO, LIB, TRA = range(4)
TWO_SUPPORT = Support(ECO, "sol", "eco-yes"), Support(LIB, "sol", "lib-yes")


def refusal(state, action):
    """Why the move is refused. Asking and doing agree, and the state stays as it was."""
    before = hash(state), game.view(state, action.seat, recall=True)
    with pytest.raises(IllegalAction) as caught:
        game.apply(state, action)
    assert caught.value.refusal == game.why_illegal(state, action)
    assert action not in game.legal_actions(state)
    assert (hash(state), game.view(state, action.seat, recall=True)) == before
    return caught.value.refusal


def scores(state):
    return game.outcome(state).scores


# Parties and teams


@pytest.mark.parametrize("players", [2, 17])
def test_three_to_sixteen_play(players):
    with pytest.raises(SetupError, match="3 to 16"):
        game.new_game(players)


def test_parties_are_drawn_clockwise_from_the_first_player():
    state = dealt(first=2, parties=["tra", "sol", "lib", "eco"])
    assert game.view(state, None).parties == ("lib", "eco", "tra", "sol")
    assert game.to_act(state) == (2, 3, 0, 1)


def test_the_first_player_and_the_parties_are_by_lot():
    views = [game.view(game.new_game(4, seed=seed), None) for seed in range(300)]
    assert {view.first for view in views} == {0, 1, 2, 3}
    assert len({view.parties for view in views}) == 24


def test_with_three_players_one_partys_cards_leave_the_game():
    state = dealt(3)
    assert state.events[0].absent == "tra"
    assert game.view(state, None).parties == ("sol", "eco", "lib")
    assert not any("tra" in action.opinion for action in game.legal_actions(state))
    assert refusal(revealed(3), Support(SOL, "tra", "sol-yes")).code == "not-proposed"


@pytest.mark.parametrize("players", range(5, 17))
def test_more_players_make_four_teams_as_even_as_can_be(players):
    sizes = Counter(game.view(game.new_game(players, seed=players), None).parties).values()
    assert len(sizes) == 4
    assert max(sizes) - min(sizes) <= 1


def test_the_deal_can_give_unequal_teams():
    teams = ("eco", "eco", "sol", "eco", "lib", "eco", "tra")
    state = revealed(7, teams=teams)
    view = game.view(state, 2, recall=True)
    assert (view.parties, view.needed) == (teams, 3)
    assert game.view(game.sample_state(view, Random(0)), 2, recall=True) == view
    assert game.new_game(7, deal=state.setup.deal, pack=OPEN) == dealt(7, teams=teams)


@pytest.mark.parametrize(
    ("players", "teams", "words"),
    [
        (5, ["sol", "eco", "lib", "tra"], "each of 5 seats"),
        (5, ["sol", "eco", "lib", "lib", "sol"], "make 4 parties"),
        (3, ["sol", "eco", "eco"], "make 3 parties"),
        (4, ["sol", "eco", "lib", "trad"], "Did you mean 'tra'"),
        (4, [0, 1, 2, 3], "holds parties"),
        (4, [], "each of 4 seats"),
    ],
)
def test_teams_that_do_not_fit_are_refused(players, teams, words):
    with pytest.raises(SetupError, match=words):
        dealt(players, teams=teams)


def test_a_team_has_one_hand_one_vote_and_one_score():
    state = revealed(8)
    assert game.view(state, 1).hand == game.view(state, 5).hand
    state = play(state, Support(1, "sol", "eco-yes"))
    assert refusal(state, Support(5, "sol", "eco-either")).code == "second-card"
    assert scores(finish(state)) == (0,) * 8
    result = game.outcome(finish(state, Support(6, "sol", "lib-yes")))
    assert (result.scores, result.winners) == ((3, 1, 1, 0) * 2, (0, 4))


def test_any_member_may_move_and_the_state_does_not_keep_which():
    for state, kind, cards in [
        (dealt(5), Propose, ("sol", "sol-own")),
        (revealed(5), Support, ("eco", "sol-yes")),
        (revealed(5), Pass, ()),
    ]:
        assert {0, 4} <= set(game.to_act(state))
        one, other = (game.apply(state, kind(seat, *cards)) for seat in (0, 4))
        assert (one, one.events, game.to_act(one)) == (other, other.events, game.to_act(other))


# The selection


def test_a_selection_is_an_own_amendment_with_an_own_supporting_opinion():
    state = dealt()
    assert [(each.amendment, each.opinion) for each in game.legal_actions(state, SOL)] == [
        ("sol", "sol-own"),
        ("sol", "sol-yes"),
        ("sol", "sol-either"),
        ("sol-spare", "sol-own"),
    ]
    assert refusal(state, Propose(SOL, "eco", "sol-yes")).code == "not-in-hand"
    assert refusal(state, Propose(SOL, "sol", "eco-yes")).code == "not-in-hand"
    assert refusal(state, Propose(SOL, "sol", "sol-no")).code == "wrong-direction"
    assert refusal(state, Propose(SOL, "sol-spare", "sol-yes")).code == "wrong-target"


def test_a_party_selects_once():
    state = play(dealt(5), Propose(0, "sol", "sol-own"))
    assert game.to_act(state) == (1, 2, 3)
    for seat in (0, 4):
        found = refusal(state, Propose(seat, "sol-spare", "sol-own"))
        assert (found.code, "Sol has made its selection" in found.message) == (
            "not-your-turn",
            True,
        )


def test_a_view_shows_which_parties_have_committed():
    state = play(dealt(first=1), Propose(0, "tra", "tra-own"), Propose(2, "eco", "eco-own"))
    assert {game.view(state, seat).parties_committed for seat in (0, 1, None)} == {("eco", "tra")}
    assert game.features(game.view(state, None))["committed"] == [0, 1, 0, 1]
    assert game.view(state, None).parties_passed == ()


def test_nothing_else_is_done_during_the_selection_and_nothing_is_proposed_after_it():
    for action in Pass(ECO), Support(ECO, "sol", "eco-yes"), Oppose(ECO, "sol", "eco-no"):
        assert refusal(dealt(), action).code == "wrong-phase"
    assert refusal(revealed(), Propose(SOL, "sol", "sol-yes")).code == "wrong-phase"


def test_a_sealed_selection_shows_in_nothing_that_another_party_gets():
    def sight(state, seat):
        view = game.view(state, seat, recall=True)
        tries = [
            kind(seat or ECO, amendment, opinion)
            for kind in (Propose, Support, Oppose)
            for amendment in ("sol", "sol-spare")
            for opinion in OPEN.ids("opinions")
        ]
        refusals = [game.why_illegal(state, action) for action in tries]
        seen = to_data(view), to_html(view), game.features(view), game.to_act(state)
        return *seen, game.legal_actions(state), refusals, repr(state)

    first, *others = [game.apply(dealt(5), each) for each in game.legal_actions(dealt(5), SOL)]
    for other in others:
        assert all(sight(first, seat) == sight(other, seat) for seat in (ECO, LIB, TRA, None))
        assert game.view(first, 4).selection != game.view(other, 4).selection


def test_selections_give_the_same_state_in_any_order():
    parties = game.view(dealt(), None).parties
    moves = [Propose(seat, party, f"{party}-own") for seat, party in enumerate(parties)]
    for count in (2, 3, 4):
        assert len({play(dealt(), *order) for order in permutations(moves[:count])}) == 1


def test_all_selections_are_revealed_at_once():
    state = dealt(3)
    for action in Propose(LIB, "lib", "lib-yes"), Propose(SOL, "sol", "sol-own"):
        state = play(state, action)
        assert [type(event) for event in state.events] == [SelectionSealed]
        assert (state.phase, game.view(state, None).standings) == (Phase.SELECTION, ())
    state = play(state, Propose(ECO, "eco-spare", "eco-own"))
    shown = [(e.amendment, e.opinion) for e in state.events if isinstance(e, AmendmentProposed)]
    assert shown == [("sol", "sol-own"), ("eco-spare", "eco-own"), ("lib", "lib-yes")]
    assert state.phase is Phase.DEBATE


def test_the_other_amendment_is_dropped_and_three_opinions_stay_in_hand():
    assert game.view(dealt(), SOL).amendments == ("sol", "sol-spare")
    view = game.view(revealed(), SOL)
    assert (view.amendments, view.hand) == ((), ("sol-yes", "sol-no", "sol-either"))
    assert view.hand_sizes == (3, 3, 3, 3)
    assert refusal(revealed(), Support(ECO, "sol-spare", "eco-yes")).code == "not-proposed"


def test_a_view_shows_only_the_partys_own_hand():
    assert game.view(dealt(), ECO).hand == ("eco-own", "eco-yes", "eco-no", "eco-either")
    spectator = game.view(dealt(), None)
    assert (spectator.hand, spectator.amendments, spectator.party) == ((), (), None)


# Support and opposition


@pytest.mark.parametrize("amendment", ["sol", "eco", "tra"])
def test_the_same_direction_supports_and_the_opposite_opposes(amendment):
    state = revealed()
    assert game.why_illegal(state, Support(LIB, amendment, "lib-yes")) is None
    assert game.why_illegal(state, Oppose(LIB, amendment, "lib-no")) is None
    assert refusal(state, Oppose(LIB, amendment, "lib-yes")).code == "wrong-direction"
    assert refusal(state, Support(LIB, amendment, "lib-no")).code == "wrong-direction"


def test_an_agnst_opinion_supports_an_agnst_amendment():
    state = play(revealed(), Support(SOL, "eco", "sol-either"))
    assert game.view(state, None).standings[ECO].missing == 1
    assert refusal(revealed(), Oppose(SOL, "eco", "sol-either")).message == (
        '"sol-either" (Agnst - #2.) and "eco" (Agnst - #2.) pull the same way, '
        "so the opinion cannot oppose the amendment."
    )


@pytest.mark.parametrize("kind", [Support, Oppose])
def test_an_opinion_on_another_target_goes_on_neither_side(kind):
    found = refusal(revealed(), kind(SOL, "tra", "sol-either"))
    assert found.code == "wrong-target"
    assert 'Action Plan #1 and Action Plan #2, but "tra" is about the Budget' in found.message


def test_a_card_with_several_options_is_used_once_for_one_of_them():
    state = revealed()
    uses = [a for a in game.legal_actions(state, LIB)[:-1] if a.opinion == "lib-either"]
    assert uses == [
        Support(LIB, "sol", "lib-either"),
        Oppose(LIB, "sol", "lib-either"),
        Support(LIB, "eco", "lib-either"),
    ]
    for used, again in permutations(uses, 2):
        assert refusal(play(state, used), again).code == "not-in-hand"


def test_a_party_places_one_opinion_on_an_amendment_and_it_is_final():
    state = play(revealed(), Support(ECO, "sol", "eco-yes"))
    for action in Support(ECO, "sol", "eco-either"), Oppose(ECO, "sol", "eco-no"):
        found = refusal(state, action)
        assert (found.code, "only one opinion" in found.message) == ("second-card", True)


def test_a_party_cannot_add_to_its_own_amendment():
    for action in Support(SOL, "sol", "sol-yes"), Oppose(SOL, "sol", "sol-no"):
        assert refusal(revealed(), action).code == "second-card"


def test_a_view_shows_who_stands_where_and_how_many_more_are_needed():
    state = play(revealed(), Oppose(TRA, "sol", "tra-no"), Support(ECO, "sol", "eco-yes"))
    assert game.view(state, None).standings[SOL] == Standing(
        amendment="sol",
        proposer="sol",
        support=(
            Placement("sol", "sol", "sol-own", Side.SUPPORT),
            Placement("eco", "sol", "eco-yes", Side.SUPPORT),
        ),
        opposition=(Placement("tra", "sol", "tra-no", Side.OPPOSITION),),
        missing=1,
    )
    assert [each.missing for each in game.view(state, None).standings] == [1, 2, 2, 2]


def test_each_placement_tells_how_many_more_are_needed():
    state, needs = revealed(), []
    for action in (*TWO_SUPPORT, Support(TRA, "sol", "tra-yes"), Oppose(SOL, "eco", "sol-no")):
        state = play(state, action)
        needs.append(state.events[0].missing)
    assert needs == [1, 0, 0, 2]


# The order of play


def test_to_act_starts_at_the_first_player_and_does_not_rotate_during_selection():
    assert game.to_act(play(dealt(first=1), Propose(2, "eco", "eco-own"))) == (1, 3, 0)
    assert game.to_act(revealed(first=1)) == (1, 2, 3, 0)


def test_any_party_may_act_and_to_act_rotates_past_it():
    state = play(revealed(), Support(LIB, "sol", "lib-yes"))
    assert game.to_act(state) == (TRA, SOL, ECO, LIB)
    assert game.to_act(play(state, Pass(SOL))) == (ECO, LIB, TRA)


def test_with_teams_to_act_rotates_to_the_next_party():
    state = revealed(6, teams=["sol", "sol", "eco", "sol", "lib", "tra"])
    order = []
    for amendment in "eco", "sol", "sol", "sol":
        view = game.view(state, game.to_act(state)[0])
        order.append(view.party)
        state = play(state, Support(view.seat, amendment, f"{view.party}-yes"))
    assert order == ["sol", "eco", "lib", "tra"]
    assert game.to_act(state) == (0, 1, 2, 3, 4, 5)


def test_a_placement_lets_those_who_passed_act_again():
    state = play(revealed(), Pass(LIB), Pass(SOL))
    assert game.view(state, None).parties_passed == ("sol", "lib")
    found = refusal(state, Support(SOL, "eco", "sol-yes"))
    assert (found.code, "Sol has passed" in found.message) == ("not-your-turn", True)
    state = play(state, Oppose(TRA, "eco", "tra-no"))
    assert (game.to_act(state), game.view(state, None).parties_passed) == ((0, 1, 2, 3), ())


def test_the_game_ends_when_all_have_passed_and_keeping_cards_is_legal():
    state = play(revealed(), Pass(SOL), Pass(ECO), Pass(LIB))
    assert game.outcome(state) is None
    state = play(state, Pass(TRA))
    assert (state.phase, game.outcome(state).reason) == (Phase.OVER, "debate-closed")
    assert game.view(state, None).hand_sizes == (3, 3, 3, 3)


def test_a_party_with_no_legal_placement_is_not_waited_for():
    opinions = {card: text for card, text in OPINIONS.items() if card.endswith("own")}
    state = revealed(pack=pack_of(AMENDMENTS, opinions | {"lib-yes": "Spprt - #1."}))
    assert game.to_act(state) == (LIB,)
    assert "no opinion left that fits" in refusal(state, Pass(SOL)).message
    state = play(state, Support(LIB, "sol", "lib-yes"))
    assert game.outcome(state).reason == "nothing-to-place"
    at_once = revealed(pack=pack_of(AMENDMENTS, opinions))
    assert (at_once.phase, type(at_once.events[-1])) == (Phase.OVER, AmendmentDecided)


def test_parties_that_pass_whenever_they_can_stay_within_max_moves():
    opinions = {card: text for card, text in OPINIONS.items() if card.endswith("own")}
    for card in OPEN.ids("parties"):
        opinions |= {f"{card}-{n}": OPINIONS["sol-yes"] for n in range(3)}
    pack = pack_of(AMENDMENTS, opinions)
    state, moves = revealed(pack=pack), 4
    while seats := game.to_act(state):
        # The party with most to place does so, once all the others have passed.
        placer = max(seats, key=lambda seat: len(game.view(state, seat).hand))
        state = play(state, *[Pass(seat) for seat in seats if seat != placer])
        state, moves = play(state, game.legal_actions(state, placer)[0]), moves + len(seats)
    assert moves == 46 == game.max_moves(4, Rules(), pack)


def test_a_player_who_times_out_passes_or_makes_the_first_selection():
    for state, expected in (dealt(), Propose(SOL, "sol", "sol-own")), (revealed(), Pass(SOL)):
        actions = game.legal_actions(state, SOL)
        assert game.default_action(game.view(state, SOL), actions) == expected


# The count


def test_worked_example_four_support():
    result = game.outcome(finish(revealed(), *TWO_SUPPORT, Support(TRA, "sol", "tra-yes")))
    assert (result.scores, result.winners) == ((3, 1, 1, 1), (SOL,))


def test_worked_example_three_support_and_one_opposes():
    state = finish(revealed(), *TWO_SUPPORT, Oppose(TRA, "sol", "tra-no"))
    assert scores(state) == (2, 1, 1, 0)
    assert game.outcome(state).breakdown == (
        (Points(3, "proposed", "sol"), Points(-1, "opposition", "sol")),
        (Points(1, "supported", "sol"),),
        (Points(1, "supported", "sol"),),
        (),
    )
    assert AmendmentDecided(amendment="sol", support=3, opposition=1, passed=True) in state.events


AGAINST = Oppose(TRA, "sol", "tra-no"), Oppose(LIB, "sol", "lib-no"), Oppose(ECO, "sol", "eco-no")


@pytest.mark.parametrize("against", range(3))
def test_worked_example_two_support(against):
    state = finish(revealed(), TWO_SUPPORT[0], *AGAINST[:against])
    assert game.outcome(state).breakdown == ((), (), (), ())
    failed = AmendmentDecided(amendment="sol", support=2, opposition=against, passed=False)
    assert failed in state.events


@pytest.mark.parametrize("against", range(4))
def test_worked_example_one_supports(against):
    assert scores(finish(revealed(), *AGAINST[:against])) == (0, 0, 0, 0)


def test_two_of_three_parties_pass_an_amendment():
    assert scores(finish(revealed(3), TWO_SUPPORT[0])) == (3, 1, 0)
    assert scores(finish(revealed(3), TWO_SUPPORT[0], AGAINST[1])) == (2, 1, 0)


def test_three_to_pass_asks_for_all_three_parties():
    rules = Rules(three_to_pass=True)
    assert scores(finish(revealed(3, rules=rules), TWO_SUPPORT[0])) == (0, 0, 0)
    assert scores(finish(revealed(3, rules=rules), *TWO_SUPPORT)) == (3, 1, 1)
    assert scores(finish(revealed(4, rules=rules), *TWO_SUPPORT)) == (3, 1, 1, 0)


def test_amendments_are_counted_at_the_end():
    state = play(revealed(), *TWO_SUPPORT)
    assert (game.outcome(state), game.view(state, None).scores) == (None, (3, 1, 1, 0))
    assert scores(finish(state, AGAINST[0])) == (2, 1, 1, 0)


def test_several_amendments_may_pass_and_ties_are_shared():
    more = Support(SOL, "eco", "sol-yes"), Support(TRA, "eco", "tra-yes")
    result = game.outcome(finish(revealed(), *TWO_SUPPORT, *more))
    assert (result.scores, result.winners) == ((4, 4, 1, 1), (SOL, ECO))
    assert game.outcome(finish(revealed())).winners == (0, 1, 2, 3)


def test_changing_the_threshold_leaves_the_deal_alone():
    one, other = (game.new_game(3, seed=5, rules=Rules(three_to_pass=x)) for x in (False, True))
    assert one.setup.deal == other.setup.deal != Deal()
    assert (game.view(one, None).needed, game.view(other, None).needed) == (2, 3)


def test_only_listed_kinds_of_action_are_taken():
    for kind, cards in (Pass, ()), (Support, ("sol", "eco-yes")):
        assert game.why_illegal(revealed(), kind(ECO, *cards)) is None
        forged = type("Forged", (kind,), {})(ECO, *cards)
        assert refusal(revealed(), forged).code == "not-an-action"
