"""Every claim of a debrief against the game's log, and false claims planted to test the checker."""

from collections import defaultdict
from copy import deepcopy
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civicgames import GAMES, Deal, Match, deckmocracy, eupg, keepit, testing, to_data
from civicgames.analysis import debrief, review
from civicgames.analysis.facts import FACTS, OwnSentence
from tests.analysis.checker import (
    RULES,
    FalseClaimError,
    UnknownClaimError,
    check,
    check_fact,
    facts_in,
)
from tests.analysis.games import drawn, interrupted, with_promises
from tests.analysis.log import read
from tests.support import every_game, finished, play_on

DRAMATIC_LAWS = (
    *("secret-ballot", "impeachment", "executive-decree", "eminent-domain"),
    *("strongman", "ostracism", "bill-of-rights", "presidential-veto"),
)


def told_and_log(match, seat=0, names=None, playouts=0):
    reviewed = review(match, seat, playouts=playouts, progress=False) if playouts else None
    told = to_data(debrief(match, seat, names=names, review=reviewed))
    log = read(match, seat, names)
    log.reviewer = seat
    log.listed = [each["name"] for each in told["contenders"]]
    return told, log


def interrupted_game(game, seed, stop=10**6):
    deal = Deal(laws=DRAMATIC_LAWS[seed % 3 :]) if game is keepit else None
    start = Match.start(game, Random(seed).choice(game.PLAYERS[:6]), seed=seed, deal=deal)
    match, names = interrupted(start, seed, stop)
    return told_and_log(match, names=names)


@st.composite
def starts(draw, game):
    """Any table, options and pack."""
    players = draw(st.sampled_from(game.PLAYERS))
    pack, deal = draw(st.just(game.default_pack()) | testing.packs(game)), None
    if game is keepit and pack == game.default_pack():
        deal = Deal(laws=draw(st.permutations(DRAMATIC_LAWS)))
    rules, seed = draw(testing.rules(game, players, pack=pack)), draw(st.integers(0, 2**32))
    return Match.start(game, players, seed=seed, rules=rules, pack=pack, deal=deal)


@pytest.mark.slow
@every_game
@given(data=st.data(), seed=st.integers(0, 2**32), seat=st.sampled_from([0, None]))
def test_every_claim_is_true(game, data, seed, seat):
    eagerness = data.draw(st.sampled_from([0.4, 0.05]))
    check(*told_and_log(with_promises(data.draw(starts(game)), seed, eagerness=eagerness), seat))


@pytest.mark.slow
@every_game
@given(data=st.data(), seed=st.integers(0, 2**32), seat=st.sampled_from([0, None]))
def test_every_claim_is_true_after_time_outs_hand_overs_and_a_stop(game, data, seed, seat):
    stop = data.draw(st.just(10**6) | st.integers(0, 20) | st.integers(20, 150))
    match, names = interrupted(data.draw(starts(game)), seed, stop)
    check(*told_and_log(match, seat, names))


@every_game
@pytest.mark.parametrize(("seed", "stop"), [*enumerate([0, 1, 7, 50, 80, 10**6])])
def test_every_claim_of_a_few_interrupted_games_is_true(game, seed, stop):
    check(*interrupted_game(game, seed, stop))


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_every_claim_of_a_few_games_is_true(game, seed):
    check(*told_and_log(drawn(game, seed, varied=seed == 3)))


@pytest.mark.slow
@every_game
@pytest.mark.parametrize(("seat", "stop"), [(0, 10**6), (None, 70)])
def test_every_claim_with_a_review_is_true(game, seat, stop):
    match, names = interrupted(Match.start(game, 6 if game is eupg else 3, seed=1), 1, stop)
    check(*told_and_log(match, seat, names, playouts=600))


def test_the_checker_has_a_rule_for_every_kind_of_fact():
    shipped = {*FACTS, *(kind for game in GAMES.values() for kind in game.DEBRIEF.facts)}
    assert set(RULES) == {kind.__name__ for kind in shipped - {OwnSentence}}


def test_a_claim_that_the_checker_does_not_know_fails():
    told, log = told_and_log(drawn(eupg, 0))
    with pytest.raises(UnknownClaimError, match="Rumour"):
        check(told | {"asked_about": [{"type": "Rumour", "step": 1, "seats": []}]}, log)
    with pytest.raises(UnknownClaimError, match="gossip"):
        check(told | {"gossip": []}, log)


@cache
def specimens():
    """Debriefs that hold every kind of fact between them."""
    bare = deckmocracy.Rules(secret_objectives=0, open_objectives=0)
    found = [drawn(game, seed) for game in GAMES.values() for seed in range(10)]
    found += [drawn(eupg, seed) for seed in range(10, 40)]
    found += [drawn(keepit, seed, laws=DRAMATIC_LAWS) for seed in range(10)]
    found.append(play_on(Match.start(deckmocracy, 3, seed=1, rules=bare)))
    stopped = [interrupted_game(eupg, seed, 9) for seed in range(8)]
    reviewed = [told_and_log(finished(eupg, 4, 1), seat, playouts=1000) for seat in (0, None)]
    return [
        *map(told_and_log, found),
        *reviewed,
        *stopped,
        *map(interrupted_game, [deckmocracy] * 4, range(4)),
    ]


def falsified(key, value, log):
    """Another value of the same sort."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, float):
        return value + (0.5 if value < 0.5 else -0.5)
    if isinstance(value, dict):
        return value | {"seat": (value["seat"] + 1) % log.players}
    if isinstance(value, int):
        return value - 1 if key == "step" or value else 1
    if key in ("seats", "proposer", "affected") and isinstance(value, list):
        neighbours = sorted((seat + 1) % log.players for seat in value)
        return neighbours if neighbours != value else value[1:] or [0]
    if isinstance(value, list):
        return value[1:]
    lists = ("laws", "amendments", "opinions", "objectives", "concepts")
    choices = [log.pack.ids(it) for it in lists if hasattr(log.pack, it)]
    choices = [
        *map(list, choices),
        ["yes", "no"],
        ["good", "mistake"],
        [mark.value for mark in keepit.Mark],
    ]
    like = next(each for each in choices if value in each)
    return like[like.index(value) - len(like) // 2]


def is_caught(test, *arguments):
    try:
        test(*arguments)
    except FalseClaimError:
        return True
    return False


@pytest.mark.slow
def test_a_lie_in_any_field_of_any_kind_of_fact_is_caught():
    """A changed field can be true by chance, as when two objectives are equally far off."""
    caught = defaultdict(list)
    for told, log in specimens():
        for fact in facts_in(told)[:14]:
            check_fact(fact, log)
            for key, value in fact.items():
                if key != "type" and value is not None:
                    lie = fact | {key: falsified(key, value, log)}
                    caught[fact["type"], key].append(is_caught(check_fact, lie, log))
    assert {kind for kind, _ in caught} == set(RULES)
    assert [field for field, each in caught.items() if sum(each) < 0.75 * len(each)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "open_votes",
        "scores 1 step",
        "scores 1 scores 0",
        "agreements 0 alike",
        "agreements 0 votes",
        "close_votes 0 deciders 0",
        "close_votes 0 vote card",
        "close_votes 0 vote passed",
        *(f"influences 0 {key}" for key in ("votes", "prevailed", "decided", "score")),
        *(f"promise_counts 0 {key}" for key in ("made", "kept", "broken", "void", "whispered")),
        "details 0 republic lost",
        "details 1 republic lost 0 law",
        "moments 0 step",
    ],
)
def test_a_lie_in_a_table_is_caught(path):
    *way, key = [int(each) if each.isdigit() else each for each in path.split()]
    told, log = next(
        (told, log)
        for told, log in specimens()
        if "lost" in str(told["details"][1:] if isinstance(told["details"], list) else "")
        and told["close_votes"]
        and told["promise_counts"]
    )
    told = part = deepcopy(told)
    for each in way:
        part = part[each]
    extra_loss = [{"mark": "laws-can-be-undone", "law": "bill-of-rights"}]
    part[key] = extra_loss if key == "lost" else falsified(key, part[key], log)
    assert is_caught(check, told, log)


def test_a_sentence_that_disagrees_with_its_data_is_caught():
    told, log = told_and_log(drawn(eupg, 0))
    assert is_caught(check, told | {"questions": ["Who?"] * len(told["questions"])}, log)
