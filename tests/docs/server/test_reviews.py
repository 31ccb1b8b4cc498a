"""The classroom's reviews, which another process works out."""

import multiprocessing
import time

import pytest

from civicgames import analysis, eupg, to_html
from tests.docs.server.harness import lay_table, reviews, running, seat_names, start
from tests.support import finished


def when_ready(server, path):
    while (answer := server.get(path)).status_code == 202:
        assert "<progress" in answer.text
        assert answer.headers["refresh"]
        time.sleep(0.1)
    return answer


def worker():
    while not (children := multiprocessing.active_children()):
        time.sleep(0.05)
    return children[0]


def test_a_review_waits_for_the_end_and_needs_a_key(tmp_path):
    lay_table(tmp_path, start())
    with running(tmp_path) as server:
        assert server.get("/table/t0/review").json()["code"] == "not-over"
        assert server.get("/table/t9/review").status_code == 404


@pytest.mark.slow
def test_a_seat_gets_its_own_review_and_the_room_a_spectators(tmp_path, monkeypatch):
    monkeypatch.setattr(reviews, "PLAYOUTS", 300)
    match = lay_table(tmp_path, finished(eupg, 4, 1))
    with running(tmp_path) as server:
        for path, seat in (
            ("t0/review?", 0),
            ("t-watch/review?", None),
            ("t0/review?public&", None),
        ):
            found = analysis.review(match, seat, playouts=300)
            page = to_html(
                analysis.debrief(match, seat, review=found), seat_names(match), language="de"
            )
            assert when_ready(server, f"/table/{path}language=de").text.endswith(page)


@pytest.mark.slow
def test_a_long_review_holds_nothing_up_and_one_that_fails_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(reviews, "PLAYOUTS", 10**8)
    lay_table(tmp_path, finished(eupg))
    with running(tmp_path) as server:
        assert server.get("/table/t0/review").status_code == 202
        assert server.get("/table/t0/debrief").status_code == 200
        first = worker()
        first.kill()
        assert when_ready(server, "/table/t0/review").json()["code"] == "no-review"
        first.join()
        assert server.get("/table/t0/review").status_code == 202
        second = worker()
    second.join(60)
    assert second.exitcode is not None
