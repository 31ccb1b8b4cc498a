"""The strategies for games and moves. Every state that they give is reached by legal play."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, cast

from hypothesis import note, reject
from hypothesis import strategies as st

from civicgames.core.base.errors import SetupError
from civicgames.core.deal import Deal
from civicgames.core.game import A, Game, P, R, S, V, check_is_game
from civicgames.matches.match import Match
from civicgames.testing.drawing import examples, report
from civicgames.testing.examples import Example
from civicgames.testing.guesses import guesses
from civicgames.testing.hints import Hints
from civicgames.testing.setups import REDRAWS, SEEDS
from civicgames.testing.source import Reproduction
from civicgames.testing.tracing import untraced

Players = int | st.SearchStrategy[int] | None


def playthroughs(
    game: Game[S, A, V, R, P],
    *,
    players: Players = None,
    rules: R | st.SearchStrategy[R] | None = None,
    pack: P | st.SearchStrategy[P] | None = None,
    phase: str | None = None,
    finished: bool | None = None,
    deal: Deal | st.SearchStrategy[Deal] | None = None,
    cards: Iterable[str] = (),
    until: Callable[[Match[S, A, V]], object] | None = None,
    talk: bool = False,
) -> st.SearchStrategy[Match[S, A, V]]:
    """Matches stopped early, late or at their end. A failing one is printed as Python.

    Each game has a style: its players are agreeable, divided or obstructive, and play to win, at
    random or with a few favourite kinds of move. A rare phase is as likely a stop as a common one.

    The hints `phase`, `finished`, `cards` and `until` are searched for. One that never comes is a
    `SetupError`.

    Args:
        game: Any `Game`.
        players: A number or a strategy. By default, any number that the other arguments allow.
        rules: A value or a strategy, such as `rules(game)`. By default, the rulebook's,
            unless the phase seldom comes under those.
        pack: A value or a strategy, such as `packs(game)`. By default, the shipped one.
        phase: Give only matches that stand in this phase.
        finished: Give only matches that are over, or with `False` only those that are not.
        deal: A value or a strategy. What a partial deal leaves open varies.
        cards: Ids of cards to deal early. In every match, they have all come into play.
        until: A function of a `Match`. Each ends at the first position that meets the other hints
            and of which this is true. It is asked before any talk is added.
        talk: Add messages, pacts and answers, both aloud and whispered.
    """
    hints = Hints.checked(game, phase=phase, finished=finished, cards=cards, until=until, talk=talk)
    return _strategy_of(examples(game, hints, players, rules, pack, deal), lambda each: each.match)


def states(
    game: Game[S, A, V, R, P],
    *,
    players: Players = None,
    rules: R | st.SearchStrategy[R] | None = None,
    pack: P | st.SearchStrategy[P] | None = None,
    phase: str | None = None,
    finished: bool | None = None,
    deal: Deal | st.SearchStrategy[Deal] | None = None,
    cards: Iterable[str] = (),
    until: Callable[[Match[S, A, V]], object] | None = None,
) -> st.SearchStrategy[S]:
    """The last states of `playthroughs`, with the same arguments but `talk`.

    Here too, `until` is given a `Match` and not a state.
    """
    hints = Hints.checked(game, phase=phase, finished=finished, cards=cards, until=until)
    return _strategy_of(
        examples(game, hints, players, rules, pack, deal), lambda each: each.match.state
    )


def twins(
    game: Game[S, A, V, R, P],
    *,
    players: Players = None,
    rules: R | st.SearchStrategy[R] | None = None,
    pack: P | st.SearchStrategy[P] | None = None,
    phase: str | None = None,
    finished: bool | None = None,
    deal: Deal | st.SearchStrategy[Deal] | None = None,
    cards: Iterable[str] = (),
    until: Callable[[Match[S, A, V]], object] | None = None,
    talk: bool = False,
) -> st.SearchStrategy[tuple[Match[S, A, V], Match[S, A, V], int | None]]:
    """Tuples `(match, twin, seat)`: two matches that differ, and only in what `seat` cannot know.

    Whatever a frontend sends that seat must be equal for both. A seat of `None` is a spectator.
    The arguments are those of `playthroughs`, and describe `match`. The game must have `secrets`.
    With `talk`, they may also differ in whispers that the seat does not hear.
    """
    hints = Hints.checked(
        game, phase=phase, finished=finished, cards=cards, until=until, twin=True, talk=talk
    )
    return _strategy_of(examples(game, hints, players, rules, pack, deal), _with_twin)


def actions(game: Game[S, A, Any, Any, Any], state: S) -> st.SearchStrategy[A]:
    """Any seat's legal actions.

    Raises:
        SetupError: If the game is over.
    """
    check_is_game(game)
    listed = game.legal_actions(state)
    if not listed:
        raise SetupError(
            "This game is over, so it has no legal action to draw. Ask `states` or `playthroughs` "
            "for finished=False."
        )
    return st.sampled_from(listed)


def illegal_actions(game: Game[S, A, Any, Any, Any], state: S) -> st.SearchStrategy[A]:
    """Well-typed actions that are not legal: the wrong seat, the wrong card, the wrong moment."""
    check_is_game(game)
    listed = set(game.legal_actions(state))

    @st.composite
    def illegal_action(draw: st.DrawFn) -> A:
        rng = Random(draw(SEEDS))
        for _ in range(REDRAWS):
            for action in guesses(game, state, rng, 5):
                if action not in listed:
                    return cast(A, action)
        return reject()

    return illegal_action()


def _strategy_of(
    drawn: st.SearchStrategy[Example], part: Callable[[Example], Any]
) -> st.SearchStrategy[Any]:
    @st.composite
    def playthrough(draw: st.DrawFn) -> Any:
        with untraced():
            example = draw(drawn)
            report(example)
            note(Reproduction(example.match, example.twin))
        return part(example)

    return playthrough()


def _with_twin(example: Example) -> tuple[Any, ...]:
    assert example.twin is not None
    return example.match, example.twin.match, example.twin.seat
