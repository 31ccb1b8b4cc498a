"""Programs and files from a release keep working. Never change a fixture to make these pass."""

import json
import os
import subprocess
import sys

import pytest

from civicgames import Match, deckmocracy, load_pack
from tests.platforms import fingerprints, vectors
from tests.platforms.fingerprints import FIXTURES
from tests.support import every_game


def test_digests_seeded_games_golden_records_and_move_trees_are_as_pinned():
    assert fingerprints.fingerprints() == json.loads((FIXTURES / "fingerprints.json").read_text())


@pytest.mark.slow
@every_game
def test_action_ids_and_features_are_as_pinned(game):
    for pinned in json.loads(vectors.PINNED.read_text())[game.NAME]:
        table = pinned["table"]
        assert vectors.hashes(game.NAME, table) == pinned["hashes"], table


@pytest.mark.parametrize("seed", ["1", "4242"])
def test_they_are_the_same_under_other_hash_seeds(seed):
    environment = os.environ | {"PYTHONHASHSEED": seed}
    subprocess.run([sys.executable, fingerprints.__file__], env=environment, check=True)


@every_game
def test_format_1_records_open_whole(game):
    for name, is_over in [(f"{game.NAME}.json", True), (f"{game.NAME}-embedded.json", False)]:
        text = (FIXTURES / "record-1" / name).read_text()
        match, data = Match.from_json(text), json.loads(text)
        assert (match.outcome is not None, match.step) == (is_over, len(data["actions"]))
        assert (match.state.setup.pack == game.default_pack()) == is_over
        assert match.meta == data["meta"] != {}
        assert Match.from_json(match.to_json()) == match


@every_game
def test_format_1_packs_open_whole(game):
    embedded = Match.from_json((FIXTURES / "record-1" / f"{game.NAME}-embedded.json").read_text())
    assert load_pack(FIXTURES / "pack-1" / f"{game.NAME}.json") == embedded.state.setup.pack
    typed = load_pack(FIXTURES / "pack-1" / f"{game.NAME}.toml")
    assert typed.digest == json.loads((FIXTURES / "pack-1" / "digests.json").read_text())[game.NAME]


def test_greek_names_give_the_ids_that_a_released_record_holds():
    match = Match.from_json((FIXTURES / "record-1" / "greek.json").read_bytes())
    assert match.view(None).open_objectives == ("ελευθερία-του-τύπου", "δημοψηφισμα-τησ-πολησ")
    typed, embedded = load_pack(FIXTURES / "pack-1" / "greek.toml"), match.state.setup.pack
    assert (typed.digest, typed.objectives[-2:]) == (embedded.digest, embedded.objectives[-2:])


def test_a_format_1_campaign_opens_whole():
    campaign = deckmocracy.Campaign.from_json((FIXTURES / "campaign-1.json").read_bytes())
    assert (campaign.next_game, len(campaign.created), campaign.teams) == (6, 6, 2)
    assert len(campaign.new_game().setup.pack.objectives) == 30


@pytest.mark.slow
def test_records_survive_a_trip_through_javascript():
    script = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    for path in sorted((FIXTURES / "record-1").iterdir()):
        match = Match.from_json(path.read_bytes())
        text = subprocess.check_output(["node", "-e", script], input=match.to_json().encode())
        back = Match.from_json(text)
        assert (back, back.meta, back.cursor) == (match, match.meta, match.cursor)


@every_game
def test_a_stored_workbook_still_means_what_it_did(game):
    """Its cells hold every sentence for an effect or a condition, so a reworded one fails here."""
    digests = json.loads((FIXTURES / "workbook-1" / "digests.json").read_text())
    assert load_pack(FIXTURES / "workbook-1" / f"{game.NAME}.xlsx").digest == digests[game.NAME]
