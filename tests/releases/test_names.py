"""What a release's manual names keeps its place and its signature, or the changelog says so."""

import ast
import re
import shutil

import griffe
import pytest

from tests.releases.released import changes_since, pages
from tests.support import ROOT

pytestmark = pytest.mark.slow


def load(folder):
    loader = griffe.GriffeLoader(search_paths=[folder / "src"], allow_inspection=False)
    return loader.load("civicgames")


def names_in_code(text):
    """Every word in a code block or a code span."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", text))))


def hide_what_is_not_shown(module, shown, documented):
    """griffe takes every module for public, and every name in an `__all__`."""
    for name, member in module.members.items():
        if not member.is_alias and member.is_module:
            member.public = any(f"{path}.".startswith(f"{member.path}.") for path in documented)
            hide_what_is_not_shown(member, shown, documented)
        elif module.path in documented and name not in shown:
            member.public = False


def is_constant(expression):
    try:
        ast.literal_eval(str(expression))
    except (ValueError, SyntaxError):
        return False
    return True


def breaks(release, today):
    """Each break that griffe finds, with the names that could stand for it in the changelog."""
    manual = "\n".join(page.read_text(encoding="utf-8") for page in pages(release))
    old, shown = load(release), names_in_code(manual)
    hide_what_is_not_shown(old, shown, set(re.findall(r"(?m)^::: (\S+)", manual)))
    for found in griffe.find_breaking_changes(old, load(today)):
        before = found.old_value
        if found.kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE and not is_constant(before):
            continue  # It was only worked out in another way.
        if found.kind is griffe.BreakageKind.CLASS_REMOVED_BASE or found.obj.name not in shown:
            continue
        if ".State." in found.obj.path and found.obj.name not in ("setup", "phase", "events"):
            continue
        name = before.name if isinstance(before, griffe.Parameter) else found.obj.name
        yield name, f"{found.obj.path}: {name}: {found.kind.value}"


def test_the_changelog_names_every_break_in_what_the_manual_shows(release, version):
    named = names_in_code(changes_since(version))
    assert [what for name, what in breaks(release, ROOT) if name not in named] == []


def test_a_lost_name_and_a_changed_default_are_found(release, tmp_path):
    shutil.copytree(release / "src", tmp_path / "src")
    for path in tmp_path.rglob("*.py"):
        text = path.read_text(encoding="utf-8").replace("def undo(", "def take_back(")
        text = text.replace("recall: bool = False", "recall: bool = True")
        path.write_text(text, encoding="utf-8")
    assert {name for name, _ in breaks(release, tmp_path)} == {"undo", "recall"}
