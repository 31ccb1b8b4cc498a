"""A seat is told all that it saw, and nothing else."""

from random import Random

import attrs
import pytest

from civicgames import adapters, deckmocracy
from civicgames.testing.twinning import twin_steps
from tests.adapters import encoded_meeting
from tests.adapters.drivers import altered, env_at, every_table, in_turn, load, state_at, variety
from tests.support import DEEP, every_game, steps

LONGEST = 10**6 if DEEP else 100


def pettingzoo_shows(game, players, **setup):
    env = adapters.pettingzoo.env(game, players, render_mode="ansi", **setup)

    def shown(match, seat):
        agent = env_at(env, match).possible_agents[seat]
        return {name: part.tobytes() for name, part in env.observe(agent).items()} | {
            "selection": env.agent_selection,
            "infos": dict(env.infos),
            "rewards": dict(env.rewards),
            "terminations": dict(env.terminations),
            "render": env.render(),
        }

    return shown


def openspiel_shows(game, players, **setup):
    spiel = load(game, players, **setup)

    def shown(match, seat):
        state = state_at(spiel, match)
        sample = state.resample_from_infostate(seat, Random(0).random)
        return {
            "information state": state.information_state_string(seat),
            "information tensor": state.information_state_tensor(seat),
            "observation": state.observation_string(seat),
            "observation tensor": state.observation_tensor(seat),
            "mask": state.legal_actions_mask(seat),
            "player": state.current_player(),
            "returns": state.returns(),
            "sample": sample.position,
        }

    return shown


both = pytest.mark.parametrize("adapter", [pettingzoo_shows, openspiel_shows])


def leaks(adapter, game, players, seed=0, **setup):
    """The names of what differed for a seat when only its secrets did."""
    shown, rng, found, twins = adapter(game, players, **setup), Random(seed), set(), 0
    whole = in_turn(game, players, seed, LONGEST, **setup)
    for match in [whole.at(1), *steps(whole, 12 if DEEP else 2)[1:]]:
        for seat in {rng.randrange(players), *game.to_act(match.state)[:1]}:
            *_, twin = twin_steps(match, seat, rng)
            twins += twin != match
            real, other = shown(match, seat), shown(twin, seat)
            found |= {name for name in real if real[name] != other[name]}
    assert twins
    return found


@both
@every_table
def test_changing_a_seats_secrets_changes_nothing_that_it_is_shown(adapter, game, players):
    assert leaks(adapter, game, players) == set()


@both
@every_game
@pytest.mark.parametrize("seed", range(10 if DEEP else 1))
def test_nor_with_other_rules_and_packs(adapter, game, seed):
    assert leaks(adapter, game, 4, seed, **variety(game, 4, seed)) == set()


def peeking_view(state, seat, *, recall=False):
    view = deckmocracy.view(state, seat, recall=recall)
    neighbour = deckmocracy.view(state, ((seat or 0) + 1) % view.players)
    return attrs.evolve(view, trump_card=(*neighbour.hand, view.trump_card)[0])


def test_a_view_that_peeks_is_caught():
    leaky = altered(deckmocracy, view=peeking_view, sample_state=lambda view, rng: None)
    assert leaks(pettingzoo_shows, leaky, 3) == {"observation", "render"}
    assert leaks(openspiel_shows, leaky, 3) == {
        "information state",
        "information tensor",
        "observation",
        "observation tensor",
    }


def test_a_mask_that_depends_on_a_secret_is_caught():
    def legal_actions(state, seat):
        actions = encoded_meeting.legal_actions(state, seat)
        odd = state.setup.deal["deck"][-1] < state.setup.deal["deck"][-2]
        return actions[:2] if odd else actions

    def shows(adapter):
        leaky = altered(encoded_meeting, legal_actions=legal_actions)
        return lambda game, players: adapter(leaky, players)

    assert leaks(shows(pettingzoo_shows), encoded_meeting, 5) == {"action_mask"}
    assert leaks(shows(openspiel_shows), encoded_meeting, 5) == {"mask"}


def forgetful(game, players, seed=0, **setup):
    """Fork a game, play both lines alike, and give the seats that could tell and then could not.

    A seat can tell from its own move, from an observation, or from a public event.
    """
    spiel, rng, found, forks = load(game, players, **setup), Random(seed), set(), 0
    match = in_turn(game, players, seed, LONGEST, **setup)
    ids = [spiel.to_id(action) for action in match.actions]
    chosen = rng.sample(range(len(ids)), min(len(ids), 60 if DEEP else 8))
    state = state_at(spiel, match.at(0))
    for step, made in enumerate(ids):
        others = [each for each in state.legal_actions() if each != made]
        if others and step in chosen:
            forks += 1
            knowing, watched = {state.current_player()}, {state.current_player()}
            watched.add(rng.randrange(players))
            one, other = state.child(made), state.child(rng.choice(others))
            for following in [*ids[step + 1 : step + (40 if DEEP else 10)], None]:
                for seat in watched:
                    if one.position.events != other.position.events or (
                        one.observation_string(seat) != other.observation_string(seat)
                    ):
                        knowing.add(seat)
                    alike = one.information_state_string(seat) == other.information_state_string(
                        seat
                    )
                    if seat in knowing and alike:
                        found.add((step, seat))
                if following not in other.legal_actions():
                    break
                one.apply_action(following)
                other.apply_action(following)
        state.apply_action(made)
    assert forks
    return found


@every_table
def test_a_seat_never_forgets_what_it_did_or_saw(game, players):
    assert forgetful(game, players) == set()


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("seed", range(10 if DEEP else 3))
def test_nor_does_it_forget_with_other_rules_and_packs(game, seed):
    assert forgetful(game, 4, seed, **variety(game, 4, seed)) == set()


def test_a_seat_that_forgets_is_caught():
    def view(state, seat, *, recall=False):
        return attrs.evolve(encoded_meeting.view(state, seat), minutes=())

    assert forgetful(encoded_meeting, 3) == set()
    assert forgetful(altered(encoded_meeting, view=view), 3)
