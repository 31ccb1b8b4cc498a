import attrs
import pytest

from tests.support import every_game, finished, steps

pytestmark = every_game


@pytest.mark.parametrize("varied", [False, True])
@pytest.mark.parametrize("size", [0, -1])
def test_actions_have_fixed_ids_and_features_fixed_shapes(game, size, varied):
    players = game.PLAYERS[size]
    match = finished(game, players, varied=varied)
    table = players, match.state.setup.rules, match.state.setup.pack
    spaces = [game.all_actions(*table, seat) for seat in range(players)]
    assert [attrs.evolve(action, seat=1) for action in spaces[0]] == list(spaces[1])
    everything = {action for space in spaces for action in space}
    assert len(everything) == players * len(spaces[0])
    assert match.step <= game.max_moves(*table)
    lowest, highest = game.score_bounds(*table)
    assert lowest <= min(match.outcome.scores) <= max(match.outcome.scores) <= highest
    shapes = set()
    for moment in steps(match, 20):
        assert set(game.legal_actions(moment.state)) <= everything
        for view in (moment.view(0, recall=True), moment.view(None)):
            features = game.features(view)
            shapes.add(tuple((name, len(part)) for name, part in features.items()))
            assert all(0 <= min(part) <= max(part) <= 1 for part in features.values() if part)
    assert len(shapes) == 1


def test_the_features_determine_the_legal_actions(game):
    seen = {}
    for seed in range(3):
        for moment in steps(finished(game, seed=seed), 40):
            for seat in game.to_act(moment.state):
                key = str(game.features(moment.view(seat, recall=True)))
                legal = set(game.legal_actions(moment.state, seat))
                assert seen.setdefault(key, legal) == legal
