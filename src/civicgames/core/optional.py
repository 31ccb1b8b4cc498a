"""What a game may offer beyond the contract. Each tool says what it does without."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence, Set
from random import Random
from typing import Any, Protocol

from attrs import asdict, frozen

from civicgames.core.errors import SetupError
from civicgames.core.minutes import Minutes, VoteRecord
from civicgames.core.pledges import Pledging
from civicgames.core.story import Debriefing
from civicgames.core.text import quoted
from civicgames.core.trading import Trading
from civicgames.core.values import FrozenMap
from civicgames.core.words.forms import Form


@frozen(kw_only=True)
class Secrets:
    """What one seat cannot know at one point of a game.

    The testing kit replays the game with these things changed, and requires that the seat
    notices nothing at any step. Write it from the rulebook and the state, never from the view.

    Attributes:
        shuffled: Pairs of an order's name and some of its items. For all the seat knows, those
            items could have been dealt in each other's places.
        moves: The indices of past moves that could have been any other move of the same type.
        swapped: Groups of indices of past moves whose seats could have made each other's
            choices, as in a ballot that shows only its totals.
        moves_tell: Whether past moves can rule some of these changes out, as they do where
            players must follow suit. A change that makes a past move illegal is then dropped.
    """

    shuffled: Sequence[tuple[str, Sequence[str] | Sequence[int]]] = ()
    moves: Sequence[int] = ()
    swapped: Sequence[Sequence[int]] = ()
    moves_tell: bool = False


class StatesSecrets(Protocol):
    """Lets `check_game` find leaks."""

    def secrets(self, state: Any, actions: Sequence[Any], seat: int | None, /) -> Secrets:
        """What `seat` cannot know in the state that these actions led to."""


class Worded(Protocol):
    """Puts moves and events into words. Without it, `Narrator` spells out their fields."""

    def label(self, action: Any, pack: Any, names: Sequence[str], /) -> str:
        """A few words for a button. Two legal moves of one seat never have the same."""

    def sentence(self, event: Any, pack: Any, names: Sequence[str], /) -> str:
        """A sentence on what happened."""


@frozen(kw_only=True)
class Words:
    """How a game explains itself. `Narrator` has a plain fallback for whatever is left out.

    Each function works from a view alone. The sequence of text is the players' names.

    Attributes:
        title: The game's name for people.
        how_to_play: The aim, a turn, scoring and the end, under the view's rules.
        prompt: What the view's seat is asked, or whom it waits for, while the game goes on.
        label: A few words for a button, which name what the move decides.
        explain: What one of the seat's legal moves would do.
        importance: How much an event matters. The last of the highest is a move's headline.
        headline: Given several events that matter most, and the pack, one sentence for them all.
            If it is empty, the last one's sentence is used.
        history: What a recall view's seat saw earlier, as sentences, oldest first.
        form: The seat's next several moves as one form, or `None` if it has none to fill in.
        form_actions: The moves for that form's values, which are by field id and known to fit.
        captions: Short texts by key. `reason.CODE` and `tie-break.CODE` are sentences for a
            verdict, and `points.CODE` heads a line of a score. For a lobby, `summary` says what
            the game is about, `option.FIELD` names one of the `Rules`, `option.FIELD.help`
            explains it, and `option.FIELD.VALUE` names one of its choices.
    """

    title: str = ""
    how_to_play: Callable[[Any], str] | None = None
    prompt: Callable[[Any, Sequence[str]], str] | None = None
    label: Callable[[Any, Any, Sequence[str]], str] | None = None
    explain: Callable[[Any, Any, Sequence[str]], str] | None = None
    importance: Callable[[Any], int] | None = None
    headline: Callable[[Sequence[Any], Any, Sequence[str]], str] | None = None
    history: Callable[[Any, Sequence[str]], Iterable[str]] | None = None
    form: Callable[[Any], Form | None] | None = None
    form_actions: Callable[[Any, Mapping[str, Any]], Sequence[Any]] | None = None
    captions: Mapping[str, str] = FrozenMap()

    def __attrs_post_init__(self) -> None:
        if (self.form is None) != (self.form_actions is None):
            raise SetupError("Words needs both `form` and `form_actions`, or neither.")
        for name, given in asdict(self, recurse=False).items():
            if name not in ("title", "captions") and not (given is None or callable(given)):
                raise SetupError(f"In Words, `{name}` is a function, not {quoted(given)}.")


class Explained(Protocol):
    """Lets `Narrator` teach the game. Without it, a player is only told to choose a move."""

    @property
    def WORDS(self) -> Words:
        """Its title, help, prompts and explanations."""


class ListsCodes(Protocol):
    """Puts a game's codes in its schema. Without it, a code is any text there."""

    @property
    def REFUSALS(self) -> Sequence[str]:
        """The code of every refusal that the game can give."""

    @property
    def REASONS(self) -> Sequence[str]:
        """Every `reason` that its outcomes can have."""


class Voted(Protocol):
    """Gives `match.votes`, and lets players pledge their votes. Without it, there are none."""

    def votes_counted(self, minutes: Minutes, /) -> Iterable[VoteRecord]:
        """The votes that the last move brought to their count."""


@frozen(kw_only=True)
class Electorate:
    """Who could pass a card at one point of a game.

    Attributes:
        voters: The seats that make up each voter. Every seat is in one.
        carries: Whether the voters at these places in `voters` pass a card against all the rest.
    """

    voters: tuple[tuple[int, ...], ...]
    carries: Callable[[Set[int]], bool]


class Weighed(Protocol):
    """Lets `analysis.voting_power` measure a game's votes."""

    def electorate(self, view: Any, /) -> Electorate:
        """The voters and their winning coalitions, from the view's public facts."""


class Debriefed(Protocol):
    """Adds to `analysis.debrief`. Without it, that tells of the scores, votes and promises."""

    @property
    def DEBRIEF(self) -> Debriefing:
        """Its teams, turning points, questions and whatever else it has to tell."""


class Bargained(Protocol):
    """Says what a pledge means. Without it, one is settled by the next vote that it names."""

    @property
    def PLEDGES(self) -> Pledging:
        """The cards before the table, the pledges that are ruled out, and how the rest settle."""


class Traded(Protocol):
    """Lets `NegotiatorBot` trade votes. Without it, that bot makes no pacts."""

    @property
    def TRADES(self) -> Trading:
        """What cards are worth to each seat, and which moves keep a pledge."""


class Advised(Protocol):
    """A policy for `HeuristicBot`, and for the rollouts of `SearchBot`.

    The game may list in `RECALL_PHASES` the phases in which the policy reads recall. The tools then
    save building recall in the others, and the bots refuse a view that lacks it in those.
    """

    def heuristic(self, view: Any, actions: Sequence[Any], rng: Random, /) -> Any:
        """A sensible one of the actions."""


class Appraised(Protocol):
    """Lets `SearchBot` stop a play-out early. Without it, each goes on to the end."""

    def appraise(self, start: Any, state: Any, /) -> Sequence[float] | None:
        """Each seat's likely final score, give or take a constant, or `None` to play on.

        `state` is unfinished, and was reached from the sampled state `start`. The search counts a
        win as 4 points, so a game may add 4 times each seat's chance of winning.
        """


class Anticipated(Protocol):
    """Lets `SearchBot` expect sensible sealed choices. `sample_state` draws them at random."""

    def likely_state(self, view: Any, rng: Random, /) -> Any:
        """A sampled state for a viewer who is to act, without the rivals' random sealed choices.

        Those are either made by the heuristic or still to be made.
        """


class HasDefault(Protocol):
    """A move for a player who has timed out. Without it, that is the first legal one."""

    def default_action(self, view: Any, actions: Sequence[Any], /) -> Any:
        """The one of the actions that commits the player to least."""


class Encoded(Protocol):
    """Numbers for the PettingZoo and OpenSpiel adapters."""

    def all_actions(self, players: int, rules: Any, pack: Any, seat: int, /) -> Sequence[Any]:
        """Every move that the seat could ever have. An index means the same for every seat."""

    def features(self, view: Any, /) -> Mapping[str, Sequence[float]]:
        """The view as named lists of numbers from 0 to 1.

        Their lengths depend only on the players, rules and pack.
        """

    def max_moves(self, players: int, rules: Any, pack: Any, /) -> int:
        """A number of moves that no game exceeds."""


class Bounded(Protocol):
    """Lets OpenSpiel pay scores, and gives the intervals for scores their range."""

    def score_bounds(self, players: int, rules: Any, pack: Any, /) -> tuple[float, float]:
        """Two numbers that no final score lies outside, the lower first."""


class Generated(Protocol):
    """Variety for the testing kit. Without it, the kit uses the default rules and pack."""

    def random_rules(self, players: int, pack: Any, rng: Random, /) -> Any:
        """Any rules that this many can play with this pack."""

    def random_pack(self, rng: Random, /) -> Any:
        """Any valid pack that every number of players can use."""


class Steered(Protocol):
    """Tells the testing kit that a card is in play. Without it, any move or event that names it."""

    def entering_play(self, state: Any, /) -> Iterable[str]:
        """The ids of the cards that came into play with the last move, or with the deal."""


class Revised(Protocol):
    """Keeps records of other rules from being replayed. Without it, revision 1."""

    @property
    def REVISION(self) -> int:
        """The revision of the rules that new records carry."""


class ShipsPacks(Protocol):
    """A game with more shipped packs than its default one."""

    def shipped_packs(self) -> Iterable[Any]:
        """Every pack that a record or an `extends` may name."""


def offered(game: Any, member: str, purpose: str) -> Any:
    """An optional member that a tool cannot do without, or an error that names it."""
    found = getattr(game, member, None)
    if found is None:
        raise SetupError(f"{purpose} needs the game to have `{member}`, and {game.NAME} has none.")
    return found


def reads_recall(game: Any, state: Any) -> bool:
    """Whether the game's heuristic may read recall here. Without `RECALL_PHASES`, it always may."""
    phases = getattr(game, "RECALL_PHASES", None)
    return phases is None or state.phase in phases


def check_recall(view: Any, phases: Container[str]) -> None:
    """Refuse a view without recall in one of the phases in which a heuristic reads it."""
    if getattr(view, "recall", True) is None and view.phase in phases:
        raise SetupError(
            f'The heuristic reads recall in the phase "{view.phase}", so it needs a view made with '
            "recall=True."
        )


def shipped_packs(game: Any) -> tuple[Any, ...]:
    """The packs that come with a game."""
    listed = getattr(game, "shipped_packs", None)
    return tuple(listed()) if listed else (game.default_pack(),)
