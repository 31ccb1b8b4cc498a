"""JSON out, JSON in, and the schema."""

import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

import civicgames
from civicgames import (
    GAMES,
    IllegalAction,
    PackError,
    SetupError,
    action_from_data,
    load_pack,
    pack_from_data,
    rules_from_data,
    to_data,
)
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.data.schema import json_schema
from tests.support import every_game, finished, steps

pytestmark = every_game


def sent(value):
    return json.loads(json.dumps(to_data(value), allow_nan=False))


@cache
def validator(game, name):
    return Draft202012Validator({"$defs": json_schema(game)["$defs"], "$ref": f"#/$defs/{name}"})


@pytest.mark.parametrize("varied", [False, True])
def test_a_real_game_fits_the_schema_and_comes_back_equal(game, varied):
    match = finished(game, seed=1, varied=varied)
    setup = match.state.setup
    for action in set(match.actions):
        validator(game, "Action").validate(sent(action))
        assert action_from_data(game, sent(action), seat=action.seat) == action
    for event in set(match.events):
        validator(game, "Event").validate(sent(event))
    for moment in steps(match, 3):
        validator(game, "View").validate(sent(moment.view(None)))
        validator(game, "View").validate(sent(moment.view(1, recall=moment.step < 30)))
    validator(game, "Outcome").validate(sent(match.outcome))
    validator(game, "Refusal").validate(sent(game.why_illegal(match.state, match.actions[0])))
    validator(game, "Rules").validate(sent(setup.rules))
    validator(game, "Pack").validate(sent(setup.pack))
    assert rules_from_data(game, sent(setup.rules)) == setup.rules
    assert pack_from_data(game, sent(setup.pack)) == setup.pack


def test_the_schema_is_a_schema_and_rejects_wrong_data(game):
    Draft202012Validator.check_schema(json_schema(game))
    action = sent(finished(game).actions[0])
    for wrong in (action | {"seat": "0"}, action | {"type": "Cheat"}, action | {"more": 1}, {}):
        assert not validator(game, "Action").is_valid(wrong)


def near_misses(data):
    """The data with one thing changed: a key gone, a list emptied or doubled, a huge number."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield {other: data[other] for other in data if other != key}
            yield from (data | {key: changed} for changed in near_misses(value))
    elif isinstance(data, list) and data:
        yield from ([], data + data[:1])
        yield from ([changed, *data[1:]] for changed in near_misses(data[0]))
    elif type(data) is int:
        yield from (2**53 + 1, -(2**53) - 1)


@pytest.mark.parametrize("name", ["Rules", "Pack", "Action"])
def test_the_schema_and_the_strict_reader_agree_on_shape(game, name):
    match = finished(game, seed=1, varied=True)
    values = {"Rules": match.state.setup.rules, "Pack": game.default_pack()}
    value = values.get(name, match.actions[0])
    data = sent(value)
    names_itself = {key: data.pop(key) for key in ("game", "format") if key in data}
    compared = 0
    for wrong in near_misses(data):
        try:
            structure(wrong, type(value))
            fits = True
        except Mismatch as mismatch:
            if mismatch.cause:  # The game's own objection, which no schema could state.
                continue
            fits = False
        compared += 1
        assert validator(game, name).is_valid(wrong | names_itself) == fits, wrong
    assert compared or not data


def test_a_view_names_its_pack_holds_no_card_text_and_is_small(game):
    match = finished(game, game.PLAYERS[-1])
    pack = match.state.setup.pack
    texts = {t for t in _strings(to_data(pack)) if " " in t and len(t) > 12}
    assert texts
    for moment in steps(match):
        data = to_data(moment.view(0))
        assert data["pack"] == {"id": pack.id, "digest": pack.digest}
        assert len(json.dumps(data)) < 30_000
        assert not texts & set(_strings(data))


def test_secrets_are_never_sent(game):
    match = finished(game)
    setup = match.state.setup
    for secret in (match, match.state, setup, setup.deal, [match.state], {"a": (setup.deal,)}):
        with pytest.raises(SetupError, match="holds secrets"):
            to_data(secret)


def test_malformed_actions_are_refused(game):
    for action in {type(each): each for each in finished(game).actions}.values():
        good = sent(action)
        bad = [None, [], "x", action, good | {"extra": 1}, good | {1: 2}]
        for key in good:
            bad.append({other: good[other] for other in good if other != key})
            bad += [good | {key: junk} for junk in (True, 1.5, {}, [[]], 2**60, "\ud800")]
        for data in bad:
            with pytest.raises(IllegalAction) as caught:
                action_from_data(game, data, seat=action.seat)
            assert caught.value.refusal.code == "malformed-action"


@pytest.mark.parametrize("sender", [0, None, True, 1.0, "1"])
def test_another_seats_action_is_refused_before_any_rule(game, sender):
    action = next(each for each in finished(game).actions if each.seat == 1)
    with pytest.raises(IllegalAction) as caught:
        action_from_data(game, sent(action), seat=sender)
    assert caught.value.refusal.code == "not-your-seat"


def test_malformed_rules_are_refused(game):
    assert rules_from_data(game, {}) == game.Rules()
    keys = list(sent(game.Rules()))
    for data in [None, [], {"cheat": 1}, *({key: junk} for key in keys for junk in (1.5, [[1]]))]:
        with pytest.raises(SetupError, match="not rules of"):
            rules_from_data(game, data)


def test_malformed_packs_are_refused(game):
    good = sent(game.default_pack())
    other = next(each for each in GAMES.values() if each is not game)
    lists = [key for key, value in good.items() if isinstance(value, list) and value]
    bad = [None, [], sent(other.default_pack()), good | {"x": 1}, good | {"format": 2}]
    bad += [good | {key: junk} for key in lists for junk in ("abc", {}, [None], good[key] * 2)]
    for data in bad:
        with pytest.raises(PackError):
            pack_from_data(game, data)


@pytest.mark.parametrize("varied", [False, True])
def test_a_packs_json_is_a_pack_file(game, varied, tmp_path):
    pack = finished(game, varied=varied).state.setup.pack
    (tmp_path / "pack.json").write_text(json.dumps(civicgames.to_data(pack)))
    assert load_pack(tmp_path / "pack.json") == pack


def _strings(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)
