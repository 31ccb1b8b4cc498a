"""JSON has one kind of number, so the schema's integers include 2.0. The readers agree."""

import json

import pytest
from jsonschema import Draft202012Validator

from civicgames import (
    IllegalAction,
    Match,
    Narrator,
    action_from_data,
    ontheboard,
    pack_from_data,
    rules_from_data,
    talk,
    to_data,
)
from civicgames.hosting.schema import table_schema
from tests.support import every_game, finished


def with_floats(value):
    return json.loads(json.dumps(to_data(value)), parse_int=float)


@every_game
def test_whatever_a_client_sends_may_have_floats_for_its_whole_numbers(game):
    match, schema = finished(game, seed=1, varied=True), table_schema(game)
    setup = match.state.setup
    pact = talk.Pact(0, (talk.Pledge(1, "yes", proposer=0),), to=(1,))
    cases = [
        ("Rules", setup.rules, lambda data: rules_from_data(game, data)),
        ("Pack", setup.pack, lambda data: pack_from_data(game, data)),
        ("Remark", pact, lambda data: talk.remark_from_data(data, seat=0)),
        *(
            ("Action", action, lambda data: action_from_data(game, data, seat=int(data["seat"])))
            for action in {type(each): each for each in match.actions}.values()
        ),
    ]
    for name, value, read in cases:
        validator = Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})
        validator.validate(with_floats(value))
        assert json.dumps(to_data(read(with_floats(value)))) == json.dumps(to_data(value))


def test_so_may_the_values_of_a_form():
    view = Match.start(ontheboard, 4, seed=1).view(0)
    narrator = Narrator(ontheboard, view)
    values = {field.id: field.value for field in narrator.form(view).fields}
    assert ".0" in json.dumps(with_floats(values))
    assert narrator.form_actions(view, with_floats(values)) == narrator.form_actions(view, values)


@every_game
@pytest.mark.parametrize("number", [0.5, 1e300, float("inf"), float("nan")])
def test_no_other_float_is_a_whole_number(game, number):
    action = to_data(finished(game).actions[0])
    with pytest.raises(IllegalAction, match="whole number"):
        action_from_data(game, action | {"seat": number}, seat=0)
