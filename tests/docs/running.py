"""Running the examples of a page of the manual."""

import sys
from types import ModuleType

from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test


def run_examples(page, blocks, monkeypatch, folder):
    """Run blocks of code as one module, in a new folder, and then the tests that they define."""
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("MPLBACKEND", "agg")
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    for block in blocks:
        exec(compile(block, str(page), "exec"), vars(module))
    for name, value in list(vars(module).items()):
        if getattr(value, "__module__", None) != "example":
            continue
        if name.startswith("test_"):
            value()
        elif isinstance(value, type) and issubclass(value, RuleBasedStateMachine):
            run_state_machine_as_test(
                value, settings=settings(max_examples=5, stateful_step_count=8)
            )
    return module
