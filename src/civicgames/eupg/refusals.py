"""Why a move is not allowed, in the game's words."""

from typing import Final

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.base.text import quoted
from civicgames.core.turns import TURN_REFUSALS
from civicgames.eupg.actions import Action, Oppose, Pass, Propose
from civicgames.eupg.cards import Pack
from civicgames.eupg.stances import by_target
from civicgames.eupg.state import Phase, State

say = Phrasebook("eupg")

REFUSALS: Final = (
    *TURN_REFUSALS,
    *("wrong-phase", "not-in-hand", "not-proposed", "second-card"),
    *("wrong-target", "wrong-direction"),
)
"""The code of every refusal of a move."""


def not_waited_for(state: State, seat: int) -> Refusal:
    """Why the party of a seat has no move in a game that is still going."""
    party = state.seating.team_of[seat].party
    name = state.setup.pack.spoken_name("parties", party)
    if state.phase is Phase.SELECTION:
        message = say("{party} has made its selection, and a selection is final.", party=name)
    elif seat in state.passed:
        message = say(
            "{party} has passed, and may act again only after another party places a card.",
            party=name,
        )
    else:
        message = say(
            "{party} has no opinion left that fits an amendment on which it has not placed one.",
            party=name,
        )
    return Refusal("not-your-turn", message, seat=seat)


def why_not(state: State, action: Action) -> Refusal:
    """The rule that a move breaks, when its party may act but the move is not legal."""
    if state.phase is Phase.SELECTION and not isinstance(action, Propose):
        return Refusal("wrong-phase", say("Every party must first select an amendment to propose."))
    if isinstance(action, Pass) or (isinstance(action, Propose) and state.phase is Phase.DEBATE):
        message = say("The amendments are on the table; no more can be proposed.")
        return Refusal("wrong-phase", message)

    pack, team = state.setup.pack, state.seating.team_of[action.seat]
    law, amendment = _look_up(pack, "amendments", action.amendment)
    card, opinion = _look_up(pack, "opinions", action.opinion)
    if card is None or card not in state.hands[team.number]:
        message = say("Your party holds no opinion {opinion}.", opinion=opinion)
        return Refusal("not-in-hand", message, card=card)
    if isinstance(action, Propose):
        if law is None or law not in team.amendments:
            message = say("Your party holds no amendment {amendment}.", amendment=amendment)
            return Refusal("not-in-hand", message, law=law)
    elif law is None or law not in [each.amendment for each in state.standings]:
        message = say("No amendment {amendment} is on the table.", amendment=amendment)
        return Refusal("not-proposed", message, law=law)
    elif law not in state.open_amendments[team.number]:
        message = say(
            "A party places only one opinion on an amendment, and {party} has one on {amendment}.",
            party=pack.spoken_name("parties", team.party),
            amendment=amendment,
        )
        return Refusal("second-card", message, law=law, card=card)
    return _unconnected(pack, law, card, opposing=isinstance(action, Oppose))


def _unconnected(pack: Pack, law: str, card: str, *, opposing: bool) -> Refusal:
    stance, stances = pack.amendment(law).stance, pack.opinion(card).stances
    fields = {
        "amendment": _look_up(pack, "amendments", law)[1],
        "opinion": _look_up(pack, "opinions", card)[1],
    }
    if (leaning := by_target(stances).get(stance.plan)) is None:
        message = say(
            "{opinion} is about {targets}, but {amendment} is about {target}.",
            targets=all_of(dict.fromkeys(each.target for each in stances)),
            target=stance.target,
            **fields,
        )
        return Refusal("wrong-target", message, law=law, card=card)
    fields |= {"leaning": leaning, "stance": by_target([stance])[stance.plan]}
    if opposing:
        message = say(
            "{opinion} ({leaning}) and {amendment} ({stance}) pull the same way, "
            "so the opinion cannot oppose the amendment.",
            **fields,
        )
    else:
        message = say(
            "{opinion} ({leaning}) and {amendment} ({stance}) pull apart, "
            "so the opinion cannot support the amendment.",
            **fields,
        )
    return Refusal("wrong-direction", message, law=law, card=card)


def _look_up(pack: Pack, cards: str, given: object) -> tuple[str | None, str]:
    """A card's id and its name in quotes, or else `None` and whatever the player gave."""
    if not isinstance(given, str) or given not in pack.ids(cards):
        return None, quoted(given)
    return given, say('"{name}"', name=pack.spoken_name(cards, given))
