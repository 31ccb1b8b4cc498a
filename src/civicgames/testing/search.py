"""The search for an example that meets the hints."""

from collections.abc import Sequence
from itertools import count
from random import Random

from attrs import Factory, define, evolve

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import counted
from civicgames.core.decks import unseen
from civicgames.core.toolkit.kit import Toolkit
from civicgames.testing.examples import Example, some_stop
from civicgames.testing.hints import Hints
from civicgames.testing.playing import Moment, Plan, Table, play
from civicgames.testing.setups import player_counts
from civicgames.testing.twinning import A_DIVIDED_BALLOT, rarity, some_viewer

_EFFORT_A_TABLE = 6_000
"""How many moves are played at one table before the search there is given up."""
_EFFORT_WITH_UNTIL = 2_000
"""The same with `until`, for which each move is also made in a match and shown to the user."""

_EFFORT_A_DEAL = 30
_GAMES_BY_THE_RULEBOOK = 5
_EXCHANGES = (1, 4, 10, 20)


@define(eq=False)
class Search:
    """Plays games until one meets the hints, and keeps what the others had, to say what failed.

    Attributes:
        any_players: Whether the user left the number of players open.
    """

    hints: Hints
    any_players: bool
    games: int = 0
    phases: set[str] = Factory(set)
    entered: set[str] = Factory(set)

    def example(self, table: Table, seed: int) -> Example | None:
        """The first example that the seed leads to, or `None` if that takes too long."""
        rng, effort = Random(f"{seed} {table.players}"), 0
        for attempt in count():
            plan = self._plan(self._varied(table, attempt, rng), rng)
            line, stops = self.hints.follow(table.game, play(plan), self._enough_stops(rng))
            if stops and not self.hints.twin:
                return Example.stopped(plan, line, stops, some_stop(line, stops, rng))
            if stops and (example := _with_twin(plan, line, stops, rng)):
                return example
            self.games += 1
            self.phases.update(str(moment.state.phase) for moment in line)
            self.entered.update(card for moment in line for card in moment.entered)
            effort += len(line) + _EFFORT_A_DEAL
            if effort > (_EFFORT_WITH_UNTIL if self.hints.until else _EFFORT_A_TABLE):
                break
        return None

    def failure(self, name: str) -> SetupError:
        """The error for a search that has found nothing."""
        lack = self.hints.unmet(self.phases, self.entered)
        return SetupError(f"None of {counted(self.games, 'game')} of {name} {lack}")

    def _enough_stops(self, rng: Random) -> int | None:
        """Most of a long game is more of the same, so only some are played out before the cut."""
        if self.hints.cards and rng.random() < 0.5:  # Much happens soon after a card is in play.
            return pick((1, 8, 20, 40), rng)
        if self.hints.twin:  # To make a twin, the game is played several times more.
            return pick((40, 40, 120, 120, 120, 300, 600), rng)
        return pick((40, 120, 600, 600, 600, None), rng)

    def _varied(self, table: Table, attempt: int, rng: Random) -> Table:
        """The table with other players, and for a phase with other rules, if those were open."""
        game = table.game
        if attempt and self.any_players:
            counts = player_counts(game, table.rules, table.pack, table.deal)
            table = evolve(table, players=pick(counts, rng))
        random_rules = Toolkit.of(game).random_rules
        seldom = self.hints.phase is not None and attempt >= _GAMES_BY_THE_RULEBOOK
        if seldom and random_rules and table.rules is None and attempt % 2:
            pack = game.default_pack() if table.pack is None else table.pack
            table = evolve(table, rules=random_rules(table.players, pack, rng))
        return table

    def _plan(self, table: Table, rng: Random) -> Plan:
        cards = self.hints.cards
        top = _early(cards, table, rng) if cards else ()
        shuffle, luck = rng.getrandbits(32), rng.getrandbits(32)
        exchanges = pick(_EXCHANGES, rng) if self.hints.talk else 0
        talk = tuple(rng.getrandbits(32) for _ in range(exchanges))
        return Plan(table=table, shuffle=shuffle, top=top, steered=cards, luck=luck, talk=talk)


def _early(cards: Sequence[str], table: Table, rng: Random) -> tuple[str, ...]:
    """The cards under a few others of their order, so that they are not always dealt alike."""
    others = []
    for order in table.new_game(None).setup.deal.values():
        if not set(cards).isdisjoint(order):
            depth = pick(range(pick((1, 4), rng) * table.players), rng)
            others += shuffled(unseen(order, cards), rng)[:depth]
    return (*others, *shuffled(cards, rng))


def _with_twin(
    plan: Plan, line: Sequence[Moment], stops: Sequence[int], rng: Random
) -> Example | None:
    """The game stopped where a seat has something to learn, with a twin for that seat."""
    seat = some_viewer(plan.table.players, rng)
    # Half the time, take the stop with the rarest kind of secret among several.
    several = dict.fromkeys(some_stop(line, stops, rng) for _ in range(pick((1, 4), rng)))
    games = [Example.stopped(plan, line, stops, stop) for stop in several]
    secrets = {each: each.secrets(seat) for each in games}
    example = max(games, key=lambda each: rarity(secrets[each], each.actions))
    if rarity(secrets[example], example.actions) == A_DIVIDED_BALLOT and rng.random() < 0.5:
        example = example.at_first_ballot(seat)
        return example.twinned(seat, example.secrets(seat), rng)
    return example.twinned(seat, secrets[example], rng)
