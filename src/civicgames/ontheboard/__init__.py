"""On The Board: member states form the EU's institutions and make its laws, for 3 to 6 players.

By Barbara Moś, in collaboration with Piotr Krzystek.
"""

from typing import TYPE_CHECKING, Final

from civicgames.core.base.lazy import lazy_exports
from civicgames.core.cards import Colour
from civicgames.core.votes import Choice, Tally
from civicgames.ontheboard.actions import (
    Action,
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)
from civicgames.ontheboard.agenda import Proposal
from civicgames.ontheboard.cards import (
    Charter,
    Condition,
    Effect,
    Fate,
    Goal,
    Law,
    Pack,
    Party,
    Portfolio,
    default_pack,
    shipped_packs,
)
from civicgames.ontheboard.dealing import new_game
from civicgames.ontheboard.events import (
    CommissionerAppointed,
    CouncilSupported,
    CouncilVoted,
    Event,
    FirstPlayerChosen,
    LawDefeated,
    LawDrawn,
    LawEnacted,
    LawSubmitted,
    LawTrashed,
    ParliamentFormed,
    ParliamentVoted,
    SetupFinished,
    SoftPowerDeclined,
    SoftPowerUsed,
    Stage,
    TurnPassed,
    TurnSkipped,
    VoteCast,
)
from civicgames.ontheboard.options import PLAYERS, Rules
from civicgames.ontheboard.rules import REFUSALS, apply, legal_actions, to_act, why_illegal
from civicgames.ontheboard.scoring import REASONS, outcome
from civicgames.ontheboard.state import Debate, Phase, PowerSplit, State
from civicgames.ontheboard.view import Recall, View, view

if TYPE_CHECKING:
    from civicgames.ontheboard.invariants import check_invariants
    from civicgames.ontheboard.knowledge.sampling import sample_state
    from civicgames.ontheboard.knowledge.secrecy import secrets
    from civicgames.ontheboard.tooling.debrief import DEBRIEF
    from civicgames.ontheboard.tooling.encoding import (
        all_actions,
        features,
        max_moves,
        score_bounds,
    )
    from civicgames.ontheboard.tooling.forms import setup_actions
    from civicgames.ontheboard.tooling.generators import random_pack, random_rules
    from civicgames.ontheboard.tooling.playtest import PLAYTEST
    from civicgames.ontheboard.tooling.pledges import PLEDGES
    from civicgames.ontheboard.tooling.policy import RECALL_PHASES, default_action, heuristic
    from civicgames.ontheboard.tooling.prospects import appraise, likely_state
    from civicgames.ontheboard.tooling.steering import entering_play
    from civicgames.ontheboard.tooling.stopping import ended_early
    from civicgames.ontheboard.tooling.trades import TRADES
    from civicgames.ontheboard.tooling.votes import electorate, votes_counted
    from civicgames.ontheboard.tooling.words import WORDS
    from civicgames.ontheboard.tooling.words.cards import red_box
    from civicgames.ontheboard.tooling.words.labels import label
    from civicgames.ontheboard.tooling.words.sentences import sentence
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "invariants": "check_invariants",
            "knowledge.sampling": "sample_state",
            "knowledge.secrecy": "secrets",
            "tooling.debrief": "DEBRIEF",
            "tooling.encoding": "all_actions features max_moves score_bounds",
            "tooling.forms": "setup_actions",
            "tooling.generators": "random_pack random_rules",
            "tooling.pledges": "PLEDGES",
            "tooling.policy": "RECALL_PHASES default_action heuristic",
            "tooling.prospects": "appraise likely_state",
            "tooling.playtest": "PLAYTEST",
            "tooling.steering": "entering_play",
            "tooling.stopping": "ended_early",
            "tooling.trades": "TRADES",
            "tooling.votes": "electorate votes_counted",
            "tooling.words": "WORDS",
            "tooling.words.cards": "red_box",
            "tooling.words.labels": "label",
            "tooling.words.sentences": "sentence",
        },
    )

NAME: Final = "ontheboard"

__all__ = [
    "DEBRIEF",
    "NAME",
    "PLAYERS",
    "PLAYTEST",
    "PLEDGES",
    "REASONS",
    "RECALL_PHASES",
    "REFUSALS",
    "TRADES",
    "WORDS",
    "Action",
    "AllocateMeps",
    "Charter",
    "Choice",
    "Colour",
    "CommissionerAppointed",
    "Condition",
    "CouncilSupported",
    "CouncilVoted",
    "Debate",
    "Effect",
    "Event",
    "Fate",
    "FirstPlayerChosen",
    "Goal",
    "Law",
    "LawDefeated",
    "LawDrawn",
    "LawEnacted",
    "LawSubmitted",
    "LawTrashed",
    "Pack",
    "ParliamentFormed",
    "ParliamentVoted",
    "Party",
    "Pass",
    "Phase",
    "Portfolio",
    "PowerSplit",
    "Proposal",
    "Rank",
    "Recall",
    "Rules",
    "SetupFinished",
    "SoftPowerDeclined",
    "SoftPowerUsed",
    "SplitPower",
    "Stage",
    "State",
    "Submit",
    "Tally",
    "Trash",
    "TurnPassed",
    "TurnSkipped",
    "UseSoftPower",
    "View",
    "Vote",
    "VoteCast",
    "all_actions",
    "apply",
    "appraise",
    "check_invariants",
    "default_action",
    "default_pack",
    "electorate",
    "ended_early",
    "entering_play",
    "features",
    "heuristic",
    "label",
    "legal_actions",
    "likely_state",
    "max_moves",
    "new_game",
    "outcome",
    "random_pack",
    "random_rules",
    "red_box",
    "sample_state",
    "score_bounds",
    "secrets",
    "sentence",
    "setup_actions",
    "shipped_packs",
    "to_act",
    "view",
    "votes_counted",
    "why_illegal",
]
