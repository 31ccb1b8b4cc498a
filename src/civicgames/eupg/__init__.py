"""EUPG, the European Union Parliamentarium Game: parties bargain over amendments.

For 3 to 16 players.
"""

from typing import TYPE_CHECKING, Final

from civicgames.core.base.lazy import lazy_exports
from civicgames.core.cards import Colour
from civicgames.eupg.actions import Action, Oppose, Pass, Propose, Support
from civicgames.eupg.cards import (
    Amendment,
    Opinion,
    Pack,
    Party,
    Plan,
    Scenario,
    default_pack,
    shipped_packs,
)
from civicgames.eupg.dealing import new_game
from civicgames.eupg.events import (
    AmendmentDecided,
    AmendmentProposed,
    Event,
    OpinionPlaced,
    PartiesDrawn,
    PartyPassed,
    SelectionSealed,
)
from civicgames.eupg.options import PLAYERS, Rules
from civicgames.eupg.placements import Placement, Standing
from civicgames.eupg.refusals import REFUSALS
from civicgames.eupg.rules import apply, legal_actions, to_act, why_illegal
from civicgames.eupg.scoring import REASONS, outcome
from civicgames.eupg.stances import Direction, Side, Stance
from civicgames.eupg.state import Phase, State
from civicgames.eupg.view import Recall, View, view

if TYPE_CHECKING:
    from civicgames.eupg.invariants import check_invariants
    from civicgames.eupg.knowledge.sampling import sample_state
    from civicgames.eupg.knowledge.secrecy import secrets
    from civicgames.eupg.series import Series
    from civicgames.eupg.tooling.debrief import DEBRIEF
    from civicgames.eupg.tooling.encoding import all_actions, features, max_moves, score_bounds
    from civicgames.eupg.tooling.generators import random_pack, random_rules
    from civicgames.eupg.tooling.playtest import PLAYTEST
    from civicgames.eupg.tooling.pledges import PLEDGES
    from civicgames.eupg.tooling.policy import RECALL_PHASES, default_action, heuristic
    from civicgames.eupg.tooling.solver import Solution, solve
    from civicgames.eupg.tooling.steering import entering_play
    from civicgames.eupg.tooling.stopping import ended_early
    from civicgames.eupg.tooling.trades import TRADES
    from civicgames.eupg.tooling.votes import electorate, party_members, votes_counted
    from civicgames.eupg.tooling.words import WORDS
    from civicgames.eupg.tooling.words.moves import label, sentence
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "invariants": "check_invariants",
            "knowledge.sampling": "sample_state",
            "knowledge.secrecy": "secrets",
            "series": "Series",
            "tooling.debrief": "DEBRIEF",
            "tooling.encoding": "all_actions features max_moves score_bounds",
            "tooling.generators": "random_pack random_rules",
            "tooling.pledges": "PLEDGES",
            "tooling.policy": "RECALL_PHASES default_action heuristic",
            "tooling.solver": "Solution solve",
            "tooling.playtest": "PLAYTEST",
            "tooling.steering": "entering_play",
            "tooling.stopping": "ended_early",
            "tooling.trades": "TRADES",
            "tooling.votes": "electorate party_members votes_counted",
            "tooling.words": "WORDS",
            "tooling.words.moves": "label sentence",
        },
    )

NAME: Final = "eupg"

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
    "Amendment",
    "AmendmentDecided",
    "AmendmentProposed",
    "Colour",
    "Direction",
    "Event",
    "Opinion",
    "OpinionPlaced",
    "Oppose",
    "Pack",
    "PartiesDrawn",
    "Party",
    "PartyPassed",
    "Pass",
    "Phase",
    "Placement",
    "Plan",
    "Propose",
    "Recall",
    "Rules",
    "Scenario",
    "SelectionSealed",
    "Series",
    "Side",
    "Solution",
    "Stance",
    "Standing",
    "State",
    "Support",
    "View",
    "all_actions",
    "apply",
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
    "max_moves",
    "new_game",
    "outcome",
    "party_members",
    "random_pack",
    "random_rules",
    "sample_state",
    "score_bounds",
    "secrets",
    "sentence",
    "shipped_packs",
    "solve",
    "to_act",
    "view",
    "votes_counted",
    "why_illegal",
]
