"""Set-up as one form, filled in by a frontend that knows no rules."""

import json
from random import Random

import pytest

from civicgames import Deal, IllegalAction, Match, Narrator, to_data
from civicgames import ontheboard as game
from tests.locale.pseudo import english_in, pseudo
from tests.ontheboard.tables import DE, GD, JS, PARTIES, PORTFOLIOS

START = Match.start(game, 4, deal=Deal.unshuffled())
NARRATOR = Narrator(game, START.view(None))


def sent(narrator, view):
    return json.loads(json.dumps(to_data(narrator.form(view))))


def anything_for(field, rng):
    ids = [item["id"] for item in field["items"]]
    if field["type"] == "Shares":
        drawn = rng.choices(ids, k=field["total"])
        return {each: drawn.count(each) for each in ids}
    return rng.choice(ids) if field["type"] == "OneOf" else rng.sample(ids, len(ids))


def texts(data):
    if isinstance(data, dict):
        yield from (data[key] for key in ("title", "label", "help", "button") if key in data)
        data = list(data.values())
    for part in data if isinstance(data, list) else ():
        yield from texts(part)


def test_one_form_makes_all_14_moves():
    order = list(reversed(PORTFOLIOS))
    meps = dict(zip(PARTIES, (1, 2, 0, 7), strict=True))
    values = {"meps": meps, "powers": "soft-4", "priorities": order}
    match = START.play_all(NARRATOR.form_actions(START.view(2), values), seen=START.cursor)
    view = match.view(2)
    assert (match.step, view.to_act) == (14, (0, 1, 3))
    assert (view.meps[2], view.powers[2]) == ((1, 2, 0, 7), game.PowerSplit(4, 1))
    assert list(view.priorities[2]) == order
    assert NARRATOR.form(view) is NARRATOR.form(match.view(None)) is None


def test_it_starts_with_even_meps_and_the_charters_portfolios_and_shows_the_cards():
    form = NARRATOR.form(START.view(0))
    meps, powers, priorities = (field.value for field in form.fields)
    assert (list(meps.values()), powers, priorities[:3]) == ([3, 3, 2, 2], "soft-2", (GD, JS, DE))
    charter, agenda = form.notes
    assert (charter.title, len(charter.items), len(agenda.items)) == ("Your charter: Alder", 8, 5)
    assert charter.items[0].help == (
        "You get 4 points if it is enacted. Responsible: European Green Deal. "
        "In favour: Socialists and Liberals."
    )


@pytest.mark.parametrize("seed", range(4))
def test_it_finishes_a_set_up_from_any_step_and_keeps_what_was_chosen(seed):
    rng = Random(seed)
    match = Match.start(game, 3 + seed, seed=seed, pack=game.random_pack(rng) if seed else None)
    narrator = Narrator(game, match.view(None), language="pl")
    while 1 in match.to_act:
        view = match.view(1)
        fields = sent(narrator, view)["fields"]
        for fill in (lambda field: field["value"], lambda field: anything_for(field, rng)):
            values = {field["id"]: fill(field) for field in fields}
            done = match.play_all(narrator.form_actions(view, values)).view(1)
            assert 1 not in done.to_act
            assert done.priorities[1] == (*view.priorities[1], *values["priorities"])
            assert done.meps[1] == (*view.meps[1], *values.get("meps", {}).values())
        match = match.play(rng.choice(match.legal_actions(1)))


def test_a_form_from_before_a_step_is_refused():
    values = {field.id: field.value for field in NARRATOR.form(START.view(0)).fields}
    match = START.play(game.AllocateMeps(0, PARTIES[0], 9))
    with pytest.raises(IllegalAction, match="Your MEPs: give a number for each entry"):
        NARRATOR.form_actions(match.view(0), values)


def test_no_english_is_left_in_it():
    narrator, match = Narrator(game, START.view(None), language=pseudo()), START
    while 0 in match.to_act:
        assert not english_in(" ".join(texts(sent(narrator, match.view(0)))))
        match = match.play(match.default_action(0))
