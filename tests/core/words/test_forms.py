"""Forms, with a game that has one field of each kind."""

import pytest

from civicgames import GAMES, IllegalAction, Narrator, SetupError, to_data
from civicgames.core import Words
from civicgames.core.base.phrases import say
from civicgames.core.words.forms import Form, Item, Note, OneOf, Ordering, Shares
from tests.locale.pseudo import english_in, pseudo
from tests.support import with_members

ITEMS = (Item("a", say("First"), say("Back")), Item("b", say("Last")))
COMMON = {"label": say("Value"), "help": say("Next"), "items": ITEMS}
FORM = Form(
    title=say("The table"),
    help=say("Choose a move."),
    notes=(Note(say("Field"), ITEMS),),
    fields=(
        Shares(id="shares", total=3, value={"a": 2, "b": 1}, **COMMON),
        OneOf(id="one", value="a", **COMMON),
        Ordering(id="order", value=("a", "b"), **COMMON),
    ),
    button=say("Next"),
)
GOOD = {"shares": {"b": 3, "a": 0}, "one": "b", "order": ["b", "a"]}
BASE = GAMES["eupg"]
VIEW = BASE.view(BASE.new_game(3, seed=0), 0)


def narrator(form=FORM, language="en"):
    words = Words(form=lambda view: form, form_actions=lambda view, values: values.values())
    return Narrator(with_members(BASE, WORDS=words), VIEW, language=language)


def test_a_form_is_sent_in_the_readers_language_with_the_same_ids():
    data = to_data(narrator(language="de").form(VIEW))
    items = [
        {"id": "a", "label": "Anfang", "help": "Zurück"},
        {"id": "b", "label": "Ende", "help": ""},
    ]
    assert data["notes"] == [{"title": "Feld", "items": items}]
    assert data["fields"][0] == {
        **{"id": "shares", "type": "Shares", "label": "Wert", "help": "Weiter", "items": items},
        **{"total": 3, "value": {"a": 2, "b": 1}},
    }
    assert [field["type"] for field in data["fields"]] == ["Shares", "OneOf", "Ordering"]


def test_the_game_is_given_values_that_fit():
    assert narrator().form_actions(VIEW, GOOD) == ({"a": 0, "b": 3}, "b", ("b", "a"))


@pytest.mark.parametrize(
    "values",
    [
        *(None, [], {}, {**GOOD, "more": 1}),
        *({**GOOD, "shares": bad} for bad in (3, [0, 3], {"a": 3}, {"a": 3, "b": 0, "c": 0})),
        *({**GOOD, "shares": {"a": bad, "b": 2}} for bad in (0, 2, True, 1.5, "1", None, 10**5000)),
        {**GOOD, "shares": {"a": -1, "b": 4}},
        *({**GOOD, "one": bad} for bad in ("c", 0, None, ["a"])),
        *({**GOOD, "order": bad} for bad in ("ab", ["a"], ["a", "a"], ["a", []], list("aba"))),
    ],
)
def test_values_that_do_not_fit_are_refused_in_the_readers_language(values):
    reader = narrator(language=pseudo())
    with pytest.raises(IllegalAction) as caught:
        reader.form_actions(VIEW, values)
    refusal = caught.value.refusal
    assert refusal.code == "malformed-form"
    assert refusal.message.isascii()
    assert not english_in(reader.refusal(refusal))


@pytest.mark.parametrize("reader", [narrator(None), Narrator(BASE, VIEW)])
def test_a_seat_with_no_form_cannot_send_one(reader):
    assert reader.form(VIEW) is None
    with pytest.raises(IllegalAction) as caught:
        reader.form_actions(VIEW, GOOD)
    assert caught.value.refusal.code == "no-form"


def test_a_form_needs_a_way_to_its_moves():
    with pytest.raises(SetupError, match="form_actions"):
        Words(form=lambda view: FORM)
