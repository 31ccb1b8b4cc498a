"""No clause can be in force and do nothing. A new effect is tried here without being listed."""

from random import Random

import pytest
from attrs import fields

from civicgames import Deal, keepit
from civicgames.core.base.annotations import members
from civicgames.keepit import Basis, Pack, Present, Threshold, Vote, VoteCounted, effects
from civicgames.keepit.laws.thresholds import TWO_THIRDS
from tests.keepit.table import law

BASE = keepit.Constitution()
CLAUSES = {each.name for each in fields(keepit.Constitution)} - {"powers", "provisions"}
EXAMPLES = {
    effects.VotesNeeded: effects.VotesNeeded(TWO_THIRDS),
    effects.Abolish: effects.Abolish("veto"),
    effects.Actions: effects.Actions(3),
    effects.RedrawSize: effects.RedrawSize(2),
}
"""For the effects that need an argument."""
IN_COMPANY = {
    "override": ([effects.Veto(), effects.Override()], [effects.Veto()]),
    "election": (
        [effects.Election(Threshold(of=Basis.CAST, ties_pass=True))],
        [effects.Election()],
    ),
    "term_limit": ([effects.Election(), effects.TermLimit(1)], [effects.Election()]),
    "terms_in_a_row": ([effects.Election(), effects.TermsInARow()], [effects.Election()]),
}
"""For a clause that acts only beside another: the effects of a law with it, and without."""


def example(kind):
    return EXAMPLES.get(kind) or kind()


def amended(law_effects):
    """The clauses to which these effects give other values than the base game's."""
    settings = [each for effect in law_effects for each in effect.settings().items()]
    return {clause: value for clause, value in settings if value != getattr(BASE, clause)}


def trials(clause):
    """Pairs of laws that differ in this clause alone."""
    pairs = [([example(kind)], []) for kind in members(effects.Effect)]
    if clause in IN_COMPANY:
        pairs = [IN_COMPANY[clause]]
    return [
        (one, other)
        for one, other in pairs
        if [name for name, _ in amended(one).items() - amended(other).items()] == [clause]
    ]


def play(law_effects, idle_effect, seed):
    """What happens at each move of a game that opens by passing this law."""
    others = [law(f"idle-{n}", idle_effect) for n in range(40)]
    pack = Pack(laws=(law("tried", idle_effect, *law_effects), *others))
    players = 4 + seed % 2
    state = keepit.new_game(players, pack=pack, deal=Deal.unshuffled(first=[0]))
    for move in (Present(0, "tried"), *(Vote(seat, "yes") for seat in range(players))):
        state = keepit.apply(state, move)
    rng = Random(seed)
    while legal := keepit.legal_actions(state):
        view = keepit.view(state, None)
        counts = [each for each in view.events if isinstance(each, VoteCounted)]
        results = [(each.tally.passed, each.votes) for each in counts]
        yield legal, results, view.scores, view.hand_sizes, view.open_hands
        keen = [
            each for each in legal if isinstance(each, Present) or each == Vote(each.seat, "yes")
        ]
        state = keepit.apply(state, rng.choice(keen if keen and rng.random() < 0.5 else legal))
    yield None


def changes_play(one, other, clause, games=20):
    idle = effects.Clockwise() if clause == "open_hands" else effects.ClosedHands()
    return any(
        here != there
        for seed in range(games)
        for here, there in zip(play(one, idle, seed), play(other, idle, seed), strict=True)
    )


@pytest.mark.parametrize("clause", sorted(CLAUSES))
def test_every_clause_changes_play(clause):
    assert trials(clause), "No effect sets this clause alone."
    for one, other in trials(clause):
        assert changes_play(one, other, clause), f"{one} is in force and does nothing."


def test_a_law_that_restates_a_base_rule_changes_no_play():
    assert not changes_play([effects.EveryoneVotes()], [], "leader_votes", games=2)


def test_every_effect_can_be_named_in_a_pack_and_sets_only_clauses():
    classes = {name: kind for name, kind in vars(effects).items() if isinstance(kind, type)}
    written = {
        name for name, kind in classes.items() if hasattr(kind, "settings") and name[0] != "_"
    }
    assert written == {kind.__name__ for kind in members(effects.Effect)}
    for kind in members(effects.Effect):
        assert example(kind).settings().keys() <= CLAUSES
