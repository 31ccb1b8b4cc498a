"""The small building blocks: logs, chance, frozen maps, words and errors."""

import copy
import pickle
from random import Random

import pytest

import civicgames
from civicgames import IllegalAction, InvariantError, Points, Refusal, SetupError, core
from civicgames.core.base.text import counted, listing, printable, quoted, slug
from civicgames.core.base.values import FrozenMap
from civicgames.core.pictures.parts import Line
from civicgames.core.pictures.results import outcome_panel


def test_a_log_of_5000_compares_hashes_copies_and_pickles():
    log, twin = core.Log.of(range(5000)), core.Log.of(range(5000))
    assert {log} == {twin} == {pickle.loads(pickle.dumps(log))} == {copy.deepcopy(log)}
    assert log != core.Log.of([-1, *range(1, 5000)])
    assert log != log.add(0) != log.add(1)
    assert log != tuple(log)
    assert core.Log.of([0]) != core.Log.of([0, 0])
    assert (list(log.first(3)), log.last, len(log)) == ([0, 1, 2], 4999, 5000)


def test_portable_chance_uses_only_random():
    assert [core.pick("abc", Random(seed)) for seed in (0, 1, 3, 5)] == ["c", "a", "a", "b"]
    assert core.shuffled("abcd", Random(0)) == ["d", "c", "b", "a"]


def test_a_frozen_map_cannot_change():
    frozen = FrozenMap(a=1)
    assert {pickle.loads(pickle.dumps(frozen))} == {FrozenMap(a=1)}
    for change in (frozen.clear, lambda: frozen.update(a=2), lambda: frozen.__setitem__("a", 2)):
        with pytest.raises(TypeError):
            change()


def test_words():
    assert slug("  Workers\u2019 RIGHTS! ") == "workers-rights"
    assert slug("Свобода слова") == "свобода-слова"
    assert [listing("abc"[:n], "or") for n in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert [counted(n, "law") for n in (0, 1, -1, 2)] == ["0 laws", "1 law", "-1 law", "2 laws"]
    assert printable("é\n\x1b\u202e") == "é\\n\\x1b\\u202e"
    assert max(len(quoted(each)) for each in ("x" * 999, 10**5000, [[[[1] * 99]]])) <= 60
    assert quoted([7, -(10**5000)]) == "[7, a huge number]"


@pytest.mark.parametrize(
    "error",
    [
        IllegalAction(Refusal("code", "Message.")),
        SetupError("Message."),
        civicgames.PackError([core.Problem("Card", "field", "Message.", suggestion="x")], "a.toml"),
        civicgames.RecordError("Message.", step=3, refusal=Refusal("code", "Message.")),
        InvariantError("Message."),
    ],
)
def test_errors_are_ours_and_pickle(error):
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert "Message." in str(error)
    assert isinstance(error, civicgames.CivicGamesError)
    assert isinstance(error, ValueError) != isinstance(error, InvariantError)


def test_a_result_is_drawn_with_its_winners_and_its_points():
    lines = [[Points(2, "a-b", "x"), Points(1, "a-b", "y")], [Points(3, "c")], []]
    panel = outcome_panel(core.score(lines, "end"), "ABC", {"x": "Ex"})
    assert panel.title == "Game over: A and B win."
    assert panel.parts[1].rows == [
        (Line("A", strong=True), 3, "A b: Ex +2, y +1"),
        (Line("B", strong=True), 3, "C: +3"),
        (Line("C"), 0, ""),
    ]
