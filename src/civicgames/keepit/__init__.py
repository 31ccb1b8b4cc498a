"""If You Can Keep It: a card game whose laws change its own rules, for 2 to 8 players.

By Timothy Schoeneberg, RPG Games.
"""

from typing import TYPE_CHECKING, Final

from civicgames.core.base.lazy import lazy_exports
from civicgames.core.votes import Basis, Choice, Tally, Threshold
from civicgames.keepit import effects
from civicgames.keepit.actions import (
    Accuse,
    Action,
    Bar,
    CallVote,
    Discard,
    Elect,
    EndTerm,
    Flip,
    HandIn,
    NameSuccessor,
    Offer,
    Pass,
    PlayPoint,
    Present,
    Redraw,
    UsePower,
    Vote,
)
from civicgames.keepit.business import (
    Bill,
    Claim,
    Deed,
    Enactment,
    Ending,
    Influence,
    Motion,
    Question,
    Sanction,
    Window,
)
from civicgames.keepit.cards import Law, Pack, Reading, default_pack, shipped_packs
from civicgames.keepit.dealing import new_game
from civicgames.keepit.events import (
    ActionAllowed,
    CardDiscarded,
    CardHandedIn,
    CardPresented,
    CardsDrawn,
    ConstitutionChanged,
    CostPaid,
    Declined,
    Disqualified,
    ElectionCalled,
    ElectionCounted,
    Event,
    Fate,
    GameEnded,
    HandDiscarded,
    HandInsDiscarded,
    Impeached,
    LawContradicted,
    LawFlipped,
    LawPassed,
    LawSeized,
    PassedOver,
    PointPlayed,
    PowerUsed,
    Punished,
    PunishmentEnded,
    SuccessorNamed,
    TermBegan,
    TermEnded,
    TermSkipped,
    VoteCalled,
    VoteCast,
    VoteCounted,
    VoterBarred,
    VotersPicked,
)
from civicgames.keepit.laws.clause_values import Ballot, Grant, Holder, Power, Succession
from civicgames.keepit.laws.constitution import Article, Constitution, Provision
from civicgames.keepit.laws.statutes import Statute
from civicgames.keepit.options import PLAYERS, Penalty, Punishment, Rules
from civicgames.keepit.play.refusals import REFUSALS
from civicgames.keepit.recall import CardUnseen, HandSeen, Purpose, Recall, TotalsSeen
from civicgames.keepit.rules import apply, legal_actions, to_act, why_illegal
from civicgames.keepit.scoring import REASONS, outcome
from civicgames.keepit.state import Phase, State
from civicgames.keepit.view import View, view

if TYPE_CHECKING:
    from civicgames.keepit.invariants import check_invariants
    from civicgames.keepit.knowledge.sampling import sample_state
    from civicgames.keepit.knowledge.secrecy import secrets
    from civicgames.keepit.tooling.anonymity import anonymised_rules
    from civicgames.keepit.tooling.debrief import DEBRIEF
    from civicgames.keepit.tooling.electorate import electorate
    from civicgames.keepit.tooling.encoding import all_actions, features
    from civicgames.keepit.tooling.generators import random_pack, random_rules
    from civicgames.keepit.tooling.limits import max_moves, score_bounds
    from civicgames.keepit.tooling.motives import MOTIVES
    from civicgames.keepit.tooling.playtest import PLAYTEST
    from civicgames.keepit.tooling.pledges import PLEDGES
    from civicgames.keepit.tooling.policy import RECALL_PHASES, default_action, heuristic
    from civicgames.keepit.tooling.previews import Preview, preview
    from civicgames.keepit.tooling.prospects import appraise, likely_state
    from civicgames.keepit.tooling.republic import LostMark, Mark, Republic, republic
    from civicgames.keepit.tooling.steering import entering_play
    from civicgames.keepit.tooling.stopping import ended_early
    from civicgames.keepit.tooling.trades import TRADES
    from civicgames.keepit.tooling.votes import votes_counted
    from civicgames.keepit.tooling.words import WORDS
    from civicgames.keepit.tooling.words.labels import label
    from civicgames.keepit.tooling.words.sentences import sentence
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "invariants": "check_invariants",
            "knowledge.sampling": "sample_state",
            "knowledge.secrecy": "secrets",
            "tooling.previews": "Preview preview",
            "tooling.republic": "LostMark Mark Republic republic",
            "tooling.anonymity": "anonymised_rules",
            "tooling.debrief": "DEBRIEF",
            "tooling.electorate": "electorate",
            "tooling.encoding": "all_actions features",
            "tooling.generators": "random_pack random_rules",
            "tooling.limits": "max_moves score_bounds",
            "tooling.motives": "MOTIVES",
            "tooling.pledges": "PLEDGES",
            "tooling.policy": "RECALL_PHASES default_action heuristic",
            "tooling.prospects": "appraise likely_state",
            "tooling.playtest": "PLAYTEST",
            "tooling.steering": "entering_play",
            "tooling.stopping": "ended_early",
            "tooling.trades": "TRADES",
            "tooling.votes": "votes_counted",
            "tooling.words": "WORDS",
            "tooling.words.labels": "label",
            "tooling.words.sentences": "sentence",
        },
    )

NAME: Final = "keepit"

__all__ = [
    "DEBRIEF",
    "MOTIVES",
    "NAME",
    "PLAYERS",
    "PLAYTEST",
    "PLEDGES",
    "REASONS",
    "RECALL_PHASES",
    "REFUSALS",
    "TRADES",
    "WORDS",
    "Accuse",
    "Action",
    "ActionAllowed",
    "Article",
    "Ballot",
    "Bar",
    "Basis",
    "Bill",
    "CallVote",
    "CardDiscarded",
    "CardHandedIn",
    "CardPresented",
    "CardUnseen",
    "CardsDrawn",
    "Choice",
    "Claim",
    "Constitution",
    "ConstitutionChanged",
    "CostPaid",
    "Declined",
    "Deed",
    "Discard",
    "Disqualified",
    "Elect",
    "ElectionCalled",
    "ElectionCounted",
    "Enactment",
    "EndTerm",
    "Ending",
    "Event",
    "Fate",
    "Flip",
    "GameEnded",
    "Grant",
    "HandDiscarded",
    "HandIn",
    "HandInsDiscarded",
    "HandSeen",
    "Holder",
    "Impeached",
    "Influence",
    "Law",
    "LawContradicted",
    "LawFlipped",
    "LawPassed",
    "LawSeized",
    "LostMark",
    "Mark",
    "Motion",
    "NameSuccessor",
    "Offer",
    "Pack",
    "Pass",
    "PassedOver",
    "Penalty",
    "Phase",
    "PlayPoint",
    "PointPlayed",
    "Power",
    "PowerUsed",
    "Present",
    "Preview",
    "Provision",
    "Punished",
    "Punishment",
    "PunishmentEnded",
    "Purpose",
    "Question",
    "Reading",
    "Recall",
    "Redraw",
    "Republic",
    "Rules",
    "Sanction",
    "State",
    "Statute",
    "Succession",
    "SuccessorNamed",
    "Tally",
    "TermBegan",
    "TermEnded",
    "TermSkipped",
    "Threshold",
    "TotalsSeen",
    "UsePower",
    "View",
    "Vote",
    "VoteCalled",
    "VoteCast",
    "VoteCounted",
    "VoterBarred",
    "VotersPicked",
    "Window",
    "all_actions",
    "anonymised_rules",
    "apply",
    "appraise",
    "check_invariants",
    "default_action",
    "default_pack",
    "effects",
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
    "preview",
    "random_pack",
    "random_rules",
    "republic",
    "sample_state",
    "score_bounds",
    "secrets",
    "sentence",
    "shipped_packs",
    "to_act",
    "view",
    "votes_counted",
    "why_illegal",
]
