import json
import sys
from functools import cache
from types import SimpleNamespace

import pytest
from attrs import evolve

from civicgames import Match, RecordError, deckmocracy
from tests import town_meeting
from tests.support import every_game, finished, steps


@cache
def record():
    return finished(deckmocracy).to_json()


def changed(**changes):
    return json.dumps(json.loads(record()) | changes)


@every_game
@pytest.mark.parametrize("varied", [False, True])
def test_a_record_resumes_at_any_step(game, varied):
    match = finished(game, varied=varied)
    for moment in steps(match, 3 if varied else 30):
        resumed = Match.from_json(moment.to_json())
        assert (resumed, resumed.state, resumed.events) == (moment, moment.state, moment.events)
        assert (resumed.cursor, resumed.to_json()) == (moment.cursor, moment.to_json())


@every_game
def test_a_shipped_pack_is_named_and_any_other_embedded(game):
    pack = game.default_pack()
    named = json.loads(Match.start(game, 4).to_json())["pack"]
    assert named == {"id": "standard", "digest": pack.digest}
    edited = Match.start(game, 4, pack=evolve(pack, name="Our own words"))
    assert Match.from_json(edited.to_json()).state.setup.pack.name == "Our own words"


def test_a_bom_crlf_and_bytes():
    text, match = record().replace("\n", "\r\n"), finished(deckmocracy)
    for saved in ("\ufeff" + text, text.encode("utf-8-sig"), text.encode("utf-16")):
        assert Match.from_json(saved) == match


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: record()[:900], "cut short"),
        (lambda: record()[:-3], "cut short"),
        (lambda: "", "empty"),
        (lambda: None, "give its text"),
        (lambda: "[]", '"kind"'),
        (lambda: record() + "x", "not valid JSON"),
        (lambda: " " * 16_000_001, "16 MB"),
        (lambda: "[" * 10**6, "nested more than 32"),
        (lambda: '"' + '\\"' * 10**5, "cut short"),
        (lambda: deckmocracy.Campaign.start(2).to_json(), "civicgames-campaign"),
        (lambda: changed(format=3, novelty=1), "newer civicgames"),
        (lambda: changed(format=True), "format must be a whole number"),
        (lambda: changed(revision=2), "revision 2, newer"),
        (lambda: changed(novelty=1), "unknown field 'novelty'"),
        (lambda: record().replace('"players"', '"seats"'), "'players' is missing"),
        (lambda: changed(players=4.0), "players, not 4.0"),
        (lambda: changed(rules={"teams": "2"}), "teams must be a whole number"),
        (lambda: changed(pack={"id": "standard", "digest": "0"}), "'standard' has other cards"),
        (lambda: changed(pack={"id": "deluxe", "digest": "0"}), "'deluxe' is not shipped"),
        (lambda: changed(pack=None), "must be an object"),
        (lambda: changed(deal={}), "deal is not complete"),
        (lambda: changed(deal=[]), "deal must be an object"),
        (lambda: changed(deal={"first": [0, 0]}), "0 twice"),
        (lambda: changed(actions={}), "actions must be a list"),
        (lambda: changed(actions=[]), "outcome is not"),
        (lambda: changed(outcome=None), "outcome is not"),
        (lambda: changed(undos=[[1]]), "pairs"),
        (lambda: changed(meta=[]), "meta must be an object"),
    ],
)
def test_a_damaged_record_names_the_cause(make, cause):
    with pytest.raises(RecordError, match=cause):
        Match.from_json(make())


@pytest.mark.parametrize(("card", "code"), [("joker", "not-in-hand"), (None, "malformed-action")])
def test_an_illegal_move_gives_the_step_the_refusal_and_the_valid_prefix(card, code):
    actions = json.loads(record())["actions"]
    actions[17]["card"] = card
    with pytest.raises(RecordError, match="step 17") as caught:
        Match.from_json(changed(actions=actions))
    error = caught.value
    assert (error.step, error.refusal.code, error.prefix) == (
        17,
        code,
        finished(deckmocracy).at(17),
    )


@pytest.mark.parametrize("name", ["this", "..this", "cli", "tests.town_meeting"])
def test_a_record_never_causes_an_import(name):
    text, before = changed(game=name), set(sys.modules)
    with pytest.raises(RecordError, match="pass game="):
        Match.from_json(text)
    assert set(sys.modules) == before


def test_a_record_of_another_game_is_refused():
    with pytest.raises(RecordError, match="not of 'town-meeting'"):
        Match.from_json(record(), game=town_meeting)


def test_an_old_record_replays_under_its_own_revision():
    old = finished(town_meeting)
    corrected = SimpleNamespace(**vars(town_meeting) | {"REVISION": 2, "apply": None})
    with pytest.raises(RecordError, match="no `at_revision`"):
        Match.from_json(old.to_json(), game=corrected)
    corrected.at_revision = {1: town_meeting}.get
    assert Match.from_json(old.to_json(), game=corrected) == old
