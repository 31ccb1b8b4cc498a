"""The prompt, the refusals and the form offer only what can matter."""

import pytest

from civicgames import Match, Narrator
from civicgames import ontheboard as game
from tests.ontheboard.tables import random_line


@pytest.mark.parametrize("may_pass", [False, True])
def test_a_player_whose_laws_are_locked_is_told_to_trash_and_why(may_pass):
    seen = set()
    for seed in range(8):
        for _, state in random_line(4, seed, rules=game.Rules(may_pass=may_pass)):
            if state.phase is not game.Phase.AGENDA:
                continue
            view = game.view(state, game.to_act(state)[0])
            kinds = set(map(type, game.legal_actions(state, view.seat)))
            refusal = game.why_illegal(state, game.Vote(view.seat, "yes"))
            prompt = Narrator(game, view).prompt(view)
            assert prompt == refusal.message
            assert ("Submit or trash" in prompt) == (game.Submit in kinds)
            assert ("only be trashed" in prompt) == (game.Submit not in kinds)
            assert ("cannot be submitted until" in prompt) == (game.Submit not in kinds)
            assert ("may also pass" in prompt) == (game.Pass in kinds)
            seen.add(game.Submit in kinds)
    assert seen == {False, True}


@pytest.mark.parametrize(("players", "soft"), [(3, 4), (4, 2), (5, 4)])
def test_hard_power_is_offered_only_where_the_council_can_tie(players, soft):
    match = Match.start(game, players, seed=0)
    narrator = Narrator(game, match.view(0))
    powers = narrator.form(match.view(0)).fields[1]
    assert powers.value == f"soft-{soft}"
    while match.view(0).powers[0] is None:
        prompt = narrator.prompt(match.view(0))
        match = match.play(match.default_action(0))
    assert match.view(0).powers[0].soft == soft
    for text in (powers.help, narrator.how_to_play(), prompt):
        assert ("never ties" in text) == bool(players % 2)
    assert ("settles ties" in powers.help) != bool(players % 2)
