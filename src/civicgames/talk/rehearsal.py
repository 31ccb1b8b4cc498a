"""Whether a remark would be refused, worked out by a seat that has no `Match`."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NoReturn

from attrs import evolve, frozen

from civicgames.core.base.errors import Refusal
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.values import FrozenMap
from civicgames.core.game import Game
from civicgames.core.toolkit.minutes import Minutes
from civicgames.talk.conversation import Conversation
from civicgames.talk.history import Talk, size_of
from civicgames.talk.refusals import why_refused
from civicgames.talk.remarks import Remark

say = Phrasebook("prompts")


class Rehearsal:
    """Tries a seat's remarks in turn, from its recall view and its conversation.

    No refusal depends on anything that the speaker has not seen or heard. So the match's own
    checks run here, on a state that fits the view and on the talk that the seat knows of.
    """

    def __init__(self, game: Game, view: Any, conversation: Conversation) -> None:
        state = game.sample_state(view, Random(0))
        self._game, self._is_over = game, not game.to_act(state)
        self._view = game.view(state, None)
        spent = [0] * state.setup.players
        arrived = max(
            (it.remarks for it in conversation.arrivals if it.seat == view.seat), default=0
        )
        for said in conversation.remarks[arrived:]:
            if said.remark.seat == view.seat:
                spent[view.seat] += size_of(said.remark)
        pacts = FrozenMap((pact.id, pact) for pact in conversation.open_pacts)
        promised = tuple(it for it in conversation.promises if it.settled is None)
        silence = Talk.silence(len(spent))
        self._talk = evolve(silence, pacts=pacts, promised=promised, spent=tuple(spent))

    def say(self, remark: Remark) -> Refusal | None:
        """Why the remark would be refused after those so far. If it would not, it joins them."""
        check = partial(why_refused, self._game, self._talk, remark, is_over=self._is_over)
        refusal = check_from_view(check, self._view)
        if refusal is None:
            self._talk = self._talk.after_remark(remark, self._talk.step)
        return refusal


def check_from_view(check: Callable[[Minutes], Refusal | None], view: Any) -> Refusal | None:
    """Run a check of pledges on a view alone. One that needs past events gives a refusal."""
    try:
        return check(_ViewOnly(view))
    except _NeedsThePast:
        return Refusal("no-votes", say("That pledge cannot be checked, so leave it out."))


class _NeedsThePast(Exception):
    """A game's check of a pledge asked for more than the view."""


@frozen
class _ViewOnly:
    """`Minutes` that have only a view."""

    view: Any

    @property
    def step(self) -> NoReturn:
        raise _NeedsThePast

    @property
    def events(self) -> NoReturn:
        raise _NeedsThePast

    def latest(self, kind: type[Any], /) -> Iterator[Any]:
        raise _NeedsThePast
