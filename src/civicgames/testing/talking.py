"""Talk for a match that has been played, and for its twin."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from civicgames.core.base.chance import pick, shuffled
from civicgames.matches.match import AnyMatch, Match
from civicgames.matches.reading import remarks_by_step
from civicgames.talk import Accept, Decline, Message, Pact, Pledge, Remark, debated
from civicgames.testing.playing import card_ids

_TEXTS = ("Deal?", "Trust me.", '<b>"Yes", & no</b>', "=1+1", "Zażółć 🗳", "One\nTwo")
_TRIES = 4
_MOST_HEARD = 200
_MOST_OPEN = 20
"""With these, no seat comes near a limit, whatever whispers a twin adds."""


def exchange(match: AnyMatch, rng: Random, among: Sequence[int] = ()) -> list[Remark]:
    """A message, or a pact and any answers to it. They can all be said now, in this order.

    Given two or more seats to be `among`, it is a whisper that no other hears.
    """
    seats = range(match.state.setup.players)
    speaker, *others = shuffled(among or seats, rng)
    company = others[: pick((1, 1, 2, len(others)), rng)]
    to = tuple(sorted(company)) if among or (company and rng.random() < 0.6) else None
    if max(len(match.conversation(seat).remarks) for seat in seats) >= _MOST_HEARD:
        return []
    has_room = len(match.conversation(speaker).open_pacts) < _MOST_OPEN
    for _ in range(_TRIES if has_room and rng.random() < 0.6 else 0):
        voters = shuffled([speaker, *company], rng)[: pick((1, 2, 2, 3), rng)]
        pact = Pact(speaker, tuple(_pledge(match, voter, rng) for voter in voters), to)
        if not match.why_not_say(pact):
            return [pact, *_answers(match.say(pact), speaker, rng)]
    return [Message(speaker, pick(_TEXTS, rng), to)]


def with_talk(match: AnyMatch, seeds: Iterable[int]) -> AnyMatch:
    """The same moves, with an exchange for each seed. The seed decides its step too."""
    rngs = _by_step(match, map(Random, seeds))
    talking = Match.from_setup(match.game, match.state.setup)
    for step, action in enumerate((None, *match.actions)):
        talking = talking.play(action) if step else talking
        for rng in rngs.get(step, ()):
            talking = _after(talking, exchange(talking, rng))
    return talking


def with_other_whispers(twin: AnyMatch, match: AnyMatch, seat: int | None, rng: Random) -> AnyMatch:
    """A silent twin, given what the seat heard in the match, and whispers that it does not hear."""
    heard: dict[int, list[Remark]] = {}
    for said in match.conversation(seat).remarks:
        heard.setdefault(said.step, []).append(said.remark)
    count = pick((0, 1, 2, len(remarks_by_step(match))), rng)
    rngs = _by_step(twin, [rng] * min(count, 20))
    talking = Match.from_setup(twin.game, twin.state.setup)
    for step, action in enumerate((None, *twin.actions)):
        talking = talking.play(action) if step else talking
        early = pick((0, len(rngs.get(step, ()))), rng)
        talking = _whispered(talking, seat, early, rng)
        talking = _after(talking, heard.get(step, ()))
        talking = _whispered(talking, seat, len(rngs.get(step, ())) - early, rng)
    return talking


def _whispered(match: AnyMatch, seat: int | None, count: int, rng: Random) -> AnyMatch:
    """The match after so many exchanges that the seat does not hear, if two others can talk."""
    others = [other for other in range(match.state.setup.players) if other != seat]
    for _ in range(count if len(others) > 1 else 0):
        match = _after(match, exchange(match, rng, among=others))
    return match


def _by_step(match: AnyMatch, rngs: Iterable[Random]) -> dict[int, list[Random]]:
    """Each generator, under a step that it picks. The last step is the likeliest."""
    steps: dict[int, list[Random]] = {}
    for rng in rngs:
        step = min(int(rng.random() * 1.2 * (match.step + 1)), match.step)
        steps.setdefault(step, []).append(rng)
    return steps


def _after(match: AnyMatch, remarks: Iterable[Remark]) -> AnyMatch:
    for remark in remarks:
        match = match._after_stored(remark)
    return match


def _pledge(match: AnyMatch, voter: int, rng: Random) -> Pledge:
    setup = match.state.setup
    choice: Any = pick(("yes", "yes", "no"), rng)
    cards = debated(match.game, match.view(None)) or card_ids(setup)
    if cards and rng.random() < 0.5:
        return Pledge(voter, choice, card=pick(cards, rng))
    return Pledge(voter, choice, proposer=pick(range(setup.players), rng))


def _answers(match: AnyMatch, proposer: int, rng: Random) -> Iterator[Remark]:
    """Most pacts are made. The others are declined, withdrawn or left open."""
    pact = match.conversation(proposer).remarks[-1].pact
    assert pact is not None
    for seat in pact.waiting:
        roll = rng.random()
        if roll < 0.8:
            yield Accept(seat, pact.id)
        elif roll < 0.9:
            yield Decline(pick((seat, proposer), rng), pact.id)
            return
