"""Coverage, by simulation: 95% intervals should hold the truth at least 95 times in 100."""

import math
from random import Random

import matplotlib
import numpy
import pytest
from scipy import stats

from civicgames import SetupError, deckmocracy, house_rule
from civicgames.bots import RandomBot
from civicgames.research import compare, simulate
from civicgames.research.intervals import Range
from civicgames.research.summaries import contrast, summarise
from tests.docs import town_meeting
from tests.research import effects
from tests.support import DEEP, every_game

matplotlib.use("agg")
BOUNDS = {"win_share": Range(0, 1), "score": Range(0, 35)}
RANDOM = [RandomBot()] * 2
TRIALS = 600


def wins(rng, deals, chance):
    """Four games a deal, which mostly go the same way."""
    rows = []
    for deal in range(deals):
        dealt = rng.random() < chance
        for _ in range(4):
            won = dealt if rng.random() < 0.9 else rng.random() < chance
            rows.append({"deal": deal, "win_share": float(won)})
    return rows


def coverage(estimates, truth):
    return sum(each.low <= truth <= each.high for each in estimates) / TRIALS


def pooled(rows, value, confidence=0.95, jump=None):
    return summarise(rows, None, value, confidence, jump, BOUNDS)["all"]


def column(name, values):
    return [{"deal": deal, name: value} for deal, value in enumerate(values)]


def ends(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize(("deals", "chance"), [(40, 0.5), (40, 0.25), (60, 0.93)])
def test_shares(deals, chance):
    rng = Random(1)
    found = [pooled(wins(rng, deals, chance), "win_share") for _ in range(TRIALS)]
    assert 0.93 < coverage(found, chance) < 0.995


def test_counting_each_game_as_a_unit_would_not_do():
    rng = Random(1)
    samples = [
        [row | {"deal": n} for n, row in enumerate(wins(rng, 40, 0.5))] for _ in range(TRIALS)
    ]
    assert coverage([pooled(each, "win_share") for each in samples], 0.5) < 0.8


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
@pytest.mark.parametrize(
    ("won", "deals"), [(0, 1), (1, 2), (10, 10), (3, 20), (0, 1000), (90, 300)]
)
def test_true_or_false_gives_clopper_and_pearsons_interval(won, deals, confidence):
    found = pooled(column("won", [n < won for n in range(deals)]), "won", confidence)
    exact = stats.binomtest(won, deals).proportion_ci(confidence)
    assert ends(found) == pytest.approx(tuple(exact), abs=0.015 * (exact.high - exact.low))


@pytest.mark.parametrize("scores", [[3, 9, 4, 7, 12], [34, 35], [0] * 28 + [1, 30], range(36)])
def test_the_ends_are_those_of_gaffkes_definition(scores):
    weights = numpy.random.default_rng(0).dirichlet([1] * (len(scores) + 1), 100_000)
    low = numpy.quantile(weights @ [*scores, 0], 0.025)
    high = numpy.quantile(weights @ [*scores, 35], 0.975)
    found = pooled(column("score", scores), "score")
    assert ends(found) == pytest.approx((low, high), abs=0.015 * (high - low))


def test_the_same_data_give_the_same_interval():
    rows = column("score", [3, 9, 4, 7, 12])
    assert pooled(rows, "score") == pooled(rows, "score")
    assert ends(pooled(rows[::-1], "score")) == pytest.approx(ends(pooled(rows, "score")))


@pytest.mark.parametrize("deals", [8, 40])
def test_groups_with_unequal_rows_and_deals_on_one_side_only(deals):
    """Larger deals score more, so the mean of the rows is not the mean of the deals."""
    rng, means, changes = Random(3), [], []

    def side(sizes):
        counts = [rng.choice(sizes) for _ in range(deals - 1)] + [rng.choice(sizes[1:])]
        return [
            {"deal": deal, "won": count == 4 if seat < count else None}
            for deal, count in enumerate(counts)
            for seat in range(4)
        ]

    for _ in range(TRIALS):
        before, after = side([0, 1, 1, 1, 1, 4]), side([0, 1, 4])
        means.append(pooled(before, "won"))
        changes.append(contrast(before, after, None, "won", 0.95)["all"])
    assert coverage(means, 0.5) >= 0.93
    assert coverage(changes, 0.8 - 0.5) >= 0.93


def test_a_rare_deal_has_all_the_rows_that_its_group_could_have():
    rows = [
        {"deal": deal, "seat": seat, "role": seat, "won": False}
        for deal in range(30)
        for seat in range(4)
    ]
    rare = stats.binomtest(0, 30).proportion_ci().high
    for by, group, most in [("seat", 0, 1), ("role", 0, 4), (["role", "seat"], (0, 0), 1)]:
        assert summarise(rows, by, "won", 0.95)[group].high == pytest.approx(most * rare, rel=0.01)


def test_pairing_takes_out_the_luck_of_the_deal():
    def change(luck):
        before, after = (column("score", [each + gain for each in luck]) for gain in (0, 2))
        return ends(contrast(before, after, None, "score", 0.95, None, (BOUNDS, BOUNDS))["all"])

    assert change(range(30)) == pytest.approx(change([10] * 30))


@pytest.mark.parametrize("deals", [20, 60, 300] if DEEP else [20])
@pytest.mark.parametrize("effect", effects.EFFECTS)
def test_a_comparison_holds_rare_and_common_effects(effect, deals):
    assert effects.coverage(effects.EFFECTS[effect], deals, 500) >= 0.93


@pytest.mark.parametrize("name", effects.JUMPS)
def test_a_comparison_holds_a_jump_that_it_is_told_of(name):
    effect, jump = effects.JUMPS[name]
    assert effects.coverage(effect, 50, 200, jump) >= 0.93


def test_many_deals_that_all_change_give_nearly_students_interval():
    effect = effects.EFFECTS["scores: 2 more, give or take 5, in every deal"]
    assert 1 < effects.width_over_students(effect, 1000, 5) <= 1.3


@every_game
def test_a_games_own_columns_use_its_bounds(game):
    results = simulate(game, [RandomBot()] * 3, 1)
    table = 3, game.Rules(), game.default_pack()
    for value, (low, high) in {
        "win_share": (0, 1),
        "won": (0, 1),
        "score": game.score_bounds(*table),
        "moves": (0, game.max_moves(*table)),
    }.items():
        summary = results.summary("seat", value, confidence=0.999999)
        assert ends(summary[0]) == pytest.approx((low, high), abs=1e-4 * high)
        assert not summary.range_seen


def test_a_comparison_uses_the_bounds_of_both_arms():
    fewer, pack = deckmocracy.Rules(open_objectives=0), deckmocracy.default_pack()
    old, new = (deckmocracy.score_bounds(2, it, pack)[1] for it in (deckmocracy.Rules(), fewer))
    found = compare(deckmocracy, fewer, RANDOM, 1).summary("seat", "score", confidence=0.999999)
    assert old != new
    assert ends(found[0]) == pytest.approx((-old, new), abs=0.01)


def test_a_summary_says_wherever_it_is_shown_that_it_assumes_the_range_seen():
    rescored = house_rule(deckmocracy, "rescored", outcome=deckmocracy.outcome)
    own = simulate(deckmocracy, RANDOM, 4, columns=lambda match: {"own": match.outcome.scores})
    several = compare(deckmocracy, {"same": deckmocracy, "rescored": rescored}, RANDOM, 4)
    for summary, seen in [
        (own.summary(value="own"), True),
        (own.summary(value="own", jump=60), False),
        (own.summary(value="own", jump=0), True),
        (own.summary(value="score"), False),
        (simulate(town_meeting, [RandomBot()] * 3, 4).summary(value="score"), True),
        (several.summary(value="score"), True),
        (several.summary(value="score", jump=60), False),
    ]:
        axes = summary.plot()
        for shown in (repr(summary), summary._repr_html_(), axes.get_title()):
            assert ("range seen" in shown) == seen
        assert summary.range_seen == ("range_seen" in summary.to_csv()) == seen
        matplotlib.pyplot.close(axes.figure)
    rows = several.summary(None, "score").rows()
    assert [row["range_seen"] for row in rows] == [False, True]


def test_a_jump_is_the_range_and_never_less_than_was_seen():
    rare = stats.binomtest(0, 30).proportion_ci().high
    none, some = column("coups", [0] * 30), column("coups", [0, 5] * 15)
    assert pooled(none, "coups", jump=3).high == pytest.approx(3 * rare, rel=0.01)
    assert pooled(some, "coups", jump=2) == pooled(some, "coups")
    unchanged = contrast(some, some, None, "coups", 0.95, 2)["all"]
    assert ends(unchanged) == pytest.approx((-2 * rare, 2 * rare), rel=0.01)
    exceeded = contrast(none, some, None, "coups", 0.95, 0)["all"]
    assert (exceeded.range_seen, unchanged.range_seen) == (True, False)
    assert ends(exceeded) == ends(pooled(some, "coups"))
    for jump in (-1, math.nan, math.inf, 10**400, "1", True):
        with pytest.raises(SetupError, match="jump is a number"):
            pooled(some, "coups", jump=jump)


def test_odd_samples():
    assert ends(pooled(column("own", [1]), "own")) == (-math.inf, math.inf)
    assert all(map(math.isnan, ends(pooled(column("own", [1, math.nan, 2]), "own"))))
    assert pooled(column("score", [1, 99]), "score").range_seen
    for confidence in (1e-9, 1 - 1e-16):
        found = pooled(column("score", [1, 2, 30]), "score", confidence)
        assert 0 <= found.low <= found.mean <= found.high <= 35
    with pytest.raises(SetupError, match="between 0 and 1"):
        summarise([], None, "score", 95)


def test_a_group_is_not_lost_to_a_figure_of_the_same_name():
    rows = [{"deal": n, "variant": "a", "low": "b", "score": n} for n in range(3)]
    (row,) = contrast(rows, rows, ["variant", "low"], "score", 0.95).rows()
    assert (row["by_variant"], row["by_low"], row["variant"]) == ("a", "b", 1)


def test_room_for_rare_deals_shrinks_with_the_number_of_deals():
    def no_change(deals):
        rows = [{"deal": n, "win_share": float(n % 4 == 0)} for n in range(deals)]
        found = contrast(rows, rows, None, "win_share", 0.95, None, (BOUNDS, BOUNDS))["all"]
        return found.low, found.high

    for deals in (30, 1000):
        bound = stats.binomtest(0, deals).proportion_ci().high
        assert no_change(deals) == pytest.approx((-bound, bound), rel=0.01)


def test_ratings_hold_the_truth():
    assert effects.rating_coverage(Random(1), 20, 100 if DEEP else 2) >= 0.9
