"""The clauses of the contract that concern one state. Each returns how many things it checked."""

import copy
import pickle
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

import attrs

from civicgames.core.base.annotations import members
from civicgames.core.base.chance import pick, shuffled
from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.log import Log
from civicgames.core.base.values import Value
from civicgames.core.game import Game
from civicgames.matches.match import AnyMatch
from civicgames.narrator import Narrator
from civicgames.testing.guesses import garbled, guesses


class Broken(Exception):
    """The clause being checked does not hold."""


class Leak(Broken):
    """The clause on secrecy does not hold, whichever was being checked."""


def expect(holds: object, otherwise: str) -> None:
    """Like `assert`, but it still checks under `python -O`."""
    if not holds:
        raise Broken(otherwise)


def viewers(state: Any, rng: Random) -> list[int | None]:
    """A spectator and two of the seats."""
    return [None, *shuffled(range(state.setup.players), rng)[:2]]


def invariants(match: AnyMatch, rng: Random) -> int:
    """The game's own `check_invariants` passes, and its events are of its `Event` union."""
    match.game.check_invariants(match.state)
    for event in match.state.events:
        expect(isinstance(event, members(match.game.Event)), f"{event!r} is not in `Event`")
    return 1


def ends(match: AnyMatch, rng: Random) -> int:
    """A game waits for someone exactly until it has an outcome."""
    game, state = match.game, match.state
    if game.outcome(state) is None:
        expect(game.to_act(state), "the game has no outcome, and nobody is to act")
        expect(game.legal_actions(state), "the game has no outcome, and there is no legal action")
    else:
        expect(not game.to_act(state), "the game has an outcome, and waits for a move")
    return 1


def unchanged(match: AnyMatch, rng: Random) -> int:
    """No function changes the state that it is given."""
    game, state = match.game, match.state
    before = _snapshot(state)
    for action in shuffled(game.legal_actions(state), rng)[:3]:
        game.apply(state, action)
        expect(_snapshot(state) == before, f"applying {action} changed the state it was given")
    for seat in viewers(state, rng):
        game.view(state, seat, recall=True)
    game.outcome(state)
    expect(_snapshot(state) == before, "`view` or `outcome` changed the state")
    return 1


def listed_is_accepted(match: AnyMatch, rng: Random) -> int:
    """`apply` and `why_illegal` accept just what `legal_actions` lists."""
    game, state = match.game, match.state
    listed, waiting = game.legal_actions(state), game.to_act(state)
    expect(type(listed) is tuple, "`legal_actions` did not give a tuple")
    expect(listed == game.legal_actions(state), "the order of legal actions is not stable")
    known = set(listed)
    expect(len(known) == len(listed), "an action is listed twice")
    expect(game.legal_actions(state, None) == (), "a spectator has legal actions")
    for seat in range(state.setup.players):
        own = game.legal_actions(state, seat)
        expect(bool(own) == (seat in waiting), f"`to_act` and seat {seat}'s actions disagree")
        expect(own == tuple(a for a in listed if a.seat == seat), f"seat {seat}'s lists differ")

    for action in shuffled(listed, rng)[:8]:
        by_hand = attrs.evolve(action)
        expect(isinstance(action, members(game.Action)), f"{action} is not in `Action`")
        expect(by_hand == action, f"{action} built by hand does not equal the listed one")
        refusal = game.why_illegal(state, by_hand)
        expect(refusal is None, f"{action} is listed, and refused: {refusal}")
        game.apply(state, by_hand)

    others = [*guesses(game, state, rng, 6), *match.actions[-2:]]
    if listed and rng.random() < 0.2:
        others += garbled(pick(listed, rng))
    for action in others:
        if action not in listed:
            _expect_refused(game, state, action)
    return len(others)


def values(match: AnyMatch, rng: Random) -> int:
    """States, views, actions and outcomes are deeply immutable, and hash and pickle by value."""
    game, state = match.game, match.state
    listed = game.legal_actions(state)
    view = game.view(state, pick(viewers(state, rng), rng), recall=True)
    things = (state, view, listed, state.events, game.outcome(state))
    for thing, twin in zip(things, pickle.loads(pickle.dumps(things)), strict=True):
        expect(twin == thing, f"{thing!r} does not equal its pickled copy")
        expect(hash(twin) == hash(thing), f"{thing!r} and its pickled copy hash differently")
        expect(copy.deepcopy(thing) == thing, f"{thing!r} does not equal its deep copy")
    for part in _parts(things, set()):
        expect(_is_immutable(part), f"a state or view holds a mutable {type(part).__name__}")
    for action in listed[:1]:
        once, again = game.apply(state, action), game.apply(state, action)
        expect((once, once.events) == (again, again.events), f"{action} has two results")
    for thing in (state, view):
        if thing.events:
            expect(_without_events(thing) == thing, f"events are part of {thing!r}'s equality")
    return 1


def sealed_choices_commute(match: AnyMatch, rng: Random) -> int:
    """Two seats' sealed choices give the same state in either order.

    A seat's choice counts as sealed if a spectator sees the same whichever it makes.
    """
    game, state = match.game, match.state
    waiting = game.to_act(state)
    if len(waiting) < 2:
        return 0
    sealed = [seat for seat in shuffled(waiting, rng)[:4] if _is_sealed(game, state, seat, rng)]
    for seats in combinations(sealed, 2):
        one, other = (pick(game.legal_actions(state, seat), rng) for seat in seats)
        results = []
        for early, late in ((one, other), (other, one)):
            between = game.apply(state, early)
            # Teammates share one choice, so either may make the other's move needless.
            results.append(game.apply(between, late) if late.seat in game.to_act(between) else None)
        expect(results[0] == results[1], f"{one} and {other} give other states in the other order")
        if results[0] is not None:
            recalls = [game.view(each, seats[0], recall=True) for each in results]
            expect(recalls[0] == recalls[1], f"recall keeps the order of {one} and {other}")
            expect(len(set(map(game.to_act, results))) == 1, "`to_act` keeps the order of commits")
    return len(sealed) * (len(sealed) - 1) // 2


def samples(match: AnyMatch, rng: Random) -> int:
    """`sample_state` gives a sound state with the same view, moves and outcome."""
    game, state = match.game, match.state
    seats = viewers(state, rng)
    for seat in seats:
        view = game.view(state, seat, recall=True)
        sample = game.sample_state(view, rng)
        game.check_invariants(sample)
        found = game.view(sample, seat, recall=True)
        expect(found == view, f"a sample for seat {seat} differs in {difference(view, found)}")
        expect(game.to_act(sample) == game.to_act(state), "a sample waits for other seats")
        if game.legal_actions(sample, seat) != game.legal_actions(state, seat):
            raise Leak(f"seat {seat}'s legal actions depend on something that is not in its view")
        expect(game.outcome(sample) == game.outcome(state), "a sample has another outcome")
        for _ in range(8):
            if listed := game.legal_actions(sample):
                sample = game.apply(sample, pick(listed, rng))
        game.check_invariants(sample)
    return len(seats)


def outcomes(match: AnyMatch, rng: Random) -> int:
    """An outcome has a score for each seat, which is the sum of its breakdown."""
    result, players = match.outcome, match.state.setup.players
    if result is None:
        return 0
    expect(len(result.scores) == players, "there is not one score for each seat")
    sums = tuple(sum(line.points for line in lines) for lines in result.breakdown)
    expect(sums == result.scores, f"the scores are {result.scores}; the breakdown gives {sums}")
    expect(set(result.winners) <= set(range(players)), f"{result.winners} are not all seats")
    return 1


def words(match: AnyMatch, rng: Random) -> int:
    """Every event has a sentence, and a seat's legal actions have distinct labels."""
    game, state = match.game, match.state
    narrator = Narrator(game, game.view(state, None))
    for event in state.events:
        expect(narrator.sentence(event).strip(), f"{event} has no sentence")
    for seat in game.to_act(state):
        labels = [narrator.label(action) for action in game.legal_actions(state, seat)]
        expect(all(labels) and len(set(labels)) == len(labels), f"labels repeat in {labels}")
    return 1


def difference(one: Any, other: Any) -> str:
    """The names of the fields in which two views differ."""
    if type(one) is not type(other) or not attrs.has(type(one)):
        return "its value"
    names = [each.name for each in attrs.fields(type(one)) if each.eq]
    return ", ".join(name for name in names if getattr(one, name) != getattr(other, name))


def _expect_refused(game: Game, state: Any, action: Any) -> None:
    try:
        game.apply(state, action)
    except IllegalAction as error:
        refusal = game.why_illegal(state, action)
        expect(isinstance(refusal, Refusal), f"`why_illegal` allows {action}; `apply` does not")
        expect(error.refusal == refusal, f"`apply` and `why_illegal` differ on {action}")
    else:
        raise Broken(f"{action} is accepted, and not listed")


def _is_sealed(game: Game, state: Any, seat: int, rng: Random) -> bool:
    choices = shuffled(game.legal_actions(state, seat), rng)[:6]
    seen = [game.view(game.apply(state, action), None, recall=True) for action in choices]
    return len(seen) > 1 and all((v, v.events) == (seen[0], seen[0].events) for v in seen)


def _snapshot(value: Any) -> Any:
    """A copy that shares nothing mutable with the value, and ignores no field."""
    if isinstance(value, list | tuple | Log):
        return [_snapshot(item) for item in value]
    if isinstance(value, dict | set) and not isinstance(value, Value):
        return repr(value)
    if attrs.has(type(value)) and not hasattr(value, "digest"):
        return [_snapshot(getattr(value, each.name)) for each in attrs.fields(type(value))]
    return value


def _without_events(value: Any) -> Any:
    if attrs.has(type(value)) and "events" in attrs.fields_dict(type(value)):
        return attrs.evolve(value, events=())
    return value


def _parts(value: Any, seen: set[int]) -> Iterator[Any]:
    if isinstance(value, _ATOMS) or id(value) in seen:
        return
    seen.add(id(value))
    yield value
    inner: Any = value.values() if isinstance(value, dict) else ()
    if isinstance(value, tuple | frozenset | Log):
        inner = value
    elif attrs.has(type(value)):
        inner = [getattr(value, each.name) for each in attrs.fields(type(value))]
    for item in inner:
        yield from _parts(item, seen)


def _is_immutable(value: Any) -> bool:
    kind: Any = type(value)
    if attrs.has(type(value)):
        return kind.__setattr__ is not object.__setattr__ and kind.__hash__ is not None
    return isinstance(value, Value) or not isinstance(value, list | dict | set | bytearray)


_ATOMS = (str, int, float, Enum, Fraction, range, type(None))
