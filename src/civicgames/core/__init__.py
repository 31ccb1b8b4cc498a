"""The parts that games are built from. Import them from here to write a game of your own."""

from civicgames.core.bases import (
    BaseAction,
    BaseEvent,
    BaseRules,
    BaseState,
    BaseView,
    common_view,
    picture,
)
from civicgames.core.chance import pick, shuffled
from civicgames.core.data.annotations import Between, Distinct, Prose, Ref
from civicgames.core.decks import check_conserved, deal_hands, draw, unseen, without
from civicgames.core.errors import Problem, require
from civicgames.core.game import recall_of
from civicgames.core.log import Log
from civicgames.core.minutes import Minutes, VoteRecord
from civicgames.core.optional import (
    Advised,
    Anticipated,
    Appraised,
    Bargained,
    Bounded,
    Debriefed,
    Electorate,
    Encoded,
    Explained,
    Generated,
    HasDefault,
    ListsCodes,
    Revised,
    Secrets,
    ShipsPacks,
    StatesSecrets,
    Steered,
    Traded,
    Voted,
    Weighed,
    Worded,
    Words,
)
from civicgames.core.packs.base import BaseCard, BasePack, Source
from civicgames.core.pictures.parts import Colour, Grid, Panel
from civicgames.core.pledges import Pledging
from civicgames.core.scoring import Points, score
from civicgames.core.sealed import Sealed
from civicgames.core.setup import Setup, set_up
from civicgames.core.story import Background, Contender, Debriefing, Story
from civicgames.core.trading import Stake, Trading
from civicgames.core.turns import EVERY_SEAT, check_viewer, clockwise, list_actions, out_of_turn
from civicgames.core.values import exact_int, replaced
from civicgames.core.votes import MAJORITY, Basis, Choice, Tally, Threshold, TieBreak, elect, tally
from civicgames.core.words.forms import Form, Item, Note, OneOf, Ordering, Shares

__all__ = [
    "EVERY_SEAT",
    "MAJORITY",
    "Advised",
    "Anticipated",
    "Appraised",
    "Background",
    "Bargained",
    "BaseAction",
    "BaseCard",
    "BaseEvent",
    "BasePack",
    "BaseRules",
    "BaseState",
    "BaseView",
    "Basis",
    "Between",
    "Bounded",
    "Choice",
    "Colour",
    "Contender",
    "Debriefed",
    "Debriefing",
    "Distinct",
    "Electorate",
    "Encoded",
    "Explained",
    "Form",
    "Generated",
    "Grid",
    "HasDefault",
    "Item",
    "ListsCodes",
    "Log",
    "Minutes",
    "Note",
    "OneOf",
    "Ordering",
    "Panel",
    "Pledging",
    "Points",
    "Problem",
    "Prose",
    "Ref",
    "Revised",
    "Sealed",
    "Secrets",
    "Setup",
    "Shares",
    "ShipsPacks",
    "Source",
    "Stake",
    "StatesSecrets",
    "Steered",
    "Story",
    "Tally",
    "Threshold",
    "TieBreak",
    "Traded",
    "Trading",
    "VoteRecord",
    "Voted",
    "Weighed",
    "Worded",
    "Words",
    "check_conserved",
    "check_viewer",
    "clockwise",
    "common_view",
    "deal_hands",
    "draw",
    "elect",
    "exact_int",
    "list_actions",
    "out_of_turn",
    "pick",
    "picture",
    "recall_of",
    "replaced",
    "require",
    "score",
    "set_up",
    "shuffled",
    "tally",
    "unseen",
    "without",
]
