"""The words of a forfeit are typed by the players, and may name one of them."""

from typing import Final

from attrs import evolve

from civicgames.keepit.options import Rules

_LEFT_OUT: Final = "…"
"""A forfeit must have words."""


def anonymised_rules(rules: Rules) -> Rules:
    """The rules, with the words of every forfeit left out."""
    penalties = tuple(
        evolve(it, forfeit=it.forfeit.strip() and _LEFT_OUT) for it in rules.penalties
    )
    return evolve(rules, forfeit=rules.forfeit.strip() and _LEFT_OUT, penalties=penalties)
