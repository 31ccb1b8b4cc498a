"""Making frozen values quickly.

A frozen attrs class sets each field through `object.__setattr__`, which is most of the cost of a
move. The functions here fill the slots of a private, writable subclass, and then change the
object's class. What comes out is an ordinary frozen instance. On a free-threaded Python a change
of class stops every thread, so there they call the class itself.

They are for slotted classes whose `__init__` only stores its arguments.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, ParamSpec, TypeVar

import attrs

from civicgames.core.base.cache import cached

Arguments = ParamSpec("Arguments")
T = TypeVar("T")

FREE_THREADED: Final = "free-threading" in sys.version


def constructor(cls: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """A function that does what calling the class does, in a fraction of the time."""
    fields = _plain_fields(cls)
    if FREE_THREADED:
        return cls
    positional = [_parameter(each) for each in fields if not each.kw_only]
    named = [_parameter(each) for each in fields if each.kw_only]
    parameters = ", ".join([*positional, "*", *named] if named else positional)
    return _compile(cls, parameters, {each.name: each.alias for each in fields}, seal=True)


@cached
def copier(cls: type[T]) -> Callable[[object], T]:
    """A function that makes an instance of the class from anything that has all its fields."""
    fields = _plain_fields(cls)
    if FREE_THREADED:
        return lambda old: cls(**{each.alias: getattr(old, each.name) for each in fields})
    return _compile(cls, "old", {each.name: f"old.{each.name}" for each in fields}, seal=True)


def drafter(cls: type[T]) -> Callable[[], T]:
    """A function that makes a blank draft of the class. Set every field, and then `freeze` it.

    For a class of many fields, that takes a fraction of the time of passing them by name.
    """
    _plain_fields(cls)
    return _writable(cls)


def freeze(draft: object, cls: type[T]) -> T:
    """The frozen value that a draft has become. The draft must not be used again.

    The draft is from `drafter`, or its class and `cls` get all their fields from one base class.
    """
    if FREE_THREADED:
        return copier(cls)(draft)
    draft.__class__ = cls
    return draft  # type: ignore[return-value]


if TYPE_CHECKING or FREE_THREADED:  # mypy checks the keywords of attrs' own `evolve`.
    from attrs import evolve as evolve
else:

    def evolve(value: Any, /, **changes: Any) -> Any:
        """`attrs.evolve`, in a fraction of the time."""
        cls = type(value)
        changed = _writable_copier(cls)(value)
        for name in changes:
            setattr(changed, name, changes[name])
        changed.__class__ = cls
        return changed


@cached
def _writable_copier(cls: type) -> Callable[[object], Any]:
    sources = {each.name: f"old.{each.name}" for each in _plain_fields(cls)}
    return _compile(cls, "old", sources, seal=False)


def _plain_fields(cls: Any) -> tuple[Any, ...]:
    fields: tuple[Any, ...] = attrs.fields(cls)
    has_hook = hasattr(cls, "__attrs_pre_init__") or hasattr(cls, "__attrs_post_init__")
    if has_hook or any(
        each.converter or each.validator or not each.init or hasattr(each.default, "factory")
        for each in fields
    ):
        raise TypeError(f"{cls.__name__} does more in __init__ than store its arguments.")
    return fields


def _parameter(field: Any) -> str:
    default = "" if field.default is attrs.NOTHING else f"=_defaults[{field.name!r}]"
    return f"{field.alias}{default}"


def _compile(
    cls: Any, parameters: str, sources: dict[str, str], *, seal: bool
) -> Callable[..., Any]:
    """A function that fills a new instance, each field from the expression in `sources`."""
    is_frozen = cls.__setattr__ is not object.__setattr__
    # These names start with an underscore, so that no field's argument can hide one.
    scope: dict[str, Any] = {
        "_cls": cls,
        "_writable": _writable(cls) if is_frozen else cls,
        "_blank": object.__new__,
        "_defaults": {each.name: each.default for each in attrs.fields(cls)},
    }
    lines = [
        f"def make({parameters}):",
        "_new = _writable()" if is_frozen else "_new = _blank(_cls)",
    ]
    lines += [f"_new.{name} = {source}" for name, source in sources.items()]
    if hasattr(cls, "_attrs_cached_hash"):
        lines.append("_new._attrs_cached_hash = None")
    if seal and is_frozen:
        lines.append("_new.__class__ = _cls")
    exec(compile("\n    ".join([*lines, "return _new"]), f"<new {cls.__name__}>", "exec"), scope)
    make: Callable[..., Any] = scope["make"]
    return make


def _writable(cls: Any) -> type:
    """A subclass whose instances start blank, and whose fields can be set.

    A private field can be set by its argument's name too.
    """
    unfrozen = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    private = [each for each in attrs.fields(cls) if each.alias != each.name]
    aliases = {each.alias: getattr(cls, each.name) for each in private}
    return type(cls.__name__, (cls,), {"__slots__": (), **unfrozen, **aliases})
