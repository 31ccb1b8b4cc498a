"""Several moves of one seat as one form, which a frontend can show without knowing the rules."""

from collections.abc import Mapping
from typing import Any, NoReturn

import attrs
from attrs import frozen

from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook, Voice
from civicgames.core.base.values import Tagged, Value, as_int
from civicgames.core.data.documents import whole_numbers

say = Phrasebook("core")


@frozen
class Item(Value):
    """An entry of a field or a note: its `id`, a short `label`, and any `help` to go under it."""

    id: str
    label: str
    help: str = ""


@frozen
class Note(Value):
    """Something to read while filling in a form, such as the seat's own cards."""

    title: str
    items: tuple[Item, ...]


@frozen(kw_only=True)
class _Field(Tagged):
    id: str
    label: str
    help: str
    items: tuple[Item, ...]

    @property
    def _ids(self) -> list[str]:
        return [item.id for item in self.items]


@frozen(kw_only=True)
class Shares(_Field):
    """A whole number for each item, by its id. None is negative, and they add up to `total`."""

    total: int
    value: Mapping[str, int]

    def _read(self, given: object) -> dict[str, int]:
        """The numbers that were filled in, or `IllegalAction`."""
        if not isinstance(given, Mapping) or given.keys() != set(self._ids):
            _misfit(say("{field}: give a number for each entry.", field=self.label))
        shares = {}
        for item in self._ids:
            share = as_int(whole_numbers(given[item]))
            if share is None or not 0 <= share <= self.total:
                _misfit(
                    say(
                        "{field}: use whole numbers from 0 to {total}.",
                        field=self.label,
                        total=self.total,
                    )
                )
            shares[item] = share
        if sum(shares.values()) != self.total:
            _misfit(
                say(
                    "{field}: the numbers must add up to {total}, not {sum}.",
                    field=self.label,
                    total=self.total,
                    sum=sum(shares.values()),
                )
            )
        return shares


@frozen(kw_only=True)
class OneOf(_Field):
    """The id of one item."""

    value: str

    def _read(self, given: object) -> str:
        """The id that was chosen, or `IllegalAction`."""
        if not isinstance(given, str) or given not in self._ids:
            _misfit(say("{field}: choose one of the entries.", field=self.label))
        return given


@frozen(kw_only=True)
class Ordering(_Field):
    """The ids of all the items, from first to last."""

    value: tuple[str, ...]

    def _read(self, given: object) -> tuple[str, ...]:
        """The order that was chosen, or `IllegalAction`."""
        if (
            not isinstance(given, list | tuple)
            or len(given) != len(self.items)
            or {item for item in given if isinstance(item, str)} != set(self._ids)
        ):
            _misfit(say("{field}: put every entry in the list once.", field=self.label))
        return tuple(given)


@frozen(kw_only=True)
class Form(Value):
    """What a seat has still to choose. All its text is plain.

    Attributes:
        title: A heading.
        help: What the form is for.
        notes: What the seat needs beside it to choose well.
        fields: Each has an `id`, a `label`, `help`, `items` and a starting `value`.
        button: The words on the button that sends it.
    """

    title: str
    help: str
    notes: tuple[Note, ...]
    fields: tuple[Shares | OneOf | Ordering, ...]
    button: str


def read_values(form: Form | None, values: object) -> dict[str, Any]:
    """What a client filled in, by field id, if it fits the form. Otherwise `IllegalAction`."""
    if form is None:
        raise IllegalAction(Refusal("no-form", say("You have no form to fill in now.")))
    if not isinstance(values, Mapping) or values.keys() != {field.id for field in form.fields}:
        _misfit(say("These answers do not match the form. Look at it again."))
    return {field.id: field._read(values[field.id]) for field in form.fields}


def spoken_form(form: Form, voice: Voice) -> Form:
    """The form with every phrase in it said in the voice."""

    def said(part: Any) -> Any:
        if isinstance(part, str):
            return voice(part)
        if isinstance(part, tuple):
            return tuple(map(said, part))
        if isinstance(part, Form | Note | _Field | Item):
            fields = attrs.asdict(part, recurse=False)
            return type(part)(**{name: said(value) for name, value in fields.items()})
        return part

    spoken: Form = said(form)
    return spoken


def _misfit(message: str) -> NoReturn:
    raise IllegalAction(Refusal("malformed-form", message))
