"""The rulebook's "Creating your own Event Cards"."""

from collections.abc import Iterable

from attrs import evolve, frozen

from civicgames.core.decks import Cards
from civicgames.core.errors import IllegalAction, Refusal, SetupError
from civicgames.core.text import did_you_mean, quoted, slug
from civicgames.core.turns import clockwise
from civicgames.core.values import Value, as_int
from civicgames.deckmocracy.cards import OBJECTIVE_SIZES, Objective, Pack
from civicgames.deckmocracy.state import Phase, State, cards_of


@frozen(kw_only=True, repr=False)
class Draft(Value):
    """A new objective under discussion. Start one with `Draft.propose`.

    A step that the rules do not allow raises `IllegalAction`.

    Attributes:
        proposer: The side whose card it is.
        name: Its title.
        concepts: The list as it now stands.
        confirmed: The sides that have agreed to that list.
        reviewer: The side whose turn it is, or `None` once the card is made or withdrawn.
        withdrawn: Whether the proposer gave it up.
    """

    pack: Pack
    sides: int
    allowed: Cards
    proposer: int
    name: str
    concepts: Cards
    confirmed: tuple[int, ...]
    reviewer: int | None
    withdrawn: bool = False

    @staticmethod
    def propose(
        finished: State, side: int, name: str, concepts: Iterable[str], *, only_won: bool = False
    ) -> "Draft":
        """Propose a title and 5 to 9 concepts, by id or by name, after a game.

        With `only_won`, the card can only ever hold concepts that the side won in that game.
        """
        check_finished(finished)
        pack, sides, proposer = finished.setup.pack, len(finished.round.won), as_int(side)
        if proposer is None or proposer not in range(sides):
            raise _refused("no-such-side", f"The sides are 0 to {sides - 1}, not {quoted(side)}.")
        check_title(name, pack)
        blank = Draft(
            pack=pack,
            sides=sides,
            allowed=cards_of(finished.round.won[proposer]) if only_won else pack.ids("concepts"),
            proposer=proposer,
            name=name.strip(),
            concepts=(),
            confirmed=(),
            reviewer=proposer,
        )
        return blank._changed(proposer, _ids(concepts, pack))

    def confirm(self, side: int) -> "Draft":
        """Agree to the list as it stands."""
        side = self._check_turn(side)
        return self._agreed(side, tuple(sorted([*self.confirmed, side])))

    def amend(self, side: int, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> "Draft":
        """Change the list. Every other side, the proposer too, then has to confirm the new one."""
        side, added, removed = self._check_turn(side), _ids(add, self.pack), _ids(remove, self.pack)
        for card in removed:
            if card not in self.concepts:
                raise _refused("not-on-card", f"{quoted(card)} is not on the card.")
        concepts = (*(card for card in self.concepts if card not in removed), *added)
        if sorted(concepts) == sorted(self.concepts):
            raise _refused("no-change", "An amendment has to change the list. Confirm it instead.")
        return self._changed(side, concepts)

    def withdraw(self, side: int) -> "Draft":
        """Give the card up. The proposer may do so at any time until it is made."""
        self._check_open()
        if as_int(side) != self.proposer:
            raise _refused("not-the-proposer", "Only the side that proposed it can withdraw it.")
        return evolve(self, reviewer=None, withdrawn=True)

    @property
    def objective(self) -> Objective | None:
        """The finished card, once every side has confirmed the same list."""
        if len(self.confirmed) < self.sides:
            return None
        return Objective(id=slug(self.name), name=self.name, concepts=self.concepts)

    def _changed(self, side: int, concepts: Cards) -> "Draft":
        known = self.pack.ids("concepts")
        for card in concepts:
            if card not in known:
                message = f"There is no concept {quoted(card)}.{did_you_mean(card, known)}"
                raise _refused("no-such-concept", message)
            if card not in self.allowed:
                raise _refused("not-won", f"The proposing side did not win {card!r}.")
            if concepts.count(card) > 1:
                raise _refused("repeated-concept", f"{card!r} is on the card twice.")
        if len(concepts) not in OBJECTIVE_SIZES:
            raise _refused("wrong-size", f"An objective has 5 to 9 concepts, not {len(concepts)}.")
        return evolve(self, concepts=concepts)._agreed(side, (side,))

    def _agreed(self, side: int, confirmed: tuple[int, ...]) -> "Draft":
        waiting = (each for each in clockwise(side, self.sides) if each not in confirmed)
        return evolve(self, confirmed=confirmed, reviewer=next(waiting, None))

    def _check_open(self) -> int:
        if self.reviewer is None:
            raise _refused("draft-closed", "This card has been made or withdrawn.")
        return self.reviewer

    def _check_turn(self, side: int) -> int:
        reviewer = self._check_open()
        if as_int(side) != reviewer:
            raise _refused("not-your-turn", f"It is side {reviewer}'s turn to review the card.")
        return reviewer

    def __repr__(self) -> str:
        ended = "withdrawn" if self.withdrawn else "made"
        status = ended if self.reviewer is None else f"with side {self.reviewer}"
        return f"<Draft {self.name!r}: {len(self.concepts)} concepts, {status}>"


def check_finished(state: object) -> None:
    """Raise `SetupError` unless this is a finished game of Deckmocracy."""
    if not isinstance(state, State) or state.phase is not Phase.OVER:
        raise SetupError(
            f"This needs the last state of a game of Deckmocracy, not {quoted(state)}."
        )


def check_title(name: object, pack: Pack) -> None:
    """Refuse a title that is empty, or that one of the pack's objectives has."""
    if not isinstance(name, str) or not slug(name) or not name.isprintable():
        raise _refused(
            "no-title", "An objective needs a title: one line, with a letter or a digit."
        )
    if any(slug(name) in (each.id, slug(each.name)) for each in pack.objectives):
        raise _refused("title-taken", f"There is an objective called {quoted(name)} already.")


def _ids(cards: object, pack: Pack) -> Cards:
    given = tuple(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else None
    if given is None or not all(isinstance(card, str) for card in given):
        raise _refused("no-such-concept", f"Give a list of concepts, not {quoted(cards)}.")
    by_name = {slug(each.name): each.id for each in pack.concepts}
    known = pack.ids("concepts")
    return tuple(card if card in known else by_name.get(slug(card), card) for card in given)


def _refused(code: str, message: str) -> IllegalAction:
    return IllegalAction(Refusal(code, message))
