"""The engine and the naive referee agree at every move."""

from collections import Counter
from functools import cache
from itertools import cycle, product
from random import Random
from typing import get_args

from attrs import evolve

from civicgames import Deal, keepit
from civicgames.keepit import (
    Elect,
    EndTerm,
    NameSuccessor,
    Pack,
    Pass,
    Penalty,
    Present,
    Punishment,
    Rules,
    UsePower,
    Vote,
    VoteCounted,
)
from tests.keepit.referee import SAYS, Referee
from tests.support import DEEP

SHIPPED = keepit.default_pack()
COPIES = (1, 2)
THEMES = [
    ["open-government", "emergency-powers", "keep-your-word", "private-law", "bill-of-rights"],
    ["gag-rule", "equal-time", "freedom-of-speech", "keep-your-word", "obstruction", "upper-house"],
    ["chosen-heir", "mandate", "no-confidence", "gag-rule"],
    ["fast-track", "no-confidence", "mandate"],
    ["think-tank", "civil-service", "fast-track", "hundred-days", "unanimous-consent"],
    ["gag-rule", "equal-time", "consent-of-parliament"],
    ["chosen-heir", "term-limits", "long-parliament", "gag-rule"],
    ["free-elections", "conclave", "term-limits", "no-re-election", "mandate", "gag-rule"],
    ["private-law", "judicial-review", "land-reform", "handpicked-voters", "money-talks"],
    ["presidential-veto", "the-last-word", "tribune-of-the-people", "small-states", "strongman"],
    ["long-parliament", "early-dissolution", "dead-letters", "repeal", "eminent-domain"],
    [],
]
"""Laws that matter most when they meet. One such group goes on top of each deck."""

MOODS = [(0.8, 0), (0.8, 0.2), (0, 0), (0, 0.2), (0, 0.9)]
"""For each game: how keen players are to pass the theme's laws, and how often they do nothing."""

MUST_BE_SEEN = {
    "readings": ["offered reading agreed", "later reading agreed", "no reading agreed"],
    "accusations": ["found guilty", "acquitted", "admitted", "denied"],
    "punishments": [*Punishment, "own penalty", "term skipped", "vote lost as a punishment"],
    "naming": ["named", "named but barred"],
    "elections": ["elected", "elected but barred", "nobody elected"],
    "succession": ["another term", "another term forfeited", "everyone barred"],
    "powers": [*keepit.Power, "impeached", "flip refused"],
    "endings": list(keepit.REASONS),
    "moves": [move.__name__ for move in get_args(keepit.Action)],
}


def copies(cards):
    return [f"{card}-{copy}" for copy in COPIES for card in cards]


def repeating(part):
    """A law or a reading in which every power that costs a card is repeatable."""
    effects = [evolve(e, repeatable=True) if getattr(e, "cost", 0) else e for e in part.effects]
    if getattr(part, "readings", ()):
        part = evolve(part, readings=[repeating(each) for each in part.readings])
    return evolve(part, effects=effects)


@cache
def doubled_pack(repeatable=False):
    return Pack(
        laws=[
            evolve(
                repeating(law) if repeatable else law, id=card, contradicts=copies(law.contradicts)
            )
            for law in SHIPPED.laws
            for card in copies([law.id])
        ]
    )


def some_rules(rng, **options):
    variant, punishment = rng.random() < 0.3, rng.choice(list(Punishment))
    own = rng.choice([Punishment.NO_VOTE, Punishment.NO_ACTIONS, Punishment.NO_PRESIDENCY])
    return Rules(
        variant=variant,
        refill=variant and rng.random() < 0.5,
        must_act=rng.random() < 0.3,
        punishment=punishment,
        forfeit="Sing." if punishment is Punishment.FORFEIT else "",
        penalties=[Penalty("gag-rule-1", own)],
        **options,
    )


def some_deck(players, theme, rng):
    top = list(theme)
    others = [card for card in doubled_pack().ids("laws") if card not in top]
    rng.shuffle(others)
    top += others[:players]
    if rng.random() < 0.5:
        rng.shuffle(top)
    return top + others[players:]


def some_move(legal, view, theme, mood, rng):
    """Chance, tilted toward the theme, clear elections, barred heirs and late impeachments."""
    move, (keenness, laziness) = rng.choice(legal), mood
    presenting = [each for each in legal if isinstance(each, Present)]
    if presenting and rng.random() < keenness:
        return next((each for each in presenting if each.card in theme), presenting[0])
    if isinstance(move, Vote) and rng.random() < (max(keenness, 0.3) if view.bill else 0.3):
        return Vote(move.seat, "yes")
    if isinstance(move, Elect) and rng.random() < 0.6:
        return Elect(move.seat, view.term // 3 % view.players)
    if isinstance(move, NameSuccessor) and rng.random() < 0.5:
        return next((each for each in legal if each.successor in view.ineligible), move)
    impeach = UsePower(move.seat, "impeach")
    if impeach in legal and Pass(move.seat) in legal and rng.random() < keenness:
        return impeach if view.passed_this_term else Pass(move.seat)
    idle = [each for each in legal if isinstance(each, EndTerm | Pass)]
    return idle[0] if idle and rng.random() < laziness else move


def assert_same_table(view, referee):
    assert list(view.hand) == referee.hands[view.seat]
    assert list(view.scores) == referee.scores()
    assert (view.president, view.term) == (referee.president, len(referee.presidents))
    assert (view.laws_passed, view.draw_pile) == (referee.passed, len(referee.deck))
    assert (view.open_hands is not None) == referee.rule("open-hands", False)
    assert {law.card: (law.owner, law.reading, law.faceup) for law in view.laws} == {
        card: (owner, referee.reading[card], card in referee.faceup)
        for card, owner in referee.owners.items()
    }


def refereed_game(seed, any_time=False, in_debate=False, repeatable=False, theme=()):
    """Play one game before the referee, and count what happened in it."""
    rng, players = Random(seed), 2 + seed % 7
    theme = copies(theme or THEMES[seed % len(THEMES)])
    rules = some_rules(rng, powers_any_time=any_time, accuse_in_debate=in_debate)
    deck, first = some_deck(players, theme, rng), rng.randrange(players)
    deal = Deal.unshuffled(laws=deck, first=[first])
    state = keepit.new_game(players, deal=deal, rules=rules, pack=doubled_pack(repeatable))
    referee = Referee(players, deck, first, rules, repeatable)
    story, mood, counts = referee.play(), rng.choice(MOODS), []
    allowed, view = next(story), keepit.view(state, first)
    while legal := keepit.legal_actions(state):
        assert set(legal) == set(allowed), seed
        move = some_move(legal, view, theme, mood, rng)
        state, allowed = keepit.apply(state, move), story.send(move)
        view = keepit.view(state, move.seat)
        if not view.committed:
            assert_same_table(view, referee)
        referee.seen[type(move).__name__] += 1
        counts += [
            (
                event.tally.yes,
                event.tally.no,
                event.tally.abstain,
                event.tally.needed,
                event.votes is None,
            )
            for event in view.events
            if isinstance(event, VoteCounted)
        ]
    assert (allowed, counts) == ([], referee.counts), seed
    outcome, scores = keepit.outcome(state), referee.scores()
    assert (outcome.reason, list(outcome.scores)) == (referee.reason, scores), seed
    assert set(outcome.winners) == {seat for seat in range(players) if scores[seat] == max(scores)}
    return referee.seen + Counter([referee.reason])


def test_the_referee_knows_every_shipped_law():
    assert set(SAYS) == set(SHIPPED.ids("laws"))


def test_the_engine_agrees_with_a_naive_referee():
    seen = sum(map(refereed_game, range(5000 if DEEP else 168)), Counter())
    rare = {each: seen[each] for part in MUST_BE_SEEN.values() for each in part if seen[each] < 3}
    assert not rare


def test_the_engine_agrees_with_the_referee_under_every_mix_of_options():
    mixes = cycle(list(product([True, False], repeat=3))[:-1])
    seeds = Random(0).sample(range(10**6), 3000 if DEEP else 28)
    themes = cycle([(), ["private-law", "no-confidence", "gag-rule", "land-reform", "think-tank"]])
    seen = sum((refereed_game(seed, *next(mixes), next(themes)) for seed in seeds), Counter())
    wanted = ["power after a flip", "power after a redraw", "guilty in a debate", "power repeated"]
    assert not {each: seen[each] for each in wanted if seen[each] < 3}
