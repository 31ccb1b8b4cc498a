"""Why one of our bots cast an open vote, as far as the whole table may be told.

A reason is worked out from a spectator's view, what was said aloud, and the vote itself. So neither
a reason nor the lack of one can tell anybody more than those do.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final

from civicgames.bots.gist import Gist, gist_of
from civicgames.bots.negotiator import NegotiatorBot
from civicgames.bots.search import SearchBot
from civicgames.bots.simple import HeuristicBot
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.game import AnyGame
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.motives import Motive
from civicgames.core.toolkit.pledges import is_about
from civicgames.matches.match import AnyMatch
from civicgames.talk import Pledge, debated

say = Phrasebook("hosting")

_SENTENCES: Final[Mapping[str, Callable[[str, str], str]]] = {
    "promised": lambda name, _: say("{player} voted as it had promised.", player=name),
    "cheated": lambda name, rival: say(
        "{player} voted no, since {rival} had broken a promise.", player=name, rival=rival
    ),
    "searched": lambda name, _: say(
        "{player} played out possible games, and found no vote that did clearly better.",
        player=name,
    ),
}


def sentence_for(game: AnyGame, ground: str) -> Callable[[str, str], str] | None:
    """What makes a ground's sentence from the names of the voter and the rival, if it is one."""
    motives = Toolkit.of(game).motives
    return _SENTENCES.get(ground) or (motives.sentences.get(ground) if motives else None)


class Explainer:
    """Gives the reasons of a heuristic bot, a search or an honest negotiator."""

    def __init__(self, bot: object) -> None:
        self._bot = bot
        self._gist: Gist | None = None  # It saves reading the talk again, and changes no result.

    def motive(self, match: AnyMatch, action: Any) -> Motive | None:
        """Why the bot chose this move in this position, if it is an open vote."""
        toolkit = Toolkit.of(match.game)
        motives = toolkit.motives
        if motives is None or motives.heuristic is not toolkit.heuristic:
            return None
        view = match.view(None, recall=True)
        if not motives.is_open_vote(view, action):
            return None
        match self._bot:
            case HeuristicBot():
                return motives.motive(view, action)
            case SearchBot():  # What it saw in its play-outs rests on its hand.
                return Motive("searched", action.seat)
            case NegotiatorBot():
                return self._of_negotiator(match, view, action, motives.motive(view, action))
        return None

    def _of_negotiator(
        self, match: AnyMatch, view: Any, vote: Any, usual: Motive | None
    ) -> Motive | None:
        """A reason that makes this vote certain where nothing is whispered, if there is one.

        A toss-up gets none, since a whispered promise may have settled it.
        """
        gist = self._gist = gist_of(match.conversation(None), self._gist)
        trades, cards = Toolkit.of(match.game).trades, debated(match.game, view)
        for stake in trades.stakes(view):
            if stake.card is None or stake.card not in cards:
                continue
            pledges = [Pledge(vote.seat, choice, stake.card) for choice in ("yes", "no")]
            keeps = {it.choice: bool(trades.honouring(view, [vote], [it])) for it in pledges}
            if all(keeps.values()):  # The vote is on another question.
                continue
            for promise in gist.open_promises:
                pledge = promise.pledge
                if pledge.seat == vote.seat and is_about(pledge, stake.card, [stake.proposer]):
                    return Motive("promised", stake.proposer) if keeps[pledge.choice] else None
            if stake.proposer in gist.breakers - {vote.seat}:
                return Motive("cheated", stake.proposer) if keeps["no"] else None
        return usual if usual and usual.is_certain else None
