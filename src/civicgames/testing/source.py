"""A match as Python that rebuilds it."""

import sys
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from types import ModuleType
from typing import Any

import attrs

from civicgames import core, talk
from civicgames.core.base.annotations import fields_of, members
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.core.setup import Setup
from civicgames.matches.match import Match
from civicgames.matches.reading import remarks_by_step
from civicgames.testing.twinning import Twin


def as_python(match: Match[Any, Any, Any]) -> str:
    """Lines to paste into a test or a prompt. They leave `game`, `match` and `state` defined."""
    if not isinstance(match, Match):
        raise SetupError(f"as_python takes a Match, not {quoted(match)}. A state has no moves.")
    return _program(match.game, {"match": match})


@attrs.frozen(repr=False)
class Reproduction:
    """Writes a match only if it is printed, as Hypothesis does with the notes of a failure."""

    match: Match[Any, Any, Any]
    twin: Twin | None = None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        if self.twin is None:
            printer.text(f"# To reproduce this game:\n{as_python(self.match)}")
        else:
            program = _program(self.match.game, {"match": self.match, "twin": self.twin.match})
            printer.text(f"# To reproduce these games:\n{program}\nseat = {self.twin.seat}")


def _program(game: Game, matches: Mapping[str, Match[Any, Any, Any]]) -> str:
    writer, lines = _Writer(game), []
    for name, match in matches.items():
        setup = match.state.setup
        arguments = [str(setup.players), f"deal=Deal.unshuffled({_tops(game, setup) or ''})"]
        if setup.rules != game.Rules():
            arguments.append(f"rules={writer.write(setup.rules)}")
        if setup.pack != game.default_pack():
            arguments.append(f"pack={writer.write(setup.pack)}")
        lines.append(f"{name} = Match.start(game, {', '.join(arguments)})")
        remarks = remarks_by_step(match)
        for step, action in enumerate((None, *match.actions)):
            lines += [f"{name} = {name}.play({writer.write(action)})"] if step else []
            lines += [f"{name} = {name}.say({writer.write(it)})" for it in remarks.get(step, ())]
    imports = ["from civicgames import Deal, Match", *sorted(writer.imports), _import_game(game)]
    return "\n".join([*imports, *lines, "state = match.state"])


def _tops(game: Game, setup: Setup[Any, Any]) -> dict[str, list[Any]]:
    """As little of the top of each order as leaves the rest of it unshuffled."""
    plain = game.new_game(
        setup.players, seed=0, deal=Deal.unshuffled(), rules=setup.rules, pack=setup.pack
    ).setup.deal
    tops = {}
    for name, order in setup.deal.items():
        end = len(order)
        if name in plain:
            places = [plain[name].index(item) for item in order]
            end = max((at for at in range(1, end) if places[at - 1] > places[at]), default=0)
        if end:
            tops[name] = list(order[:end])
    return tops


def _import_game(game: Game) -> str:
    if isinstance(game, ModuleType):
        return f"import {game.__name__} as game"
    for module in (type(game).__module__, members(game.Action)[0].__module__, "__main__"):
        for name, value in getattr(sys.modules.get(module), "__dict__", {}).items():
            if value is game:
                return f"from {module} import {name} as game"
    return f"# `game` must be your game {game.NAME!r}."


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.imports: set[str] = set()

    def write(self, value: Any) -> str:
        if isinstance(value, Enum):
            return f"{self._name(type(value))}.{value.name}"
        if isinstance(value, Fraction):
            return f"{self._name(Fraction)}({value.numerator}, {value.denominator})"
        if type(value) is tuple:
            return f"({', '.join(map(self.write, value))}{',' * (len(value) == 1)})"
        if not attrs.has(type(value)):
            return repr(value)
        arguments = [
            f"{field.name.lstrip('_')}={self.write(getattr(value, field.name))}"
            for field in fields_of(type(value))
            if getattr(value, field.name) != field.default
        ]
        return f"{self._name(type(value))}({', '.join(arguments)})"

    def _name(self, kind: type) -> str:
        if getattr(self.game, kind.__name__, None) is kind:
            return f"game.{kind.__name__}"
        if getattr(talk, kind.__name__, None) is kind:
            self.imports.add("from civicgames import talk")
            return f"talk.{kind.__name__}"
        home = "civicgames.core" if kind in vars(core).values() else kind.__module__
        self.imports.add(f"from {home} import {kind.__qualname__.split('.')[0]}")
        return kind.__qualname__
