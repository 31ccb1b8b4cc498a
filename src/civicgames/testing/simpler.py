"""Simpler examples that may show the same fault: what a person would try, to make it readable."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from attrs import evolve

from civicgames.core.base.chance import pick
from civicgames.testing.examples import Example, size_of_deal, some_stop
from civicgames.testing.hints import Hints
from civicgames.testing.playing import Frame, Script, named, play
from civicgames.testing.search import Search
from civicgames.testing.setups import player_counts
from civicgames.testing.twinning import A_DIVIDED_BALLOT, Twin, fewer, rarity, some_viewer

_TRIES = 4
_CHOOSY_TRIES = 10
_SHORT = 16
"""A game of so few moves may need most of them, so it is cut a little at a time."""


def simpler(example: Example, search: Search, rng: Random, *, careful: bool) -> Example | None:
    """A smaller example that still meets the hints, or `None` if a few tries give none.

    Many faults need a rare kind of frame or of secret. So if `careful`, the first tries often
    insist on the example's own, though either may have nothing to do with its fault.
    """
    twin = example.twin
    if twin and rng.random() < 0.1 and (found := _with_fewer_secrets(example, twin, rng)):
        return found
    same_trait = rng.random() < (0.3 if twin else 0.6)
    same_secret = twin is not None and rng.random() < 0.8
    choosy_tries = _CHOOSY_TRIES if careful and (same_trait or same_secret) else 0
    for attempt in range(choosy_tries + _TRIES):
        keep_rarity = attempt < choosy_tries
        found = _smaller(example, search, rng)
        if not found or (keep_rarity and same_trait and not _ends_like(example, found.line[-1])):
            continue
        if twin:
            found = _with_twin_like(twin, found, keep_rarity and same_secret, rng)
        if found:
            return found
    return None


def trimmed(example: Example, count: int, rng: Random) -> Example | None:
    """The same game, so many stops sooner."""
    stops, twin = example.stops[:-count], example.twin
    if not stops:
        return None
    found = Example.stopped(example.script, example.line, stops, stops[-1])
    return _with_twin_like(twin, found, False, rng) if twin else found


def _smaller(example: Example, search: Search, rng: Random) -> Example | None:
    if len(example.script.talk) > 1 and rng.random() < 0.4:
        return _with_less_talk(example, rng)
    if rng.random() < 0.25:
        return _stopped_sooner(example, rng)
    return _replayed(example, _plainer(example, search, rng), search.hints, rng)


def _ends_like(example: Example, frame: Frame) -> bool:
    return example.rarest_trait in frame.traits


def _with_fewer_secrets(example: Example, twin: Twin, rng: Random) -> Example | None:
    found = example.twinned(twin.seat, fewer(twin.changed, rng), rng)
    return found if found and found.twin and found.twin.size < twin.size else None


def _with_less_talk(example: Example, rng: Random) -> Example:
    talk = example.script.talk
    some = tuple(rng.sample(talk, pick((1, len(talk) // 2, len(talk) - 1), rng)))
    return evolve(example, script=evolve(example.script, talk=some), twin=None)


def _stopped_sooner(example: Example, rng: Random) -> Example | None:
    stops = example.stops[:-1]
    if not stops:
        return None
    stop = _stop_like(example, example.line, stops, rng)
    return Example.stopped(example.script, example.line, stops, stop)


def _plainer(example: Example, search: Search, rng: Random) -> Script:
    """A script with no more players, and an unshuffled deal with a few of its cards on top."""
    script, config = example.script, example.script.config
    if search.any_players:
        allowed = player_counts(config.game, config.rules, config.pack, config.deal)
        counts = [count for count in allowed if count <= config.players]
        config = evolve(config, players=counts[0] if rng.random() < 0.7 else pick(counts, rng))
    if rng.random() < 0.1:  # For a fault that needs many cards to lie just as they do.
        return evolve(script, config=config, seed=rng.getrandbits(32))
    cards = search.hints.cards
    if not cards or rng.random() < 0.5:
        cards = tuple(dict.fromkeys([*cards, *_suspects(example, rng)]))
    seed = script.seed if rng.random() < 0.2 else rng.getrandbits(32)
    return Script(config=config, shuffle=None, top=cards, wanted=cards, seed=seed, talk=script.talk)


def _suspects(example: Example, rng: Random) -> list[str]:
    """A few of the cards that the fault may need."""
    script, last = example.script, example.line[-1]
    if last.named and rng.random() < 0.2:
        return last.named
    chosen = list(script.top) if script.shuffle is None else []
    if chosen and rng.random() < (0.3 if len(chosen) > 1 else 0.7):
        return chosen
    entered = [card for frame in example.line for card in frame.entered]
    at_hand = [
        card for each in script.config.game.legal_actions(last.state) for card in named(each)
    ]
    orders = last.state.setup.deal.values()
    dealt = [card for order in orders for card in order[: 6 * script.config.players]]
    latest = [entered[-1:], entered[-2:], entered[-4:]]
    pools = [*[entered] * 4, *latest, at_hand + last.named, dealt, []]
    if chosen:
        pools += [chosen] * 4
    pool = [card for card in dict.fromkeys(pick(pools, rng)) if isinstance(card, str)]
    half = (len(pool) + 1) // 2
    return rng.sample(pool, min(len(pool), pick((1, half, half, half + 1), rng)))


def _replayed(example: Example, script: Script, hints: Hints, rng: Random) -> Example | None:
    """The script's game, if smaller than the example, stopped after its cards where possible."""
    frames = islice(play(script), max(0, example.size - 1 - size_of_deal(script)))
    line, stops = hints.follow(script.config.game, frames)
    if not stops:
        return None
    entries = {card: step for step in reversed(range(len(line))) for card in line[step].entered}
    last_entry = max((entries.get(card, 0) for card in script.wanted), default=0)
    later = [stop for stop in stops if stop >= last_entry]
    stop = _stop_like(example, line, later if later and rng.random() < 0.9 else stops, rng)
    return Example.stopped(script, line, stops, stop)


def _stop_like(old: Example, line: Sequence[Frame], stops: Sequence[int], rng: Random) -> int:
    """Mostly a stop at the same kind of frame, often the first or the last such."""
    frame = old.line[-1]
    same_kind = [stop for stop in stops if line[stop].kind == frame.kind]
    same_trait = [stop for stop in stops if _ends_like(old, line[stop])]
    same_phase = [stop for stop in stops if line[stop].state.phase == frame.state.phase]
    alike = same_kind or same_trait or same_phase
    if len(old.line) <= _SHORT and rng.random() < 0.6:
        return pick((stops[-1], (alike or stops)[-1]), rng)
    if not alike or rng.random() < 0.3:
        return some_stop(line, stops, rng)
    return pick((alike[0], alike[-1], pick(alike, rng)), rng)


def _with_twin_like(old: Twin, example: Example, keep_rarity: bool, rng: Random) -> Example | None:
    """The example with a twin. With `keep_rarity`, its secret is as rare as the old one's."""
    players = example.script.config.players
    seat = pick((old.seat, None, some_viewer(players, rng)), rng)
    if seat is not None and seat >= players:
        seat = players - 1
    secrets = example.secrets(seat)
    kind = rarity(secrets, example.actions)
    if keep_rarity and kind < rarity(old.changed, old.match.actions):
        return None
    if kind == A_DIVIDED_BALLOT and rng.random() < 0.7:
        example = example.at_first_ballot(seat)
        secrets = example.secrets(seat)
    return example.twinned(seat, secrets, rng)
