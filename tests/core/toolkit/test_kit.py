from types import SimpleNamespace

import attrs
import pytest

from civicgames import Refusal, SetupError, house_rule, keepit
from civicgames.core import Toolkit
from civicgames.core.toolkit.kit import FIELD_OF_MEMBER, required
from tests.docs import town_meeting
from tests.support import every_game


@every_game
def test_a_toolkit_holds_the_members_that_its_game_offers(game):
    toolkit = Toolkit.of(game)
    offered = {member: field for member, field in FIELD_OF_MEMBER.items() if hasattr(game, member)}
    assert len(offered) >= 17
    for member, field in offered.items():
        assert getattr(toolkit, field) is getattr(game, member)
    assert Toolkit.of(game) is toolkit


def test_fallbacks_are_filled_in_and_what_is_missing_is_named():
    toolkit = Toolkit.of(town_meeting)
    assert toolkit.revision == 1
    assert toolkit.shipped_packs() == (town_meeting.default_pack(),)
    assert toolkit.default_action(None, "ab") == "a"
    assert toolkit.likely_state is town_meeting.sample_state
    with pytest.raises(SetupError, match="This needs the game to have `heuristic`"):
        required(toolkit.heuristic, "heuristic", town_meeting, "This")


def test_a_game_of_ones_own_may_gain_a_member():
    game = SimpleNamespace(**vars(town_meeting))
    assert Toolkit.of(game).heuristic is None
    game.heuristic = min
    assert Toolkit.of(game).heuristic is min


def changed_fields(game):
    base, derived = (attrs.asdict(Toolkit.of(each), recurse=False) for each in (keepit, game))
    return {name for name in base if base[name] is not derived[name]}


def test_a_house_rule_drops_only_what_describes_the_rules_that_it_changes():
    assert changed_fields(house_rule(keepit, "same")) == {"words"}
    rescored = house_rule(keepit, "rescored", outcome=keepit.outcome)
    assert changed_fields(rescored) == {"words", "reasons", "appraise", "score_bounds"}
    assert not hasattr(rescored, "appraise")
    strict = house_rule(keepit, "strict", refuse=lambda view, action: Refusal("no", "No."))
    assert changed_fields(strict) == {"words", "refusals", "likely_state", "secrets"}
