"""The base of values that people write by hand: options and cards."""

from civicgames.core.base.annotations import fields_of
from civicgames.core.base.errors import CivicGamesError, SetupError
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.values import Value


class Checked(Value):
    """An attrs class that holds itself to its annotations.

    Lists become tuples, text becomes the enum member that it spells, and NumPy integers become
    ints. Anything else of the wrong type is refused.
    """

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        for field in fields_of(type(self)):
            try:
                value = structure(getattr(self, field.name), field.type, field.name)
            except Mismatch as mismatch:
                raise self._error(mismatch) from None
            object.__setattr__(self, field.name, value)
        self.check()

    def check(self) -> None:
        """Override this to refuse fields that do not go together."""

    def _error(self, mismatch: Mismatch) -> CivicGamesError:
        return SetupError(f"{type(self).__name__}: {mismatch}")
