"""Secret, simultaneous choices."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from attrs import frozen

from civicgames.core.base.errors import IllegalAction, InvariantError, Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Secret, replaced
from civicgames.core.decks import without

say = Phrasebook("core")

T = TypeVar("T")


@frozen(repr=False, cache_hash=True)
class Sealed(Secret, Generic[T]):
    """Choices made in secret and revealed together. It never keeps the order of the commits.

    Choosers are numbered from 0: seats, or teams. A choice is anything hashable but `None`.

    Attributes:
        waiting: Those who have yet to choose. This is public.
    """

    waiting: tuple[int, ...]
    _choices: tuple[T | None, ...]

    @classmethod
    def among(cls, choosers: Iterable[int], size: int) -> "Sealed[T]":
        """An empty box for these choosers, out of `size` in all."""
        return _sealed(tuple(choosers), (None,) * size)

    def commit(self, chooser: int, choice: T) -> "Sealed[T]":
        """The box with one more choice in it. A second from the same chooser is refused."""
        if chooser not in self.waiting:
            raise IllegalAction(Refusal("not-your-turn", say("Each makes one sealed choice.")))
        return _sealed(without(self.waiting, chooser), replaced(self._choices, chooser, choice))

    @property
    def committed(self) -> tuple[int, ...]:
        """Those who have chosen, in ascending order. This is public."""
        return tuple([who for who, choice in enumerate(self._choices) if choice is not None])

    def own(self, chooser: int | None) -> T | None:
        """What one chooser put in, for that chooser's view. A spectator gets `None`."""
        return None if chooser is None else self._choices[chooser]

    def reveal(self) -> tuple[T | None, ...]:
        """Every choice, by chooser, once all are in. Those who had no say have `None`."""
        if self.waiting:
            raise InvariantError("Sealed choices are revealed only when all are in.")
        return self._choices

    def filled(self, choosers: Iterable[int], choose: Callable[[int], T]) -> "Sealed[T]":
        """The box with a choice from each of these choosers, as `sample_state` needs."""
        box = self
        for chooser in choosers:
            box = box.commit(chooser, choose(chooser))
        return box

    def __repr__(self) -> str:
        return f"<Sealed, waiting for {self.waiting}>"


_sealed = constructor(Sealed)
