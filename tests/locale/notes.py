"""What the template tells a translator: where each message is used, and what its fields hold.

Most of it comes from the source. `notes.toml` has the rest, which is written by hand.
"""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import attrs

from civicgames.core.base.annotations import fields_of
from civicgames.core.cards import BaseCard, is_prose
from civicgames.core.packs.names import keyword

WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_MESSAGE_ARGUMENT = {"say": 0, "say.plural": 0, "say.in_sense": 1}


def fields_in(message):
    """The names of a message's fields, in order. A plural is a pair of texts."""
    texts = [message] if isinstance(message, str) else message
    return list(dict.fromkeys(re.findall(r"{(\w+)", " ".join(texts))))


def is_one_word(message):
    """Whether a message is too short to explain itself."""
    return isinstance(message, str) and "{" not in message and len(re.findall(r"\w+", message)) == 1


def written_note(area, message):
    """The note on a message in its area, or else the one for every area."""
    return WRITTEN.get(area, {}).get(message) or WRITTEN["anywhere"].get(message)


def field_note(area, name, expressions=()):
    """What a field holds: its entry in the glossary, and the code that fills it."""
    meaning = WRITTEN["fields"].get(f"{area}.{name}") or WRITTEN["fields"].get(name)
    if expressions and all(each.startswith("len(") for each in expressions):
        meaning = (
            meaning if meaning and meaning.startswith(("A number", "The number")) else "A number."
        )
    code = " or ".join(dict.fromkeys(each for each in expressions if each != name or not meaning))
    source = code and (f"Filled from: {code}" if len(code) < 70 or not meaning else "")
    return " ".join(filter(None, [f"{{{name}}}:", meaning, source]))


def uses_in(path, area):
    """For each message that a file says: its context and text, a note, and its fields' code."""
    module = ast.parse(path.read_text(encoding="utf-8"))
    for call, around in _calls(module, ()):
        function = ast.unparse(call.func)
        context = f"{area}: {call.args[0].value}" if function == "say.in_sense" else area
        given = {each.arg: ast.unparse(each.value) for each in call.keywords}
        if function == "say.plural":
            given["count"] = ast.unparse(call.args[2])
        yield context, call.args[_MESSAGE_ARGUMENT[function]].value, _purpose(call, around), given


def card_texts(value, what):
    """Each text of a pack or a part of one, with a note on which field of which card it is."""
    for field in fields_of(type(value)):
        held = getattr(value, field.name)
        if is_prose(field, held):
            yield held, f"The {field.name.replace('_', ' ')} of {what}."
        for number, part in enumerate(held if isinstance(held, tuple) else [held], 1):
            if isinstance(part, BaseCard):
                yield from card_texts(part, f'the {keyword(type(part))} "{part.name}"')
            elif attrs.has(type(part)):
                yield from card_texts(part, f"{keyword(type(part))} {number} of {what}")


def _calls(node, around):
    if isinstance(node, ast.Call) and ast.unparse(node.func) in _MESSAGE_ARGUMENT:
        yield node, around
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, (*around, node))


def _purpose(call, around):
    """What the module is for, and then the class, the function or the table around a message."""
    module, *inner = around
    scopes = [it for it in inner if isinstance(it, ast.ClassDef | ast.FunctionDef)]
    names = [scope.name for scope in scopes] or _assigned(inner[0])
    keys = [
        f"[{ast.unparse(key)}]"
        for table in inner
        if isinstance(table, ast.Dict)
        for key, value in zip(table.keys, table.values, strict=True)
        if key and (value is call or value in inner)
    ]
    own = next(filter(None, map(_summary, reversed(scopes))), "")
    place = ".".join(name.strip("_") for name in names) + "".join(keys)
    return " ".join(
        filter(None, [_summary(module), place and f"In {place}{':' if own else '.'}", own])
    )


def _assigned(statement):
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    return [target.id for target in targets if isinstance(target, ast.Name)]


@cache
def _summary(scope):
    """The first sentence of a docstring."""
    text = " ".join((ast.get_docstring(scope) or "").split())
    return re.split(r"(?<=\.) (?=[A-Z`])", text)[0]
