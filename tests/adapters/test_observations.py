"""The features show the public choices, and keeping work between steps changes no number."""

import cProfile
import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from attrs import evolve
from pettingzoo.test import api_test

from civicgames import Deal, Match, SetupError, adapters, deckmocracy, eupg, keepit, ontheboard
from civicgames.adapters.encoding import Encoding
from civicgames.core import Choice, clockwise
from civicgames.core.toolkit.features import HALF_WAY, Notebook
from tests.adapters.drivers import altered, env_at, in_turn, load, state_at, variety
from tests.support import DEEP, every_game, play_on, steps

env = adapters.pettingzoo.env
pytestmark = pytest.mark.filterwarnings("ignore:Observation ", "ignore:reset.. ignores")


def seen(match, seat=0):
    return match.game.features(match.view(seat, recall=True))


def ones(numbers, width):
    """The line and column of each number that is not 0."""
    return {divmod(place, width) for place, number in enumerate(numbers) if number}


def counts(numbers, players):
    """A record as a count for each pair of seats."""
    pairs = ones(numbers, players)
    shares = {(seat, other): numbers[seat * players + other] for seat, other in pairs}
    return {pair: round(HALF_WAY * share / (1 - share)) for pair, share in shares.items()}


def only_recall_tells_apart(one, other, seat=0):
    table, other_table = (match.game.features(match.view(seat)) for match in (one, other))
    return table == other_table and seen(one, seat) != seen(other, seat)


def test_keep_it_shows_who_opposed_a_card():
    start = Match.start(keepit, 3, seed=0)
    (president,) = start.to_act
    card = start.view(president).hand[0]
    presented, voters = start.play(keepit.Present(president, card)), clockwise(president, 3)

    def voted(*choices):
        match = presented
        for seat, choice in zip(voters, choices, strict=True):
            match = match.play(keepit.Vote(seat, Choice(choice)))
        return match

    one, other = voted("yes", "yes", "no"), voted("yes", "no", "yes")
    assert only_recall_tells_apart(one, other, president)
    assert counts(seen(one)["opposed"], 3) == {(voters[2], president): 1}


def test_on_the_board_shows_whether_a_law_fell_in_parliament_or_was_trashed():
    told = 0
    for match in steps(in_turn(ontheboard, 4, seed=1), 200):
        for submit in ontheboard.legal_actions(match.state):
            if isinstance(submit, ontheboard.Submit):
                fell = match.play(submit)
                if fell.state.phase == "parliament":
                    fell = fell.play(ontheboard.Pass(submit.seat))
                if submit.law in fell.view(None).defeated:
                    trashed = match.play(ontheboard.Trash(submit.seat, submit.law))
                    assert only_recall_tells_apart(fell, trashed)
                    told += 1
    assert told


def test_eupg_shows_a_pass_that_a_placement_has_followed():
    told = 0
    for match in steps(in_turn(eupg, 4), 50):
        if match.state.phase == "debate" and len(match.to_act) > 1:
            placed = match.legal_actions(match.to_act[-1])[0]
            after_a_pass = match.play(eupg.Pass(match.to_act[0])).play(placed)
            assert only_recall_tells_apart(match.play(placed), after_a_pass)
            told += 1
    assert told


@pytest.mark.parametrize("players", [3, 4])
def test_eupgs_rows_agree_with_the_events(players):
    match = in_turn(eupg, players)
    rows, pack = seen(match), match.state.setup.pack
    party, opinion = pack.ids("parties").index, pack.ids("opinions").index
    proposer = {e.amendment: e.party for e in match.events if isinstance(e, eupg.AmendmentProposed)}
    placed = [event for event in match.events if isinstance(event, eupg.OpinionPlaced)]
    assert placed
    for name, side in (("backed", eupg.Side.SUPPORT), ("opposed", eupg.Side.OPPOSITION)):
        stands = {(party(e.party), party(proposer[e.amendment])) for e in placed if e.side is side}
        assert ones(rows[name], 4) == stands
    times = [rows["placed_at"][opinion(event.opinion)] for event in placed]
    assert times == [n / 12 for n in range(1, len(placed) + 1)]


def test_deckmocracys_rows_agree_with_the_events():
    match = in_turn(deckmocracy, 5)
    rows, card = seen(match), match.state.setup.pack.ids("concepts").index
    winners = [event.seat for event in match.events if isinstance(event, deckmocracy.TrickWon)]
    assert ones(rows["played_by"], 60) == {(play.seat, card(play.card)) for play in match.actions}
    times = [rows["played_at"][card(play.card)] for play in match.actions]
    assert times == [n / 60 for n in range(1, 61)]
    gave = Counter((play.seat, winners[n // 5]) for n, play in enumerate(match.actions))
    assert counts(rows["gave"], 5) == gave


@pytest.mark.parametrize("may_pass", [False, True])
def test_on_the_boards_rows_agree_with_the_votes(may_pass):
    match = in_turn(ontheboard, 4, rules=ontheboard.Rules(may_pass=may_pass))
    rows, laws = seen(match), match.state.setup.pack.ids("laws")
    assert match.votes
    for choice, record in (("yes", "backed"), ("no", "opposed")):
        cast = [(s, vote) for vote in match.votes for s in range(4) if vote.choices[s] == choice]
        assert counts(rows[record], 4) == Counter((s, vote.proposers[0]) for s, vote in cast)
        cards = {(s, laws.index(vote.card)) for s, vote in cast}
        assert ones(rows[f"voted_{choice}"], len(laws)) == cards
    fell = [event for event in match.events if isinstance(event, ontheboard.LawDefeated)]
    stages = {(list(ontheboard.Stage).index(e.stage), laws.index(e.law)) for e in fell}
    assert ones(rows["fell_at"], len(laws)) == stages
    assert any(rows.get("passed_at", ())) == may_pass


def keep_its_records(match):
    """Each seat's record toward each other, from the public events alone."""
    records, owners, bill = Counter(), {}, None
    for event in match.events:
        match event:
            case keepit.CardPresented(card=bill, owner=owner):
                owners[bill] = owner
            case keepit.LawPassed(card=card, owner=owner) | keepit.LawSeized(card=card, seat=owner):
                owners[card] = owner
            case keepit.PowerUsed(power="veto" | "block" | "repeal" | "seize"):
                records["struck", event.seat, owners[event.card or bill]] += 1
            case keepit.VoterBarred():
                records["barred", event.seat, event.voter] += 1
            case keepit.SuccessorNamed():
                records["elected", event.seat, event.successor] += 1
            case keepit.ElectionCounted():
                records.update(("elected", *ballot) for ballot in enumerate(event.ballots))
            case keepit.VoteCalled(motion=motion) if motion.question == "accusation":
                records["accused", motion.mover, motion.accused] += 1
            case keepit.VoteCounted(motion=motion) if motion.question == "accusation":
                names = {"yes": "condemned", "no": "acquitted"}
                records.update((names.get(v), s, motion.accused) for s, v in enumerate(event.votes))
            case keepit.VoteCounted(motion=motion) if motion.question in ("card", "override"):
                names, votes = {"yes": "backed", "no": "opposed"}, enumerate(event.votes or ())
                records.update((names.get(v), s, owners[bill]) for s, v in votes)
    return {key: count for key, count in records.items() if None not in key}


def eventful_keep_it(players, seed):
    """A game under generated rules and cards, in which most votes carry.

    Some have the shipped cards instead, with those that allow an override dealt first.
    """
    rng, setup = Random(seed), variety(keepit, players, seed)
    if seed % 5 == 0:
        laws = keepit.default_pack().laws
        first = [law.id for law in laws if any({"veto", "override"} & {*s} for s in law.settings)]
        setup = {"deal": Deal(laws=first)}
    match = Match.start(keepit, players, seed=seed, **setup)
    while match.to_act and match.step < 300:
        listed = match.legal_actions(match.to_act[0])
        yes = [each for each in listed if getattr(each, "choice", None) == "yes"]
        match = match.play(rng.choice(yes if yes and rng.random() < 0.6 else listed))
    return match


def test_keep_its_rows_agree_with_the_events():
    """Memories do not say what a vote was on, and the events do."""
    questions, kinds = set(), set()
    for seed in range(200 if DEEP else 40):
        players = keepit.PLAYERS[seed % 4]
        match = eventful_keep_it(players, seed)
        setup, notebook = match.state.setup, Notebook()
        encoding = Encoding(keepit, players, setup.rules, setup.pack)
        for now in map(match.at, range(match.step + 1)):
            counted = [each for each in now.state.events if isinstance(each, keepit.VoteCounted)]
            if counted and any(counted[-1].motion.weights):
                vector = encoding.vector(now.view(None, recall=True), notebook)
                motion, votes = counted[-1].motion, counted[-1].votes or ()
                cast = {(s, list(Choice).index(vote)) for s, vote in enumerate(votes) if vote}
                assert ones(vector[encoding.parts["last_vote"]], 3) == cast
                said = vector[encoding.parts["last_motion"]].nonzero()[0]
                assert list(keepit.Question)[said[0]] is motion.question
                assert said[1] - len(keepit.Question) == motion.mover
                if motion.card:
                    cards = encoding.pack.ids("laws")
                    assert cards[said[-1] - len(keepit.Question) - 2 * players] == motion.card
                assert vector[encoding.parts["last_secret_totals"]].any() == (not votes)
                questions.add(motion.question)
        rows, expected = seen(match, seat=None), keep_its_records(match)
        names = "backed opposed condemned acquitted accused barred elected struck"
        found = {(n, *at): c for n in names.split() for at, c in counts(rows[n], players).items()}
        assert found == expected
        kinds |= {name for name, *_ in expected}
    assert questions == set(keepit.Question)
    assert kinds == set(names.split())


@every_game
def test_every_adapter_shows_the_same_features_by_default(game):
    match = in_turn(game, 4, moves=70)
    made = env_at(env(game, 4), match)
    vector = made.observe("player_1")["observation"]
    assert adapters.gymnasium.env(game, 4).parts == made.parts
    for name, numbers in seen(match, seat=1).items():
        assert np.array_equal(vector[made.parts[name]], np.float32(numbers))
    spiel = pickle.loads(pickle.dumps(load(game, 4)))
    assert np.array_equal(state_at(spiel, match).information_state_tensor(1), vector)


@every_game
def test_a_varied_table_passes_the_api_test_and_the_info_keeps_its_keys(game):
    made = env(game, 4, **variety(game, 4, 0))
    api_test(made, num_cycles=10_000 if DEEP else 40)
    match = in_turn(game, 3)
    made = env_at(env(game, 3), match.at(0))
    for action in match.actions:
        assert list(made.infos.values()) == [{"score": 0, "won": False}] * 3
        made.step(made.to_id(action))
    assert [info["score"] for info in made.infos.values()] == list(match.outcome.scores)
    assert [list(info) for info in made.infos.values()] == [["score", "won"]] * 3


def pinned(game):
    """Each way to pin the layout, as a function from a version to the length of a vector."""
    view, (name,) = Match.start(game, 4, seed=0).view(0), adapters.openspiel.register(game)
    return [
        lambda n: sum(map(len, game.features(view, version=n).values())),
        lambda n: env(game, 4, version=n).state_space.shape[0] // 4,
        lambda n: adapters.gymnasium.env(game, 4, version=n).observation_space.shape[0],
        lambda n: pyspiel.load_game(name, {"version": n}).observation_tensor_size(),
    ]


@every_game
def test_version_2_is_the_default_and_version_1_is_refused_with_the_upgrade_step(game):
    for length in pinned(game):
        assert length(2) == load(game, 4).observation_tensor_size()
        with pytest.raises(SetupError, match="Pass version=2 and train again"):
            length(1)
        with pytest.raises(SetupError, match="version is 2, not 3"):
            length(3)


@pytest.mark.parametrize("version", [0, True, 2.0, "2", None])
def test_a_version_is_a_whole_number(version):
    for length in pinned(eupg)[:-1]:  # OpenSpiel checks the type of a parameter itself.
        with pytest.raises(SetupError, match="version is 2, not"):
            length(version)


@every_game
@pytest.mark.parametrize("seed", range(20 if DEEP else 1))
def test_nothing_depends_on_which_views_were_made_before(game, seed):
    """Forward along a game, and then to and fro among its branches, against fresh copies."""
    rng, setup = Random(seed), variety(game, 4, seed)
    main = in_turn(game, 4, seed, 150, **setup)
    forks = [play_on(main.at(rng.randrange(main.step)), 12, n) for n in range(6)]
    others = [line.at(rng.randint(0, line.step)) for line in [main, *forks] * 3]
    encoding, notebook = Encoding(game, 4, setup["rules"], setup["pack"]), Notebook()
    for match in [*steps(main, 40), *forks, *rng.sample(others, len(others))]:
        fresh = pickle.loads(pickle.dumps(match.state))
        for seat in (0, rng.choice([1, None])):
            view, expected = match.view(seat, recall=True), game.view(fresh, seat, recall=True)
            assert view == expected
            vector = encoding.vector(view, notebook)
            assert np.array_equal(vector, encoding.vector(expected, Notebook()))


@every_game
def test_an_observation_is_the_callers_to_keep_and_to_change(game):
    match = in_turn(game, 4, moves=80)
    made, kept = env_at(env(game, 4), in_turn(game, 4, seed=1)), []
    made.state()  # An earlier episode must leave nothing behind.
    env_at(made, match.at(0))
    for action in match.actions:
        for array in made.last()[0].values():
            array[:] = 7
        kept.append((made.agent_selection, made.last()[0]["observation"]))
        made.step(made.to_id(action))
    for step, (agent, vector) in list(enumerate(kept))[::8]:
        parts = seen(match.at(step), made.possible_agents.index(agent))
        assert np.array_equal(vector, np.concatenate(list(parts.values())).astype(np.float32))


def test_a_late_step_makes_no_more_calls_than_an_early_one():
    made, rng, calls = env(keepit, 8), Random(1), []
    made.reset(seed=0)
    while not made.terminations[made.agent_selection]:
        with cProfile.Profile() as profile:
            made.step(rng.choice(made.last()[0]["action_mask"].nonzero()[0].tolist()))
        calls.append(sum(entry.callcount for entry in profile.getstats()))
    assert len(calls) > 300
    assert sum(calls[-100:]) < 1.25 * sum(calls[:100])


def test_the_match_keeps_up_whenever_it_is_asked_for():
    match = in_turn(eupg, 4)
    made = env_at(env(eupg, 4), match.at(3))
    early = made.match
    for action in match.actions[3:]:
        made.step(made.to_id(action))
    assert (early, made.match, made.match.cursor) == (match.at(3), match, match.cursor)
    made.reset(seed=9)
    assert made.match == Match.start(eupg, 4, seed=9)


def test_features_of_your_own_are_the_ones_used():
    made = env(altered(deckmocracy, features=lambda view: {"left": [view.draw_pile / 64]}), 4)
    made.reset(seed=0)
    assert made.last()[0]["observation"].tolist() == [0.75]


def test_a_view_of_your_own_that_forgets_is_believed():
    def view(state, seat, *, recall=False):
        whole = deckmocracy.view(state, seat, recall=True)
        return evolve(whole, recall=evolve(whole.recall, tricks=whole.recall.tricks[-1:]))

    match = in_turn(deckmocracy, 4, moves=12)
    made = env_at(env(altered(deckmocracy, view=view), 4), match.at(0))
    for action in match.actions:
        made.step(made.to_id(action))
        won = made.observe("player_0")["observation"][made.parts["recalled_won"]]
    assert won.sum() == 4
