"""Mangled packs, records and actions: only our own errors come out."""

import json
import tomllib
from contextlib import suppress
from random import Random

from civicgames import (
    IllegalAction,
    Match,
    PackError,
    RecordError,
    SetupError,
    action_from_data,
    deckmocracy,
    load_pack,
    pack_from_data,
    rules_from_data,
    to_data,
)
from civicgames.core.packs.files import shipped_text
from civicgames.eupg import Stance
from tests.deckmocracy.test_campaign import whole_campaign
from tests.support import DEEP, every_game, finished, play_on

# Damaged bytes are often not UTF-8.

ROUNDS = 1500 if DEEP else 15
JUNK = [
    *(None, True, 0, -1, 1, 7, 999, 2**53, 2**80, 1.0, 1e300, [], {}, [[]], [None], {"type": []}),
    *("", " ", "\0", "\ud800", "1/0", "9" * 5000, "²", "İ", "<b>", "x" * 10_000, {"": {"": 1}}),
]


def places(data):
    keys = list(data) if isinstance(data, dict) else range(len(data))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mangled(text, rng):
    """JSON with a few values replaced by junk or by others of its own, dropped, or repeated."""
    data = json.loads(text)
    for _ in range(rng.randint(1, 3)):
        everywhere = list(places(data))
        if not everywhere:
            break
        near_the_top = [(data, key) for key in data]
        holder, key = rng.choice(everywhere if rng.random() < 0.8 else near_the_top)
        donor, other = rng.choice(everywhere)
        match rng.randrange(5):
            case 0:
                del holder[key]
            case 1:
                holder[key] = json.loads(json.dumps(donor[other]))
            case 2 if isinstance(holder, list):
                holder.append(json.loads(json.dumps(holder[key])))
            case _:
                holder[key] = json.loads(json.dumps(rng.choice(JUNK)))
    return data


def mistyped(raw, rng):
    raw = bytearray(raw)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(raw) + 1)
        typed = rng.choice(
            [b"", b'"', b"'''", b"[", b"]]", b"\n", b"=", b"\\", b"#", rng.randbytes(2)]
        )
        raw[start : start + rng.choice([0, 1, 1, 40])] = typed
    return bytes(raw)


def play_with(game, pack):
    """A pack that was accepted must play, or refuse the table with our own error."""
    match = play_on(Match.start(game, 4, seed=0, pack=pack))
    game.check_invariants(match.state)
    assert str(match.view(0))
    list(pack.warnings())


@every_game
def test_packs(game, tmp_path):
    rng, path, refused = Random(0), tmp_path / "pack", 0
    source = shipped_text(game.__name__, "standard")
    typed, exact = json.dumps(tomllib.loads(source)), json.dumps(to_data(game.default_pack()))
    extension = json.dumps(json.loads(typed) | {"extends": "standard", "remove": []})
    for _ in range(ROUNDS):
        text = json.dumps(mangled(rng.choice([typed, extension]), rng))
        for content in (text.encode(), mistyped(source.encode(), rng), None):
            try:
                path.write_bytes(content or b"")
                pack = load_pack(path) if content else pack_from_data(game, mangled(exact, rng))
            except PackError as error:
                refused += bool(str(error))
                continue
            with suppress(SetupError):
                play_with(game, pack)
    assert refused > ROUNDS


@every_game
def test_records(game):
    rng, refused = Random(0), 0
    matches = [finished(game), finished(game, varied=True)]
    records = [match.at(min(match.step, 60)).to_json() for match in matches]
    for record in records * ROUNDS:
        for text in (json.dumps(mangled(record, rng)), mistyped(record.encode(), rng)):
            try:
                game.check_invariants(Match.from_json(text).state)
            except RecordError:
                refused += 1
    assert refused > ROUNDS


@every_game
def test_actions_and_rules(game):
    rng, match, refused = Random(0), finished(game, varied=True), 0
    rules = json.dumps(to_data(match.state.setup.rules))
    for _ in range(10 * ROUNDS):
        step = rng.randrange(match.step)
        action = match.actions[step]
        data = mangled(json.dumps(to_data(action)), rng)
        try:
            match.at(step).play(action_from_data(game, data, seat=action.seat))
        except IllegalAction:
            refused += 1
        with suppress(SetupError):
            game.new_game(4, seed=0, rules=rules_from_data(game, mangled(rules, rng)))
    assert refused > ROUNDS


def test_campaigns():
    rng, text, refused = Random(0), whole_campaign()[5][0].to_json(), 0
    for _ in range(5 * ROUNDS):
        try:
            campaign = deckmocracy.Campaign.from_json(json.dumps(mangled(text, rng)))
        except RecordError:
            refused += 1
        else:
            with suppress(SetupError):
                campaign.new_game(seed=0)
    assert refused > ROUNDS


def test_stances():
    rng, read = Random(0), 0
    words = ["Spprt", "agnst", "Support", "/", " - ", "#", "3", "0", ".", "..", "Budget", " ", ","]
    for _ in range(200 * ROUNDS):
        text = "".join(rng.choices([*words, "9" * 5000, "٣", "²", "\n"], k=rng.randrange(9)))
        with suppress(SetupError):
            read += bool(Stance.read(text))
    assert read
