"""The votes, promises and events of many games, as pandas tables."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from sys import intern
from typing import Any, Final

from attrs import frozen

from civicgames.core.base.extras import needs_extra
from civicgames.core.base.phrases import player
from civicgames.core.data.wire import to_data
from civicgames.core.toolkit.minutes import VoteRecord
from civicgames.core.toolkit.pledges import PromiseStatus
from civicgames.matches.interruptions import had_stand_in
from civicgames.matches.match import Match
from civicgames.matches.positions import before_handovers
from civicgames.talk.conversation import Promise, ProposedPact
from civicgames.talk.hearing import Handover

Row = dict[str, Any]

_CHUNK: Final = 20_000
"""Rows are dicts only this many at a time, as a table takes far less room."""
_KEYS: Final = {"game": "int64", "deal": "int64", "seat": "int32", "bot": "object"}


@frozen
class NamedGame:
    """A game, with what a long table says of it beside the match.

    Attributes:
        keys: The columns that all its rows begin with.
        names: Who played each seat last.
        start: The position that bots went on from. What came before is not theirs, and is left out.
        marks_fallbacks: Whether its votes say which were a stand-in's.
    """

    keys: Row
    names: Sequence[str]
    match: Match[Any, Any, Any]
    start: Match[Any, Any, Any] | None
    marks_fallbacks: bool

    def includes(self, step: int) -> bool:
        """Whether the table tells of the move that led to a step."""
        return self.start is None or step > self.start.step

    def player(self, seat: object, step: int) -> str | None:
        """The name of whoever had a seat when the move that led to a step was made."""
        if type(seat) is not int or not 0 <= seat < len(self.names):
            return None
        later = (each for each in self._handovers if each.seat == seat and each.step >= step)
        return next(map(_former, later), self.names[seat])

    @cached_property
    def _handovers(self) -> tuple[Handover, ...]:
        return self.match.handovers


@frozen
class LongTable:
    """One kind of table.

    Attributes:
        rows: Those of one game. Each starts with a `seat` and its `bot`, which may be `None`.
        types: The pandas types of the columns that it always has, in order.
    """

    rows: Callable[[NamedGame], Iterable[Row]]
    types: Mapping[str, str]

    def frame(self, games: Iterable[NamedGame]) -> Any:
        """The table of some games."""
        with needs_extra("research"):
            import pandas
        rows = (game.keys | row for game in games for row in self.rows(game))
        chunks = []
        while chunk := list(islice(rows, _CHUNK)):
            chunks.append(pandas.DataFrame(chunk, dtype=object).astype(self.types))
        empty = pandas.DataFrame(columns=list(self.types)).astype(self.types)
        table = pandas.concat(chunks or [empty], ignore_index=True)
        for name in table.columns.difference(list(self.types)):
            table[name] = table[name].convert_dtypes()
        return table


def _votes(game: NamedGame) -> Iterator[Row]:
    for number, vote in enumerate(game.match.votes):
        if not game.includes(vote.step):
            continue
        ballots = zip(vote.voters, vote.choices, vote.weights, strict=True)
        for voter, (seats, choice, weight) in enumerate(ballots):
            for seat in seats:
                mark = {"fallback": _fell_back(game, vote, seat)} if game.marks_fallbacks else {}
                yield {
                    "seat": seat,
                    "bot": game.player(seat, vote.step),
                    "vote": number,
                    "step": vote.step,
                    "question": cell(vote.question),
                    "card": cell(vote.card),
                    "proposer": vote.proposers[0] if vote.proposers else None,
                    "own": seat in vote.proposers,
                    "voter": voter,
                    "choice": cell(choice),
                    "weight": weight,
                    "yes": vote.tally.yes,
                    "no": vote.tally.no,
                    "abstain": vote.tally.abstain,
                    "needed": vote.tally.needed,
                    "passed": vote.passed,
                    **mark,
                }


def _fell_back(game: NamedGame, vote: VoteRecord, seat: int) -> bool | None:
    """Whether a stand-in made a voter's last move in a vote; `None` if it has no open choice."""
    if vote.choice_of(seat) is None:
        return None
    return had_stand_in(game.match.game, game.match._steps.first(vote.step + 1), seat)


def _promises(game: NamedGame) -> Iterator[Row]:
    """Whispered ones too: each is read from the conversation of the player who gave it."""
    match = game.match
    departures = list(before_handovers(match)) if game.start is None else []
    for seat in range(match.state.setup.players):
        players = [(_former(it), then) for it, then in departures if it.seat == seat]
        earlier = game.start.conversation(seat).promises if game.start else ()
        seen = {(promise.pact, promise.pledge) for promise in earlier}
        for name, last_seen in [*players, (game.names[seat], match)]:
            heard = last_seen.conversation(seat)
            pacts = {said.pact.id: said.pact for said in heard.remarks if said.pact}
            for promise in heard.promises:
                if promise.pledge.seat == seat and (promise.pact, promise.pledge) not in seen:
                    seen.add((promise.pact, promise.pledge))
                    row = {"seat": seat, "bot": name} | _promise(promise, pacts[promise.pact])
                    if promise.settled is None:  # Its player was about to leave.
                        row |= {"status": cell(PromiseStatus.VOID), "settled": last_seen.step}
                    yield row


def _promise(promise: Promise, pact: ProposedPact) -> Row:
    return {
        "pact": pact.id,
        "step": promise.step,
        "offered_by": pact.seat,
        "parties": cell(promise.parties),
        "whispered": pact.to is not None,
        "text": pact.text,
        "choice": cell(promise.pledge.choice),
        "card": cell(promise.pledge.card),
        "proposer": promise.pledge.proposer,
        "status": cell(promise.status),
        "settled": promise.settled,
    }


def _events(game: NamedGame) -> Iterator[Row]:
    for step, moment in enumerate(game.match._steps):
        for event in moment.state.events if game.includes(step) else ():
            fields = to_data(event)
            bot = game.player(fields.get("seat"), step)
            row: Row = {"seat": None, "bot": bot, "step": step, "type": type(event).__name__}
            for name, value in fields.items():
                taken = name in ("arm", "game", "deal", "bot", "step")
                row[f"event_{name}" if taken else name] = cell(value)
            yield row


def _former(handover: Handover) -> str:
    return handover.former or str(player(handover.seat))


def cell(value: object) -> object:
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
