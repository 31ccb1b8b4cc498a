import json
import pickle
from random import Random

import numpy as np
import pytest
from attrs import evolve

from civicgames import Deal, RecordError, SetupError, house_rule, keepit, to_data
from civicgames import eupg as game
from civicgames.core import Points, score
from civicgames.eupg import Oppose, Propose, Rules, Series, Support
from tests.contract.test_fuzz import mangled
from tests.eupg.tables import OPEN, finish, play, revealed
from tests.platforms.fingerprints import FIXTURES


def round_won_by(series, winner):
    """A round in which the first player's amendment passes, with the next seat's support."""
    state = series.new_game(deal=Deal.unshuffled(first=[winner]))
    for seat, party in enumerate(game.view(state, None).parties):
        state = play(state, Propose(seat, party, f"{party}-own"))
    return finish(state, Support((winner + 1) % 3, "sol", "eco-yes"))


def test_rounds_are_totalled_as_a_series():
    start = Series.start(3, rounds=2, pack=OPEN)
    half = start.add_round(round_won_by(start, 0))
    assert (start.totals, start.next_round) == ((0, 0, 0), 1)
    assert (half.totals, half.next_round, half.outcome) == ((3, 1, 0), 2, None)
    done = half.add_round(round_won_by(half, 1))
    assert done.parties == (("sol", "eco", "lib"), ("lib", "sol", "eco"))
    assert (done.outcome.scores, done.outcome.winners) == ((3, 4, 1), (1,))
    assert (done.next_round, done.outcome.reason) == (None, "series-complete")
    assert {pickle.loads(pickle.dumps(done))} == {done}


def test_a_tied_series_is_shared():
    series = Series.start(3, rounds=3, pack=OPEN)
    for winner in range(3):
        series = series.add_round(round_won_by(series, winner))
    assert series.outcome.winners == (0, 1, 2)


def test_a_series_can_keep_its_parties_and_keeps_its_rules():
    rules = Rules(three_to_pass=True)
    series = Series.start(6, rounds=2, rules=rules, pack=OPEN)
    series = series.add_round(finish(revealed(6, first=3, rules=rules)))
    view = game.view(series.new_game(seed=1, deal=Deal(teams=series.parties[-1])), None)
    assert (view.parties, view.rules, view.pack) == (series.parties[0], rules, OPEN)


@pytest.mark.parametrize("rounds", [0, -1, True, 2.0, None, "3"])
def test_a_series_needs_a_whole_number_of_rounds(rounds):
    with pytest.raises(SetupError, match="1 round or more"):
        Series.start(4, rounds=rounds)


def test_a_series_records_only_its_own_finished_rounds():
    series = Series.start(3, rounds=1, pack=OPEN)
    for state in revealed(3), None, game.outcome(finish(revealed(3))):
        with pytest.raises(SetupError, match="finished round"):
            series.add_round(state)
    for state in revealed(4), revealed(3, rules=Rules(three_to_pass=True)):
        with pytest.raises(SetupError, match="other players, rules or cards"):
            series.add_round(finish(state))
    done = series.add_round(finish(revealed(3)))
    for step in done.new_game, lambda: done.add_round(finish(revealed(3)), number=2):
        with pytest.raises(SetupError, match="over"):
            step()


def half_played(**arguments):
    series = Series.start(3, rounds=2, pack=OPEN, **arguments)
    return series.add_round(round_won_by(series, 0))


def test_a_round_added_again_under_its_number_counts_once():
    series = Series.start(3, rounds=2, pack=OPEN)
    first, second = round_won_by(series, 0), round_won_by(series, 1)
    for state, number in (first, 1), (first, 1), (second, np.int64(2)), (first, 1), (second, 2):
        series = Series.from_json(series.add_round(state, number=number).to_json())
    assert series.scores == ((3, 1, 0), (0, 3, 1))
    assert series.outcome.breakdown[1] == (Points(1, "game", "1"), Points(3, "game", "2"))


def test_the_same_play_under_the_next_number_is_a_new_round():
    series = half_played()
    with pytest.raises(SetupError, match="number=1 if it is, or number=2"):
        series.add_round(round_won_by(series, 0))
    assert series.add_round(round_won_by(series, 0), number=2).totals == (6, 2, 0)


def test_another_game_under_a_used_number_is_refused_even_with_the_same_parties_and_scores():
    start, series = revealed(4), Series.start(4, rounds=2, pack=OPEN)
    series = series.add_round(finish(start, Support(1, "sol", "eco-either")))
    for other in finish(start), finish(start, Oppose(1, "sol", "eco-either")):
        assert game.outcome(other).scores == series.scores[0]
        with pytest.raises(SetupError, match="Another round is number 1 already"):
            series.add_round(other, number=1)
    with pytest.raises(SetupError, match="Another round is number 1 already"):
        half_played().add_round(finish(revealed(3)), number=1)


@pytest.mark.parametrize(
    ("number", "cause"),
    [(2, "round 2 before round 1"), *((n, "from 1") for n in (0, True, 1.0, "1"))],
)
def test_a_gap_or_a_bad_number_is_refused(number, cause):
    with pytest.raises(SetupError, match=cause):
        Series.start(3, rounds=2, pack=OPEN).add_round(finish(revealed(3)), number=number)


def test_a_series_made_from_its_fields_goes_on():
    half = half_played()
    fields = ("players", "rounds", "rules", "pack", "parties", "scores")
    made, state = Series(**{name: getattr(half, name) for name in fields}), round_won_by(half, 1)
    assert Series.from_json(made.to_json()) == half
    with pytest.raises(SetupError, match="moves were not saved"):
        made.add_round(round_won_by(half, 0), number=1)
    assert made.add_round(state).add_round(state, number=2) == half.add_round(state)


def test_meta_is_kept_and_saved_and_is_no_part_of_equality():
    series = half_played(meta={"class": "9\u0392", "room": np.int64(7)})
    series.meta["room"] = 8
    assert Series.from_json(series.to_json()).meta == {"class": "9\u0392", "room": 7}
    assert (series.with_meta({}).meta, series.with_meta({})) == ({}, series)
    with pytest.raises(SetupError, match="meta holds JSON"):
        series.with_meta({"when": object()})


def golf(state):
    return score([[Points(-points, "golf")] for points in game.outcome(state).scores], "golf")


GOLF = house_rule(game, "golf", outcome=golf)


def test_a_series_under_a_house_rule_scores_by_it_after_saving_too():
    half = half_played(game=GOLF)
    for kept in Series.from_json(half.to_json(), game=GOLF), pickle.loads(pickle.dumps(half)):
        done = kept.add_round(round_won_by(kept, 1))
        assert (done.totals, done.outcome.winners) == ((-3, -4, -1), (2,))


def test_a_house_rule_must_give_whole_points():
    halved = house_rule(game, "halved", outcome=lambda it: evolve(golf(it), scores=(1.5, 0.5, 0)))
    with pytest.raises(SetupError, match="whole numbers"):
        half_played(game=halved)


def test_what_is_sent_of_a_series_is_its_table_and_results_alone():
    sent = to_data(half_played(game=GOLF, meta={"token": "the host's"}))
    assert set(sent) == {"players", "rounds", "rules", "pack", "parties", "scores"}


def test_a_series_opens_only_under_its_own_game():
    assert Series.from_json(half_played().to_json(), game=game) == half_played(game=game)
    for started, opened in (GOLF, None), (GOLF, game), (None, GOLF):
        with pytest.raises(RecordError, match="game="):
            Series.from_json(half_played(game=started).to_json(), game=opened)
    with pytest.raises(SetupError, match="not 'keepit'"):
        Series.start(4, rounds=1, game=keepit)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"kind": "civicgames-campaign"}, "it is a campaign"),
        ({"format": 2}, "Upgrade"),
        ({"rounds": 0}, "1 round or more"),
        ({"rules": {"three_to_pas": True}}, "three_to_pas"),
        ({"scores": [[0, 0, 0]] * 3, "digests": [""] * 3}, "2 rounds, and scores for 3"),
        ({"scores": [[3, 1]]}, "a score for each seat"),
        ({"scores": [[3, 1, "0"]]}, "scores"),
        ({"digests": []}, "needs a digest"),
        ({"parties": [["sol", "eco", "eco"]]}, "3 different parties"),
        ({"parties": [["sol", "eco", "pirates"]]}, "pirates"),
        ({"meta": []}, "meta"),
    ],
)
def test_a_damaged_series_is_refused_with_the_cause(changes, cause):
    with pytest.raises(RecordError, match=cause):
        Series.from_json(json.dumps(json.loads(half_played().to_json()) | changes))


def test_a_mangled_series_is_refused_or_opens_whole():
    rng, text, refused = Random(0), (FIXTURES / "series-1.json").read_text(), 0
    for _ in range(200):
        try:
            series = Series.from_json(json.dumps(mangled(text, rng)))
        except RecordError:
            refused += 1
        else:
            assert Series.from_json(series.to_json()).totals == series.totals
    assert refused > 100


def first_moves(state):
    while actions := game.legal_actions(state):
        state = game.apply(state, actions[0])
    return state


def test_a_format_1_series_opens_whole_and_knows_its_rounds():
    series = Series.from_json((FIXTURES / "series-1.json").read_bytes())
    assert (series.next_round, series.totals) == (3, (9, 8, 7, 6, 8))
    assert (series.rules, series.meta) == (Rules(three_to_pass=True), {"class": "9B"})
    for number in 1, 2:
        assert series.add_round(first_moves(series.new_game(seed=number)), number=number) is series
