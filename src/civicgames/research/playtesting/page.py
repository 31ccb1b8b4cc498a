"""The picture of a playtest."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.core.pictures.parts import Bar, Grid, Line, Numbered, Panel, Part
from civicgames.research.playtesting.measures import CardUse, Mean, Wins
from civicgames.research.playtesting.telling import Teller, percent, with_interval

say = Phrasebook("playtest")

_ROWS_AT_EACH_END: Final = 4
_MOST_OWN_ROWS: Final = 30
"""More of the user's own cards than this would not fit the page, so they are cut like others."""


def panels(teller: Teller, heading: str) -> list[Panel]:
    """The findings first, and then the charts behind them."""
    measures = teller.measures
    allowance = say(
        "The intervals for wins are wider, to allow for the {number} shares that were compared.",
        number=len(measures.wins),
    )
    findings: list[Part] = [
        Numbered([*teller.findings()]),
        Line(sentences(teller.caveat(), allowance), faded=True),
    ]
    return [Panel(heading, findings, wide=True), *_wins(teller), *_uses(teller), _lengths(teller)]


def _wins(teller: Teller) -> Iterator[Panel]:
    roles, wins = teller.toolkit.playtest.roles, teller.measures.wins
    groups = [
        (
            role.title,
            sorted((it for it in wins if it.cards == cards), key=lambda it: -it.share.value),
        )
        for cards, role in roles.items()
    ]
    if places := [each for each in wins if each.place]:
        groups.append((say("The order of play"), places))
    even = say("An even share is {even}.", even=percent(teller.measures.even_share))
    for title, shares in groups:
        rows = _shortened([_wins_row(teller, each) for each in shares], shares, teller)
        yield Panel(title, [Grid(("", say("Wins")), rows), Line(even, faded=True)])


def _wins_row(teller: Teller, wins: Wins) -> Sequence[object]:
    return Line(teller.name(wins), strong=wins.is_uneven), _bar(wins.share)


def _uses(teller: Teller) -> Iterator[Panel]:
    def rank(use: CardUse) -> tuple[float, float]:
        return -use.succeeded.value if use.succeeded else 1, -use.came_up.value

    for cards, fates in teller.toolkit.playtest.fates.items():
        uses = sorted((each for each in teller.measures.cards if each.cards == cards), key=rank)
        rows: list[Sequence[object]]
        if fates.succeeded:
            headers = ["", say("Came up"), say("Then succeeded")]
            rows = [(teller.name(it), percent(it.came_up.value), _bar(it.succeeded)) for it in uses]
        else:
            headers = ["", say("Came up")]
            rows = [(teller.name(each), _bar(each.came_up)) for each in uses]
        yield Panel(fates.title, [Grid(headers, _shortened(rows, uses, teller))])


def _lengths(teller: Teller) -> Panel:
    lengths = teller.measures.lengths
    tallest = max(each.games for each in lengths)
    rows = [
        (
            joined("\N{EN DASH}", map(str, dict.fromkeys([each.least, each.most]))),
            Bar([(0, each.games / tallest)], str(each.games)),
        )
        for each in lengths
    ]
    return Panel(say("The length of a game"), [Grid((say("Moves"), say("Games")), rows)])


def _bar(share: Mean | None) -> Bar | str:
    return Bar([(0, share.value)], with_interval(share)) if share else ""


def _shortened(
    rows: Sequence[Sequence[object]], subjects: Sequence[Wins | CardUse], teller: Teller
) -> list[Sequence[object]]:
    """The first and the last rows of a long table, and those of the user's own cards."""
    places = range(len(rows))
    shown = {*places[:_ROWS_AT_EACH_END], *places[-_ROWS_AT_EACH_END:]}
    own = [at for at, it in enumerate(subjects) if it.card in teller.own.get(it.cards or "", ())]
    if len(own) <= _MOST_OWN_ROWS:
        shown.update(own)
    table: list[Sequence[object]] = []
    for is_shown, run in groupby(places, shown.__contains__):
        part = [rows[at] for at in run]
        if is_shown or len(part) == 1:
            table += part
        else:
            left_out = say.plural("{count} other", "{count} others", len(part))
            table.append([Line(left_out, faded=True), *[""] * (len(rows[0]) - 1)])
    return table
