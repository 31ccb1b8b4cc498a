"""Fixed deals, several variants, groups, long tables, leagues and CSV."""

import json
from collections import Counter
from itertools import combinations

import matplotlib
import pytest
from attrs import frozen

from civicgames import Deal, SetupError, deckmocracy, eupg, house_rule, keepit, to_data
from civicgames.bots import HeuristicBot, RandomBot
from civicgames.core import Points, score
from civicgames.research import Results, compare, league, long_tables, simulate, tournament
from civicgames.research.designs import balanced_lineups
from civicgames.research.ratings import rate
from tests.docs import town_meeting
from tests.research.effects import no_partners
from tests.research.players import STRICT
from tests.support import every_game

matplotlib.use("agg")
RANDOM = [RandomBot()] * 2


@frozen
class Erratic:
    """The heuristic, with a `chance` of a random move."""

    name: str
    chance: float = 1

    def choose(self, game, view, actions, rng):
        bot = RandomBot() if rng.random() < self.chance else HeuristicBot()
        return bot.choose(game, view, actions, rng)


def records(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def test_a_deal_fixes_its_part_of_every_game():
    results = simulate(deckmocracy, RANDOM, 5, deal=Deal(first=[1]), workers=2)
    matches = [results.match(index) for index in range(5)]
    assert {match.actions[0].seat for match in matches} == {1}
    assert len({match.state.setup.deal for match in matches}) == 5


def test_several_variants_are_each_compared_as_if_alone():
    variants = {"strict": STRICT, "fewer": deckmocracy.Rules(open_objectives=0)}
    several = compare(deckmocracy, variants, RANDOM, 4)
    assert list(several.to_pandas()["arm"].unique()) == ["baseline", "strict", "fewer"]
    for name, variant in variants.items():
        alone = compare(deckmocracy, variant, RANDOM, 4)
        assert several.variants[name].rows() == alone.variant.rows()
        assert (
            several.summary("seat", "score")[name, 1].low == alone.summary("seat", "score")[1].low
        )
        assert several.summary(None, "score")[name].high == alone.summary(None, "score")["all"].high
    assert list(several.summary().rows()[0])[:3] == ["arm", "seat", "baseline"]
    assert list(compare(deckmocracy, [STRICT] * 2, RANDOM, 1).variants) == [
        "variant 1",
        "variant 2",
    ]
    for bad in ({}, [], {"baseline": STRICT}, {1: STRICT}, {"x": 1}, "text"):
        with pytest.raises(SetupError, match="variant"):
            compare(deckmocracy, bad, RANDOM, 1)


def test_a_comparison_shows_every_arm_and_is_not_grouped_by_it():
    several = compare(deckmocracy, {"a": deckmocracy, "b": deckmocracy}, RANDOM, 2)
    each = repr(several.baseline)
    assert repr(several) == f"Comparison(baseline={each}, a={each}, b={each})"
    for by in ("arm", ["bot", "arm"]):
        with pytest.raises(SetupError, match="Leave 'arm' out"):
            several.summary(by)


def test_grouping_by_several_columns():
    results = tournament(deckmocracy, [HeuristicBot(), RandomBot()], 5)
    summary = results.summary(["bot", "seat"], "score")
    expected = results.to_pandas().groupby(["bot", "seat"])["score"].mean().to_dict()
    assert {each.group: each.mean for each in summary} == pytest.approx(expected)
    assert summary["RandomBot", 1].deals == 5
    assert list(summary.rows()[0]) == ["bot", "seat", "mean", "low", "high", "deals"]
    assert summary.plot().get_yticklabels()[0].get_text() == "HeuristicBot, 0"
    for bad, cause in [([], "list of"), (["bot", "bot"], "different"), (["bot", "sat"], "'seat'")]:
        with pytest.raises(SetupError, match=cause):
            results.summary(bad)


@every_game
def test_long_tables_are_true_to_the_matches_and_keyed_like_the_rows(game, monkeypatch):
    monkeypatch.setattr(long_tables, "_CHUNK", 50)
    results = simulate(game, [HeuristicBot(), *[RandomBot()] * 3], 2)
    votes, events = results.votes(), results.events()
    bots = {(row["game"], row["seat"]): row["bot"] for row in results.rows()}
    assert len(votes) == 4 * sum(len(results.match(index).votes) for index in (0, 1))
    for row in records(votes):
        vote = results.match(row["game"]).votes[row["vote"]] if row["vote"] < 3 else None
        assert row["bot"] == bots[row["game"], row["seat"]]
        if vote:
            assert (row["choice"], row["card"]) == (vote.choice_of(row["seat"]), vote.card)
            assert (row["step"], row["yes"], row["passed"]) == (
                vote.step,
                vote.tally.yes,
                vote.passed,
            )
    match = results.match(1)
    for row, event in zip(records(events[events["game"] == 1]), match.events, strict=True):
        assert event in match.at(row["step"]).state.events
        assert row["bot"] == bots.get((1, row["seat"]))
        for name, value in to_data(event).items():
            cell = row.get(f"event_{name}", row[name])
            assert (json.loads(cell) if isinstance(value, list | dict) else cell) == value


def test_long_tables_have_their_columns_even_when_empty_and_an_arm_in_a_comparison():
    none, some = simulate(deckmocracy, RANDOM, 1), simulate(eupg, [HeuristicBot()] * 3, 2)
    assert (len(none.votes()), len(none.promises())) == (0, 0)
    assert none.votes().dtypes.to_dict() == some.votes().dtypes.to_dict()
    assert len(simulate(town_meeting, [RandomBot()] * 3, 1).events()) > 0
    both = compare(keepit, Deal.unshuffled(), [HeuristicBot()] * 3, 1)
    votes = both.votes()
    assert records(votes[votes["arm"] == "variant"].drop(columns="arm")) == records(
        both.variant.votes()
    )
    assert list(both.promises())[:3] == list(votes)[:3] == ["arm", "game", "deal"]


@pytest.mark.parametrize(("bots", "players"), [(2, 4), (3, 3), (5, 2), (6, 4), (7, 3), (20, 5)])
def test_lineups_are_balanced(bots, players):
    lineups = balanced_lineups(bots, players, 400, 0)
    assert lineups[:37] == balanced_lineups(bots, players, 37, 0)
    for deals in (7, 37, 400):
        played = Counter(bot for lineup in lineups[:deals] for bot in lineup)
        assert max(played.values()) - min(played[bot] for bot in range(bots)) <= 1
    assert {len(set(lineup)) for lineup in lineups} == {min(bots, players)}
    met = Counter(pair for lineup in lineups for pair in combinations(sorted(set(lineup)), 2))
    assert max(met.values()) - min(met[pair] for pair in combinations(range(bots), 2)) <= 5


def test_a_league_seats_every_bot_everywhere_and_rates_them_in_order():
    bots = [Erratic("weak"), Erratic("strong", 0), Erratic("middling", 0.5)]
    results = league(deckmocracy, bots, 45, players=2)
    assert set(Counter((row["bot"], row["seat"]) for row in results.rows()).values()) == {30}
    ratings = results.ratings()
    assert [each.group for each in ratings] == ["strong", "middling", "weak"]
    assert ratings["strong"].low > 0 > ratings["weak"].high
    assert sum(each.mean for each in ratings) == pytest.approx(0, abs=1e-6)
    assert results.summary().by == "bot"
    for options, cause in [({"players": 99}, "99"), ({"bots": RANDOM}, "two bots that differ")]:
        with pytest.raises(SetupError, match=cause):
            league(**{"game": deckmocracy, "bots": bots, "count": 1, "players": 2} | options)
    with pytest.raises(SetupError, match="different names"):
        simulate(deckmocracy, RANDOM, 1).ratings()


def duels(won, lost):
    for game, first in enumerate([True] * won + [False] * lost):
        for bot, wins in (("a", first), ("b", not first)):
            yield {"game": game, "deal": game, "bot": bot, "won": wins, "score": 0}


def test_ratings_are_on_the_elo_scale_and_finite_for_a_bot_that_never_lost():
    a, b = rate(duels(1000, 100), 0.95, no_partners)
    assert a.mean - b.mean == pytest.approx(400, abs=2)
    unbeaten = rate(duels(5, 0), 0.95, no_partners)["a"]
    assert unbeaten.low + 50 < unbeaten.mean < unbeaten.high < 2000


def test_bots_that_kept_their_seats_are_not_rated():
    bots = [Erratic("a"), Erratic("b")]
    for results in (
        simulate(deckmocracy, bots, 2),
        simulate(deckmocracy, [*bots, *bots[::-1]], 2),
        compare(deckmocracy, STRICT, bots, 2).variant,
    ):
        with pytest.raises(SetupError, match="'a' did not play in every seat"):
            results.ratings()


def team_of_two(state):
    """Seats 0 and 1 pool their points."""
    own = town_meeting.outcome(state).scores
    return score([[Points(n, "pooled")] for n in (*[own[0] + own[1]] * 2, *own[2:])], "pooled")


@pytest.mark.parametrize(
    ("game", "players", "rules", "sides"),
    [
        (deckmocracy, 4, deckmocracy.Rules(teams=2), lambda match: (0, 1, 0, 1)),
        (eupg, 6, None, lambda match: match.view(None).parties),
        (eupg, 4, None, lambda match: range(4)),
        (house_rule(town_meeting, "pair", outcome=team_of_two), 3, None, lambda match: (0, 0, 1)),
    ],
    ids=["teams", "parties", "rivals who tie", "an outside game"],
)
@pytest.mark.slow
def test_ratings_compare_rivals_and_not_partners(game, players, rules, sides, tmp_path):
    bots = [Erratic(name) for name in "abcdef"[:players]]
    tournament(game, bots, 4, rules=rules).save(tmp_path / "results.jsonl")
    results = Results.load(tmp_path / "results.jsonl", game=game)
    side = [sides(results.match(index)) for index in range(len(results))]
    expected = rate(results.rows(), 0.95, lambda n, one, other: side[n][one] == side[n][other])
    assert results.ratings() == expected


def test_csv_in_another_encoding(tmp_path):
    path = tmp_path / "rows.csv"
    results = simulate(deckmocracy, [Erratic("Żubr"), RandomBot()], 2)
    for table in (results, results.summary("bot")):
        text = table.to_csv(path, encoding="utf-8-sig")
        assert path.read_bytes() == b"\xef\xbb\xbf" + text.encode()
    for encoding, cause in [
        ("cp1252", "cp1252 has no 'Ż'"),
        ("excel", "not the name"),
        (1, "not the name"),
    ]:
        with pytest.raises(SetupError, match=cause):
            results.to_csv(path, encoding=encoding)
    assert path.read_bytes().decode("utf-8-sig") == text
    with pytest.raises(SetupError, match="Did you mean 'votes'"):
        results.to_csv(table="vote")
    for no_path in (3, "a\0b"):
        with pytest.raises(SetupError, match="path of a file"):
            results.to_csv(no_path)
