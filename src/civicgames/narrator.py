"""A table put into words for one reader, for any game."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from civicgames.core.base.annotations import members
from civicgames.core.base.errors import Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted
from civicgames.core.game import Game, check_is_game, is_view_of
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.words import Detail, how_to_play, waiting_for
from civicgames.core.words.cards import translated, with_translated_pack
from civicgames.core.words.forms import Form, read_values, spoken_form
from civicgames.core.words.languages import Language, voice_for
from civicgames.core.words.results import verdict
from civicgames.talk.words import tell

say = Phrasebook("core")


class Narrator:
    """Words for one table. They are plain text: escape them for HTML as you would any other.

    Args:
        game: The game being played.
        view: Any view of the match. Only its pack, rules and number of players are used.
        names: A name for each seat; "Seat 0" and so on by default.
        language: One of `LANGUAGES`, with or without a region, or `gettext` translations.
    """

    def __init__(
        self,
        game: Game,
        view: Any,
        names: Iterable[str] | None = None,
        *,
        language: Language = "en",
    ) -> None:
        check_is_game(game)
        _check_view(game, view)
        players = getattr(view, "players", None)
        if players is None:  # The contract does not make a view say how many play.
            names = None if names is None else tuple(names)
            players = game.PLAYERS[-1] if names is None else len(names)
        self._game, self._view = game, view
        self._voice = voice_for(language, names, players)
        self._toolkit = Toolkit.of(game)
        self._words = self._toolkit.words

    @property
    def title(self) -> str:
        """The game's name for people."""
        return self._voice(self._words.title) or re.sub("[-_]", " ", self._game.NAME).title()

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name. Two that read alike are numbered."""
        return self._voice.names

    @property
    def pack(self) -> Any:
        """The pack with its text in this language, and the same ids and digest."""
        return translated(self._view.pack, self._voice)

    @property
    def captions(self) -> Mapping[str, str]:
        """Short texts for a frontend's own forms, such as `"option.teams"`. See `core.Words`."""
        return {key: self._voice(text) for key, text in self._words.captions.items()}

    def how_to_play(self) -> str:
        """The aim, a turn, scoring and the end, under this table's options, as paragraphs."""
        return self._voice(how_to_play(self._words, self._read(self._view)))

    def prompt(self, view: Any) -> str:
        """What the view's seat is being asked, or whom it is waiting for."""
        view = self._read(view)
        waiting = getattr(view, "to_act", None)
        if waiting == ():
            return self._voice(say("The game is over."))
        if self._words.prompt is not None:
            return self._voice(self._words.prompt(view, self.names))
        if waiting is None or view.seat in waiting:
            return self._voice(say("Choose a move."))
        return self._voice(waiting_for(waiting, self.names))

    def label(self, action: Any, view: Any = None) -> str:
        """A few words for an action's button. Given the view, they name what the move decides."""
        _check_member(action, self._game.Action, "an action")
        if view is not None and self._words.label is not None:
            return self._voice(self._words.label(self._read(view), action, self.names))
        return self._voice(self._toolkit.label(action, self.pack, self.names))

    def explain(self, view: Any, action: Any) -> str:
        """What one of the seat's legal moves would do, from the view alone."""
        _check_member(action, self._game.Action, "an action")
        view = self._read(view)
        if action.seat != getattr(view, "seat", action.seat):
            raise SetupError(f"Explain a move of seat {action.seat} with that seat's view.")
        if self._words.explain is None:
            return f"{self.label(action)}."
        return self._voice(self._words.explain(view, action, self.names))

    def form(self, view: Any) -> Form | None:
        """The seat's next several moves as one form, or `None` if it has none to fill in."""
        view = self._read(view)
        form = self._words.form(view) if self._words.form else None
        return None if form is None else spoken_form(form, self._voice)

    def form_actions(self, view: Any, values: object) -> tuple[Any, ...]:
        """The moves for `Match.play_all`, given a value for each field of the form, by its id.

        Raises:
            IllegalAction: With the code `malformed-form` if the values do not fit, or `no-form`.
        """
        _check_view(self._game, view)
        # The form is left unspoken, so that a refusal that names a field stays English.
        fitting = read_values(self._words.form(view) if self._words.form else None, values)
        assert self._words.form_actions is not None
        return tuple(self._words.form_actions(view, fitting))

    def sentence(self, event: Any) -> str:
        """A sentence on an event; or on a remark, a pledge, a promise or a `talk.Said`."""
        if told := tell(event, self._game, self._own_view, self.names):
            return self._voice(told)
        _check_member(event, self._game.Event, "an event")
        return self._voice(self._toolkit.sentence(event, self.pack, self.names))

    def headline(self, events: Iterable[Any]) -> str:
        """The sentence that matters most among a move's events; empty if there are none."""
        if not isinstance(events, Iterable):
            raise SetupError(f"A headline needs a move's events, not {quoted(events)}.")
        events = list(events)
        for event in events:
            _check_member(event, self._game.Event, "an event")
        if not events:
            return ""
        importance = self._words.importance or (lambda _: 0)
        highest = max(map(importance, events))
        foremost = [event for event in events if importance(event) == highest]
        sum_up = self._words.headline
        if sum_up and len(foremost) > 1 and (summary := sum_up(foremost, self.pack, self.names)):
            return self._voice(summary)
        return self.sentence(foremost[-1])

    def history(self, view: Any) -> tuple[str, ...]:
        """What a recall view's seat has seen happen, oldest first.

        For a game that does not tell its history, these are the events of the last move.
        """
        return tuple(map(str, self.history_with_details(view)))

    def history_with_details(self, view: Any) -> tuple[str | Detail, ...]:
        """The `history`, in which each line that matters little is a `core.Detail`."""
        view = self._read(view)
        if self._words.history is None:
            return tuple(map(self.sentence, getattr(view, "events", ())))
        if getattr(view, "recall", True) is None:
            raise SetupError("The history needs a recall view: match.view(seat, recall=True).")
        return tuple(
            Detail(self._voice(line.text)) if isinstance(line, Detail) else self._voice(line)
            for line in self._words.history(view, self.names)
        )

    def refusal(self, refusal: Refusal) -> str:
        """Why a move was refused, with the players' names."""
        if not isinstance(refusal, Refusal):
            raise SetupError(f"Give a Refusal, such as `error.refusal`, not {quoted(refusal)}.")
        return self._voice(refusal.message)

    def verdict(self, outcome: Outcome) -> str:
        """Who won, and why."""
        if not isinstance(outcome, Outcome):
            raise SetupError(
                f"A verdict needs the Outcome of a finished game, not {quoted(outcome)}."
            )
        return self._voice(verdict(outcome, self.names, self._words.captions))

    @cached_property
    def _own_view(self) -> Any:
        return self._read(self._view)

    def _read(self, view: Any) -> Any:
        """The view with the pack in this language."""
        _check_view(self._game, view)
        return with_translated_pack(view, self._voice)


def _check_view(game: Game, view: object) -> None:
    if not hasattr(view, "pack") or not is_view_of(game, view):
        raise SetupError(
            f"A Narrator needs a view of {game.NAME}, such as match.view(None), not {quoted(view)}."
        )


def _check_member(value: object, union: Any, what: str) -> None:
    kinds = members(union)
    is_closed = all(isinstance(kind, type) and kind is not Any for kind in kinds)
    if is_closed and not isinstance(value, kinds):
        given = "its JSON" if isinstance(value, Mapping) else quoted(value)
        raise SetupError(f"Give {what} of this game, not {given}.")
