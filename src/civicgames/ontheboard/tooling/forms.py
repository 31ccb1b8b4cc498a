"""A seat's whole set-up in one call, for a frontend that asks for it on one form."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NoReturn

from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook, one_of
from civicgames.core.base.text import nearest, quoted
from civicgames.core.base.values import as_int
from civicgames.ontheboard.actions import Action, AllocateMeps, Rank, SplitPower, Step
from civicgames.ontheboard.cards import PORTFOLIOS
from civicgames.ontheboard.dealing import new_game
from civicgames.ontheboard.options import MEPS
from civicgames.ontheboard.rules import apply
from civicgames.ontheboard.state import Phase, State
from civicgames.ontheboard.view import View

say = Phrasebook("ontheboard")

_UNRANKED = (str, set, frozenset, Mapping)


def setup_actions(
    view: View, *, meps: Mapping[str, int], soft: int, hard: int, priorities: Iterable[str]
) -> tuple[Action, ...]:
    """The steps that make the viewer's set-up this one, to be applied in order.

    The whole form is checked first, so a bad one leaves no set-up half made. Steps that the seat
    has taken already are left out.

    Args:
        view: The seat's current view.
        meps: How many go to each party, by id. A party that is left out gets none.
        soft: The markers on Soft Power.
        hard: The markers on Hard Power.
        priorities: The ids of all nine portfolios, the most wanted first.

    Raises:
        IllegalAction: If the rules do not allow this set-up, or the seat has made another.
    """
    if not isinstance(view, View):
        raise SetupError(f"setup_actions takes a view of this game, not {quoted(view)}.")
    seat = view.seat
    if view.phase is not Phase.SETUP:
        _refuse("wrong-phase", say("The institutions are formed already."))
    if seat is None or seat not in view.to_act:
        _refuse("not-your-turn", say("Only a player who is still choosing can send a set-up."))
    if isinstance(priorities, _UNRANKED) or not isinstance(priorities, Iterable):
        _refuse(
            "priority-list",
            say("The Priority List must be a list, not {given}.", given=quoted(priorities)),
        )
    ranked = list(islice(priorities, PORTFOLIOS + 1))
    if len(ranked) != PORTFOLIOS:
        _refuse("priority-list", say("The Priority List has each of the 9 portfolios once."))

    steps: list[Step] = [
        *_allocations(seat, meps, view.pack.ids("parties")),
        SplitPower(seat, soft=soft, hard=hard),
        *(Rank(seat, portfolio) for portfolio in ranked),
    ]
    # Rehearse on a blank table: what a seat may choose depends on nothing but the pack.
    state = new_game(view.players, seed=0, pack=view.pack)
    stages = [_chosen(state, seat)]
    for step in steps:
        state = apply(state, step)
        stages.append(_chosen(state, seat))

    so_far = _chosen(view, seat)
    if so_far not in stages:
        _refuse("already-chosen", say("You have already made choices that differ from these."))
    return tuple(steps[stages.index(so_far) :])


def _chosen(table: State | View, seat: int) -> object:
    return table.meps[seat], table.powers[seat], table.priorities[seat]


def _allocations(seat: int, meps: Mapping[str, int], parties: Sequence[str]) -> list[Step]:
    if not isinstance(meps, Mapping):
        _refuse(
            "mep-count",
            say("Give a number of MEPs for each party, not {given}.", given=quoted(meps)),
        )
    total = 0
    for party, given in meps.items():
        if party not in parties:
            _refuse("wrong-party", _not_a_party(quoted(party), parties))
        count = as_int(given)
        if count is None or count < 0:
            _refuse(
                "mep-count",
                say("A party gets a whole number of MEPs, not {given}.", given=quoted(given)),
            )
        total += count
    if total != MEPS:
        _refuse("mep-count", say("You share exactly 10 MEPs, not {given}.", given=quoted(total)))
    return [AllocateMeps(seat, party, meps.get(party, 0)) for party in parties]


def _not_a_party(given: str, parties: Sequence[str]) -> str:
    likely = nearest(given, parties)
    meant = one_of(map(quoted, [likely] if likely else parties))
    return say("{given} is not a party. Did you mean {parties}?", given=given, parties=meant)


def _refuse(code: str, message: str) -> NoReturn:
    raise IllegalAction(Refusal(code, message))
