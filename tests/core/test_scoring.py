from hypothesis import given
from hypothesis import strategies as st

from civicgames import Points, core
from civicgames.core import score
from civicgames.core.words.results import verdict


def test_tie_breaks_apply_in_order_among_those_still_level():
    lines = [[Points(2, "a"), Points(1, "b")], [Points(3, "a")], [Points(3, "a")], []]
    result = core.score(lines, "the-end", {"one": [1, 1, 0, 9], "two": [0, 1, 9, 9], "x": [9] * 4})
    assert (result.scores, result.winners, result.tie_break) == ((3, 3, 3, 0), (1,), "two")
    assert result.tie_break_counts == (0, 1, 9, 9)
    assert verdict(result, "ABCD", {"reason.the-end": "The deck ran out."}) == (
        "Game over: B wins. The deck ran out. The winning score is 3 points. "
        "Tie-break: Two. The counts: A: 0, B: 1, C: 9."
    )
    assert verdict(core.score(lines, "end"), "ABCD").startswith("Game over: A, B and C win. End.")


@given(st.lists(st.tuples(st.lists(st.integers(-2, 2)), st.integers(0, 2)), min_size=1))
def test_the_highest_score_wins_then_the_tie_break_and_never_the_seat(seats):
    lines = tuple(tuple(Points(points, "any") for points in each) for each, _ in seats)
    counts = tuple(count for _, count in seats)
    result = score(lines, "over", {"most": counts})
    ranks = [(sum(each), count) for each, count in seats]
    assert result.scores == tuple(total for total, _ in ranks)
    assert result.winners == tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    assert (result.breakdown, result.reason) == (lines, "over")
    narrowed = len(result.winners) < result.scores.count(max(result.scores))
    assert (result.tie_break, result.tie_break_counts) == (
        ("most", counts) if narrowed else (None, ())
    )
