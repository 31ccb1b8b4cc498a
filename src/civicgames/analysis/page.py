"""The picture of a debrief: for a projector, and for two or three sheets of paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from civicgames.analysis.findings import Findings
from civicgames.analysis.questions import closest
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.pictures.parts import Bar, Chart, Grid, Line, Numbered, Panel, Series, Terms
from civicgames.talk import PromiseStatus

say = Phrasebook("debrief")

_MOST_ROWS: Final = 5
_MOST_BACKGROUNDS: Final = 8

STYLE: Final = """<style>
.cg-report .cg{font-size:clamp(14px,1.25vw,26px);max-width:84em;gap:.7em;margin:auto}
.cg-report .cg section{flex-basis:28em;padding:.7em .9em}
.cg-report .cg section.wide{flex-basis:100%}
.cg-report .cg h3{font-size:1.15em}
.cg-report .cg section:first-of-type h3{font-size:1.6em}
.cg-report .cg th,.cg-report .cg .tile,.cg-report .cg .corner{font-size:.88em}
.cg-report .cg .tiles{grid-template-columns:repeat(auto-fill,minmax(min(19em,100%),1fr))}
@page cg-report{margin:12mm}
@media print{
.cg-report{page:cg-report;color:#000}
.cg-report .cg{font-size:8.5pt;line-height:1.3}
.cg-report .cg section,.cg-report .cg .tile{background:none}
.cg-report .cg section:not(.wide),.cg-report .cg .tile,.cg-report .cg tr{break-inside:avoid}
.cg-report .cg h3{break-after:avoid}
.cg-report .cg .terms{font-size:7.5pt;column-gap:1em}
}
</style>"""


def panels(debrief: Findings, reading: Reading) -> list[Panel]:
    """The result and the questions first, and what there is to look up last."""
    heading = say("{game}: the debrief", game=debrief.title)
    return [
        Panel(heading, [debrief.verdict], wide=True),
        _scores(debrief, reading),
        _moments(debrief),
        Panel(say("Questions for the group"), [Numbered(debrief.questions)], wide=True),
        *reading.own.panels(reading.story, debrief.details),
        *_power(debrief),
        *_together(debrief),
        *_close_votes(debrief, reading),
        *_promises(debrief, reading),
        *_backgrounds(debrief, reading),
    ]


def _scores(debrief: Findings, reading: Reading) -> Panel:
    places = _places(debrief, reading)
    series = [
        Series(each.name, [(places[it.step], it.scores[each.seats[0]]) for it in debrief.scores])
        for each in debrief.contenders
    ]
    chart = Chart(series, len(places) - 1, [places[each.step] for each in debrief.moments])
    ranked = sorted(series, key=lambda each: -each.points[-1][1])
    final = joined(", ", (f"{each.name}: {each.points[-1][1]}" for each in ranked))
    return Panel(say("The scores over time"), [chart, say("At the end: {scores}.", scores=final)])


def _places(debrief: Findings, reading: Reading) -> dict[int, int]:
    """Where steps are on the chart. A move that showed the table nothing takes no room."""
    told = {each.step for each in debrief.scores} | {each.step for each in debrief.moments}
    views = enumerate(reading.seen.views)
    shown = [step for step, view in views if step in told or getattr(view, "events", True)]
    return {step: place for place, step in enumerate(shown)}


def _moments(debrief: Findings) -> Panel:
    told = [joined(": ", [it.when, sentences(it.what, it.why)]) for it in debrief.moments]
    return Panel(say("The moments that mattered"), [Numbered(told)])


def _power(debrief: Findings) -> Iterator[Panel]:
    if not debrief.influences:
        return
    best = max(1, *(each.score for each in debrief.influences))
    rows = [
        (
            debrief.contenders[each.contender].name,
            "" if each.power is None else _bar(float(each.power), f"{float(each.power):.0%}"),
            _bar(each.prevailed / (each.votes or 1), f"{each.prevailed}/{each.votes}"),
            _bar(max(each.score, 0) / best, str(each.score)),
        )
        for each in debrief.influences
    ]
    headers = ("", say("Voting power"), say("On the winning side"), say("Score"))
    note = say("Voting power is a player's share of the chances to tip a vote, under the rules.")
    yield Panel(say("Power and success"), [Grid(headers, rows), Line(note, faded=True)])


def _together(debrief: Findings) -> Iterator[Panel]:
    ranked = sorted(debrief.agreements, key=lambda each: (-each.alike / each.votes, -each.votes))
    if len(ranked) > _MOST_ROWS + 1:
        ranked = ranked[: _MOST_ROWS - 1] + ranked[-2:]
    rows = [
        (
            " + ".join(debrief.contenders[number].name for number in each.contenders),
            _bar(each.alike / each.votes, f"{each.alike}/{each.votes}"),
        )
        for each in ranked
    ]
    if rows:
        yield Panel(say("Who voted together"), [Grid(("", say("On the same side")), rows)])


def _close_votes(debrief: Findings, reading: Reading) -> Iterator[Panel]:
    shown = sorted(closest(debrief.close_votes)[:_MOST_ROWS], key=lambda each: each.vote.step)
    rows = [
        (
            joined(": ", [each.when, each.title]),
            say("carried") if each.vote.passed else say("lost"),
            joined(", ", (debrief.contenders[number].name for number in each.deciders)),
        )
        for each in shown
    ]
    if rows:
        count = say(
            "Votes that hung on one voter: {close} of {votes}.",
            close=len(debrief.close_votes),
            votes=len(reading.card_votes),
        )
        grid = Grid((say("Card"), say("Vote"), say("Each could have turned it")), rows)
        yield Panel(say("Votes that one player decided"), [count, grid])


def _promises(debrief: Findings, reading: Reading) -> Iterator[Panel]:
    if not debrief.promises:
        return
    rows = []
    for each in debrief.contenders:
        made = Counter(it.status for it in debrief.promises if it.pledge.seat in each.seats)
        rows.append((each.name, made.total(), made[PromiseStatus.KEPT], made[PromiseStatus.BROKEN]))
    broken = [each for each in debrief.promises if each.status is PromiseStatus.BROKEN]
    lines = [
        joined(": ", [reading.when(each.settled or 0), reading.narrator.sentence(each)])
        for each in broken[-3:]
    ]
    grid = Grid(("", say("Made"), say("Kept"), say("Broken")), rows)
    yield Panel(say("Promises"), [grid, *lines])


def _backgrounds(debrief: Findings, reading: Reading) -> Iterator[Panel]:
    """Those of the cards that the page names or that passed, as far as there is room."""
    steps = {each.step for each in debrief.moments}
    wanted: Sequence[str | None] = [
        *(vote.card for vote in reading.card_votes if vote.step in steps),
        *(each.vote.card for each in closest(debrief.close_votes)[:_MOST_ROWS]),
        *(vote.card for vote in reading.card_votes if vote.passed),
        *(vote.card for vote in reading.card_votes),
    ]
    shown = list(dict.fromkeys(wanted))[:_MOST_BACKGROUNDS]
    terms = [(each.title, each.text) for each in debrief.backgrounds if each.card in shown]
    if terms:
        yield Panel(say("Behind the cards"), [Terms(terms)], wide=True)


def _bar(share: float, text: str) -> Bar:
    return Bar([(0, share)], text)
