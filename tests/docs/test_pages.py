"""The manual's examples run, its links lead somewhere, and the tests that it names exist."""

import re

import pytest

from civicgames import load_pack
from tests.docs.running import run_examples
from tests.support import ROOT, code_blocks

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_blocks(page)], ids=lambda p: p.stem
)
def test_the_examples_run(page, monkeypatch, tmp_path):
    run_examples(page, code_blocks(page), monkeypatch, tmp_path / "examples")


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
