"""Playing on from a position, comparing bots, and who moves for a party."""

from collections import Counter
from itertools import pairwise

import pytest
from attrs import evolve

from civicgames import Deal, Match, RecordError, SetupError, deckmocracy, eupg, keepit, ontheboard
from civicgames.bots import HeuristicBot, LanguageBot, NegotiatorBot, RandomBot, SearchBot
from civicgames.research import Comparison, Results, compare, league, simulate, tournament
from tests.research.players import STRICT, Trader
from tests.research.test_files import everything
from tests.support import every_game, finished

FOUR = [RandomBot()] * 4


def midway(game):
    match = finished(game)
    return match.at(min(match.step // 3, 60))


def matches(results):
    return [results.match(index) for index in range(len(results))]


@every_game
def test_every_game_goes_on_from_the_very_position(game):
    start = midway(game)
    results = simulate(game, FOUR, 3, start=start, columns=lambda match: {"steps": match.step})
    assert {match.at(start.step) for match in matches(results)} == {start}
    assert len(set(matches(results))) > 1
    assert all(row["moves"] == row["steps"] for row in results.rows())
    assert results.events()["step"].min() > start.step
    assert (results.votes()["step"] > start.step).all()


@every_game
def test_reshuffling_changes_only_what_no_seat_has_seen(game):
    start = midway(game)
    starts = [
        m.at(start.step) for m in matches(simulate(game, FOUR, 3, start=start, reshuffle=True))
    ]
    for other in starts:
        assert other.actions == start.actions
        assert all(other.views(seat) == start.views(seat) for seat in range(4))
    assert len({other.state.setup.deal for other in starts}) > 1


def test_two_positions_get_the_cards_that_both_leave_unseen_in_one_order():
    early, late = finished(deckmocracy).at(1), finished(deckmocracy).at(9)
    both = compare(deckmocracy, late, FOUR, 3, start=early, reshuffle=True)
    piles = set()
    for one, other in zip(matches(both.baseline), matches(both.variant), strict=True):
        before, after = one.at(1).state.draw_pile, other.at(9).state.draw_pile
        assert 1 < len(after) < len(before)
        assert [card for card in before if card in after] == list(after)
        piles.add(after)
    assert len(piles) == 3


def test_bots_and_positions_are_variants_and_each_arm_is_what_simulate_plays():
    start, others = midway(deckmocracy), [HeuristicBot(), *FOUR[1:]]
    later = start.play(start.default_action(start.to_act[0]))
    both = compare(deckmocracy, {"bots": others, "later": later}, FOUR, 3, start=start, seed=2)
    for arm, bots, position in [
        (both.baseline, FOUR, start),
        (both.variants["bots"], others, start),
        (both.variants["later"], FOUR, later),
    ]:
        assert everything(arm) == everything(simulate(deckmocracy, bots, 3, start=position, seed=2))


def test_one_list_of_bots_is_one_variant_and_is_paired_by_deal():
    one = compare(deckmocracy, [SearchBot(2), RandomBot()], [SearchBot(1), RandomBot()], 2)
    assert [row["bot"] for row in one.rows()[::4]] == ["SearchBot", "SearchBot 2"]
    assert one.baseline.match(1).state.setup == one.variant.match(1).state.setup
    same = compare(deckmocracy, [FOUR, [RandomBot() for _ in FOUR]], FOUR, 4)
    assert list(same.variants) == ["variant 1", "variant 2"]
    assert {each.mean for each in same.summary(value="score")} == {0}


def test_a_tournament_and_a_league_rotate_over_one_position():
    start, bots = midway(deckmocracy), [HeuristicBot(), *FOUR[1:]]
    for results in (
        tournament(deckmocracy, bots, 2, start=start, reshuffle=True),
        league(deckmocracy, bots[:2], 2, players=4, start=start, reshuffle=True),
    ):
        deals = [match.state.setup.deal for match in matches(results)]
        assert (len(set(deals[:4])), len(set(deals))) == (1, 2)


def test_the_start_is_played_again_under_a_variants_rules():
    start = Match.start(deckmocracy, 4, seed=1)
    start = start.play(start.default_action(start.to_act[0]))
    fewer = deckmocracy.Rules(open_objectives=0)
    both = compare(deckmocracy, [STRICT, fewer], FOUR, 1, start=start)
    strict, other = (arm.match(0) for arm in both.variants.values())
    assert (strict.game, other.state.setup.rules) == (STRICT, fewer)
    assert strict.actions[:1] == other.actions[:1] == start.actions
    with pytest.raises(SetupError, match=r"cannot be reached under this variant.*follow suit"):
        compare(deckmocracy, STRICT, FOUR, 1, start=midway(deckmocracy))


def test_a_stopped_match_goes_on_with_its_promises_open_and_its_stand_ins_left_out():
    whole = simulate(ontheboard, [Trader()] * 3, 1).match(0)
    start = whole.at(whole.conversation(0).promises[0].step)
    start = start.time_out(start.to_act[0]).with_meta({"names": ["Ana", "Ben", "Cem"]})
    assert "open" in {promise.status for promise in start.conversation(0).promises}
    results = simulate(ontheboard, [NegotiatorBot()] * 3, 1, start=start.stop())
    match = results.match(0)
    assert (match.stopped, match.meta, match.stand_ins) == (False, {}, start.stand_ins)
    assert match.conversation(0).promises[0].status in ("kept", "broken")
    assert "fallbacks" not in results.rows()[0]
    assert start.conversation(0).promises[0].pact not in set(results.promises()["pact"])


def test_a_transcript_counts_its_steps_from_the_deal():
    start, bot = midway(deckmocracy), LanguageBot(lambda prompt: "MOVE: 1")
    results = simulate(deckmocracy, [bot, *FOUR[1:]], 1, start=start)
    step = results.notes(0, 0)["transcript"][0]["step"]
    assert step > start.step
    assert results.match(0).actions[step - 1].seat == 0


@pytest.mark.parametrize("reshuffle", [False, True])
def test_positions_go_to_workers_and_into_files(reshuffle, tmp_path):
    def run(start=midway(eupg), **options):  # noqa: B008
        variants = [start.undo(), [HeuristicBot()] * 4]
        return compare(eupg, variants, FOUR, 2, start=start, **{"reshuffle": reshuffle} | options)

    whole = everything(run())
    assert everything(run(workers=2, checkpoint=tmp_path / "run")) == whole
    run(checkpoint=tmp_path / "run").save(tmp_path / "saved")
    assert everything(Comparison.load(tmp_path / "saved")) == whole
    with pytest.raises(RecordError, match="differs in its start"):
        run(midway(eupg).undo(), checkpoint=tmp_path / "run")
    with pytest.raises(RecordError, match=f"reshuffle={reshuffle}"):
        run(reshuffle=not reshuffle, checkpoint=tmp_path / "run")


START = Match.start(deckmocracy, 4, seed=0)
PACK = deckmocracy.default_pack()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": START.state}, "A start is a Match"),
        ({"start": lambda: finished(deckmocracy)}, "finished game"),
        ({"start": Match.start(keepit, 4)}, "of keepit, not of deckmocracy"),
        ({"start": Match.start(deckmocracy, 2)}, "2 seats to fill, not 4"),
        ({"rules": deckmocracy.Rules(open_objectives=0)}, "leave out rules="),
        ({"deal": Deal(first=[0])}, "leave out deal="),
        ({"start": None, "reshuffle": True}, "needs start="),
        ({"reshuffle": 1}, "True or False"),
        ({"start": None, "variant": START}, "Give that as start="),
        ({"variant": Deal(first=[0])}, "its own deal"),
        ({"variant": evolve(PACK, objectives=PACK.objectives[1:])}, "cannot be reached"),
        ({"variant": FOUR[1:]}, "same 4 seats"),
        ({"variant": [RandomBot] * 4}, "not the class"),
        ({"variant": RandomBot()}, "a list of bots"),
    ],
)
def test_bad_arguments(arguments, cause):
    arguments = {"variant": deckmocracy, "start": START} | arguments
    if callable(arguments["start"]):
        arguments["start"] = arguments["start"]()
    with pytest.raises(SetupError, match=cause):
        compare(deckmocracy, bots=FOUR, count=1, **arguments)


def test_the_members_of_a_party_take_turns_and_each_begins_as_often(tmp_path):
    simulate(eupg, [RandomBot()] * 12, 6).save(tmp_path / "saved")
    ranks = Counter()
    for match in matches(Results.load(tmp_path / "saved")):
        for party in {eupg.party_members(match.view(None), seat) for seat in range(12)}:
            turns = [party.index(each.seat) for each in match.actions if each.seat in party]
            assert all(after == (before + 1) % len(party) for before, after in pairwise(turns))
            ranks[len(party), turns[0]] += 1
    assert ranks == {(3, 0): 8, (3, 1): 8, (3, 2): 8}
