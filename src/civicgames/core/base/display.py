"""The one place where a value of the rules reaches the pictures, which load only when drawn."""

from civicgames.core.base.lazy import load
from civicgames.core.base.values import Value


class Drawable(Value):
    """A value that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(load("civicgames.core.pictures.views:to_html")(self))

    def _as_text(self) -> str:
        return str(load("civicgames.core.pictures.views:to_text")(self))
