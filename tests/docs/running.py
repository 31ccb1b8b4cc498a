"""Running the examples of a page of the manual."""

import linecache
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
    for number, block in enumerate(blocks, 1):
        name = f"<{page}, example {number}>"  # Hypothesis and tracebacks read the source by it.
        monkeypatch.setitem(linecache.cache, name, (len(block), None, block.splitlines(True), name))
        exec(compile(block, name, "exec"), vars(module))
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
