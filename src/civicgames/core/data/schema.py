"""JSON Schema for what `to_data` writes, generated from a game's classes."""

import inspect
import re
import typing
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

import attrs

from civicgames.core.base.annotations import (
    LARGEST,
    Between,
    Distinct,
    bare,
    fields_of,
    is_literal,
    is_tagged,
    item_type,
    mark,
    members,
)
from civicgames.core.base.errors import TOOL_REFUSALS, Refusal, SetupError
from civicgames.core.base.values import FrozenMap
from civicgames.core.cards import PACK_FORMAT, BasePack
from civicgames.core.game import Game, check_is_game
from civicgames.core.scoring import Outcome

Schema = dict[str, Any]

_SCALARS: dict[Any, Schema] = {
    int: {"type": "integer", "minimum": -LARGEST, "maximum": LARGEST},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    type(None): {"type": "null"},
    Fraction: {"type": "string", "pattern": "^[0-9]{1,9}(/[1-9][0-9]{0,8})?$"},
    Any: {},
}
_ATTRIBUTE = re.compile(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)


def json_schema(
    game: Game,
    *,
    also_read: Mapping[str, Any] = FrozenMap(),
    also_sent: Mapping[str, Any] = FrozenMap(),
    narrowed: Mapping[Any, Any] = FrozenMap(),
    refusals: Iterable[str] | None = None,
    reasons: Iterable[str] | None = None,
) -> Schema:
    """One schema, with `$defs` for View, Action, Event, Outcome, Refusal, Rules and Pack.

    To validate one of them, add `"$ref": "#/$defs/View"` to a schema that has these `$defs`.
    `also_read` and `also_sent` add the types of a tool. `narrowed` gives the type that one of
    their annotations has in this game. With `refusals` and `reasons`, which list every code, the
    schema has `RefusalCode` and `OutcomeReason` too.
    """
    check_is_game(game)
    state = game.new_game(game.PLAYERS[0], seed=0)
    writer = _Writer(game, [game.Rules, type(game.default_pack()), *also_read.values()], narrowed)
    roots = {
        "View": type(game.view(state, None)),
        "Action": game.Action,
        "Event": game.Event,
        "Outcome": Outcome,
        "Refusal": Refusal,
        "Rules": game.Rules,
        "Pack": type(game.default_pack()),
    }
    defined = [writer.root(name, kind) for name, kind in roots.items()]
    writer.games_own = {*writer.defs}
    defined += [writer.root(name, kind) for name, kind in {**also_read, **also_sent}.items()]
    if refusals:
        codes = [*refusals, *TOOL_REFUSALS]
        writer.list_codes("RefusalCode", "Refusal", "code", codes)
    if reasons:
        writer.list_codes("OutcomeReason", "Outcome", "reason", reasons)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.NAME.title()}Data",
        "anyOf": defined,
        "$defs": dict(sorted(writer.defs.items())),
    }


class _Writer:
    def __init__(self, game: Game, read: Iterable[Any], narrowed: Mapping[Any, Any]) -> None:
        self.game = game
        self.narrowed = narrowed
        self.defs: dict[str, Schema] = {}
        self.classes: dict[str, type] = {}
        self.typed_by_people = _classes_within(read)
        self.games_own: set[str] = set()

    def root(self, name: str, kind: Any) -> Schema:
        """A reference to the definition of a class or a union, under this name."""
        name = self._free(name, kind)
        options = [self.named(member) for member in members(kind)]
        if options != [_ref(name)]:
            self.defs[name] = {"title": name, "anyOf": options}
        return _ref(name)

    def _free(self, name: str, kind: Any) -> str:
        """A tool's type gives way to one of the game's that has its name."""
        is_taken = name in self.games_own and self.classes.get(name) is not kind
        return f"Table{name}" if is_taken else name

    def list_codes(self, name: str, owner: str, field: str, codes: Iterable[str]) -> None:
        """Narrow a field of text to a named list of codes."""
        self.defs[name] = {"title": name, "enum": sorted(set(codes))}
        properties = self.defs[owner]["properties"]
        properties[field] = _described(_ref(name), properties[field].get("description"))

    def write(self, annotation: Any, owner: type) -> Schema:
        """The schema of a field of the class `owner`."""
        annotation = self.narrowed.get(annotation, annotation)
        kind = bare(annotation)
        if bounds := mark(annotation, Between):
            return self.write(kind, owner) | {"minimum": bounds.low, "maximum": bounds.high}
        if distinct := mark(annotation, Distinct):
            limits = {"uniqueItems": True, "minItems": distinct.least, "maxItems": distinct.most}
            return self.write(kind, owner) | {key: limit for key, limit in limits.items() if limit}
        if typing.get_origin(kind) is Sequence:
            return {"type": "array", "items": self.write(typing.get_args(kind)[0], owner)}
        if typing.get_origin(kind) is Mapping:
            values = self.write(typing.get_args(kind)[1], owner)
            return {"type": "object", "additionalProperties": values}
        if (each := item_type(kind)) is not None:
            return {"type": "array", "items": self.write(each, owner)}
        if typing.get_origin(kind) is tuple:
            items = [self.write(item, owner) for item in typing.get_args(kind)]
            either = items[0] if all(item == items[0] for item in items) else {"anyOf": items}
            return {
                "type": "array",
                "items": either,
                "minItems": len(items),
                "maxItems": len(items),
            }
        if len(members(kind)) > 1:
            if set(members(kind)) == set(members(self.game.Event)):
                return _ref("Event")
            if set(members(kind)) == set(members(self.game.Action)):
                return _ref("Action")
            union: Schema = {"anyOf": [self.write(member, owner) for member in members(kind)]}
            if alias := _alias(kind, owner):
                name = self._free(alias, kind)
                union = {"title": name, **union}
                if self.defs.setdefault(name, union) != union:
                    raise SetupError(f"Two types of {self.game.NAME} are both called {name}.")
                return _ref(name)
            return union
        if is_literal(kind):
            return {"enum": list(typing.get_args(kind))}
        if kind in _SCALARS:
            return _SCALARS[kind]
        if isinstance(kind, type) and issubclass(kind, BasePack):
            text = _SCALARS[str]
            self.defs["PackName"] = _object("PackName", {"id": text, "digest": text})
            return _ref("PackName")
        return self.named(kind)

    def named(self, kind: Any) -> Schema:
        """A reference to the definition of a class."""
        if not isinstance(kind, type) or not (attrs.has(kind) or issubclass(kind, Enum)):
            raise SetupError(f"{kind!r} has no JSON Schema. Use tuples, enums and attrs classes.")
        name = self._free(kind.__name__, kind)
        if name not in self.classes:
            self.classes[name] = kind
            self.defs[name] = self._define(kind) | {"title": name}
            if summary := _docstring(kind).partition("\n\nAttributes:")[0]:
                self.defs[name]["description"] = summary
        elif self.classes[name] is not kind:
            raise SetupError(f"Two classes of {self.game.NAME} are both called {name}.")
        return _ref(name)

    def _define(self, kind: type) -> Schema:
        if issubclass(kind, Enum):
            return {"title": kind.__name__, "enum": [each.value for each in kind]}
        tags: Schema = {"type": {"const": kind.__name__}} if is_tagged(kind) else {}
        if issubclass(kind, BasePack):
            tags = {"game": {"const": kind.GAME}, "format": {"const": PACK_FORMAT}}
        notes = dict(_ATTRIBUTE.findall("\n".join(map(_docstring, reversed(kind.__mro__)))))
        fields = {
            field.name: _described(self.write(field.type, kind), notes.get(field.name))
            for field in fields_of(kind)
        }
        schema = _object(kind.__name__, tags | fields)
        for field in fields_of(kind):
            if kind in self.typed_by_people and not field.required:
                schema["required"].remove(field.name)
        if kind is self.game.Rules and "type" in tags:
            schema["required"].remove("type")
        return schema


def _classes_within(annotations: Iterable[Any]) -> set[type]:
    """The attrs classes in these types, and in their fields at any depth."""
    found: set[type] = set()
    waiting = list(annotations)
    while waiting:
        kind = bare(waiting.pop())
        waiting += typing.get_args(kind)
        if isinstance(kind, type) and attrs.has(kind) and kind not in found:
            found.add(kind)
            waiting += [field.type for field in fields_of(kind)]
    return found


def _alias(union: Any, owner: type) -> str | None:
    """The name that the module of `owner` has for a union of tagged classes, if it has one."""
    wanted, module = set(members(union)), inspect.getmodule(owner)
    if module is None or not all(isinstance(each, type) and is_tagged(each) for each in wanted):
        return None
    names = [
        name
        for name, value in vars(module).items()
        if name[0].isupper() and len(members(value)) > 1 and set(members(value)) == wanted
    ]
    return min(names, default=None)


def _docstring(kind: type) -> str:
    return inspect.cleandoc(vars(kind).get("__doc__") or "")


def _described(schema: Schema, note: str | None) -> Schema:
    if not note:
        return schema
    # With anything beside a `$ref`, json-schema-to-typescript would declare the type twice.
    wrapped = {"allOf": [schema]} if "$ref" in schema else schema
    return wrapped | {"description": " ".join(note.split())}


def _object(title: str, properties: Schema) -> Schema:
    return {
        "title": title,
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
