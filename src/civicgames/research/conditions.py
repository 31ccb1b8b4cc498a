"""The conditions that an experiment's arguments ask for: the baseline, and any variants."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from civicgames.bots import Bot
from civicgames.bots.seating import check_bots, has_method
from civicgames.core.base.errors import IllegalAction, SetupError
from civicgames.core.base.text import quoted
from civicgames.core.deal import Deal
from civicgames.core.game import Game, check_is_game
from civicgames.matches.match import Match
from civicgames.matches.positions import played_again, to_play_on
from civicgames.research.designs import Condition

ONE_VARIANT = ("baseline", "variant")
"""The arms of a comparison that was given a variant by itself."""


@frozen
class Arm:
    """A condition, and the bots that play under it."""

    condition: Condition
    bots: tuple[Bot, ...]


def baseline_of(
    game: Game, rules: Any, pack: Any, deal: Deal | None, start: object, reshuffle: object
) -> Condition:
    """The condition that these arguments give, or `SetupError`."""
    check_is_game(game)
    if not isinstance(reshuffle, bool):
        raise SetupError(f"reshuffle is True or False, not {quoted(reshuffle)}.")
    if start is None:
        if reshuffle:
            raise SetupError("reshuffle=True needs start=. Without it, every deal is new anyway.")
        return Condition(game, rules, pack, deal)
    condition = _from_position(start, reshuffle)
    if condition.game != game:
        raise SetupError(f"The start is a match of {condition.game.NAME}, not of {game.NAME}.")
    own = {"rules": condition.rules, "pack": condition.pack, "deal": condition.deal}
    for name, given in (("rules", rules), ("pack", pack), ("deal", deal)):
        if given is not None and given != own[name]:
            raise SetupError(f"The start has its own {name}, so leave out {name}=.")
    return condition


def variants_of(baseline: Arm, given: Any) -> dict[str, Arm]:
    """The arms that `compare` was given as its variant, by name, or `SetupError`."""
    if arm := _changed(baseline, given):
        return {ONE_VARIANT[1]: arm}
    if isinstance(given, list | tuple) and given:
        given = {f"variant {number}": each for number, each in enumerate(given, 1)}
    arms = {}
    for name, each in given.items() if isinstance(given, Mapping) and given else [("?", given)]:
        if not isinstance(name, str) or name == "baseline":
            raise SetupError(f"{quoted(name)} cannot name a variant: it is taken, or is not text.")
        if (arm := _changed(baseline, each)) is None:
            raise SetupError(
                "The variant must be a game, a Deal, a Match, a list of bots, or rules or a pack "
                f"of {baseline.condition.game.NAME}, not {quoted(each)}."
            )
        arms[name] = arm
    return arms


def _from_position(start: object, reshuffle: bool) -> Condition:
    given = to_play_on(start)
    match = played_again(given, given.game, given.at(0).state)  # A file keeps no undos either.
    setup = match.state.setup
    return Condition(match.game, setup.rules, setup.pack, setup.deal, None, match, reshuffle)


def _changed(baseline: Arm, variant: Any) -> Arm | None:
    """The baseline with one thing replaced, or `None` if this is not one variant."""
    condition = baseline.condition
    if isinstance(variant, Match):
        if condition.start is None:
            raise SetupError("A match is compared with another position. Give that as start=.")
        return evolve(baseline, condition=_from_position(variant, condition.reshuffles))
    if isinstance(variant, list | tuple) and any(map(_is_bot, variant)):
        if len(variant) != len(baseline.bots):
            raise SetupError(f"A variant's bots must fill the same {len(baseline.bots)} seats.")
        return evolve(baseline, bots=check_bots(variant))
    if isinstance(variant, condition.game.Rules):
        changed = evolve(condition, rules=variant)
    elif isinstance(variant, type(condition.game.default_pack())):
        changed = evolve(condition, pack=variant)
    elif isinstance(variant, Deal):
        if condition.start:
            raise SetupError("The start has its own deal. Give another match as the variant.")
        changed = evolve(condition, deal=variant)
    elif hasattr(variant, "new_game"):
        check_is_game(variant)
        changed = evolve(condition, game=variant)
    else:
        return None
    return evolve(baseline, condition=_with_start_played_again(changed))


def _with_start_played_again(condition: Condition) -> Condition:
    """The condition, with the moves of any start made under its own game, rules and pack."""
    if condition.start is None:
        return condition
    setup = condition.start.state.setup
    try:
        return evolve(condition, start=to_play_on(condition.on_deal(setup.players, setup.deal)))
    except (IllegalAction, SetupError) as error:
        raise SetupError(f"The start cannot be reached under this variant. {error}") from None


def _is_bot(value: object) -> bool:
    return has_method(value, "choose") or has_method(value, "for_game")
