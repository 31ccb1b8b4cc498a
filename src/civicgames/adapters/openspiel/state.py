"""A history, as OpenSpiel steps through it."""

from collections.abc import Callable
from random import Random
from typing import Any

import pyspiel
from attrs import Factory, frozen

from civicgames.adapters.choices import Payoff
from civicgames.adapters.openspiel.chance import Chance
from civicgames.adapters.openspiel.observer import view_string
from civicgames.core.base.chance import pick
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.log import Log
from civicgames.core.base.text import printable, quoted
from civicgames.core.base.values import Secret, as_int
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.turns import GAME_OVER, check_seat
from civicgames.matches.match import Match

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


@frozen(eq=False, repr=False)
class Node(Secret):
    """All that a `State` holds. It never changes, so clones share it.

    Attributes:
        drawn: The outcomes of the chance nodes so far.
        position: The game's own state, once the deal is complete.
        moves: The game's own actions since the deal, or since `sample`.
        sample: The position that resampling gave, if the history starts from one.
        sample_events: Those of the move before `sample`, which is made without any.
    """

    chance: Chance
    drawn: tuple[int, ...]
    position: Any
    moves: Log[Any] = Factory(Log)
    sample: Any = None
    sample_events: tuple[Any, ...] = ()


class State(pyspiel.State):  # type: ignore[misc]
    """The deal, one draw at a time, and then the moves.

    Seats that choose at the same time are asked one by one, and see nothing of each other's
    choices until the game reveals them.
    """

    def __init__(self, game: Any, node: Node, payoff: Payoff) -> None:
        super().__init__(game)
        self._node, self._payoff = node, payoff

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialize, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    @property
    def position(self) -> Any:
        """The game's own state, with every secret, or `None` during the deal."""
        return self._node.position

    @property
    def events(self) -> tuple[Any, ...]:
        """What everyone saw happen at the last move, or as the deal was completed."""
        node = self._node
        if node.position is None or (node.sample is not None and not node.moves):
            return node.sample_events
        return tuple(node.position.events)

    def to_match(self) -> Match[Any, Any, Any]:
        """The same game as a `Match`, to save or to replay as a page.

        Raises:
            SetupError: During the deal, and after resampling, which invents no past moves.
        """
        node, encoding = self._node, self._node.chance.encoding
        if node.position is None:
            raise SetupError("There is no match until the chance nodes have made the deal.")
        if node.sample is not None:
            raise SetupError("A resampled state has no past moves, so it makes no match.")
        deal = node.position.setup.deal
        match = Match.start(
            encoding.game, encoding.players, deal=deal, rules=encoding.rules, pack=encoding.pack
        )
        for move in node.moves:
            match = match.play(move)
        return match

    def current_player(self) -> int:
        """Chance during the deal, and then the first seat that the game is waiting for."""
        node = self._node
        if node.position is None:
            return _CHANCE
        waiting = node.chance.encoding.game.to_act(node.position)
        return waiting[0] if waiting else _TERMINAL

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The items that could come next in the order being drawn, each as likely."""
        node = self._node
        left = node.chance.left(node.drawn) if node.position is None else []
        return [(outcome, 1 / len(left)) for outcome in left]

    def returns(self) -> list[float]:
        """0 until the end, and then what the game's `reward` pays."""
        encoding = self._node.chance.encoding
        outcome = encoding.game.outcome(self.position) if self.is_terminal() else None
        return self._payoff(outcome) if outcome else [0.0] * encoding.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """A random state with the same information state for a seat.

        After the deal, it is made from that seat's recall view alone, and its `history()` starts
        empty. `sampler` gives numbers from 0 to 1, and is the only source of chance.

        Raises:
            SetupError: If a registered deal fixes a card that the seat cannot see.
        """
        chance = self._node.chance
        game, seat = chance.encoding.game, check_seat(player, chance.encoding.players)
        rng = Random(f"{float(sampler())} {float(sampler())}")
        if self.position is not None:
            self._check_nothing_fixed_is_hidden(seat)
            sample = game.sample_state(game.view(self.position, seat, recall=True), rng)
            node = Node(chance, (), sample, sample=sample, sample_events=self.events)
            return State(self.get_game(), node, self._payoff)
        state: State = self.get_game().new_initial_state()
        for _ in self._node.drawn:
            state.apply_action(pick(chance.left(state._node.drawn), rng))
        return state

    def _check_nothing_fixed_is_hidden(self, seat: int) -> None:
        """A sample moves hidden cards, and one that moved a fixed card is no state of this game."""
        node = self._node
        fixed = node.chance.fixed_cards()
        if not fixed or node.sample is not None:  # A sample has no past moves to ask about.
            return
        secrets = required(
            Toolkit.of(node.chance.encoding.game).secrets,
            "secrets",
            node.chance.encoding.game,
            "Resampling a registered deal",
        )
        for name, items in secrets(node.position, tuple(node.moves), seat).shuffled:
            if len(items) > 1 and any((name, item) in fixed for item in items):
                raise SetupError(
                    f"The registered deal fixes {name} that seat {seat} cannot see, and resampling "
                    "would move them. Register the game without that deal, and choose the "
                    "outcomes of its chance nodes instead."
                )

    def _legal_actions(self, player: int) -> list[int]:
        if player != self.current_player():
            return []
        return self._node.chance.encoding.legal_ids(self.position, player)

    def _apply_action(self, action: int) -> None:
        node, player = self._node, self.current_player()
        chance, encoding = node.chance, node.chance.encoding
        if player == _TERMINAL:
            raise IllegalAction(GAME_OVER)
        if player != _CHANCE:
            move = encoding.to_action(action, player)
            position = encoding.game.apply(node.position, move)
            self._node = Node(chance, node.drawn, position, node.moves.add(move), node.sample)
        elif action in chance.left(node.drawn):
            drawn = (*node.drawn, action)
            self._node = Node(chance, drawn, chance.first_state(drawn))
        else:
            message = f"{quoted(action)} is not among the outcomes of this chance node."
            raise IllegalAction(Refusal("not-an-action", message))

    def _action_to_string(self, player: int, action: int) -> str:
        return label(self._node.chance, player, action)

    def __str__(self) -> str:
        """The deal and the moves, secrets included. A sample is told by what each seat recalls."""
        node, encoding = self._node, self._node.chance.encoding
        deal = node.chance.deal(node.drawn) if node.position is None else node.position.setup.deal
        lines = [f"{name}: {' '.join(map(str, order))}" for name, order in deal.items()]
        if node.sample is not None:
            lines += [
                view_string(encoding, node.sample, seat, True) for seat in range(encoding.players)
            ]
        return "\n".join(map(printable, [*lines, *map(repr, node.moves)]))

    def __repr__(self) -> str:
        encoding = self._node.chance.encoding
        phase = "dealing" if self.position is None else f"phase {self.position.phase}"
        return f"<OpenSpiel state of {encoding.game.NAME}: {encoding.players} players, {phase}>"


def label(chance: Chance, player: int, action: int) -> str:
    """A seat's move, or a draw, in words."""
    if player != _CHANCE:
        return printable(chance.encoding.narrator.label(chance.encoding.to_action(action, player)))
    outcome = as_int(action)
    if outcome is None or not 0 <= outcome < len(chance.outcomes):
        raise IllegalAction(Refusal("not-an-action", f"{quoted(action)} is no chance outcome."))
    return chance.label(outcome)


def _deserialize(game: Any, text: str) -> Any:
    return game.deserialize_state(text)
