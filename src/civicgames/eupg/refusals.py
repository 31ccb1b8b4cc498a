"""Why a move is not among a party's choices, in the game's words."""

from civicgames.core.errors import Refusal
from civicgames.core.text import listing, quoted
from civicgames.eupg.actions import Action, Oppose, Pass, Propose
from civicgames.eupg.cards import Amendment, Opinion
from civicgames.eupg.stances import printed
from civicgames.eupg.state import Phase, State, hands, on_table, passed, standings


def not_waited_for(state: State, seat: int) -> Refusal:
    """Why the party of a seat has no move in a game that is still going."""
    party = state.seating.team_of[seat].party
    name = state.setup.pack.party(party).name
    if state.phase is Phase.SELECTION:
        message = f"{name} has made its selection, and a selection is final."
    elif party in passed(state):
        message = f"{name} has passed, and may act again only after another party places a card."
    else:
        message = (
            f"{name} has no opinion left that fits an amendment on which it has not placed one."
        )
    return Refusal("not-your-turn", message)


def why_not(state: State, action: Action) -> Refusal:
    """The rule that an unlisted move breaks, from a party that may act."""
    if state.phase is Phase.SELECTION and not isinstance(action, Propose):
        return Refusal("wrong-phase", "Every party must first select an amendment to propose.")
    if isinstance(action, Pass) or (isinstance(action, Propose) and state.phase is Phase.DEBATE):
        return Refusal("wrong-phase", "The amendments are on the table; no more can be proposed.")

    pack, team = state.setup.pack, state.seating.team_of[action.seat]
    amendment, opinion = action.amendment, action.opinion
    if not isinstance(opinion, str) or opinion not in hands(state, standings(state))[team.number]:
        return Refusal("not-in-hand", f"Your party holds no opinion {quoted(opinion)}.")
    if isinstance(action, Propose):
        if not isinstance(amendment, str) or amendment not in team.amendments:
            return Refusal("not-in-hand", f"Your party holds no amendment {quoted(amendment)}.")
    else:
        if not isinstance(amendment, str) or amendment not in state.supported:
            return Refusal("not-proposed", f"No amendment {quoted(amendment)} is on the table.")
        if any(it.party == team.party and it.amendment == amendment for it in on_table(state)):
            return Refusal(
                "second-card",
                f"A party places only one opinion on an amendment, and "
                f'{pack.party(team.party).name} has one on "{pack.amendment(amendment).name}".',
            )
    return _unconnected(pack.opinion(opinion), pack.amendment(amendment), action)


def _unconnected(opinion: Opinion, amendment: Amendment, action: Action) -> Refusal:
    stance = amendment.stance
    same_target = [each for each in opinion.stances if each.plan == stance.plan]
    if not same_target:
        targets = listing(dict.fromkeys(each.target for each in opinion.stances))
        return Refusal(
            "wrong-target",
            f'"{opinion.name}" is about {targets}, '
            f'but "{amendment.name}" is about {stance.target}.',
        )
    way, verb = ("the same way", "oppose") if isinstance(action, Oppose) else ("apart", "support")
    return Refusal(
        "wrong-direction",
        f'"{opinion.name}" ({printed(same_target)}) and "{amendment.name}" ({stance}) pull {way}, '
        f"so the opinion cannot {verb} the amendment.",
    )
