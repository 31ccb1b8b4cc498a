"""The rulebook's "Creating your own Event Cards"."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Final

from attrs import evolve, frozen

from civicgames.core.base.annotations import Between, Distinct
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook, sentences
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import nearest, quoted, slug
from civicgames.core.base.values import Value, as_int
from civicgames.core.data.wire import to_data
from civicgames.core.decks import Cards
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.cards import OBJECTIVE_SIZES, Objective, Pack, default_pack
from civicgames.deckmocracy.options import PLAYERS
from civicgames.deckmocracy.refusals import known, named
from civicgames.deckmocracy.state import Phase, State
from civicgames.storage.saved import load_saved_pack, reading_saved, save_pack, write_saved

say = Phrasebook("deckmocracy")

_SAVED: Final[dict[str, Any]] = {
    "sides": Annotated[int, Between(PLAYERS[0], PLAYERS[-1])],
    "allowed": Annotated[Cards, Distinct()],
    "proposer": int,
    "name": str,
    "why": str,
    "concepts": Annotated[Cards, Distinct(OBJECTIVE_SIZES[0], OBJECTIVE_SIZES[-1])],
    "confirmed": tuple[int, ...],
    "reviewer": int | None,
    "withdrawn": bool,
}
"""What a saved draft holds besides its pack."""


@frozen(kw_only=True, repr=False)
class Draft(Value):
    """A new objective under discussion. Start one with `Draft.propose`.

    A step that the rules do not allow raises `IllegalAction`.

    Attributes:
        proposer: The side whose card it is.
        name: Its title.
        concepts: The list as it now stands.
        why: What those concepts have to do with the event.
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
    why: str = ""

    @staticmethod
    def propose(
        finished: State,
        side: int,
        name: str,
        concepts: Iterable[str],
        *,
        only_won: bool = False,
        why: str = "",
    ) -> "Draft":
        """Propose a title and 5 to 9 concepts, by id or by name, after a game.

        With `only_won`, the card can only ever hold concepts that the side won in that game.
        """
        check_finished(finished)
        pack, sides, proposer = finished.setup.pack, len(finished.won), as_int(side)
        if proposer is None or proposer not in range(sides):
            message = say(
                "The sides are 0 to {last}, not {given}.", last=sides - 1, given=quoted(side)
            )
            raise _refused("no-such-side", message)
        check_title(name, pack)
        blank = Draft(
            pack=pack,
            sides=sides,
            allowed=finished.won[proposer] if only_won else pack.ids("concepts"),
            proposer=proposer,
            name=name.strip(),
            concepts=(),
            confirmed=(),
            reviewer=proposer,
            why=_checked_why(why),
        )
        return blank._changed(proposer, _ids(concepts, pack))

    def confirm(self, side: int) -> "Draft":
        """Agree to the list as it stands."""
        side = self._check_turn(side)
        return self._agreed(side, tuple(sorted([*self.confirmed, side])))

    def amend(
        self,
        side: int,
        *,
        add: Iterable[str] = (),
        remove: Iterable[str] = (),
        why: str | None = None,
    ) -> "Draft":
        """Change the list or its `why`. Every other side, the proposer too, then has to confirm."""
        side, added, removed = self._check_turn(side), _ids(add, self.pack), _ids(remove, self.pack)
        for card in removed:
            if card not in self.concepts:
                message = say("{card} is not on the card.", card=named(card, self.pack))
                raise _refused("not-on-card", message, known(card, self.pack))
        concepts = (*(card for card in self.concepts if card not in removed), *added)
        why = self.why if why is None else _checked_why(why)
        if (sorted(concepts), why) == (sorted(self.concepts), self.why):
            raise _refused(
                "no-change", say("An amendment has to change the card. Confirm it instead.")
            )
        return evolve(self, why=why)._changed(side, concepts)

    def withdraw(self, side: int) -> "Draft":
        """Give the card up. The proposer may do so at any time until it is made."""
        self._check_open()
        if as_int(side) != self.proposer:
            raise _refused(
                "not-the-proposer", say("Only the side that proposed it can withdraw it.")
            )
        return evolve(self, reviewer=None, withdrawn=True)

    @property
    def objective(self) -> Objective | None:
        """The finished card, once every side has confirmed the same list."""
        if len(self.confirmed) < self.sides:
            return None
        return Objective(id=slug(self.name), name=self.name, concepts=self.concepts, why=self.why)

    def to_json(self) -> str:
        """The draft as text, to keep between two sides' turns."""
        fields = {name: to_data(getattr(self, name)) for name in _SAVED}
        return write_saved("draft", {"pack": save_pack(self.pack, [default_pack()]), **fields})

    @staticmethod
    def from_json(text: str | bytes) -> "Draft":
        """The draft that `to_json` wrote, or `RecordError`."""
        with reading_saved(text, "draft", ("pack", *_SAVED)) as data:
            fields = {name: structure(data[name], kind, name) for name, kind in _SAVED.items()}
            draft = Draft(pack=load_saved_pack(data["pack"], [default_pack()]), **fields)
            for card in draft.allowed:
                draft.pack.concept(card)
            try:
                check_title(draft.name, draft.pack)
                if draft.proposer not in range(draft.sides) or draft not in draft._stages():
                    raise SetupError("its proposer, confirmed, reviewer and withdrawn do not fit.")
            except IllegalAction as error:
                raise SetupError(error.refusal.message) from None
            return draft

    def _stages(self) -> Iterator["Draft"]:
        """Every way that the review of this list can stand, whichever side changed it last."""
        for side in range(self.sides):
            stage = evolve(self, withdrawn=False)._changed(side, self.concepts)
            while stage.reviewer is not None:
                yield from (stage, stage.withdraw(self.proposer))
                stage = stage.confirm(stage.reviewer)
            yield stage

    def _changed(self, side: int, concepts: Cards) -> "Draft":
        for card in concepts:
            if not known(card, self.pack):
                raise _refused("no-such-concept", _no_such_concept(card, self.pack))
            if card not in self.allowed:
                message = say("The proposing side did not win {card}.", card=named(card, self.pack))
                raise _refused("not-won", message, card)
            if concepts.count(card) > 1:
                message = say("{card} is on the card twice.", card=named(card, self.pack))
                raise _refused("repeated-concept", message, card)
        if len(concepts) not in OBJECTIVE_SIZES:
            message = say("An objective has 5 to 9 concepts, not {number}.", number=len(concepts))
            raise _refused("wrong-size", message)
        return evolve(self, concepts=concepts)._agreed(side, (side,))

    def _agreed(self, side: int, confirmed: tuple[int, ...]) -> "Draft":
        waiting = (each for each in clockwise(side, self.sides) if each not in confirmed)
        return evolve(self, confirmed=confirmed, reviewer=next(waiting, None))

    def _check_open(self) -> int:
        if self.reviewer is None:
            raise _refused("draft-closed", say("This card has been made or withdrawn."))
        return self.reviewer

    def _check_turn(self, side: int) -> int:
        reviewer = self._check_open()
        if as_int(side) != reviewer:
            raise _refused(
                "not-your-turn", say("It is side {side}'s turn to review the card.", side=reviewer)
            )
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
            "no-title", say("An objective needs a title: one line, with a letter or a digit.")
        )
    if any(slug(name) in (each.id, slug(each.name)) for each in pack.objectives):
        raise _refused(
            "title-taken", say("There is an objective called {name} already.", name=quoted(name))
        )


def _checked_why(why: object) -> str:
    try:
        text: str = structure(why, str)  # As `from_json` will read it.
    except Mismatch:
        raise SetupError(f"An objective's why is text, not {quoted(why)}.") from None
    return text.strip()


def _ids(cards: object, pack: Pack) -> Cards:
    given = tuple(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else None
    if given is None or not all(isinstance(card, str) for card in given):
        raise _refused(
            "no-such-concept", say("Give a list of concepts, not {given}.", given=quoted(cards))
        )
    by_name = {slug(each.name): each.id for each in pack.concepts}
    return tuple(known(card, pack) or by_name.get(slug(card), card) for card in given)


def _no_such_concept(card: str, pack: Pack) -> str:
    guess = nearest(card, pack.ids("concepts"))
    hint = say("Did you mean {card}?", card=quoted(guess)) if guess else ""
    return sentences(say("There is no concept {given}.", given=quoted(card)), hint)


def _refused(code: str, message: str, card: str | None = None) -> IllegalAction:
    return IllegalAction(Refusal(code, message, card=card))
