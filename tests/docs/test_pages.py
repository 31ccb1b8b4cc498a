"""The manual's examples run, its links lead somewhere, and the tests that it names exist."""

import re
import sys
from types import ModuleType

import pytest
from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from civicgames import load_pack
from tests.support import ROOT, code_blocks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_blocks(page)], ids=lambda p: p.stem
)
def test_the_examples_run(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    for block in code_blocks(page):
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


def test_every_whole_pack_in_the_manual_loads(tmp_path):
    blocks = [block for page in PAGES for block in code_blocks(page, "toml")]
    packs = [block for block in blocks if block.startswith("game =")]
    assert packs
    for text in packs:
        (tmp_path / "pack.toml").write_text(text, encoding="utf-8")
        load_pack(tmp_path / "pack.toml")


@pytest.mark.parametrize(
    "page",
    [*PAGES, *sorted(ROOT.glob("tests/*/README.md"))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_links_and_named_tests_exist(page):
    text = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            anchors = {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}
            assert anchor in anchors
    sources = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py")
    )
    assert [
        name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in sources
    ] == []
