"""Loading a module when it is first needed, so that a game's rules load none of its tools."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def load(path: str) -> Any:
    """The object at a path such as `"civicgames.core.deal:Deal"`."""
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)


def lazy_exports(
    package: str, names_by_module: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package that imports some names on first use.

    Args:
        package: The package's `__name__`.
        names_by_module: For each module within the package, the names that it exports, with
            spaces between them.
    """
    scope = vars(sys.modules[package])
    modules = {name: module for module, names in names_by_module.items() for name in names.split()}

    def get(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        scope[name] = load(f"{package}.{modules[name]}:{name}")
        return scope[name]

    return get, lambda: sorted({*scope, *modules})
