"""The features for the public choices that leave no trace on the table."""

from civicgames.core.toolkit.features import Axis, Counts, numbered
from civicgames.ontheboard import events
from civicgames.ontheboard.events import Event, Stage
from civicgames.ontheboard.view import View

_STAGES = Axis(Stage)


class History:
    """What each seat did about each law, and how it voted on each other seat's.

    Attributes:
        charter_points: What each decided law paid each seat's charter, as a share of the most.
    """

    def __init__(self, view: View, laws: Axis, most_points: int) -> None:
        players, self._laws, self._most_points = view.players, laws, most_points
        self._seats = numbered(players)
        self.charter_points = self._seats.grid(len(view.pack.laws))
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
            self.rows["passed_at"] = self._seats.grid(len(view.pack.laws))

    def read(self, event: Event) -> None:
        """Take in the next event of the history."""
        if type(event) is events.LawSubmitted:
            self._proposer = event.seat
            self._mark("submitted", event.seat, event.law)
        elif type(event) is events.LawTrashed:
            self._mark("trashed", event.seat, event.law)
        elif type(event) is events.SoftPowerUsed:
            self._mark("soft_power_used", 0, event.law)
        elif type(event) is events.SoftPowerDeclined:
            self._mark("soft_power_declined", 0, event.law)
        elif type(event) is events.CouncilVoted:
            for seat, choice in enumerate(event.votes):
                yes = choice == "yes"
                self._mark("voted_yes" if yes else "voted_no", seat, event.law)
                (self._backed if yes else self._opposed).add(seat, self._proposer)
        elif type(event) is events.LawDefeated:
            self._mark("fell_at", _STAGES.places[event.stage], event.law)
            self._decide(event)
        elif type(event) is events.LawEnacted:
            self._decide(event)
        elif type(event) is events.TurnPassed:
            self._seats.mark(self.rows["passed_at"], self._decided, event.seat)

    def _mark(self, name: str, line: int, law: str) -> None:
        self._laws.mark(self.rows[name], line, law)

    def _decide(self, event: events.LawEnacted | events.LawDefeated) -> None:
        place = self._laws.places[event.law]
        self._decided += 1
        self.rows["decided_at"][place] = self._decided / len(self._laws.places)
        for seat, points in enumerate(event.charter_points):
            if points:
                self._seats.mark(self.charter_points, place, seat, points / self._most_points)
