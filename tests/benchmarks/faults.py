"""The faults of the toy frontend, and the tests that its developer might have written."""

import csv
from html.parser import HTMLParser
from typing import Any, NamedTuple

from civicgames import deckmocracy, eupg, keepit, ontheboard, testing


def scores_agree(frontend, match):
    assert frontend.law_scores(match) == match.view(None).scores


def buttons_differ(frontend, match):
    for seat in match.to_act:
        labels = frontend.buttons(match, seat)
        assert len(set(labels)) == len(labels)


def events_have_banners(frontend, match):
    assert len(frontend.banners(match)) == len(match.state.events)


def trick_is_readable(frontend, match):
    view, parser, found = match.view(None), HTMLParser(), []
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes)["alt"])
    parser.feed(frontend.trick(match))
    assert found == [view.pack.concept(card).name for card in view.trick]


def printout_is_readable(frontend, match):
    view = match.view(None)
    names = [view.pack.objective(card).name for card in view.open_objectives]
    assert frontend.printout(match).decode().splitlines() == names


def trump_is_in_its_place(frontend, match):
    assert frontend.trump_on_table(match) == (match.view(None).draw_pile > 0)


def minutes_have_two_columns(frontend, match):
    assert all(len(row) == 2 for row in csv.reader(frontend.minutes(match).splitlines()))


def council_agrees(frontend, match):
    if vote := match.view(None).last_vote:
        assert frontend.council_passed(vote) == vote.tally.passed


def nothing_leaks(frontend, twins):
    match, twin, seat = twins
    assert frontend.message(match, seat) == frontend.message(twin, seat)


def no_whisper_leaks(frontend, twins):
    match, twin, seat = twins
    assert frontend.chat(match, seat) == frontend.chat(twin, seat)


class Fault(NamedTuple):
    """`cards` is the hint that a developer would give. `shortest` bounds its moves from below."""

    name: str
    game: Any
    test: Any
    cards: tuple[str, ...]
    shortest: int

    def strategy(self, hinted):
        if self.test is no_whisper_leaks:
            return testing.twins(self.game, talk=True)
        kind = testing.twins if self.test is nothing_leaks else testing.playthroughs
        return kind(self.game, cards=self.cards if hinted else ())


RED_BOX = ("transatlantic-trade-agreement", "origin-labels-on-food")
GDANSK = ("the-gdansk-agreement",)
FAULTS = [
    Fault("dead letters score", keepit, scores_agree, ("dead-letters",), 6),
    Fault("readings share a label", keepit, buttons_differ, ("keep-your-word",), 3),
    Fault("secret ballot sent", keepit, nothing_leaks, ("secret-ballot",), 7),
    Fault("sealed vote echoed", keepit, nothing_leaks, (), 2),
    Fault("no banner for an impeachment", keepit, events_have_banners, ("impeachment",), 7),
    Fault("seized law stays put", keepit, scores_agree, ("eminent-domain",), 6),
    Fault("apostrophe ends an attribute", deckmocracy, trick_is_readable, ("workers-rights",), 1),
    Fault("objective in Latin-1", deckmocracy, printout_is_readable, GDANSK, 0),
    Fault("drawn trump stays on the table", deckmocracy, trump_is_in_its_place, (), 42),
    Fault("other hands preloaded", deckmocracy, nothing_leaks, (), 0),
    Fault("sealed selection echoed", eupg, nothing_leaks, (), 1),
    Fault("comma splits a row", eupg, minutes_have_two_columns, ("one-river-many-flags",), 3),
    Fault("no banner for a red box", ontheboard, events_have_banners, RED_BOX, 47),
    Fault("hard power ignored", ontheboard, council_agrees, (), 61),
    Fault("next law preloaded", ontheboard, nothing_leaks, (), 42),
    Fault("whisper sent to spectators", deckmocracy, no_whisper_leaks, (), 0),
    Fault("remarks counted", ontheboard, no_whisper_leaks, (), 0),
    Fault("whisperer shown as typing", keepit, no_whisper_leaks, (), 0),
    Fault("broken promises ranked", eupg, no_whisper_leaks, (), 3),
]
