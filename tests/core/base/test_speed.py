"""The quick ways to make values give just what the plain ways give."""

import copy
import gc
import pickle
import subprocess
import sys
import weakref

import attrs
import pytest

from civicgames import Match
from civicgames.core.base.speed import constructor, copier, drafter, evolve, freeze
from tests.support import ROOT, every_game, play_on


@attrs.frozen
class Point:
    x: int
    y: int | None = 2
    z: int = attrs.field(default=3, kw_only=True)


@attrs.frozen
class Labelled(Point):
    _label: str = ""


@attrs.frozen(kw_only=True, cache_hash=True)
class Span:
    start: int = 0
    end: int


@attrs.define(eq=False)
class Fields:
    title: str
    notes: tuple = ()


@attrs.define
class Draft(Fields):
    pass


@attrs.frozen
class Page(Fields):
    pass


def assert_ordinary(made, expected):
    assert (type(made), repr(made)) == (type(expected), repr(expected))
    assert {made} == {expected} == {pickle.loads(pickle.dumps(made))} == {copy.copy(made)}
    for field in attrs.fields(type(made)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(made, field.name, 0)
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            delattr(made, field.name)


def test_a_constructor_makes_what_the_class_makes():
    assert_ordinary(constructor(Point)(1), Point(1))
    assert_ordinary(constructor(Point)(1, None, z=4), Point(1, None, z=4))
    assert_ordinary(constructor(Labelled)(y=5, x=1, label="a"), Labelled(1, 5, "a"))
    assert_ordinary(constructor(Span)(end=2), Span(end=2))


@pytest.mark.parametrize(
    ("positional", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"x": 1}), ((1,), {"w": 1})]
)
def test_a_constructor_refuses_what_the_class_refuses(positional, named):
    for make in (Point, constructor(Point)):
        with pytest.raises(TypeError):
            make(*positional, **named)


def test_a_field_may_have_any_name():
    names = ["cls", "blank", "writable", "defaults", "new", "old", "make", "value"]
    odd = attrs.make_class("Odd", names, slots=True, frozen=True)
    assert constructor(odd)(*names) == copier(odd)(odd(*names)) == odd(*names)
    assert evolve(odd(*names), value=1).value == 1


def test_evolve_changes_a_copy():
    point = Labelled(1, label="a")
    assert_ordinary(evolve(point, y=None, z=0), Labelled(1, None, "a", z=0))
    assert_ordinary(evolve(point, label="b"), attrs.evolve(point, label="b"))
    assert_ordinary(evolve(point), point)
    assert point == Labelled(1, label="a")
    with pytest.raises((AttributeError, TypeError), match="'w'"):
        evolve(point, w=1)


def test_a_cached_hash_is_not_carried_over():
    span = Span(end=5)
    assert hash(span) == hash(copier(Span)(span)) != hash(Span(end=2))
    assert hash(evolve(span, end=2)) == hash(Span(end=2))


def test_a_draft_is_a_separate_copy_and_freezes_to_an_ordinary_value():
    page = Page("a", ("b",))
    draft = copier(Draft)(page)
    draft.title += "z"
    assert type(draft) is Draft
    assert_ordinary(copier(Page)(draft), Page("az", ("b",)))
    assert_ordinary(freeze(draft, Page), Page("az", ("b",)))
    assert page == Page("a", ("b",))


def test_a_blank_draft_takes_only_its_own_fields_and_freezes_to_an_ordinary_value():
    draft = drafter(Point)()
    draft.x, draft.y, draft.z = 4, None, 6
    with pytest.raises(AttributeError):
        draft.w = 7
    assert_ordinary(freeze(draft, Point), Point(4, None, z=6))


@every_game
def test_a_view_is_an_ordinary_value_with_every_field_set(game):
    match = Match.start(game, 4, seed=0)
    for state in (match.state, play_on(match).state):
        for seat in (0, None):
            view = game.view(state, seat, recall=True)
            assert_ordinary(view, attrs.evolve(view))


@pytest.mark.parametrize("helper", [constructor, copier, drafter])
@pytest.mark.parametrize(
    ("field", "methods"),
    [
        ({"converter": int}, {}),
        ({"validator": attrs.validators.gt(0)}, {}),
        ({"factory": tuple}, {}),
        ({"init": False}, {}),
        ({}, {"__attrs_post_init__": print}),
        ({}, {"__attrs_pre_init__": print}),
    ],
)
def test_a_class_that_does_more_than_store_is_refused(helper, field, methods):
    busy = attrs.frozen(type("Busy", (), {"x": attrs.field(**field), **methods}))
    with pytest.raises(TypeError, match="Busy does more in __init__"):
        helper(busy)


@every_game
def test_a_pack_that_was_played_is_freed(game):
    pack = attrs.evolve(game.default_pack(), name="Played")
    reference = weakref.ref(pack)
    play_on(Match.start(game, 4, seed=0, pack=pack)).view(0, recall=True)
    del pack
    gc.collect()
    assert reference() is None


def test_the_free_threaded_path_plays_the_same_and_changes_no_class():
    script = [sys.executable, "-m", "tests.core.base.free_threaded"]
    run = subprocess.run(script, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
