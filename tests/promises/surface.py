"""Every public name, parameter, flag, refusal code and order of a deal, a line each.

After adding to the surface, run: python -m tests.promises.surface
"""

import argparse
import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

import attrs

from civicgames import GAMES
from civicgames.cli.arguments import parser
from civicgames.core import BaseAction, BaseCard, BasePack, BaseRules, BaseState
from tests.support import ROOT

PROMISED = Path(__file__).with_name("surface.txt")
SOURCE = ROOT / "src" / "civicgames"
MODULES = ["", *GAMES, "core", "analysis", "bots", "research", "talk", "testing"]
MODULES += ["keepit.effects", "adapters.pettingzoo", "adapters.openspiel", "adapters.gymnasium"]
REFUSAL = r'(?:Refusal|_refused?)\(\s*"([a-z-]+)"'
BUILT_BY_USERS = (BaseAction, BaseCard, BasePack, BaseRules)


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name not in ("self", "cls"):
            where = "keyword" if each.kind is each.KEYWORD_ONLY else f"#{place}"
            plain = isinstance(each.default, int | float | str | tuple | None)
            default = (
                "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
            )
            yield f"{name}({where} {each.name}{default})"


def of_class(name, kind):
    if issubclass(kind, Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)
        return
    if issubclass(kind, BaseState):
        return
    fields = [each.name for each in attrs.fields(kind)] if attrs.has(kind) else []
    yield from (f"{name}.{field}" for field in fields if not field.startswith("_"))
    positional = attrs.has(kind) and all(f.name == f.alias for f in attrs.fields(kind))
    positional = positional and not (fields and all(f.kw_only for f in attrs.fields(kind)))
    if issubclass(kind, BUILT_BY_USERS) or positional or name.endswith((".Deal", ".Narrator")):
        yield from parameters(name, kind.__init__)
    if issubclass(kind, Exception) and inspect.isfunction(kind.__init__):
        stored = re.findall(
            r"self\.([a-z]\w*)(?=(?:, self\.\w+)* = )", inspect.getsource(kind.__init__)
        )
        yield from (f"{name}.{each}" for each in stored)
    for base in kind.__mro__:
        if base.__module__.startswith("civicgames"):
            for member in vars(base).keys() - {*fields}:
                if not member.startswith("_") and member not in ("TestCase",):
                    yield f"{name}.{member}"
                    if inspect.isfunction(getattr(kind, member)):
                        yield from parameters(f"{name}.{member}", getattr(kind, member))


def flags(command):
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for sub in action.choices.values():
                yield from flags(sub)
        else:
            yield f"$ {command.prog} {(action.option_strings or [action.dest])[-1]}"


def surface():
    lines = set(flags(parser()))
    for module in (import_module(f"civicgames.{name}".rstrip(".")) for name in MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            lines.add(name)
            if isinstance(value, type):
                lines.update(of_class(name, value))
            elif callable(value) and inspect.isfunction(inspect.unwrap(value)):
                lines.update(parameters(name, value))
    for path in SOURCE.rglob("*.py"):
        source, folder = path.read_text(encoding="utf-8"), path.relative_to(SOURCE).parts[0]
        for code in re.findall(REFUSAL, source):
            lines.add(f"refusal {folder if folder in GAMES else 'shared'} {code}")
    for name, game in GAMES.items():
        lines.update(f"order {name} {order}" for order in game.new_game(4).setup.deal)
    return lines


if __name__ == "__main__":
    kept = set(PROMISED.read_text().splitlines()) if PROMISED.exists() else set()
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(kept | surface())))
