"""Looking for secrets in the frames that a client received, and leaks to try that on."""

import json
from random import Random

from civicgames import to_data, to_html
from civicgames.testing.twinning import twin_steps
from tests.docs.server.harness import connection, messages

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
        assert frame == connection.table_message(real, seat, frame["since"]), (
            "not this seat's frame"
        )
        for _ in range(TRIES):  # By chance, a twin may have the same secrets.
            *_, twin = twin_steps(real, seat, rng)
            if twin.view(other) != real.view(other):
                break
        expected = connection.table_message(twin.with_meta(meta), seat, frame["since"])
        if differ := [part for part in frame if frame[part] != expected[part]]:
            raise Leak(f"At step {real.step}, seat {seat} was sent a secret in {differ}.")
        telling += twin.view(other) != real.view(other)
    return telling


def neighbours_picture(match, seat, *rest):
    frame = honest(match, seat, *rest)
    hidden = to_html(match.view((seat + 1) % len(frame["names"])))
    return frame | {"html": f"{frame['html']}<div hidden>{hidden}</div>"}


def moves_so_far(match, seat, *rest):
    return honest(match, seat, *rest) | {"history": to_data(match.actions)}


def whole_meta(match, seat, *rest):
    return honest(match, seat, *rest) | {"meta": match.meta}
