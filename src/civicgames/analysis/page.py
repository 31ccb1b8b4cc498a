"""The picture of a debrief: for a projector, and for two or three sheets of paper."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import Final

from civicgames.analysis.estimates import Estimates, percent
from civicgames.analysis.findings import Findings, Moment
from civicgames.analysis.questions import closest
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.pictures.parts import Bar, Chart, Grid, Line, Numbered, Panel, Series, Terms
from civicgames.matches.succession import took_over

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
    private = say("This debrief tells of whispered promises, which not everyone heard.")
    warning = [Line(private, strong=True)] if debrief.whispered else []
    charts, marked = [*_scores(debrief, reading)], [each.step for each in debrief.moments]
    if debrief.review and charts:
        charts.insert(0, chances_panel(debrief.review, reading, marked))
    return [
        Panel(debrief.heading, [debrief.verdict, *_interruptions(reading), *warning], wide=True),
        *charts[:1],
        *moments_panel(debrief.moments),
        Panel(say("Questions for the group"), [Numbered(debrief.questions)], wide=True),
        *charts[1:],
        *reading.own.panels(reading.story, debrief.details),
        *_power(debrief),
        *_together(debrief),
        *_close_votes(debrief),
        *_promises(debrief, reading),
        *_backgrounds(debrief, reading),
    ]


def _interruptions(reading: Reading) -> Iterator[Line]:
    seen, changes = reading.seen, []
    for each, voices in zip(seen.handovers, pairwise(reading.voices), strict=True):
        when = reading.when(min(each.step + 1, reading.last_step))
        changes.append(joined(": ", [when, took_over(each.seat, *voices)]))
    if changes:
        note = say("A score is the seat's. Votes and promises belong to whoever made them.")
        yield Line(sentences(*changes, note), faded=True)
    ballots = (zip(vote.choices, seen.cast_at[vote], strict=True) for vote in seen.votes)
    if any(choice and step is None for each in ballots for choice, step in each):
        yield Line(say("Only the choices that players made themselves count for them."), faded=True)


def _scores(debrief: Findings, reading: Reading) -> Iterator[Panel]:
    if not reading.last_step:
        return
    places = _places(
        reading, {it.step for it in debrief.scores} | {it.step for it in debrief.moments}
    )
    series = [
        Series(each.name, [(places[it.step], it.scores[each.seats[0]]) for it in debrief.scores])
        for each in reading.sides
    ]
    chart = Chart(series, len(places) - 1, [places[each.step] for each in debrief.moments])
    yield Panel(say("The scores over time"), [chart])


def chances_panel(review: Estimates, reading: Reading, marked: Sequence[int]) -> Panel:
    """The chart of the chances, with some steps marked, and what it assumes."""
    places = _places(reading, {*marked, *(each.step for each in review.chances)})
    series = []
    for side in reading.sides:
        shares = ((it.step, sum(it.shares[seat] for seat in side.seats)) for it in review.chances)
        series.append(Series(side.name, [(places[at], percent(share)) for at, share in shares]))
    chart = Chart(series, len(places) - 1, [places[step] for step in marked], percent=True)
    assumed = say("These chances are estimates. They assume that computers play on in every seat.")
    if review.seat is None:
        known = say("They use only what a spectator could know at the time.")
    else:
        player = reading.voice.names[review.seat]
        known = say("They use only what {player} could know at the time.", player=player)
    note = Line(sentences(assumed, known), faded=True)
    return Panel(say("The chances of winning, in percent"), [chart, note])


def _places(reading: Reading, told: Container[int]) -> dict[int, int]:
    """Where steps are on the chart. A move that showed the table nothing takes no room."""
    views = enumerate(reading.seen.views)
    shown = [step for step, view in views if step in told or getattr(view, "events", True)]
    return {step: place for place, step in enumerate(shown)}


def moments_panel(moments: Sequence[Moment]) -> Iterator[Panel]:
    """The moments under the numbers that mark them on a chart, if there are any."""
    told = [joined(": ", [it.when, sentences(it.what, it.why)]) for it in moments]
    if told:
        yield Panel(say("The moments that mattered"), [Numbered(told)])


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
    counted = say("The winning side counts each yes or no in an open vote on passing a card.")
    notes = Line(sentences(note, counted), faded=True)
    yield Panel(say("Power and success"), [Grid(headers, rows), notes])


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
        grid = Grid(("", say("On the same side")), rows)
        note = say("This counts every open vote in which both said yes or no.")
        yield Panel(say("Who voted together"), [grid, Line(note, faded=True)])


def _close_votes(debrief: Findings) -> Iterator[Panel]:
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
            "Open votes on passing a card: {votes}. Known to have hung on one voter: {close}.",
            close=len(debrief.close_votes),
            votes=debrief.open_votes,
        )
        grid = Grid((say("Card"), say("Vote"), say("Each could have turned it")), rows)
        yield Panel(say("Close votes"), [count, grid])


def _promises(debrief: Findings, reading: Reading) -> Iterator[Panel]:
    counts = [(debrief.contenders[each.contender].name, each) for each in debrief.promise_counts]
    if not counts:
        return
    headers = ["", say("Made"), say("Kept"), say("Broken"), say("Void"), say("Unknown")]
    rows = [(name, it.made, it.kept, it.broken, it.void, it.unknown) for name, it in counts]
    key = say(
        "Void: there was no vote to cast, a stand-in moved, or the player left or the game ended "
        "first. Unknown: the ballot was secret."
    )
    whispered = joined(", ", (f"{name}: {it.whispered}" for name, it in counts if it.whispered))
    lines = [say("Of these, made in a whisper: {counts}.", counts=whispered)] if whispered else []
    lines += [
        joined(": ", [reading.when(each.step), reading.reason(each)])
        for each in debrief.broken_promises[-3:]
    ]
    yield Panel(say("Promises"), [Grid(headers, rows), Line(key, faded=True), *lines])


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
