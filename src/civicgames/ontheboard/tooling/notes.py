"""The features for the public choices that leave no trace on the table."""

from civicgames.core.toolkit.features import Axis, Counts, numbered
from civicgames.core.votes import Choice
from civicgames.ontheboard import events
from civicgames.ontheboard.events import Event, Stage
from civicgames.ontheboard.view import View

_STAGES = Axis(Stage)


class Choices:
    """What each seat did about each law, and how it voted on each other seat's."""

    def __init__(self, view: View) -> None:
        players, self._laws = view.players, Axis(view.pack.ids("laws"))
        self._proposer = self._decided = 0
        self._backed, self._opposed = Counts(players), Counts(players)
        self.rows = {
            "submitted": self._laws.grid(players),
            "trashed": self._laws.grid(players),
            "soft_power_used": self._laws.grid(1),
            "soft_power_declined": self._laws.grid(1),
            "voted_yes": self._laws.grid(players),
            "voted_no": self._laws.grid(players),
            "fell_at": self._laws.grid(len(Stage)),
            "decided_at": self._laws.grid(1),
            "backed": self._backed.row,
            "opposed": self._opposed.row,
        }
        if view.rules.may_pass:
            self._seats = numbered(players)
            self.rows["passed_at"] = self._seats.grid(len(view.pack.laws))

    def read(self, event: Event) -> None:
        """Take in the next event of the history."""
        if isinstance(event, events.LawSubmitted):
            self._proposer = event.seat
            self._mark("submitted", event.seat, event.law)
        elif isinstance(event, events.LawTrashed):
            self._mark("trashed", event.seat, event.law)
        elif isinstance(event, events.SoftPowerUsed):
            self._mark("soft_power_used", 0, event.law)
        elif isinstance(event, events.SoftPowerDeclined):
            self._mark("soft_power_declined", 0, event.law)
        elif isinstance(event, events.CouncilVoted):
            for seat, choice in enumerate(event.votes):
                yes = choice == Choice.YES
                self._mark("voted_yes" if yes else "voted_no", seat, event.law)
                (self._backed if yes else self._opposed).add(seat, self._proposer)
        elif isinstance(event, events.LawDefeated):
            self._mark("fell_at", _STAGES.places[event.stage], event.law)
            self._decide(event.law)
        elif isinstance(event, events.LawEnacted):
            self._decide(event.law)
        elif isinstance(event, events.TurnPassed):
            self._seats.mark(self.rows["passed_at"], self._decided, event.seat)

    def _mark(self, name: str, line: int, law: str) -> None:
        self._laws.mark(self.rows[name], line, law)

    def _decide(self, law: str) -> None:
        self._decided += 1
        self._laws.mark(self.rows["decided_at"], 0, law, self._decided / len(self._laws.places))
