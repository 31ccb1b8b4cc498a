"""Plain JSON values from ours, and the strict way back."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, Final

import attrs

from civicgames.core.base.annotations import (
    LARGEST,
    HostOnly,
    OmittedIfEmpty,
    fields_of,
    is_tagged,
    mark,
)
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import IllegalAction, PackError, Problem, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.tape import Tape
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Measured, Secret, as_int
from civicgames.core.cards import PACK_FORMAT, BasePack
from civicgames.core.data.documents import whole_numbers
from civicgames.core.game import A, Game, P, R

say = Phrasebook("core")

NOT_YOUR_SEAT: Final = Refusal("not-your-seat", say("A player moves only for their own seat."))


def to_data(value: object) -> Any:
    """Plain JSON values for a view, action, event, outcome, refusal, rules or pack, or a list.

    An action or event carries its class's name as `"type"`. A view names its pack by id and
    digest and holds no card text: send the pack once, by itself.

    Raises:
        SetupError: For a state, a setup, a deal or a match, which hold secrets.
    """
    if isinstance(value, BasePack):
        return {"game": value.GAME, "format": PACK_FORMAT, **_object(value)}
    return _plain(value)


def action_from_data(game: Game[Any, A, Any, Any, Any], data: object, *, seat: int | None) -> A:
    """The action that a client sent. `seat` is the sender's, as the host knows it.

    Raises:
        IllegalAction: With the code `malformed-action`, or `not-your-seat` for another seat's.
    """
    action: A = read_action(game, data)
    if as_int(seat) != action.seat:  # type: ignore[attr-defined]
        raise IllegalAction(NOT_YOUR_SEAT)
    return action


def read_action(game: Game[Any, A, Any, Any, Any], data: object) -> A:
    """The action in some data, whoever it is from."""
    try:
        fields = _mapping(data)
        action: A = structure(fields, game.Action)
        for field in fields_of(type(action)):  # A default is for Python; a client says it all.
            if field.name not in fields:
                raise Mismatch("is missing").inside(field.name)
    except Mismatch as mismatch:
        message = say("This is not an action: {fault}", fault=mismatch)
        raise IllegalAction(Refusal("malformed-action", message)) from None
    return action


def rules_from_data(game: Game[Any, Any, Any, R, Any], data: object) -> R:
    """The rules that a client sent. An option that is left out has its default.

    Raises:
        SetupError: For an unknown option or a value of the wrong type.
    """
    try:
        rules: R = structure(_untagged(data, game.Rules), game.Rules)
    except Mismatch as mismatch:
        raise SetupError(f"These are not rules of {game.NAME}: {mismatch}") from None
    return rules


def pack_from_data(game: Game[Any, Any, Any, Any, P], data: object) -> P:
    """The pack that `to_data` wrote. Unlike `load_pack`, this forgives nothing.

    Raises:
        PackError: For data of the wrong shape, or cards that do not make a pack.
    """
    return read_exact_pack(type(game.default_pack()), data)


def read_exact_pack(kind: type[P], data: object) -> P:
    """`pack_from_data`, given the class of the pack."""
    try:
        fields = _untagged(data, kind)
        if issubclass(kind, BasePack):
            if (game := fields.pop("game", None)) != kind.GAME:
                raise Mismatch(f"must be {kind.GAME!r}, not {quoted(game)}").inside("game")
            if as_int(number := fields.pop("format", PACK_FORMAT)) != PACK_FORMAT:
                raise Mismatch(f"must be {PACK_FORMAT}, not {quoted(number)}").inside("format")
        pack: P = structure(fields, kind)
    except Mismatch as mismatch:
        if isinstance(mismatch.cause, PackError):
            raise mismatch.cause from None
        message = f"it {mismatch.message.rstrip('.')}."
        raise PackError([Problem(None, mismatch.path.lstrip("."), message)]) from None
    return pack


def pack_name(pack: BasePack) -> dict[str, str]:
    """How a view or a record names a pack."""
    return {"id": pack.id, "digest": pack.digest}


def _mapping(data: object) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise Mismatch(f"must be an object, not {quoted(data)}")
    return {key: whole_numbers(value) for key, value in data.items()}


def _untagged(data: object, kind: type) -> dict[str, Any]:
    """The data for a class that needs no tag to be told from others."""
    return {**({"type": kind.__name__} if is_tagged(kind) else {}), **_mapping(data)}


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is str or kind is bool or value is None:
        return value
    if kind is tuple or kind is list or kind is Tape:
        return [_plain(item) for item in value]
    if kind is Measured:
        return float(value)
    if isinstance(value, Enum):
        return value.value
    if (number := as_int(value)) is not None and abs(number) <= LARGEST:
        return number
    if isinstance(value, Secret) or hasattr(value, "setup"):
        raise SetupError(f"A {kind.__name__} holds secrets, so it is never sent. Send a view.")
    if isinstance(value, BasePack):
        return pack_name(value)
    if isinstance(value, Fraction | str):
        return str(value)
    if attrs.has(kind) and not kind.__name__.startswith("_"):
        return _object(value)
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=repr)
    raise SetupError(f"{quoted(value)} has no form in JSON.")


def _object(value: Any) -> dict[str, Any]:
    tag, names, optional = _layout(value.__class__)
    data = tag | {name: _plain(getattr(value, name)) for name in names}
    for name in optional:
        if not data[name]:
            del data[name]
    return data


@cached
def _layout(kind: type) -> tuple[dict[str, Any], list[str], list[str]]:
    """A class's tag, the names of the fields that are written, and of those omitted if empty."""
    tag = {"type": kind.__name__} if is_tagged(kind) else {}
    fields = [each for each in attrs.fields(kind) if each.init and not mark(each.type, HostOnly)]
    optional = [field.name for field in fields if mark(field.type, OmittedIfEmpty)]
    return tag, [field.name for field in fields], optional
