"""The votes, promises and events of many games, as pandas tables."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from sys import intern
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.extras import needs_extra
from civicgames.core.data.wire import to_data
from civicgames.matches.match import Match

Row = dict[str, Any]

_CHUNK: Final = 20_000
"""Rows are dicts only this many at a time, as a table takes far less room."""
_KEYS: Final = {"game": "int64", "deal": "int64", "seat": "int32", "bot": "object"}


@frozen
class LongTable:
    """One kind of table.

    Attributes:
        rows: Those of one game. Each has a `seat`, which may be `None`.
        types: The pandas types of the columns that it always has, in order.
    """

    rows: Callable[[Match[Any, Any, Any]], Iterable[Row]]
    types: Mapping[str, str]

    def frame(self, games: Iterable[tuple[Row, Sequence[str], Match[Any, Any, Any]]]) -> Any:
        """The table of some games, each given with its keys and the names of its seats' bots."""
        with needs_extra("research"):
            import pandas
        rows = (
            keys | {"seat": None, "bot": _at(bots, row["seat"])} | row
            for keys, bots, match in games
            for row in self.rows(match)
        )
        chunks = []
        while chunk := list(islice(rows, _CHUNK)):
            chunks.append(pandas.DataFrame(chunk, dtype=object).astype(self.types))
        empty = pandas.DataFrame(columns=list(self.types)).astype(self.types)
        table = pandas.concat(chunks or [empty], ignore_index=True)
        for name in table.columns.difference(list(self.types)):
            table[name] = table[name].convert_dtypes()
        return table


def _at(bots: Sequence[str], seat: object) -> str | None:
    return bots[seat] if type(seat) is int and 0 <= seat < len(bots) else None


def _votes(match: Match[Any, Any, Any]) -> Iterator[Row]:
    for number, vote in enumerate(match.votes):
        ballots = zip(vote.voters, vote.choices, vote.weights, strict=True)
        for voter, (seats, choice, weight) in enumerate(ballots):
            for seat in seats:
                yield {
                    "seat": seat,
                    "vote": number,
                    "step": vote.step,
                    "question": _cell(vote.question),
                    "card": _cell(vote.card),
                    "proposer": vote.proposers[0] if vote.proposers else None,
                    "own": seat in vote.proposers,
                    "voter": voter,
                    "choice": _cell(choice),
                    "weight": weight,
                    "yes": vote.tally.yes,
                    "no": vote.tally.no,
                    "abstain": vote.tally.abstain,
                    "needed": vote.tally.needed,
                    "passed": vote.passed,
                }


def _promises(match: Match[Any, Any, Any]) -> Iterator[Row]:
    """Whispered ones too: each is read from the conversation of the seat that gave it."""
    for seat in range(match.state.setup.players):
        heard = match.conversation(seat)
        pacts = {said.pact.id: said.pact for said in heard.remarks if said.pact}
        for promise in heard.promises:
            pledge, pact = promise.pledge, pacts[promise.pact]
            if pledge.seat == seat:
                yield {
                    "seat": seat,
                    "pact": pact.id,
                    "step": promise.step,
                    "offered_by": pact.seat,
                    "parties": _cell(promise.parties),
                    "whispered": pact.to is not None,
                    "text": pact.text,
                    "choice": _cell(pledge.choice),
                    "card": _cell(pledge.card),
                    "proposer": pledge.proposer,
                    "status": _cell(promise.status),
                    "settled": promise.settled,
                }


def _events(match: Match[Any, Any, Any]) -> Iterator[Row]:
    line = [match]
    while line[-1].step:
        line.append(line[-1].undo())
    for moment in reversed(line):
        for event in moment.state.events:
            fields = to_data(event)
            row: Row = {"seat": None, "step": moment.step, "type": type(event).__name__}
            for name, value in fields.items():
                taken = name in ("arm", "game", "deal", "bot", "step")
                row[f"event_{name}" if taken else name] = _cell(value)
            yield row


def _cell(value: object) -> object:
    """A plain value, with a list or an object as JSON. Equal texts share their memory."""
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False)
    return intern(str(value)) if isinstance(value, str) else value


def _types(**types: str) -> dict[str, str]:
    return _KEYS | types


LONG_TABLES: Final = {
    "votes": LongTable(
        _votes,
        _types(
            vote="int32",
            step="int32",
            question="object",
            card="object",
            proposer="Int32",
            own="bool",
            voter="int32",
            choice="object",
            weight="Int64",
            yes="int64",
            no="int64",
            abstain="int64",
            needed="int64",
            passed="bool",
        ),
    ),
    "promises": LongTable(
        _promises,
        _types(
            pact="object",
            step="int32",
            offered_by="int32",
            parties="object",
            whispered="bool",
            text="object",
            choice="object",
            card="object",
            proposer="Int32",
            status="object",
            settled="Int32",
        ),
    ),
    "events": LongTable(_events, _types(seat="Int32", step="int32", type="object")),
}
