"""What the features make of a seat's memories: where cards are, and who chose what."""

from attrs import define, evolve

from civicgames.core.toolkit.features import Axis, Counts, numbered, scaled
from civicgames.core.votes import Choice, tally
from civicgames.keepit import actions
from civicgames.keepit.business import Question
from civicgames.keepit.events import CardPresented, HandDiscarded
from civicgames.keepit.laws.clause_values import Power
from civicgames.keepit.recall import HandSeen, Memory, TotalsSeen
from civicgames.keepit.view import View

CHOICES, QUESTIONS = Axis(Choice), Axis(Question)

_ON_CARDS = {Choice.YES: "backed", Choice.NO: "opposed"}
_ON_ACCUSED = {Choice.YES: "condemned", Choice.NO: "acquitted"}
_RECORDS = (
    *_ON_CARDS.values(),
    *_ON_ACCUSED.values(),
    *("accused", "barred", "elected", "flipped", "struck"),
)


class Recalled:
    """All that a seat makes of its memories."""

    def __init__(self, view: View, cards: Axis) -> None:
        self.whereabouts, self.choices = Whereabouts(view, cards), Choices(view, cards)

    def read(self, memory: Memory) -> None:
        """Take in the next memory."""
        if type(memory) is actions.Vote:
            self.choices.vote(memory.seat, memory.choice)
        elif type(memory) is not actions.Pass and type(memory) is not actions.EndTerm:
            self.whereabouts.read(memory)
            self.choices.read(memory)


class Whereabouts:
    """The cards that were seen in each hand and may still be there, and those seen to be gone."""

    def __init__(self, view: View, cards: Axis) -> None:
        self._cards = cards
        self._held: list[set[str]] = [set() for _ in range(view.players)]
        self.in_hands, self.gone = self._cards.grid(view.players), self._cards.grid(1)

    def read(self, memory: Memory) -> None:
        """Take in the next memory."""
        if type(memory) is HandSeen:
            self._hold(memory.seat, set(memory.cards))
        elif type(memory) is HandDiscarded:
            self._hold(memory.seat, set())
        elif card := getattr(memory, "card", None):
            for seat, held in enumerate(self._held):
                if card in held:
                    self._hold(seat, held - {card})
            self._cards.mark(self.gone, 0, card)

    def _hold(self, seat: int, cards: set[str]) -> None:
        changed, self._held[seat] = self._held[seat] ^ cards, cards
        for card in changed:
            self._cards.mark(self.in_hands, seat, card, card in cards)
            self._cards.mark(self.gone, 0, card, not any(card in held for held in self._held))


@define
class _Motion:
    """What the votes that follow are on. `toward` is the card's owner, or the seat accused."""

    question: Question
    mover: int
    card: str | None = None
    toward: int | None = None


class Choices:
    """The rows for the votes that were counted, and each seat's record toward each other.

    A memory of a vote does not say what it was on, so that is told from the moves before it. A
    vote is on the presented card, unless another motion has come between and still lacks votes.
    """

    def __init__(self, view: View, cards: Axis) -> None:
        self._pack, self._players, self._viewer = view.pack, view.players, view.seat
        self._cards = cards
        seats = self._seats = numbered(view.players)
        self._owners: dict[str | None, int] = {}
        self._bill = _Motion(Question.CARD, 0)
        self._decreed: str | None = None
        self._between: _Motion | None = None
        self._voters = self._rounds = 0
        self._counted: _Motion | None = None
        self._votes: list[Choice] = []
        self._records = {name: Counts(view.players) for name in _RECORDS}
        self._voted = {choice: cards.grid(view.players) for choice in Choice}
        self.rows = {
            "presented": cards.grid(view.players),
            **{f"voted_{choice}": row for choice, row in self._voted.items()},
            "last_motion": QUESTIONS.grid(1) + seats.grid(2) + cards.grid(1),
            "last_vote": CHOICES.grid(view.players),
            "last_secret_totals": CHOICES.grid(1),
            "last_impeachment": CHOICES.grid(view.players),
            "last_election": seats.grid(view.players),
            **{name: counts.row for name, counts in self._records.items()},
        }

    def read(self, memory: Memory) -> None:
        """Take in the next memory, unless it is a vote."""
        if type(memory) is CardPresented:
            self._bill = _Motion(Question.CARD, memory.seat, memory.card, memory.owner)
            self._between, self._owners[memory.card] = None, memory.owner
            self._cards.mark(self.rows["presented"], memory.owner, memory.card)
        elif type(memory) is actions.Flip:
            owner = self._owners[memory.card]
            self._records["flipped"].add(memory.seat, owner)
            self._move(_Motion(Question.FLIP, memory.seat, memory.card, owner), self._players)
        elif type(memory) is actions.Accuse:
            self._records["accused"].add(memory.seat, memory.accused)
            motion = _Motion(Question.ACCUSATION, memory.seat, memory.card, memory.accused)
            self._move(motion, max(self._players - 2, 1))
        elif type(memory) is actions.Offer:
            self._offer(memory.seat)
        elif type(memory) is actions.UsePower:
            self._use(memory.seat, memory.power, memory.card)
        elif type(memory) is TotalsSeen:
            self._totals(memory)
        elif type(memory) is actions.Bar:
            self._records["barred"].add(memory.seat, memory.voter)
        elif type(memory) is actions.NameSuccessor:
            self._records["elected"].add(memory.seat, memory.successor)
        elif type(memory) is actions.Elect:
            self._elect(memory.seat, memory.candidate)

    def _move(self, motion: _Motion, voters: int, rounds: int = 1) -> None:
        """Put another motion first. It is put again if it fails, up to `rounds` times in all."""
        self._between, self._voters, self._rounds = motion, voters, rounds

    def _offer(self, seat: int) -> None:
        """A reading is of the card that was last decreed, or else presented."""
        card = self._decreed or self._bill.card
        assert card is not None
        motion = _Motion(Question.READING, seat, card, self._owners[card])
        self._move(motion, self._players, len(self._pack.law(card).readings))
        self._decreed = None

    def _use(self, seat: int, power: Power, card: str | None) -> None:
        if power is Power.IMPEACH:
            self._move(_Motion(Question.IMPEACHMENT, seat), self._players)
        elif power is Power.DECREE and card:
            self._decreed = card if self._pack.law(card).readings else None
        elif power is not Power.VOTE_TWICE:
            self._records["struck"].add(seat, self._owners[card or self._bill.card])
        if power is Power.VETO:
            self._bill = evolve(self._bill, question=Question.OVERRIDE)
        elif power in (Power.DECREE, Power.SEIZE):
            self._owners[card] = seat

    def vote(self, seat: int, choice: Choice) -> None:
        """Take in the next vote."""
        motion = self._between or self._bill
        if motion is not self._counted:
            self._begin_count(motion)
        self._votes.append(choice)
        CHOICES.mark(self.rows["last_vote"], seat, choice)
        if motion is self._bill:
            self._cards.mark(self._voted[choice], seat, motion.card)
            self._count(_ON_CARDS.get(choice), seat, motion.toward)
            return
        if motion.question is Question.ACCUSATION:
            self._count(_ON_ACCUSED.get(choice), seat, motion.toward)
        if len(self._votes) == self._voters:
            self._counted, self._rounds = None, self._rounds - 1
            if not self._rounds or tally(self._votes).passed:
                self._between = None

    def _totals(self, memory: TotalsSeen) -> None:
        self._begin_count(self._bill)
        totals = memory.tally.yes, memory.tally.no, memory.tally.abstain
        self.rows["last_secret_totals"] = scaled(totals, sum(totals))
        if self._viewer is not None and memory.own is not None:
            self.vote(self._viewer, memory.own)

    def _begin_count(self, motion: _Motion) -> None:
        self._counted, self._votes = motion, []
        self.rows["last_vote"] = CHOICES.grid(self._players)
        if motion.question is Question.IMPEACHMENT:
            self.rows["last_impeachment"] = self.rows["last_vote"]
        self.rows["last_secret_totals"] = CHOICES.blank(1)
        self.rows["last_motion"] = (
            QUESTIONS.one_hot(motion.question)
            + self._seats.cached_lines((motion.mover, motion.toward))
            + self._cards.one_hot(motion.card)
        )

    def _elect(self, seat: int, candidate: int | None) -> None:
        if seat == 0:  # Everyone has a ballot, and they are recalled in the order of seats.
            self.rows["last_election"] = self._seats.grid(self._players)
        if candidate is not None:
            self._seats.mark(self.rows["last_election"], seat, candidate)
            self._records["elected"].add(seat, candidate)

    def _count(self, record: str | None, seat: int, toward: int | None) -> None:
        if record and toward is not None:
            self._records[record].add(seat, toward)
