"""`civicgames schema`, through json-schema-to-typescript, to a client that strict `tsc` accepts."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import get_args

import attrs
import pytest

from civicgames import GAMES, Narrator, Refusal, talk, to_data
from tests.support import every_game, finished, steps
from tests.talk.tables import talkative

pytestmark = pytest.mark.slow

ROOTS = "Action, Conversation, Event, Form, Outcome, Pack, Refusal, Remark, Rules, View"


def run(*command, folder, check=True):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    npm, folder = shutil.which("npm"), tmp_path_factory.mktemp("typescript")
    assert npm, "These tests need Node's `npm` on the PATH."
    shutil.copy(Path(__file__).with_name("package.json"), folder)
    flags = ("--no-package-lock", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund")
    run(npm, "install", *flags, folder=folder)
    return folder


@cache
def generate(project, game):
    """The names that the schema defines, and the TypeScript made from it."""
    schema = run(sys.executable, "-m", "civicgames", "schema", game.NAME, folder=project).stdout
    (project / f"{game.NAME}.json").write_text(schema, encoding="utf-8")
    types = run(project / "node_modules/.bin/json2ts", f"{game.NAME}.json", folder=project).stdout
    (project / f"{game.NAME}.ts").write_text(types, encoding="utf-8")
    return {json.loads(schema)["title"], *json.loads(schema)["$defs"]}, types


def errors(project, game, **clients):
    """What strict `tsc` says of each client."""
    generate(project, game)
    for name, source in clients.items():
        text = f'import type {{ {ROOTS} }} from "./{game.NAME}";\n{source}\n'
        (project / f"{name}.ts").write_text(text, encoding="utf-8")
    flags = ("--strict", "--noEmit", "--pretty", "false")
    files = [f"{name}.ts" for name in clients]
    done = run(project / "node_modules/.bin/tsc", *flags, *files, folder=project, check=False)
    found = re.findall(r"^(\w+)\.ts\(.*?error (.*)", done.stdout, re.MULTILINE)
    assert bool(found) == bool(done.returncode), done.stdout + done.stderr
    return {file: " ".join(text for each, text in found if each == file) for file, _ in found}


def members(union):
    return get_args(union) or (union,)


def switch(name, kinds):
    """A function that reads every field of each kind, and compiles only if none is left over."""
    cases = ""
    for kind in kinds:
        fields = ", ".join(f"it.{field.name}" for field in attrs.fields(kind))
        cases += f'case "{kind.__name__}": return [{fields}];\n'
    return (
        f"export function read{name}(it: {name}): unknown[] {{\n"
        f"const tag = it.type;\nswitch (tag) {{\n{cases}"
        "default: { const missed: never = tag; return missed; }\n}}\n"
    )


def constant(kind, data):
    return f"export const some{kind}s: {kind}[] = {json.dumps(data)};\n"


@every_game
def test_every_type_is_declared_once_under_its_own_name(game, project):
    names, types = generate(project, game)
    declared = re.findall(r"^export (?:type|interface) (\w+)", types, re.MULTILINE)
    assert sorted(declared) == sorted(names)
    assert not [name for name in declared if name[-1].isdigit()]
    assert not re.search(r": (unknown|any)\b", types)
    open_maps = re.findall(r"(\w+)\??: \{\s+(?:\[k: string\]: \{\s+)?\[k: string\]: (\w+)", types)
    assert set(open_maps) == {("value", "number"), ("translations", "string")}
    assert len(open_maps) == len(re.findall(r"\[k: string\]: \w+", types))
    for name in ("Action", "Event"):
        kinds = [kind.__name__ for kind in members(getattr(game, name))]
        union = re.search(rf"^export type {name} =([^;]*);", types, re.MULTILINE)[1]
        assert re.findall(r"\w+", union) == kinds
        for kind in kinds:
            assert f'export interface {kind} {{\n  type: "{kind}";' in types


def test_other_unions_are_named_and_fields_keep_their_documentation(project):
    _, types = generate(project, GAMES["keepit"])
    assert "effects?: Effect[];" in types
    assert re.search(r"\* Whose term it is\.\s+\*/\s+president: number;", types)


@every_game
def test_a_client_compiles_with_exhaustive_switches_and_real_data(game, project):
    matches = [finished(game), finished(game, varied=True)]
    views = [
        then.view(seat, recall=seat == 1)
        for match in matches
        for then in steps(match, 6)
        for seat in (None, 0, 1)
    ]
    data = {
        "View": views,
        "Action": [action for match in matches for action in match.actions],
        "Event": [event for match in matches for event in match.events],
        "Outcome": [match.outcome for match in matches],
        "Rules": [{}, *(match.view(None).rules for match in matches)],
        "Pack": [match.view(None).pack for match in matches],
        "Refusal": [Refusal("not-your-turn", "Wait.")],
        "Remark": [said.remark for said in talkative(game.NAME).conversation(0).remarks],
        "Conversation": [then.conversation(0) for then in steps(talkative(game.NAME), 3)],
        "Form": list(filter(None, (Narrator(game, view).form(view) for view in views))),
    }
    client = switch("Action", members(game.Action)) + switch("Event", members(game.Event))
    client += switch("Remark", members(talk.Remark))
    client += "".join(constant(kind, list(map(to_data, each))) for kind, each in data.items())
    assert errors(project, game, client=client) == {}


@every_game
def test_a_missed_case_or_a_wrong_field_does_not_compile(game, project):
    action, view = to_data(finished(game).actions[0]), to_data(finished(game).view(0))
    *actions, last_action = members(game.Action)
    *events, last_event = members(game.Event)
    faults = {
        "missed_action": (switch("Action", actions), f'"{last_action.__name__}"'),
        "missed_event": (switch("Event", events), f'"{last_event.__name__}"'),
        "unknown_tag": (constant("Action", [action | {"type": "Cheat"}]), "Cheat"),
        "wrong_type": (constant("Action", [action | {"seat": "0"}]), "'string'"),
        "extra_field": (constant("Action", [action | {"bribe": 1}]), "bribe"),
        "missing_field": (constant("Action", [{"type": action["type"]}]), "not assignable|missing"),
        "wrong_phase": (constant("View", [view | {"phase": "lunch"}]), "lunch"),
        "no_such_field": ("export const peek = (view: View) => view.deal;", "deal"),
        "spectator": ("export const seat = (view: View): number => view.seat;", "null"),
    }
    found = errors(project, game, **{name: source for name, (source, _) in faults.items()})
    assert set(found) == set(faults)
    for name, (_, cause) in faults.items():
        assert re.search(cause, found[name]), found[name]
