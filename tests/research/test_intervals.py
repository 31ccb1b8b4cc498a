"""Coverage, by simulation: 95% intervals should hold the truth about 95 times in 100."""

import math
from random import Random

import pytest
from scipy import stats

from civicgames import SetupError, deckmocracy
from civicgames.bots import RandomBot
from civicgames.research import compare
from civicgames.research.summaries import contrast, summarise
from tests.research import effects
from tests.support import DEEP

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


@pytest.mark.parametrize(("deals", "chance"), [(40, 0.5), (40, 0.25), (60, 0.93)])
def test_shares(deals, chance):
    rng = Random(1)
    samples = [wins(rng, deals, chance) for _ in range(TRIALS)]
    assert (
        0.92
        < coverage([summarise(s, None, "win_share", 0.95)["all"] for s in samples], chance)
        < 0.985
    )


def test_counting_each_game_as_a_unit_would_not_do():
    rng = Random(1)
    samples = [
        [row | {"deal": n} for n, row in enumerate(wins(rng, 40, 0.5))] for _ in range(TRIALS)
    ]
    assert coverage([summarise(s, None, "win_share", 0.95)["all"] for s in samples], 0.5) < 0.8


def test_scores_and_paired_differences():
    rng, means, changes = Random(2), [], []
    for _ in range(TRIALS):
        luck = [rng.gauss(10, 5) for _ in range(12)]
        before, after = (
            [
                {"deal": deal, "score": each + gain + rng.gauss(0, 1)}
                for deal, each in enumerate(luck)
                for _ in range(3)
            ]
            for gain in (0, 2)
        )
        means.append(summarise(before, None, "score", 0.95)["all"])
        changes.append(contrast(before, after, None, "score", 0.95)["all"])
    assert 0.92 < coverage(means, 10) < 0.975
    assert 0.92 < coverage(changes, 2) < 0.975
    assert max(each.high - each.low for each in changes) < 2  # Pairing took the deals' luck out.


def test_one_game_a_deal_gives_the_textbook_t_interval():
    scores = [3, 9, 4, 7, 12]
    found = summarise([{"deal": n, "score": s} for n, s in enumerate(scores)], None, "score", 0.9)
    expected = stats.ttest_1samp(scores, 0).confidence_interval(0.9)
    assert (found["all"].low, found["all"].high) == pytest.approx(tuple(expected))


def test_little_evidence_gives_wide_intervals():
    perfect = summarise([{"deal": n, "won": True} for n in range(10)], None, "won", 0.95)["all"]
    assert (perfect.low, perfect.high) == (pytest.approx(0.66, abs=0.01), 1)
    lone = summarise([{"deal": 0, "score": 1}], None, "score", 0.95)["all"]
    assert (lone.low, lone.high) == (-math.inf, math.inf)
    with pytest.raises(SetupError, match="between 0 and 1"):
        summarise([], None, "score", 95)


@pytest.mark.parametrize("deals", [20, 60, 300] if DEEP else [20])
@pytest.mark.parametrize("effect", effects.EFFECTS)
def test_a_comparison_holds_rare_and_common_effects(effect, deals):
    assert effects.coverage(effects.EFFECTS[effect], deals, 500)[0] >= 0.92


@pytest.mark.parametrize(("name", "deals"), list(zip(effects.JUMPS, (50, 20), strict=True)))
def test_a_comparison_holds_a_jump_that_it_is_told_of(name, deals):
    effect, jump = effects.JUMPS[name]
    assert effects.coverage(effect, deals, 200, jump)[0] >= 0.92


def test_a_jump_of_0_gives_the_textbook_paired_interval():
    fewer = deckmocracy.Rules(open_objectives=0)
    played = compare(deckmocracy, fewer, [RandomBot()] * 2, 5)
    old, new = (
        [row["score"] for row in arm.rows()[::2]] for arm in (played.baseline, played.variant)
    )
    found, wider = (played.summary("seat", "score", jump=jump)[0] for jump in (0, 60))
    expected = stats.ttest_rel(new, old).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected))
    assert wider.high - wider.mean > 60 * stats.binomtest(0, 5).proportion_ci().high
    for jump in (-1, math.nan, math.inf, 10**400, "1", True):
        with pytest.raises(SetupError, match="jump is a number"):
            played.summary(jump=jump)


def test_a_group_is_not_lost_to_a_figure_of_the_same_name():
    rows = [{"deal": n, "variant": "a", "low": "b", "score": n} for n in range(3)]
    (row,) = contrast(rows, rows, ["variant", "low"], "score", 0.95).rows()
    assert (row["by_variant"], row["by_low"], row["variant"]) == ("a", "b", 1)


def test_room_for_rare_deals_shrinks_with_the_number_of_deals():
    def no_change(deals):
        rows = [{"deal": n, "win_share": float(n % 4 == 0)} for n in range(deals)]
        found = contrast(rows, rows, None, "win_share", 0.95)["all"]
        return found.low, found.high

    for deals in (30, 1000):
        bound = stats.binomtest(0, deals).proportion_ci().high
        assert no_change(deals) == pytest.approx((-bound, bound))


def test_a_count_that_was_always_0_may_not_always_be():
    found = summarise([{"deal": n, "coups": 0} for n in range(30)], None, "coups", 0.95)["all"]
    assert found.high == pytest.approx(stats.binomtest(0, 30).proportion_ci().high)


def test_ratings_hold_the_truth():
    assert effects.rating_coverage(Random(1), 20, 100 if DEEP else 2) >= 0.9
