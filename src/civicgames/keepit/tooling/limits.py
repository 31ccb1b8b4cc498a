"""The longest that a game can last, and the most that a seat can score."""

from math import ceil
from typing import Any

from civicgames.keepit.cards import HAND_SIZE, Pack
from civicgames.keepit.laws.clause_values import Holder, Power, Succession
from civicgames.keepit.laws.constitution import BASE
from civicgames.keepit.options import Rules
from civicgames.keepit.scoring import QUIET_ROUNDS, law_limit


def max_moves(players: int, rules: Rules, pack: Pack) -> int:
    """A number of moves that no game exceeds, whichever of the pack's laws are in force.

    No card returns to the deck or a hand, and the game ends as the last is drawn. So each of the
    others is played at most once, and there are only so many draws. Those are all that put off a
    stalemate, each by at most three rounds, which limits the terms. Every move is then counted
    once: with the card that it uses up or decides, with its redraw, or else with its term.
    """
    cards, deck = len(pack.laws) - 1, len(pack.laws) - players * HAND_SIZE
    sizes = [*_values(pack, "redraw"), *filter(None, _values(pack, "draw_each_term"))]
    draws: int = deck if rules.refill else ceil(deck / min(sizes))
    terms = (cards + draws) * QUIET_ROUNDS * players
    redraws: int = ceil(deck / min(_values(pack, "redraw")))
    return (
        terms * _for_a_term(players, rules, pack)
        + cards * _for_a_card(players, rules, pack)
        + redraws * (1 + _mid_term_window(players, rules, pack))
    )


def score_bounds(players: int, rules: Rules, pack: Pack) -> tuple[int, int]:
    """Each point is a card. Outside the variant it is a law, and only so many laws can pass."""
    most_laws = law_limit(players, max(_values(pack, "extra_laws")))
    return 0, len(pack.laws) if rules.variant else min(most_laws, len(pack.laws))


def _for_a_term(players: int, rules: Rules, pack: Pack) -> int:
    """The moves that cost no card. A window asks a seat once, and a free power is used once."""
    flips = max(_values(pack, "actions")) if any(_values(pack, "repeats")) else 1
    flip_vote = players if any(_values(pack, "flip_vote")) else 0
    impeachers = [
        min(2, players - 1) if holder is Holder.NEIGHBOURS else players - 1
        for holder in _free(pack, "impeach")
    ]
    successions = _values(pack, "succession")
    return (
        _window(players - 1, pack)  # as the term begins
        + flips * (1 + flip_vote + _mid_term_window(players, rules, pack))
        + bool(_free(pack, "seize"))  # by the President; the others use theirs in a window
        + max(impeachers, default=0) * players  # the votes that they call
        + 1  # ending it
        + _accusations(players, pack)
        + (players if Succession.ELECTED in successions else Succession.NAMED in successions)
    )


def _for_a_card(players: int, rules: Rules, pack: Pack) -> int:
    """The moves over a presented card. One that is decreed, or pays for a power, takes fewer."""
    readings = max(len(law.readings) for law in pack.laws)
    return (
        rules.variant  # handing it in
        + 1  # presenting it
        + rules.accuse_in_debate * _accusations(players, pack)
        + any(_values(pack, "president_picks_voters")) * (players + 1)
        + 2 * _window(players, pack)  # before and after its vote
        + players  # the vote
        + any(_values(pack, "override")) * players
        + bool(readings) * (1 + readings * players)
        + any(_values(pack, "repeal"))
    )


def _accusations(players: int, pack: Pack) -> int:
    """Everyone accuses another, and the rest vote. Of two players, the accused does."""
    voters = max(players - 2, 1)
    return players * (1 + voters) if any(law.is_table_law for law in pack.laws) else 0


def _mid_term_window(players: int, rules: Rules, pack: Pack) -> int:
    return _window(players - 1, pack) if rules.powers_any_time else 0


def _window(asked: int, pack: Pack) -> int:
    return asked if any(any(_values(pack, power.clause)) for power in Power) else 0


def _free(pack: Pack, power: str) -> list[Holder]:
    """Those to whom a law grants a power at no cost."""
    return [grant.holder for grant in _values(pack, power) if grant and not grant.cost]


def _values(pack: Pack, clause: str) -> list[Any]:
    """Every value that a clause can have: the base rule's, and those of the laws."""
    settings = (each for law in pack.laws for each in law.settings)
    return [getattr(BASE, clause), *(each[clause] for each in settings if clause in each)]
