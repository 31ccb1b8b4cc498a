"""`NegotiatorBot`: what it offers and accepts, and whether it keeps its word."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest
from attrs import evolve

from civicgames import Deal, Match, SetupError, deckmocracy, eupg, keepit, ontheboard
from civicgames.bots import HeuristicBot, NegotiatorBot, say_for, speaking_turns
from civicgames.bots.gist import gist_of
from civicgames.core.toolkit import kit
from civicgames.research import simulate, tournament
from civicgames.talk import Accept, Decline, Message, Pact, Pledge
from tests.support import DEEP, every_game, finished
from tests.talk.tables import any_move, any_remark, every_voting_game, generated, talkative

HONEST, CHEAT = NegotiatorBot(), NegotiatorBot(honesty=0)


def speech(match, seat, bot=HONEST):
    view = match.view(seat, recall=True)
    return bot.speak(match.game, view, match.conversation(seat), Random(0))


def move(match, seat, bot=HONEST, seed=0):
    view, heard = match.view(seat, recall=True), match.conversation(seat)
    return bot.choose(match.game, view, match.legal_actions(seat), Random(seed), conversation=heard)


def answer(match, pact, seat):
    """The class of the bot's answer to a pact."""
    return type(speech(match.say(pact), seat)[0])


def presented(match):
    president = match.to_act[0]
    return match.play(keepit.Present(president, match.view(president).hand[0]))


def voted(match, *choices):
    for seat, choice in enumerate(choices):
        match = match.play(keepit.Vote(seat, choice))
    match = match.play(keepit.EndTerm(match.to_act[0]))
    while match.state.phase == "accusations":
        match = match.play(keepit.Pass(match.to_act[0]))
    return match


def first_debate():
    """Keep It with laws that do nothing, and seat 0's card before the table."""
    pack = keepit.Pack(laws=[keepit.Law(id=f"law-{n}", name=f"Law {n}") for n in range(40)])
    return presented(Match.start(keepit, 4, pack=pack, deal=Deal.unshuffled(first=[0])))


def trade(seat, partner):
    return Pact(
        seat, (Pledge(partner, "yes", proposer=seat), Pledge(seat, "yes", proposer=partner))
    )


def made(match, pact, seat):
    match = match.say(pact)
    return match.say(Accept(seat, match.conversation(seat).open_pacts[-1].id))


def test_it_offers_a_yes_for_a_yes_and_another_accepts():
    match = first_debate()
    offers = speech(match, 0)
    assert {pact.pledges for pact in offers} == {
        (Pledge(seat, "yes", card="law-0"), Pledge(0, "yes", proposer=seat)) for seat in (1, 2, 3)
    }
    match = say_for(match, 0, offers)
    assert speech(match, 0) == []
    match = say_for(match, 1, speech(match, 1))
    assert {promise.pledge.seat for promise in match.conversation(None).promises} == {0, 1}


def test_it_whispers_a_joint_no_to_the_card_of_a_leader_who_will_not_trade():
    match = voted(first_debate(), "yes", "yes", "yes", "no")
    for _ in range(3):
        match = voted(presented(match), *["no"] * 4)
    match = presented(match)
    match = say_for(match, 1, speech(match, 1))
    match = match.say(Decline(0, match.conversation(0).open_pacts[0].id))
    whispers = speech(match, 1)
    assert {pact.to for pact in whispers} == {(2,), (3,)}
    assert {pledge.choice for pact in whispers for pledge in pact.pledges} == {"no"}


@pytest.mark.parametrize(
    ("pledges", "expected"),
    [
        (trade(0, 1).pledges, Accept),
        ([Pledge(1, "yes", card="law-0")], Decline),
        ([Pledge(1, "no", proposer=1), Pledge(0, "yes", proposer=1)], Decline),
        ([Pledge(1, "yes", card="law-30"), Pledge(0, "yes", proposer=1)], Decline),
    ],
    ids=["a trade", "a gift", "against itself", "an unseen card"],
)
def test_it_accepts_only_what_it_gains_by_and_can_keep(pledges, expected):
    assert answer(first_debate(), Pact(0, pledges), 1) is expected


def test_it_does_not_pay_for_a_vote_that_it_has_been_promised():
    match = first_debate().say(Pact(0, [Pledge(0, "yes", proposer=1)], to=(1,)))
    assert answer(match, trade(0, 1), 1) is Decline


def test_it_offers_nothing_that_repeats_a_promise():
    offer = speech(first_debate(), 1)[0]
    own = [pledge for pledge in offer.pledges if pledge.seat == 1]
    match = first_debate().say(Pact(1, own))
    assert offer not in speech(match, 1)
    assert not any(map(match.why_not_say, speech(match, 1)))


def test_it_withdraws_an_offer_once_its_vote_is_cast():
    match = first_debate()
    match = say_for(match, 1, speech(match, 1))
    (pact,) = match.conversation(0).open_pacts
    assert speech(match.play(keepit.Vote(1, "no")), 1) == [Decline(1, pact.id)]


def test_it_shuns_a_cheat_and_votes_against_its_cards():
    def next_debate(choice):
        match = made(first_debate(), Pact(0, [Pledge(1, "yes", card="law-0")], to=[1]), 1)
        return presented(voted(match, "yes", choice, "yes", "yes"))

    kept, broken = next_debate("yes"), next_debate("no")
    assert answer(kept, trade(1, 0), 0) is Accept
    assert answer(broken, trade(1, 0), 0) is Decline
    assert any(Pledge(1, "yes", proposer=0) in pact.pledges for pact in speech(kept, 0))
    assert all(pledge.seat != 1 for pact in speech(broken, 0) for pledge in pact.pledges)
    assert {move(broken, 0, seed=seed).choice for seed in range(20)} == {"no"}
    assert answer(broken, trade(1, 2), 2) is Accept  # Seat 2 did not hear the promise.


def test_a_newcomer_inherits_no_grudge_but_can_earn_one():
    def deals_with_seat_1(match):
        return any(it.seat == 1 for pact in speech(match, 0, bot) for it in pact.pledges)

    bot, promise = NegotiatorBot(), Pact(1, [Pledge(1, "yes", card="law-0")])
    broken = presented(voted(first_debate().say(promise), "yes", "no", "yes", "yes"))
    assert not deals_with_seat_1(broken)
    assert deals_with_seat_1(broken.hand_over(1))
    assert not deals_with_seat_1(broken.hand_over(2))
    newcomer = first_debate().hand_over(1).say(promise)
    assert not deals_with_seat_1(presented(voted(newcomer, "yes", "no", "yes", "yes")))


def test_a_newcomer_gets_the_offers_that_the_former_player_ignored():
    match = first_debate()
    ignored = say_for(match, 0, offers := speech(match, 0))
    assert not speech(ignored, 0)
    again = speech(ignored.hand_over(1), 0)
    assert again == [pact for pact in offers if any(it.seat == 1 for it in pact.pledges)] != []


def test_it_forgives_a_vote_that_was_undone():
    bot, promised = NegotiatorBot(), first_debate().say(Pact(1, [Pledge(1, "yes", card="law-0")]))
    for choice, deals in [("no", False), ("yes", True), ("no", False)]:
        offers = speech(presented(voted(promised, "yes", choice, "yes", "yes")), 0, bot)
        assert any(it.seat == 1 for pact in offers for it in pact.pledges) == deals


@every_voting_game
def test_what_it_read_before_never_changes_what_it_makes_of_a_conversation(game):
    def facts(gist):
        return gist.offered, gist.spoken, gist.unanswered, gist.breakers, gist.open_promises

    whole, rng, gist = talkative(game.NAME), Random(0), None
    onwards = sorted(rng.choices(range(whole.step + 1), k=30))
    for step in onwards + rng.sample(onwards, 10):
        heard = whole.at(step).conversation(0)
        gist = gist_of(heard, gist)
        assert facts(gist) == facts(gist_of(heard, None))


class Counted(tuple):
    """Counts the items that are read."""

    read = 0

    def __getitem__(self, place):
        found = super().__getitem__(place)
        self.read += len(found) if isinstance(place, slice) else 1
        return found

    def __iter__(self):
        self.read += len(self)
        return super().__iter__()


def test_it_reads_only_what_is_new():
    bot, match = NegotiatorBot(), first_debate()
    for seat, choice, to in product(range(1, 4), ["yes", "no"], [(0,), (0, 1, 2, 3), None]):
        match = match.say(Pact(seat, [Pledge(seat, choice, card="law-0")], to))
    match = presented(voted(match, *["yes"] * 4))
    speech(match, 0, bot)
    heard = match.say(Message(1, "Hello")).conversation(0)
    heard = evolve(heard, remarks=Counted(heard.remarks), promises=Counted(heard.promises))
    view = match.view(0, recall=True)
    bot.speak(keepit, view, heard, Random(0))
    bot.choose(keepit, view, match.legal_actions(0), Random(0), heard)
    assert heard.remarks.read + heard.promises.read < 10


def test_it_makes_no_pact_that_only_the_past_could_check(monkeypatch):
    looks_back = evolve(keepit.PLEDGES, why_not=lambda _, minutes: next(minutes.latest(int), None))
    monkeypatch.setattr(keepit, "PLEDGES", looks_back)
    monkeypatch.setattr(kit, "_gather_once", kit._gather)  # A shipped game's toolkit is cached.
    assert speech(first_debate(), 0) == []
    assert answer(first_debate(), trade(0, 1), 1) is Decline


def test_an_experiment_plays_a_subclass_as_itself():
    class Quiet(NegotiatorBot):
        def speak(self, *arguments):
            return [Message(arguments[1].seat, f"{self.honesty}")]

    match = simulate(eupg, [Quiet(0.5)] * 3, 1).match(0)
    assert {said.remark.text for said in match.conversation(0).remarks} == {"0.5"}


def test_what_belongs_to_no_seat_or_to_another_is_refused():
    match = first_debate()
    for view, heard in [(match.view(None), None), (match.state, 0), (match.view(0), 1)]:
        with pytest.raises(SetupError, match="seat"):
            HONEST.speak(keepit, view, match.conversation(heard), Random(0))
    with pytest.raises(SetupError, match="part of a Match"):
        speaking_turns(match.state, [0], Random(0))
    with pytest.raises(SetupError, match="part of a Match"):
        say_for(match.state, 0, [])


def test_it_stops_asking_a_seat_that_never_answers():
    results = simulate(keepit, [HONEST, *[HeuristicBot()] * 3], 1, progress=False)
    pacts = [said.pact for said in results.match(0).conversation(0).remarks]
    assert Counter(seat for pact in pacts for seat in pact.waiting).keys() == {1, 2, 3}
    assert len(pacts) <= 3 * 5


@pytest.mark.parametrize(("honesty", "fewest", "most"), [(0, 0, 0), (0.7, 120, 160), (1, 200, 200)])
def test_a_promise_that_hurts_is_kept_with_the_chance_of_its_honesty(honesty, fewest, most):
    match = first_debate().say(Pact(0, [Pledge(0, "no", card="law-0")]))
    bots = [NegotiatorBot(honesty).for_game(0) for _ in range(200)]
    choices = [move(match, 0, bot, seed).choice for seed, bot in enumerate(bots)]
    assert fewest <= choices.count("no") <= most
    assert choices == [move(match, 0, bot).choice for bot in bots]


def test_on_the_board_it_does_not_trash_a_law_that_it_pledged_to_back():
    whole = finished(ontheboard)
    tested = 0
    for match in map(whole.at, range(whole.step)):
        seat = match.to_act[0]
        usual = move(match, seat)
        if isinstance(usual, ontheboard.Trash):
            pledged = match.say(Pact(seat, [Pledge(seat, "yes", card=usual.law)]))
            assert move(pledged, seat) != usual or len(match.legal_actions(seat)) == 1
            tested += 1
    assert tested


@every_voting_game
@pytest.mark.parametrize("seed", range(150) if DEEP else [0, 1, 2, 51])  # 51 has a locked law.
def test_among_players_who_say_anything_it_is_never_refused_and_keeps_its_word(game, seed):
    rng = Random(seed)
    match = generated(game, rng)
    view = match.view(None)
    parties = getattr(view, "parties", range(view.players))
    bots = [seat for seat, party in enumerate(parties) if party in parties[:2]]
    for _ in range(150):
        if not match.to_act:
            break
        remark = any_remark(match, rng)
        if remark.seat not in bots and not match.why_not_say(remark):
            match = match.say(remark)
        for seat in (*speaking_turns(match, bots, rng), *bots):
            match = say_for(match, seat, speech(match, seat))
        action = any_move(match, rng)
        if action.seat in bots:
            match = match.play(move(match, action.seat))
            for seat in bots:
                match = say_for(match, seat, speech(match, seat))
        else:
            match = match.play(action)
    promises = [promise for seat in bots for promise in match.conversation(seat).promises]
    assert [it for it in promises if it.pledge.seat in bots and it.status == "broken"] == []


@every_voting_game
def test_honest_bots_break_no_promise_and_a_cheat_does(game):
    results = simulate(game, [CHEAT, *[HONEST] * 3], 20 if game is eupg else 3, progress=False)
    promises = results.promises()
    assert set(promises[promises["status"] == "broken"]["seat"]) == {0}
    assert set(promises[promises["status"] == "kept"]["seat"]) >= {1, 2, 3}


def test_in_eupg_it_gives_a_known_cheat_no_support_that_it_did_not_promise():
    results, chances = simulate(eupg, [CHEAT, *[HONEST] * 3], 40, progress=False), 0
    for match in map(results.match, range(40)):
        for step, action in enumerate(match.actions):
            before = match.at(step)
            promises = before.conversation(action.seat).promises
            if action.seat and any(promise.status == "broken" for promise in promises):
                view = before.view(None)
                (card,) = [it.amendment for it in view.standings if it.proposer == view.parties[0]]
                if Pledge(action.seat, "yes", card) not in [it.pledge for it in promises]:
                    moves = before.legal_actions(action.seat)
                    help_ = [
                        it for it in moves if type(it) is eupg.Support and it.amendment == card
                    ]
                    assert action not in help_
                    chances += bool(help_)
    assert chances


@every_game
def test_with_no_talk_it_plays_as_the_heuristic_does(game):
    silent, usual = (
        simulate(game, [bot] * 4, 2, talk_rounds=0, progress=False)
        for bot in (NegotiatorBot(0.5), HeuristicBot())
    )
    assert [silent.match(n) for n in range(2)] == [usual.match(n) for n in range(2)]


def test_in_a_game_with_no_votes_it_says_nothing():
    assert speech(Match.start(deckmocracy, 2, seed=0), 0) == []


def test_results_do_not_depend_on_the_workers():
    bots = [NegotiatorBot(0.5)] * 4
    with ThreadPoolExecutor(2) as pool:
        one, two = (simulate(eupg, bots, 12, executor=it, progress=False) for it in (None, pool))
    assert [one.match(n) for n in range(12)] == [two.match(n) for n in range(12)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "deals"), [(eupg, 60), (keepit, 15), (ontheboard, 30)])
def test_two_of_them_beat_two_heuristic_bots(game, deals):
    results = tournament(game, [HONEST, HeuristicBot()] * 2, deals, workers=2, progress=False)
    assert results.summary()["NegotiatorBot"].low > 0.25


@pytest.mark.parametrize("honesty", [-0.1, 1.5, float("nan"), "1", None, True])
def test_honesty_is_a_chance(honesty):
    with pytest.raises(SetupError, match="from 0 to 1"):
        NegotiatorBot(honesty)
