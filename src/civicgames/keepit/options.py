"""What the table can agree on before a game."""

from enum import StrEnum
from typing import Final

from attrs import frozen

from civicgames.core.base.checked import Checked
from civicgames.core.base.errors import SetupError
from civicgames.core.bases import BaseRules
from civicgames.keepit.laws.constitution import LawId

PLAYERS: Final = range(2, 9)
LONGEST_FORFEIT: Final = 200


class Punishment(StrEnum):
    """What breaking a table law costs. All but a forfeit last as many terms as there are seats."""

    NO_VOTE = "no-vote"
    """No vote on cards."""
    NO_ACTIONS = "no-actions"
    """No powers, and the player's own terms are skipped."""
    NO_PRESIDENCY = "no-presidency"
    """The presidency passes the player over."""
    FORFEIT = "forfeit"
    """Something to do at the table, which the engine only announces."""


@frozen
class Penalty(Checked):
    """The `punishment` for breaking one `law`, and the words of the `forfeit` if it is one."""

    law: LawId
    punishment: Punishment
    forfeit: str = ""

    def check(self) -> None:
        _check_forfeit(self.punishment, self.forfeit)


@frozen(kw_only=True)
class Rules(BaseRules):
    """The options of If You Can Keep It.

    Attributes:
        variant: Play the rulebook's variant, in which the President presents others' cards.
        refill: In the variant, everyone draws up to three cards as each term begins.
        must_act: The President must take two actions, where two are possible.
        punishment: For breaking a table law.
        forfeit: The words of the forfeit, if that is the punishment.
        penalties: Other punishments for particular table laws.
        powers_any_time: The other players may use powers after each flip and redraw too. Without
            it, a game is quicker.
        accuse_in_debate: Players may also accuse before the vote on a card. Whoever is found
            guilty then has no vote on that card, and no other punishment.
    """

    variant: bool = False
    refill: bool = False
    must_act: bool = False
    punishment: Punishment = Punishment.NO_VOTE
    forfeit: str = ""
    penalties: tuple[Penalty, ...] = ()
    powers_any_time: bool = True
    accuse_in_debate: bool = False

    def check(self) -> None:
        if self.refill and not self.variant:
            raise SetupError("Hands are refilled only in the variant; add variant=True.")
        _check_forfeit(self.punishment, self.forfeit)
        if len({penalty.law for penalty in self.penalties}) < len(self.penalties):
            raise SetupError("A law can have only one penalty.")


def penalty_for(law: str, rules: Rules) -> Penalty | Rules:
    """Whichever gives the `punishment` and `forfeit` for a law: its own penalty, or the rules."""
    return next((penalty for penalty in rules.penalties if penalty.law == law), rules)


def _check_forfeit(punishment: Punishment, forfeit: str) -> None:
    if (punishment is Punishment.FORFEIT) != bool(forfeit.strip()):
        raise SetupError('The punishment "forfeit" and the words of a forfeit go together.')
    if len(forfeit) > LONGEST_FORFEIT:
        raise SetupError(f"A forfeit has at most {LONGEST_FORFEIT} characters.")
