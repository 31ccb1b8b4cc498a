"""The review: its numbers against exact ones, its secrecy, its budget and its page."""

import json
import pickle
from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import pytest
from attrs import evolve, frozen
from jsonschema import Draft202012Validator

from civicgames import (
    Deal,
    Match,
    SetupError,
    bots,
    eupg,
    hosting,
    keepit,
    ontheboard,
    testing,
    to_data,
    to_html,
    to_text,
)
from civicgames.analysis import debrief, review
from civicgames.analysis.reviewing.positions import Positions
from civicgames.analysis.reviewing.sampling import Measure
from civicgames.hosting.schema import table_schema
from civicgames.testing.twinning import twin_steps
from tests.analysis import fresh
from tests.analysis.games import drawn
from tests.docs import town_meeting
from tests.locale.pseudo import NAMES, english_in, pseudo, visible
from tests.support import every_game, finished, play_on, with_members
from tests.testing import long_game

CLASS = ["Ana", "Ben", "Cem", "Dora"]


@cache
def reviewed(seat):
    """A game of EUPG in which each kind of claim is made."""
    return review(finished(eupg, 4, 1), seat, playouts=1000, names=CLASS)


@pytest.mark.parametrize("game", [eupg, ontheboard])
def test_it_repeats_from_its_seed_within_its_budget(game):
    match, ticks = finished(game, 3), []
    one = review(match, 1, playouts=40, seed=5, progress=lambda *counts: ticks.append(counts))
    assert one == review(Match.from_json(match.to_json()), 1, playouts=40, seed=5)
    assert one.chances != review(match, 1, playouts=40, seed=6).chances
    assert ticks == [(done, 40) for done in range(1, one.playouts + 1)]
    assert 20 < one.playouts <= 40
    step, shares = one.chances[-1]
    assert (one.chances[0][0], step) == (0, match.step)
    assert tuple(seat for seat, share in enumerate(shares) if share) == match.outcome.winners


@pytest.mark.parametrize("playouts", [1, 2, 7, 100])
@pytest.mark.parametrize("moves", [0, 2, 100])
def test_a_small_budget_is_kept_and_makes_no_call(playouts, moves):
    found = review(play_on(Match.start(eupg, 4, seed=1), moves).stop(), 0, playouts=playouts)
    assert 1 <= found.playouts <= playouts
    assert [*found.turning_points, *found.what_ifs, *(it for it in found.moves if it.verdict)] == []
    assert "chances" in to_text(found)


@frozen
class Fixed:
    """Its move depends only on its moves, and so a play-out has no chance in it."""

    def choose(self, game, view, actions, rng):
        return actions[len(actions) // 2]


def share_after(state, seat):
    while waiting := eupg.to_act(state):
        moves = eupg.legal_actions(state, waiting[0])
        state = eupg.apply(state, Fixed().choose(eupg, None, moves, None))
    winners = eupg.outcome(state).winners
    return (seat in winners) / len(winners)


@pytest.mark.parametrize("seed", range(3))
def test_in_eupg_it_agrees_with_full_enumeration(seed):
    match = finished(eupg, 4, seed)
    found = review(match, 0, bot=Fixed(), playouts=1500)
    for step, shares in found.chances:
        exact = [share_after(match.at(step).state, seat) for seat in range(4)]
        assert shares == pytest.approx(exact, abs=1e-4)
    assert len(found.moves) == found.examined > 1
    for each in found.moves:
        before = match.at(each.step - 1 if each.step > 4 else 0)
        exact = {it: share_after(before.play(it).state, 0) for it in before.legal_actions(0)}
        made = exact.pop(each.action)
        assert (each.loss, each.error) == pytest.approx((max(exact.values()) - made, 0), abs=1e-4)
        assert each.verdict == ((each.loss and ("mistake" if each.loss > 0 else "good")) or None)
        assert {**exact, each.action: made}[each.best] == max(made, *exact.values())


def test_the_chances_before_a_selection_are_the_mean_over_all_selections():
    class Erratic(Fixed):
        def choose(self, game, view, actions, rng):
            return rng.choice(actions) if not view.standings else actions[len(actions) // 2]

    start = Match.start(eupg, 3, seed=1)
    ends = [
        share_after(start.play(one).play(two).play(three).state, 0)
        for one, two, three in product(*map(start.legal_actions, range(3)))
    ]
    (point,) = review(start.stop(), bot=Erratic(), playouts=1500).chances
    assert 0.1 < fmean(ends) < 0.9
    assert point.shares[0] == pytest.approx(fmean(ends), abs=0.04)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_it_knows_when_sealed_choices_are_pending(game, seed):
    laws = ("roll-call", "secret-ballot") if game is keepit and seed == 2 else ()
    match = drawn(game, seed, laws=laws).at(min(150, drawn(game, seed, laws=laws).step))
    positions = Positions(match, None)
    for step in range(match.step + 1):
        start = match.at(fresh.round_began(match, step))
        assert positions.at(step) == (start.view(None, recall=True), (), None)


class Agreeable:
    def choose(self, game, view, actions, rng):
        yes = [each for each in actions if getattr(each, "choice", None) == "yes"]
        return (yes or actions)[0]


@pytest.mark.parametrize("game", [keepit, ontheboard])
def test_the_chances_do_not_drift_while_sealed_votes_come_in(game):
    """If the votes so far were drawn at random, this last law would no longer be sure to pass."""
    match = Match.start(game, 4, seed=3)
    while match.to_act:
        moves = match.legal_actions(match.to_act[0])
        match = match.play(Agreeable().choose(game, None, moves, None))
    count = match.votes[-1].step
    assert not set(Positions(match, None).settled) & {*range(count - 3, count)}
    last = [
        review(match.at(step).stop(), bot=Agreeable(), playouts=4).chances[-1].shares
        for step in range(count - 4, count)
    ]
    assert last == [review(match, playouts=2).chances[-1].shares] * 4


def test_a_call_allows_for_the_number_of_moves_examined():
    measure = Measure(0.1, 0.04, 100)
    assert measure.is_beyond_noise(1)
    assert not measure.is_beyond_noise(20)
    assert not Measure(0.5, 0, 5).is_beyond_noise(1)


@pytest.mark.slow
def test_moves_that_change_nothing_get_no_call():
    lots = Random(1)

    def by_lot(state):
        usual = eupg.outcome(state)
        return usual and evolve(usual, winners=(lots.randrange(4),))

    game = with_members(eupg, outcome=by_lot)
    found = review(play_on(Match.start(game, 4, seed=1)), 0, bot=bots.RandomBot(), playouts=2000)
    assert any(each.loss for each in found.moves)
    assert not found.what_ifs
    assert not any(each.verdict for each in found.moves)


def shown(match, seat, playouts):
    found = review(match, seat, playouts=playouts)
    told = debrief(match, seat, review=found)
    return to_data(found), to_html(found), to_data(told), to_html(told)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("seat", [None, 0])
def test_it_is_the_same_for_a_twin_with_other_secrets(game, seat):
    deal = Deal(laws=["secret-ballot"]) if game is keepit else None
    whole = play_on(Match.start(game, 8 if game is eupg else 3, seed=2, deal=deal), 90)
    differed = 0
    for match in (whole, whole.at(whole.step // 2), whole.at(2)):
        *_, twin = twin_steps(match, seat, Random(1))
        differed += twin != match
        one, other = shown(match.stop(), seat, 80), shown(twin.stop(), seat, 80)
        assert one[0] == other[0]
        assert one == other or match.stop().view(seat) != twin.stop().view(
            seat
        )  # A stop shows more.
    assert differed


@pytest.mark.slow
def test_check_game_catches_a_review_that_leaks(monkeypatch):
    def leaky(match, seat, **options):
        return evolve(review(match, seat, **options), bot=str(match.state.setup.deal["laws"]))

    monkeypatch.setattr("civicgames.testing.secrecy.review", leaky)
    with pytest.raises(testing.ContractError, match="review gives away a secret"):
        testing.check_game(keepit, players=3, games=3)


def test_it_judges_no_move_of_a_stand_in_or_of_an_earlier_player():
    whole, match = finished(eupg, 4, 1), Match.start(eupg, 4, seed=1)
    first, second, *rest = (each.step for each in reviewed(0).moves)
    for step, action in enumerate(whole.actions, 1):
        match = match._after_move(action, stand_in=step == second)
        match = match.hand_over(0, former="Eve") if step == first else match
    assert [each.step for each in review(match, 0, playouts=300).moves] == rest


def test_the_debrief_follows_the_chances():
    match = finished(eupg, 4, 1)
    own, public = (debrief(match, it, names=CLASS, review=reviewed(it)) for it in (0, None))
    kinds = [
        {type(it).__name__ for each in told.moments for it in each.facts} for told in (own, public)
    ]
    assert "Decision" in kinds[0] - kinds[1]
    assert {"TurningPoint", "WhatIf"} <= kinds[1]
    text = " ".join(to_text(public).split())
    assert text.index("The chances of winning") < text.index("The scores over time")
    assert "computers play on" in text
    assert "chances would have been" in text
    assert "chances" not in to_text(debrief(match)).replace("chances to tip", "")
    assert debrief(match, 2, review=reviewed(None)).review.seat is None
    assert to_html(pickle.loads(pickle.dumps(own))) == to_html(own)


@pytest.mark.slow
def test_a_what_if_names_the_vote():
    match = finished(ontheboard, 4, 1)
    found = review(match, playouts=1500, names=CLASS)
    what_if, text = found.what_ifs[0], " ".join(to_text(found).split())
    law = match.view(None).pack.law(what_if.card).name
    assert (
        f"Had {CLASS[what_if.seats[0]]} voted {what_if.alternative.choice} on {law}, "
        f"{CLASS[what_if.affected[0]]}'s chances would have been {what_if.otherwise:.0%}, "
        f"not {what_if.chance:.0%}."
    ) in text


def test_a_table_takes_a_review_for_its_debrief():
    table = hosting.Table.from_match(finished(eupg, 4, 1), [*map(hosting.Player, CLASS)])
    assert table.debrief(0, review=reviewed(0)).review.moves == reviewed(0).moves


def test_a_review_that_its_reader_may_not_see_is_refused():
    match = finished(eupg, 4, 1)
    for seat in (None, 1):
        with pytest.raises(SetupError, match="for seat 0 alone"):
            debrief(match, seat, review=reviewed(0))
    with pytest.raises(SetupError, match="of another match"):
        debrief(finished(eupg, 4, 2), review=reviewed(None))
    with pytest.raises(SetupError, match=r"what `analysis\.review` returns"):
        debrief(match, review=True)


class Waiting:
    async def choose(self, game, view, actions, rng):
        return actions[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"playouts": 0}, "playouts must be 1 or more"),
        ({"playouts": 1e4}, "playouts must be 1 or more"),
        ({"seed": None}, "seed is a whole number"),
        ({"seat": 4}, "seats are 0 to 3"),
        ({"bot": "heuristic"}, "is not a bot"),
        ({"bot": bots.RandomBot}, "an instance"),
        ({"bot": Waiting()}, "cannot be async"),
        ({"names": ["Ana"]}, "a name for each"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(SetupError, match=message):
        review(finished(eupg), **options)


def test_a_bot_that_never_ends_a_game_is_an_error(monkeypatch):
    monkeypatch.setattr("civicgames.bots.playouts._MOST_MOVES", 3)
    with pytest.raises(SetupError, match="did not finish a game of eupg"):
        review(finished(eupg))


def test_a_game_that_goes_on_has_no_review():
    with pytest.raises(SetupError, match=r"review needs a finished game.*match\.stop\(\)"):
        review(Match.start(eupg, 3))


@pytest.mark.parametrize("bot", [bots.NegotiatorBot(), bots.SearchBot(iterations=1)])
def test_any_of_our_bots_can_play_on(bot):
    assert review(finished(eupg), bot=bot, playouts=5).bot == type(bot).__name__


@pytest.mark.parametrize("game", [town_meeting, long_game])
def test_an_outside_game_has_one(game):
    match = play_on(Match.start(game, game.PLAYERS[0], seed=1))
    found = review(match, 0, playouts=16)
    assert "<svg" in found._repr_html_()
    assert debrief(match, 0, review=found).review.chances == found.chances


def test_its_data_fits_the_schema_and_it_travels_between_processes():
    told = debrief(finished(eupg, 4, 1), 0, review=reviewed(0))
    for name, value in {"Review": reviewed(0), "Debrief": told}.items():
        schema = Draft202012Validator(table_schema(eupg) | {"anyOf": [{"$ref": f"#/$defs/{name}"}]})
        schema.validate(json.loads(json.dumps(to_data(value))))
    assert type(to_data(reviewed(0))["chances"][0]["shares"][0]) is float
    again = pickle.loads(pickle.dumps(reviewed(0)))
    assert (again, to_html(again)) == (reviewed(0), to_html(reviewed(0)))


@pytest.mark.parametrize("seat", [0, None])
def test_no_english_is_left_in_a_pseudo_language(seat):
    for told in reviewed(seat), debrief(finished(eupg, 4, 1), seat, review=reviewed(seat)):
        assert english_in(visible(to_html(told, NAMES[:4], language=pseudo()))) == []
