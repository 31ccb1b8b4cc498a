import json
import sys
from functools import cache
from types import SimpleNamespace

import attrs
import pytest
from attrs import evolve

from civicgames import Match, RecordError, deckmocracy, house_rule, keepit, rules_from_data
from tests.docs import town_meeting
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
        (lambda: deckmocracy.Campaign.start(2).to_json(), "it is a campaign"),
        (lambda: changed(format=4, novelty=1), "newer civicgames"),
        (lambda: changed(format=True), "format must be a whole number"),
        (lambda: changed(revision=2), "revision 2, .* Upgrade"),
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


@pytest.mark.parametrize("name", ["this", "..this", "cli", "tests.docs.town_meeting"])
def test_a_record_never_causes_an_import(name):
    text, before = changed(game=name), set(sys.modules)
    with pytest.raises(RecordError, match="pass game="):
        Match.from_json(text)
    assert set(sys.modules) == before


def test_a_record_of_another_game_is_refused():
    with pytest.raises(RecordError, match="not of 'town-meeting'"):
        Match.from_json(record(), game=town_meeting)


@pytest.mark.parametrize(("saved", "current", "advice"), [(1, 2, "2.$"), (2, 1, "1. Upgrade")])
def test_a_record_of_another_revision_of_the_rules_is_refused(saved, current, advice):
    then, now = (SimpleNamespace(**vars(town_meeting), REVISION=n) for n in (saved, current))
    text = Match.start(then, 3).to_json()
    assert Match.from_json(text, game=then).step == 0
    with pytest.raises(RecordError, match=f"revision {saved}, and town-meeting has {advice}"):
        Match.from_json(text, game=now)


@every_game
def test_a_record_has_the_newest_format_and_names_every_option(game):
    data = json.loads(Match.start(game, 3).to_json())
    assert (data["format"], data["talk"]) == (3, [])
    assert data["rules"].keys() == attrs.fields_dict(game.Rules).keys()


@pytest.mark.parametrize("game", [keepit, house_rule(keepit, "ours")], ids=["printed", "house"])
def test_a_record_without_powers_any_time_was_played_without_it(game):
    match = Match.start(game, 3, rules=keepit.Rules(powers_any_time=False))
    data = json.loads(match.to_json())
    del data["rules"]["powers_any_time"]
    assert Match.from_json(json.dumps(data), game=game) == match
    assert rules_from_data(game, data["rules"]).powers_any_time
