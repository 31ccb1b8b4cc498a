"""Looking for secrets in the frames that a client received, and leaks to try that on."""

import json
from random import Random

from civicgames import to_data, to_html
from civicgames.hosting import Table
from civicgames.testing.twinning import twin_steps
from tests.docs.server.harness import messages

TRIES = 6
honest = messages.table_message


class Leak(AssertionError):
    pass


def check_frames(frames, match, seat, other):
    """Raise `Leak` unless each frame is just what a game with other secrets would have sent.

    Returns how many frames were compared with a game that the seat `other` could tell apart.
    """
    meta, rng, telling = match.meta, Random(0), 0
    keys = [key for key in (*meta["seat_keys"], meta["spectator_key"], meta["host_key"]) if key]
    positions = {(then := match.at(step)).cursor: then for step in range(match.step + 1)}
    for frame in frames:
        if any(key in json.dumps(frame) for key in keys):
            raise Leak(f"Seat {seat} was sent the key to a link.")
        if frame["type"] == "refusal":
            assert set(frame) <= {"type", "code", "message", "law", "card", "seat"}
            continue
        if frame == {"type": "pong"}:
            continue
        frame = dict(frame)
        assert frame.pop("bargaining") is None
        real = positions[frame["cursor"]]
        assert frame == _in_place_of(frame, real, seat), "not this seat's frame"
        for _ in range(TRIES):  # By chance, a twin may have the same secrets.
            *_, twin = twin_steps(real, seat, rng)
            if twin.view(other) != real.view(other):
                break
        expected = _in_place_of(frame, twin.with_meta(meta), seat)
        if differ := [part for part in frame if frame[part] != expected[part]]:
            raise Leak(f"At step {real.step}, seat {seat} was sent a secret in {differ}.")
        telling += twin.view(other) != real.view(other)
    return telling


def _in_place_of(frame, match, seat):
    """What a match would send a client that had been sent as much as this frame's."""
    mark = None
    if not frame["all_news"]:
        earlier = match.at(int(frame["since"].partition("-")[0]))
        mark = Table.from_match(earlier).screen(seat).mark
    table = Table.from_match(match)
    screen = table.screen(seat, since=mark, bot_mark=messages.BOT_MARK)
    return messages.table_message(table, screen, frame["since"])


def neighbours_picture(table, screen, *rest):
    frame = honest(table, screen, *rest)
    hidden = to_html(table.match.view((screen.seat + 1) % len(frame["names"])))
    return frame | {"html": f"{frame['html']}<div hidden>{hidden}</div>"}


def moves_so_far(table, *rest):
    return honest(table, *rest) | {"history": to_data(table.match.actions)}


def whole_meta(table, *rest):
    return honest(table, *rest) | {"meta": table.meta}
