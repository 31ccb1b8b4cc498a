"""Bad input gets a code, and changes nothing."""

import pytest

from civicgames import IllegalAction, Match, Narrator, SetupError, deckmocracy, eupg, talk, to_data
from civicgames.talk import Accept, Decline, Message, Pact, Pledge, remark_from_data
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.support import DEEP, finished
from tests.talk.test_meanings import DEBATING, WATER
from tests.talk.test_repeats import NO, OWNER, YES
from tests.talk.test_repeats import TABLE as BILL

OFFER = Pact(0, (Pledge(1, "yes", WATER),), to=(1, 2))
TABLE = DEBATING.say(OFFER)
PACT = TABLE.conversation(0).open_pacts[0].id
WIDEST = "\U0001f5f3" * talk.LONGEST_TEXT


def until_refused(match, *remarks):
    for remark in remarks:
        while not match.why_not_say(remark):
            match = match.say(remark)
    return match


def promise(*fields, **named):
    return Pact(0, (Pledge(0, *fields, **named),))


CASES = [
    ("malformed-remark", TABLE, "Hello"),
    ("malformed-remark", TABLE, eupg.Pass(0)),
    ("no-such-seat", TABLE, Message(6, "Hello")),
    ("no-such-seat", TABLE, Message(0, "Hello", (1, -1))),
    ("no-such-seat", TABLE, promise("yes", proposer=6)),
    ("no-such-seat", TABLE, Pact(0, (Pledge(6, "yes", WATER),))),
    ("game-over", finished(eupg), OFFER),
    ("empty-message", TABLE, Message(0, " \n")),
    ("text-too-long", TABLE, Message(0, WIDEST + "!")),
    ("text-too-long", TABLE, Pact(0, OFFER.pledges, text=WIDEST + "!")),
    ("too-much-talk", until_refused(TABLE, Message(0, WIDEST)), Message(0, WIDEST)),
    ("too-many-pacts", until_refused(TABLE, OFFER), OFFER),
    ("no-votes", Match.start(deckmocracy, 2, seed=0), promise("yes", proposer=1)),
    ("unknown-card", TABLE, promise("yes", "salt-in-the-bay")),
    ("card-decided", TABLE, promise("yes", "a-free-basic-allowance")),
    ("already-voted", TABLE, promise("yes", WATER)),
    ("cannot-vote", DEBATING.at(0), promise("no", WATER)),
    ("contradictory-pact", BILL, Pact(0, (YES, NO))),
    ("contradictory-pact", BILL, Pact(0, (YES, Pledge(0, "no", proposer=OWNER)))),
    ("already-promised", TABLE.say(Accept(1, PACT)), OFFER),
    ("not-addressed", TABLE, Pact(0, OFFER.pledges, to=(2,))),
    ("unknown-pact", TABLE, Accept(1, "nothing")),
    ("unknown-pact", TABLE, Accept(3, PACT)),
    ("unknown-pact", TABLE.say(Decline(0, PACT)), Accept(1, PACT)),
    ("not-pledged", TABLE, Decline(2, PACT)),
    ("already-accepted", TABLE, Accept(0, PACT)),
]


@pytest.mark.parametrize(("code", "match", "remark"), CASES, ids=[case[0] for case in CASES])
def test_a_refusal_has_its_code_and_changes_nothing(code, match, remark):
    before = match.to_json(), to_data(match.conversation(0))
    with pytest.raises(IllegalAction) as raised:
        match.say(remark)
    assert raised.value.refusal == match.why_not_say(remark)
    assert raised.value.refusal.code == code
    assert (match.to_json(), to_data(match.conversation(0))) == before
    if code not in ("malformed-remark", "unknown-card"):  # These quote what was given.
        narrator = Narrator(
            match.game, match.view(0), NAMES[: match.view(0).players], language=pseudo()
        )
        assert english_in(narrator.refusal(raised.value.refusal)) == []


def test_every_code_is_listed_and_tried():
    assert {code for code, *_ in CASES} | {"not-your-seat"} == set(talk.REFUSALS)


def test_a_pact_that_was_not_heard_is_refused_like_one_that_does_not_exist():
    assert TABLE.why_not_say(Accept(3, PACT)) == DEBATING.why_not_say(Accept(3, PACT))


def test_one_seats_limits_leave_the_others_alone():
    match = until_refused(TABLE, OFFER, Message(0, WIDEST, (1,)))
    assert match.why_not_say(Pact(2, OFFER.pledges, text=WIDEST)) is None


@pytest.mark.parametrize("seat", [1, None, False, "0"])
def test_a_forged_seat_is_refused(seat):
    with pytest.raises(IllegalAction) as raised:
        remark_from_data(to_data(OFFER), seat=seat)
    assert raised.value.refusal.code == "not-your-seat"


def offer(**changes):
    return to_data(OFFER) | changes


PLEDGE = to_data(OFFER.pledges[0])


@pytest.mark.parametrize(
    "data",
    [
        *(None, [], {}, offer(type="Bribe"), offer(seat=False), offer(text=1), offer(bribe=1)),
        *(offer(to=[]), offer(to=[1, 1]), offer(to="1"), offer(text="\ud800")),
        *(offer(pledges=[]), offer(pledges=[PLEDGE] * 2)),
        offer(pledges=[PLEDGE | {"seat": seat} for seat in range(17)]),
        offer(pledges=[PLEDGE | {"choice": "abstain"}]),
        offer(pledges=[PLEDGE | {"proposer": 0}]),
        offer(pledges=[PLEDGE | {"card": None}]),
    ],
)
def test_malformed_data_is_refused(data):
    with pytest.raises(IllegalAction) as raised:
        remark_from_data(data, seat=0)
    assert raised.value.refusal.code == "malformed-remark"


@pytest.mark.parametrize("seat", [6, -1, True, "0"])
def test_only_a_seat_or_a_spectator_has_a_conversation(seat):
    with pytest.raises(SetupError):
        TABLE.conversation(seat)


@pytest.mark.parametrize("text", [WIDEST, *["\0"] * DEEP], ids=len)
def test_sixteen_seats_at_their_limit_are_saved_and_loaded(text):
    remarks = [Message(seat, each) for seat in range(16) for each in (text, "x")]
    match = until_refused(finished(eupg, 16), *remarks)
    record = match.to_json()
    assert 4_000_000 < len(record) < 4_850_000  # The limit errs on the safe side.
    assert Match.from_json(record) == match
