"""Quicker construction of the frozen classes that every move makes.

A frozen attrs class sets each field through `object.__setattr__`, which is most of the cost of a
move. The functions made here fill the slots while the object is of a private, writable subclass
and freeze it before anyone else sees it. What comes out is an ordinary frozen attrs instance.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def quick(cls: type[T]) -> type[T]:
    """Speed up the `__init__` of a `@frozen` class. Write it above that decorator.

    The class may have plain defaults, but no factory, converter, validator or post-init step.
    """
    fields = _plain_fields(cls)
    init = _define(
        cls,
        f"__init__(self, {_parameters(fields)})",
        # A subclass has other slots, so it takes the usual way.
        "if type(self) is not cls:",
        f"    return usual(self, {', '.join(f'{each.alias}={each.alias}' for each in fields)})",
        "force(self, '__class__', writable)",
        *(f"self.{each.name} = {each.alias}" for each in fields),
        *_freezing(cls),
    )
    init.__annotations__ = cls.__init__.__annotations__
    cls.__init__ = init  # type: ignore[method-assign]
    return cls


def maker(cls: Callable[P, T]) -> Callable[P, T]:
    """A function that does what calling the class does, quicker still than `quick`.

    Python fills in keyword-only parameters slowly, so it takes such fields by position too: the
    required ones, and then the others.
    """
    fields = _plain_fields(cls)
    in_order = sorted(fields, key=lambda each: (each.kw_only, each.default is not attrs.NOTHING))
    return _define(
        cls,
        f"make({', '.join(map(_parameter, in_order))})",
        "self = blank(writable)",
        *(f"self.{each.name} = {each.alias}" for each in fields),
        *_freezing(cls),
        "return self",
    )


def evolver(cls: type[T]) -> Callable[..., T]:
    """A quicker `attrs.evolve` for one class, with the same limits as `quick`."""
    fields = _plain_fields(cls)
    return _define(
        cls,
        f"evolve(old, /, *, {', '.join(f'{each.alias}=same' for each in fields)})",
        "self = blank(writable)",
        *(
            f"self.{each.name} = old.{each.name} if {each.alias} is same else {each.alias}"
            for each in fields
        ),
        *_freezing(cls),
        "return self",
    )


def copier(cls: type[T], *emptied: str) -> Callable[[T], T]:
    """A function that copies the fields of a writable attrs class, but for some set to `()`."""
    names = [each.name for each in _plain_fields(cls)]
    return _define(
        cls,
        "copy(old)",
        "self = blank(cls)",
        *(f"self.{name} = {'()' if name in emptied else f'old.{name}'}" for name in names),
        "return self",
    )


def _freezing(cls: Any) -> list[str]:
    """The last lines of making an instance. One that caches its hash has none yet."""
    hashless = ["self._attrs_cached_hash = None"] if hasattr(cls, "_attrs_cached_hash") else []
    return [*hashless, "self.__class__ = cls"]


def _plain_fields(cls: Any) -> tuple[Any, ...]:
    fields: tuple[Any, ...] = attrs.fields(cls)
    if hasattr(cls, "__attrs_post_init__") or any(
        each.converter or each.validator or not each.init or hasattr(each.default, "factory")
        for each in fields
    ):
        raise TypeError(f"{cls.__name__} does more in __init__ than store its arguments.")
    return fields


def _parameter(field: Any) -> str:
    default = "" if field.default is attrs.NOTHING else f"=defaults[{field.name!r}]"
    return f"{field.alias}{default}"


def _parameters(fields: tuple[Any, ...]) -> str:
    named = [_parameter(each) for each in fields if each.kw_only]
    positional = [_parameter(each) for each in fields if not each.kw_only]
    return ", ".join(positional + ["*"] * bool(named) + named)


def _define(cls: Any, signature: str, *body: str) -> Callable[..., Any]:
    unfrozen = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope: dict[str, Any] = {
        "cls": cls,
        "blank": object.__new__,
        "writable": type(f"_Writable{cls.__name__}", (cls,), {"__slots__": (), **unfrozen}),
        "usual": cls.__init__,
        "force": object.__setattr__,
        "defaults": {each.name: each.default for each in attrs.fields(cls)},
        "same": object(),
    }
    source = "\n    ".join([f"def {signature}:", *body])
    exec(compile(source, f"<quick {cls.__qualname__}>", "exec"), scope)
    function: Callable[..., Any] = scope[signature.partition("(")[0]]
    function.__qualname__ = f"{cls.__qualname__}.{function.__name__}"
    return function
