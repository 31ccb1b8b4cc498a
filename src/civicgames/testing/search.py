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
from civicgames.testing.playing import Config, Frame, Script, play
from civicgames.testing.setups import player_counts
from civicgames.testing.twinning import A_DIVIDED_BALLOT, rarity, some_viewer

_EFFORT_PER_CONFIG = 6_000
"""How many moves are played in one configuration before the search gives it up."""
_EFFORT_WITH_UNTIL = 2_000
"""The same with `until`, for which each move is also made in a match and shown to the user."""

_EFFORT_PER_DEAL = 30
_GAMES_BY_THE_RULEBOOK = 5
_EXCHANGES = (1, 4, 10, 20)


@define(eq=False)
class Search:
    """Plays games until one meets the hints, and notes what the others reached, for the error.

    Its `any_players` is whether the user left the number of players open.
    """

    hints: Hints
    any_players: bool
    games: int = 0
    phases: set[str] = Factory(set)
    entered: set[str] = Factory(set)

    def example(self, config: Config, seed: int) -> Example | None:
        """The first example that the seed leads to, or `None` if that takes too long."""
        rng, effort = Random(f"{seed} {config.players}"), 0
        for attempt in count():
            script = self._script(self._varied(config, attempt, rng), rng)
            line, stops = self.hints.follow(config.game, play(script), self._enough_stops(rng))
            if stops and not self.hints.twin:
                return Example.stopped(script, line, stops, some_stop(line, stops, rng))
            if stops and (example := _with_twin(script, line, stops, rng)):
                return example
            self.games += 1
            self.phases.update(str(frame.state.phase) for frame in line)
            self.entered.update(card for frame in line for card in frame.entered)
            effort += len(line) + _EFFORT_PER_DEAL
            if effort > (_EFFORT_WITH_UNTIL if self.hints.until else _EFFORT_PER_CONFIG):
                break
        return None

    def failure(self, name: str) -> SetupError:
        """The error for a search that has found nothing."""
        lack = self.hints.unmet(self.phases, self.entered)
        return SetupError(f"None of {counted(self.games, 'game')} of {name} {lack}")

    def _enough_stops(self, rng: Random) -> int | None:
        """How many stops to collect before the game is cut short, or `None` to play it out.

        Most of a long game is more of the same, so few are played to the end.
        """
        if self.hints.cards and rng.random() < 0.5:  # Much happens soon after a card is in play.
            return pick((1, 8, 20, 40), rng)
        if self.hints.twin:  # To make a twin, the game is played several times more.
            return pick((40, 40, 120, 120, 120, 300, 600), rng)
        return pick((40, 120, 600, 600, 600, None), rng)

    def _varied(self, config: Config, attempt: int, rng: Random) -> Config:
        """The configuration with other players or rules, where the user left those open."""
        game = config.game
        if attempt and self.any_players:
            counts = player_counts(game, config.rules, config.pack, config.deal)
            config = evolve(config, players=pick(counts, rng))
        random_rules = Toolkit.of(game).random_rules
        seldom = self.hints.phase is not None and attempt >= _GAMES_BY_THE_RULEBOOK
        if seldom and random_rules and config.rules is None and attempt % 2:
            pack = game.default_pack() if config.pack is None else config.pack
            config = evolve(config, rules=random_rules(config.players, pack, rng))
        return config

    def _script(self, config: Config, rng: Random) -> Script:
        cards = self.hints.cards
        top = _early(cards, config, rng) if cards else ()
        shuffle, seed = rng.getrandbits(32), rng.getrandbits(32)
        exchanges = pick(_EXCHANGES, rng) if self.hints.talk else 0
        talk = tuple(rng.getrandbits(32) for _ in range(exchanges))
        return Script(config=config, shuffle=shuffle, top=top, wanted=cards, seed=seed, talk=talk)


def _early(cards: Sequence[str], config: Config, rng: Random) -> tuple[str, ...]:
    """The top of a deal: these cards below a few others, so that their places vary."""
    others = []
    for order in config.new_game(None).setup.deal.values():
        if not set(cards).isdisjoint(order):
            depth = pick(range(pick((1, 4), rng) * config.players), rng)
            others += shuffled(unseen(order, cards), rng)[:depth]
    return (*others, *shuffled(cards, rng))


def _with_twin(
    script: Script, line: Sequence[Frame], stops: Sequence[int], rng: Random
) -> Example | None:
    """The game stopped where a seat has something to learn, with a twin for that seat."""
    seat = some_viewer(script.config.players, rng)
    # Half the time, take the stop with the rarest kind of secret among several.
    several = dict.fromkeys(some_stop(line, stops, rng) for _ in range(pick((1, 4), rng)))
    games = [Example.stopped(script, line, stops, stop) for stop in several]
    secrets = {each: each.secrets(seat) for each in games}
    example = max(games, key=lambda each: rarity(secrets[each], each.actions))
    if rarity(secrets[example], example.actions) == A_DIVIDED_BALLOT and rng.random() < 0.5:
        example = example.at_first_ballot(seat)
        return example.twinned(seat, example.secrets(seat), rng)
    return example.twinned(seat, secrets[example], rng)
