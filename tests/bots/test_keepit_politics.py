"""Keep It's bots judge a card by what its clauses would do."""

from random import Random

import pytest

from civicgames import Match, keepit
from civicgames.bots import HeuristicBot, NegotiatorBot, SearchBot
from civicgames.keepit import Flip, Present, effects
from civicgames.research import simulate
from civicgames.talk import Accept, Decline, Pact, Pledge
from tests.benchmarks import former_bots
from tests.keepit.table import Table, law


def moves(table, seat, bot=HeuristicBot(), tries=12):  # noqa: B008
    view, actions = table.view(seat, recall=True), keepit.legal_actions(table.state, seat)
    return {bot.choose(keepit, view, actions, Random(seed)) for seed in range(tries)}


def votes(table, seat, *bot):
    return {move.choice for move in moves(table, seat, *bot)}


def as_match(table):
    match = Match.from_setup(keepit, table.state.setup)
    for action in table.actions:
        match = match.play(action)
    return match


def passing(table, count):
    """So many Presidents in turn get a card passed."""
    for _ in range(count):
        table.put().end_term()
    return table


@pytest.mark.parametrize(
    ("card", "choice"),
    [
        ("right-to-vote", "yes"),
        ("small-states", "yes"),
        ("property-qualification", "no"),
        ("handpicked-voters", "no"),
        ("strongman", "no"),
        ("executive-decree", "no"),
        ("eminent-domain", "no"),
        ("mandate", "no"),
    ],
)
def test_it_resists_a_law_that_takes_its_vote_or_empowers_a_rival(card, choice):
    assert votes(Table(card).present(card), 2) == {choice}


def test_it_reads_the_clauses_and_not_the_name():
    cards = law("fair-play", effects.NoLawNoVote()), law("tyranny", effects.EveryoneVotes())
    assert votes(Table("fair-play", extra=cards).present("fair-play"), 1) == {"no"}
    assert votes(Table("tyranny", extra=cards).present("tyranny"), 1) == {"yes"}


def test_the_same_law_is_judged_by_whom_it_would_hit():
    table = passing(Table("", "", "property-qualification"), 2).present("property-qualification")
    assert [votes(table, seat) for seat in (0, 1, 3)] == [{"yes"}, {"yes"}, {"no"}]


def test_it_resists_a_law_for_what_it_would_turn_facedown():
    table = Table("small-states", "one-person-one-vote").enact("small-states").until(1)
    assert votes(table.present("one-person-one-vote"), 2) == {"no"}


def test_it_presents_the_card_that_helps_it():
    assert moves(Table("ostracism roll-call mandate"), 0) == {Present(0, "mandate")}
    assert moves(Table("ostracism roll-call unanimous-consent"), 0) == {Present(0, "roll-call")}


def test_it_flips_a_law_that_hurts_it_and_leaves_one_that_does_not():
    table = Table("property-qualification").enact("property-qualification").until(1)
    assert moves(table, 1) == {Flip(1, "property-qualification")}
    assert {type(it) for it in moves(Table("roll-call").enact("roll-call").until(1), 1)} == {
        Present
    }


def test_it_holds_out_against_a_final_law_until_its_own_has_failed():
    table = passing(Table(), 8).present()
    assert [votes(table, seat) for seat in range(4)] == [{"yes"}, {"no"}, {"no"}, {"no"}]
    table.vote("ynnn").end_term().present()
    assert [votes(table, seat) for seat in range(4)] == [{"yes"}, {"yes"}, {"no"}, {"no"}]


def test_it_does_not_itself_end_a_game_that_it_could_still_win():
    table = passing(Table("", "", "", "early-dissolution"), 3).end_term()
    table = passing(table, 3)
    assert (table.president, table.view().scores) == (3, (2, 2, 2, 0))
    assert Present(3, "early-dissolution") not in moves(table, 3)


@pytest.mark.parametrize("players", [3, 4])
def test_the_search_does_not_vote_away_its_own_vote(players):
    table = Table("property-qualification", players=players).present("property-qualification")
    found = moves(table, 2, SearchBot(iterations=24), tries=4)
    assert "yes" not in {move.choice for move in found}


def answer(table, seat, *pledges):
    match = as_match(table).say(Pact(table.president, pledges))
    view, heard = match.view(seat, recall=True), match.conversation(seat)
    return type(NegotiatorBot().speak(keepit, view, heard, Random(0))[0])


@pytest.mark.parametrize(
    ("card", "expected"), [("right-to-vote", Accept), ("property-qualification", Decline)]
)
def test_the_negotiator_prices_a_card_by_its_law(card, expected):
    trade = Pledge(1, "yes", card=card), Pledge(0, "yes", proposer=1)
    assert answer(Table(card).present(card), 1, *trade) is expected


def test_the_negotiator_neither_sells_nor_buys_a_vote_that_is_lacking():
    table = Table("property-qualification").enact("property-qualification").until(1)
    trade = Pledge(2, "yes", proposer=0), Pledge(0, "yes", proposer=2)
    match = as_match(table).say(Pact(0, trade))
    for later in (match, match.play(table.legal(Present)[0])):
        for seat in range(4):
            view, heard = later.view(seat, recall=True), later.conversation(seat)
            said = NegotiatorBot().speak(keepit, view, heard, Random(0))
            assert not any(isinstance(it, Accept) for it in said)
            offers = [it for it in said if isinstance(it, Pact)]
            assert {pledge.seat for pact in offers for pledge in pact.pledges} <= {0}


@pytest.mark.parametrize("seed", range(8))
def test_it_plays_any_pack_under_any_rules(seed):
    rng = Random(seed)
    pack, players = keepit.random_pack(rng), 2 + seed % 7
    rules = keepit.random_rules(players, pack, rng)
    assert simulate(keepit, [HeuristicBot()] * players, 2, pack=pack, rules=rules).match(1).outcome


def test_most_games_of_the_variant_are_played_to_three_points():
    results = simulate(keepit, [HeuristicBot()] * 4, 20, rules=keepit.Rules(variant=True))
    assert sum(results.match(n).outcome.reason == "three-points" for n in range(20)) >= 15


@pytest.mark.parametrize("honesty", [0, 1])
def test_negotiators_do_not_keep_each_other_from_ever_giving_way(honesty):
    results = simulate(keepit, [NegotiatorBot(honesty), *[NegotiatorBot()] * 3], 3)
    assert {results.match(n).outcome.reason for n in range(3)} == {"final-law"}


@pytest.mark.slow
def test_games_still_move_and_it_beats_the_former_bots():
    then, now = (former_bots.pace(bot, 60) for bot in (former_bots.FormerBot(), HeuristicBot()))
    assert now[0] <= 2 * then[0]
    assert now[2] >= 0.75
    assert former_bots.share_among_them(240).low > 0.25
