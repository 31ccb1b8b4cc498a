"""A promise counts once, however often it is made."""

import json
import pickle

from civicgames import Match, keepit, to_data
from civicgames.talk import Accept, Pact, Pledge

START = Match.start(keepit, 4, seed=4)
OWNER = START.to_act[0]
CARD = START.view(OWNER).hand[0]
TABLE = START.play(keepit.Present(OWNER, CARD))
YES, NO = Pledge(0, "yes", CARD), Pledge(0, "no", CARD)


def code(match, pact):
    refusal = match.why_not_say(pact)
    return refusal and refusal.code


def stored(*pacts):
    entries = [{"step": 1, "remark": to_data(pact)} for pact in pacts]
    return Match.from_json(json.dumps(json.loads(TABLE.to_json()) | {"talk": entries}))


def statuses(match):
    for seat in range(4):
        match = match.play(keepit.Vote(seat, "yes"))
    return [promise.status for promise in match.conversation(0).promises]


def test_a_promise_can_be_made_again_only_to_new_hearers():
    match = TABLE.say(Pact(0, (YES,), to=(1, 2)))
    codes = [code(match, Pact(0, (YES,), to)) for to in [(1, 2), (1,), (1, 3), None]]
    assert codes == ["already-promised", "already-promised", None, None]


def test_naming_the_proposer_in_place_of_the_card_is_a_repeat_too():
    again = Pact(0, (Pledge(0, "yes", proposer=OWNER),))
    assert code(TABLE.say(Pact(0, (YES,))), again) == "already-promised"


def test_a_promise_that_the_speaker_did_not_hear_refuses_nothing():
    assert code(TABLE.say(Pact(0, (YES,), to=(1,))), Pact(2, (YES,), to=(0,))) is None


def test_two_open_pacts_with_one_pledge_make_one_promise():
    match = TABLE.say(Pact(1, (YES,))).say(Pact(2, (YES,)))
    for pact in match.conversation(0).open_pacts:
        match = match.say(Accept(0, pact.id))
    assert statuses(match) == ["kept"]


def test_a_record_that_repeats_a_promise_opens_and_counts_it_once():
    match = stored(*[Pact(0, (YES,))] * 40)
    assert len(match.conversation(None).remarks) == 40
    assert statuses(match) == ["kept"]
    assert pickle.loads(pickle.dumps(match)) == Match.from_json(match.to_json()) == match


def test_a_record_with_a_yes_and_a_no_in_one_pact_opens():
    assert code(TABLE, Pact(0, (YES, NO))) == "contradictory-pact"
    assert statuses(stored(Pact(0, (YES, NO)))) == ["kept", "broken"]
