"""What an experiment plays. A game's index alone decides its condition, deal and random seeds."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import count
from random import Random
from typing import Any

from attrs import evolve, frozen

from civicgames.bots import Bot
from civicgames.catalog.lookup import portable
from civicgames.core.base.chance import shuffled
from civicgames.core.base.errors import SetupError
from civicgames.core.deal import Deal
from civicgames.core.game import Game
from civicgames.matches.match import Match
from civicgames.matches.positions import played_again
from civicgames.research.journals import Journals
from civicgames.research.unseen import Unseen, reshuffled, unseen_by_all

Columns = Callable[[Match[Any, Any, Any]], Mapping[str, object]]

_LINEUPS_PER_BOT = 1000


@frozen
class Condition:
    """An experimental condition: a game, its rules, its pack and any fixed part of the deal.

    Attributes:
        paired_with: The baseline's pack, if this condition's has other cards. The cards that both
            packs have are dealt here in the baseline's order.
        start: The position that every game goes on from. The game, the rules, the pack and the
            deal are then its own.
        reshuffles: Whether each deal shuffles again what no seat has seen in that position.
    """

    game: Game
    rules: Any
    pack: Any
    deal: Deal | None
    paired_with: Any = None
    start: Match[Any, Any, Any] | None = None
    reshuffles: bool = False

    @property
    def first_step(self) -> int:
        """How many moves had been made before the bots took over."""
        return self.start.step if self.start else 0

    @cached_property
    def unseen(self) -> tuple[Unseen, ...]:
        """What each deal shuffles again."""
        return unseen_by_all(self.start) if self.start and self.reshuffles else ()

    def rules_and_pack(self) -> tuple[Any, Any]:
        """Its rules and its pack, with the game's defaults filled in."""
        rules = self.game.Rules() if self.rules is None else self.rules
        return rules, self.game.default_pack() if self.pack is None else self.pack

    def on_deal(self, players: int, deal: Deal) -> Match[Any, Any, Any]:
        """The first position of a game with this complete deal: after the moves of any `start`."""
        match = Match.start(self.game, players, seed=0, deal=deal, rules=self.rules, pack=self.pack)
        if match.state.setup.deal != deal:
            raise SetupError("The deal does not hold all of these cards.")
        return played_again(self.start, self.game, match.state) if self.start else match

    @property
    def is_shuffled(self) -> bool:
        """Whether the seed shuffles the part of the deal that the condition leaves open."""
        return self.deal is None or self.deal == Deal(self.deal)

    def __reduce__(self) -> tuple[Any, ...]:
        table = portable(self.game), self.rules, self.pack, self.deal
        return Condition, (*table, self.paired_with, self.start, self.reshuffles)


@frozen(kw_only=True)
class Design:
    """The games of an experiment, which are numbered deal by deal.

    Attributes:
        conditions: Each deal is played under each of them. Only a comparison has more than one.
        arms: In a comparison, the names of the conditions.
        rotated: Whether each deal is played once for each seat, with the bots rotated.
        seed: `None` for games that were played elsewhere. Each of those has an `Origin`, which
            gives its deal and its condition, and `players` is the most that any of them has.
        names: The bots' names, by their place in the user's list.
        revisions: The revision of each of those bots.
    """

    conditions: tuple[Condition, ...]
    arms: tuple[str, ...] = ()
    players: int
    rotated: bool = False
    seed: int | None
    names: tuple[str, ...]
    revisions: tuple[int, ...]
    talk_rounds: int

    @property
    def games_per_deal(self) -> int:
        """How often each deal is played."""
        return self.players if self.rotated else len(self.arms) or 1

    def condition(self, index: int) -> Condition:
        """The condition under which the game with this index is played."""
        return self.conditions[index % len(self.conditions)]

    def deal(self, index: int) -> int:
        """The number of a game's deal."""
        return index // self.games_per_deal

    def arguments(self, index: int) -> dict[str, Any]:
        """The arguments of `new_game`, for a game whose condition has no `start`."""
        condition = self.condition(index)
        arguments: dict[str, Any] = {
            "players": self.players,
            "seed": self._derive(index, "deal"),
            "deal": condition.deal,
            "rules": condition.rules,
            "pack": condition.pack,
        }
        if condition.paired_with is not None:
            own = condition.game.new_game(**arguments).setup.deal
            baseline = condition.game.new_game(
                **arguments | {"pack": condition.paired_with}
            ).setup.deal
            arguments["deal"] = _in_order_of(baseline, own)
        return arguments

    def start(self, index: int) -> Match[Any, Any, Any]:
        """A game before the bots' first move."""
        condition = self.condition(index)
        if condition.start is None:
            return Match.start(condition.game, **self.arguments(index))
        if not condition.unseen:
            return condition.start
        own = condition.start.state.setup.deal
        deal = reshuffled(own, condition.unseen, lambda name: self.rng_for(index, f"order {name}"))
        return condition.on_deal(self.players, deal)

    def rng_for(self, index: int, purpose: int | str) -> Random:
        """A random generator for a seat's moves, or for a named purpose.

        All the games of one deal get the same numbers, which reduces the noise in comparisons.
        """
        return Random(self._derive(index, purpose))

    def _derive(self, index: int, purpose: object) -> int:
        text = f"{self.seed:x}/{self.deal(index)}/{purpose}"
        return int.from_bytes(blake2b(text.encode(), digest_size=16).digest())


@frozen
class Job:
    """All that a worker needs to play any game of an experiment.

    Attributes:
        lineups: The bots that play a deal, by their place in `bots`. The deals take them in turn.
            In a comparison, there is one for each arm.
        concurrency: The most games that wait for async bots at once.
        give_up_after: The run stops if so many of a bot's first turns all fall back.
        has_parties: Whether, under any condition, a seat may make the moves of another.
        journals: Where unfinished games are kept, if they are.
    """

    design: Design
    bots: tuple[Bot, ...]
    lineups: tuple[tuple[int, ...], ...]
    columns: Columns | None
    concurrency: int
    give_up_after: int | None
    has_parties: bool
    journals: Journals | None = None

    def seating(self, index: int) -> tuple[int, ...]:
        """For each seat of a game, the index of its bot in `bots`."""
        number = index if self.design.arms else self.design.deal(index)
        lineup = self.lineups[number % len(self.lineups)]
        turn = index % len(lineup) if self.design.rotated else 0
        return lineup[-turn:] + lineup[:-turn]


def with_packs_paired(design: Design) -> Design:
    """The design, with each variant that has other cards dealt in the baseline's order.

    One seed shuffles two sets of cards in unrelated ways, so the games would not be paired
    otherwise.
    """
    if design.conditions[0].start:
        return design
    baseline, conditions = design.start(0).state.setup, list(design.conditions)
    for place, condition in enumerate(conditions):
        is_other_pack = (
            condition.game == conditions[0].game and condition.pack is not conditions[0].pack
        )
        is_dealt_afresh = design.start(place).state.setup.deal != baseline.deal
        if is_other_pack and condition.is_shuffled and is_dealt_afresh:
            conditions[place] = evolve(condition, paired_with=baseline.pack)
    return evolve(design, conditions=tuple(conditions))


def _in_order_of(baseline: Deal, deal: Deal) -> Deal:
    """The deal, with the items that both have in the baseline's order. The rest stay in place."""
    orders = {}
    for name, order in deal.items():
        common = set(order) & set(baseline.get(name, ()))
        in_order = (item for item in baseline.get(name, ()) if item in common)
        orders[name] = [next(in_order) if item in common else item for item in order]
    return Deal(orders)


def balanced_lineups(bots: int, players: int, deals: int, seed: int) -> tuple[tuple[int, ...], ...]:
    """Lineups in which all bots play as often, and each pair meets about as often.

    Each seat goes to the bot that has played least, and among those to the one that has met the
    others in the lineup least. A longer league starts with the lineups of a shorter one.
    """
    rng, lineups = Random(seed), []
    played, met = [0] * bots, [[0] * bots for _ in range(bots)]
    for _ in range(min(deals, _LINEUPS_PER_BOT * bots)):
        lineup: list[int] = []
        for _ in range(players):
            claims = {
                bot: (lineup.count(bot), played[bot], sum(met[bot][other] for other in lineup))
                for bot in shuffled(range(bots), rng)
            }
            chosen = min(claims, key=claims.__getitem__)
            for other in lineup:
                met[chosen][other] += 1
                met[other][chosen] += 1
            played[chosen] += 1
            lineup.append(chosen)
        lineups.append(tuple(shuffled(lineup, rng)))
    return tuple(lineups)


def bot_names(bots: Sequence[Bot]) -> tuple[str, ...]:
    """Each bot's `name`, or else its class's. Bots that differ never share one."""
    given = [str(getattr(bot, "name", type(bot).__name__)) for bot in bots]
    names: list[str] = []
    for bot, name in zip(bots, given, strict=True):
        earlier = zip(bots, given, names, strict=False)
        same = (known for other, its, known in earlier if its == name and _alike(bot, other))
        numbered = (f"{name} {number}" for number in count(2))
        unused = (each for each in numbered if each not in names and each not in given)
        names.append(next(same, next(unused) if name in names else name))
    return tuple(names)


def _alike(one: object, other: object) -> bool:
    try:
        same_fields = hasattr(one, "__dict__") and vars(one) == getattr(other, "__dict__", None)
        return type(one) is type(other) and bool(one is other or one == other or same_fields)
    except ValueError:  # Arrays of weights do not compare.
        return one is other
