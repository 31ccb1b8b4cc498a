"""Deckmocracy: a trick-taking game about events in democracies, for 2 to 6 players.

By Carlos Carmona, Corina Leca, Ramon Martinez and Jordi Sabari, for the Demogames project.
"""

from typing import TYPE_CHECKING, Final

from civicgames.core.base.lazy import lazy_exports
from civicgames.core.cards import Colour
from civicgames.deckmocracy.actions import Action, Play
from civicgames.deckmocracy.cards import Concept, Objective, Pack, default_pack, shipped_packs
from civicgames.deckmocracy.dealing import new_game
from civicgames.deckmocracy.events import (
    CardPlayed,
    CardsDrawn,
    Event,
    TrickWon,
    TrumpDrawn,
    TrumpTurned,
)
from civicgames.deckmocracy.options import PLAYERS, Rules
from civicgames.deckmocracy.refusals import REFUSALS
from civicgames.deckmocracy.rules import apply, legal_actions, to_act, why_illegal
from civicgames.deckmocracy.scoring import REASONS, Progress, outcome
from civicgames.deckmocracy.state import Phase, State
from civicgames.deckmocracy.view import Recall, View, view

if TYPE_CHECKING:
    from civicgames.deckmocracy.campaign import Campaign, Creation
    from civicgames.deckmocracy.creation import Draft
    from civicgames.deckmocracy.invariants import check_invariants
    from civicgames.deckmocracy.knowledge.sampling import sample_state
    from civicgames.deckmocracy.knowledge.secrecy import secrets
    from civicgames.deckmocracy.tooling.debrief import DEBRIEF
    from civicgames.deckmocracy.tooling.encoding import (
        all_actions,
        features,
        max_moves,
        score_bounds,
    )
    from civicgames.deckmocracy.tooling.generators import random_pack, random_rules
    from civicgames.deckmocracy.tooling.playtest import PLAYTEST
    from civicgames.deckmocracy.tooling.policy import RECALL_PHASES, appraise, heuristic
    from civicgames.deckmocracy.tooling.steering import entering_play
    from civicgames.deckmocracy.tooling.stopping import ended_early
    from civicgames.deckmocracy.tooling.words import WORDS
    from civicgames.deckmocracy.tooling.words.moves import label, sentence
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "invariants": "check_invariants",
            "campaign": "Campaign Creation",
            "creation": "Draft",
            "knowledge.sampling": "sample_state",
            "knowledge.secrecy": "secrets",
            "tooling.debrief": "DEBRIEF",
            "tooling.encoding": "all_actions features max_moves score_bounds",
            "tooling.generators": "random_pack random_rules",
            "tooling.policy": "RECALL_PHASES appraise heuristic",
            "tooling.playtest": "PLAYTEST",
            "tooling.steering": "entering_play",
            "tooling.stopping": "ended_early",
            "tooling.words": "WORDS",
            "tooling.words.moves": "label sentence",
        },
    )

NAME: Final = "deckmocracy"

__all__ = [
    "DEBRIEF",
    "NAME",
    "PLAYERS",
    "PLAYTEST",
    "REASONS",
    "RECALL_PHASES",
    "REFUSALS",
    "WORDS",
    "Action",
    "Campaign",
    "CardPlayed",
    "CardsDrawn",
    "Colour",
    "Concept",
    "Creation",
    "Draft",
    "Event",
    "Objective",
    "Pack",
    "Phase",
    "Play",
    "Progress",
    "Recall",
    "Rules",
    "State",
    "TrickWon",
    "TrumpDrawn",
    "TrumpTurned",
    "View",
    "all_actions",
    "apply",
    "appraise",
    "check_invariants",
    "default_pack",
    "ended_early",
    "entering_play",
    "features",
    "heuristic",
    "label",
    "legal_actions",
    "max_moves",
    "new_game",
    "outcome",
    "random_pack",
    "random_rules",
    "sample_state",
    "score_bounds",
    "secrets",
    "sentence",
    "shipped_packs",
    "to_act",
    "view",
    "why_illegal",
]
