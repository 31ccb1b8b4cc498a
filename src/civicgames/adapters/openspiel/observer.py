"""Views as OpenSpiel's strings and tensors. Observers follow its `PyObserver` interface."""

import json
from collections.abc import Mapping
from typing import Any

import attrs
import numpy as np
import pyspiel

from civicgames.adapters.encoding import Encoding
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.data.wire import to_data
from civicgames.core.toolkit.features import Notebook
from civicgames.core.turns import check_seat

_UNSAID = ("rules", "pack", "events")
"""The first two never change, and events are no part of a view's equality."""


class Observer:
    """A seat's view or, without `private`, a spectator's. Its events are public.

    Attributes:
        tensor: The features that `set_from` last wrote.
        dict: Its named parts.
    """

    def __init__(self, encoding: Encoding, *, private: bool, recall: bool) -> None:
        self._encoding, self._private, self._recall = encoding, private, recall
        self._notebook = Notebook()
        self.tensor = np.zeros(encoding.length, np.float32)
        parts = {name: self.tensor[part] for name, part in encoding.parts.items()}
        self.dict = {name: part for name, part in parts.items() if part.size}

    def set_from(self, state: Any, player: int) -> None:
        """Write the features into `tensor`. They are all 0 during the deal."""
        seat = self._viewer(player)
        if state.position is None:
            self.tensor[:] = 0
        else:
            view = self._encoding.game.view(state.position, seat, recall=self._recall)
            self.tensor[:] = self._encoding.vector(view, self._notebook)

    def string_from(self, state: Any, player: int) -> str:
        """The view as JSON. Without recall, it has the last move's events too.

        Those show what leaves no trace on the table, such as who voted for a card, so a seat's
        observations so far tell it all that its information state does.
        """
        fields = _fields(self._encoding, state.position, self._viewer(player), self._recall)
        return _json(fields if self._recall else fields | {"events": state.events})

    def _viewer(self, player: int) -> int | None:
        return check_seat(player, self._encoding.players) if self._private else None


class PrivateObserver:
    """The fields of a seat's view that differ from a spectator's. It has no tensor."""

    def __init__(self, encoding: Encoding, *, recall: bool) -> None:
        self._encoding, self._recall = encoding, recall
        self.tensor = None
        self.dict: Mapping[str, Any] = {}

    def set_from(self, state: Any, player: int) -> None:
        """Do nothing, since there is no tensor to write."""

    def string_from(self, state: Any, player: int) -> str:
        """Those fields as JSON."""
        seat = check_seat(player, self._encoding.players)
        own = _fields(self._encoding, state.position, seat, self._recall)
        public = _fields(self._encoding, state.position, None, self._recall)
        return _json({name: value for name, value in own.items() if value != public[name]})


def observer_for(encoding: Encoding, kind: Any, params: Any) -> Observer | PrivateObserver | None:
    """The observer for an `IIGObservationType`, or `None` if no view is of that type."""
    if params:
        raise SetupError(f"An observer takes no parameters, and was given {quoted(params)}.")
    kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
    private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    if kind.public_info:
        return Observer(encoding, private=private, recall=kind.perfect_recall)
    return PrivateObserver(encoding, recall=kind.perfect_recall) if private else None


def view_string(encoding: Encoding, position: Any, seat: int | None, recall: bool) -> str:
    """JSON that is the same for two positions of a game exactly when the seat's views are."""
    return _json(_fields(encoding, position, seat, recall))


def _fields(encoding: Encoding, position: Any, seat: int | None, recall: bool) -> dict[str, Any]:
    if position is None:
        return {"seat": seat, "dealing": True}
    view = encoding.game.view(position, seat, recall=recall)
    return {"seat": seat} | {
        field.name: getattr(view, field.name)
        for field in attrs.fields(type(view))
        if field.eq and field.name not in _UNSAID
    }


def _json(fields: Mapping[str, Any]) -> str:
    return json.dumps(to_data(fields), separators=(",", ":"))
