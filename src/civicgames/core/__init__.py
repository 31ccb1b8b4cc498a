"""The parts that games are built from. Import them from here to write a game of your own."""

from typing import TYPE_CHECKING

from civicgames.core.base.lazy import lazy_exports

if TYPE_CHECKING:
    from civicgames.core.base.annotations import Between, Distinct, Prose, Ref
    from civicgames.core.base.chance import pick, shuffled
    from civicgames.core.base.errors import Problem, require
    from civicgames.core.base.log import Log
    from civicgames.core.base.values import exact_int, replaced
    from civicgames.core.bases import (
        BaseAction,
        BaseEvent,
        BaseRules,
        BaseState,
        BaseView,
        common_view,
        recall_of,
    )
    from civicgames.core.cards import BaseCard, BasePack, Colour, Source, own_ids
    from civicgames.core.decks import check_conserved, deal_hands, draw, unseen, without
    from civicgames.core.pictures.parts import Grid, Panel
    from civicgames.core.pictures.views import picture
    from civicgames.core.scoring import Points, score
    from civicgames.core.sealed import Sealed
    from civicgames.core.setup import Setup, set_up
    from civicgames.core.toolkit.electorate import Electorate
    from civicgames.core.toolkit.kit import Toolkit
    from civicgames.core.toolkit.minutes import Minutes, VoteRecord
    from civicgames.core.toolkit.pledges import Pledging
    from civicgames.core.toolkit.secrets import Secrets
    from civicgames.core.toolkit.story import Background, Contender, Debriefing, Fact, Story
    from civicgames.core.toolkit.trading import Stake, Trading
    from civicgames.core.toolkit.words import Detail, Words
    from civicgames.core.turns import EVERY_SEAT, check_viewer, clockwise, list_actions, out_of_turn
    from civicgames.core.votes import (
        MAJORITY,
        Basis,
        Choice,
        Tally,
        Threshold,
        TieBreak,
        elect,
        tally,
    )
    from civicgames.core.words.forms import Form, Item, Note, OneOf, Ordering, Shares
    from civicgames.core.words.languages import Language
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "base.annotations": "Between Distinct Prose Ref",
            "base.chance": "pick shuffled",
            "base.errors": "Problem require",
            "base.log": "Log",
            "base.values": "exact_int replaced",
            "bases": "BaseAction BaseEvent BaseRules BaseState BaseView common_view recall_of",
            "cards": "BaseCard BasePack Colour Source own_ids",
            "decks": "check_conserved deal_hands draw unseen without",
            "pictures.parts": "Grid Panel",
            "pictures.views": "picture",
            "scoring": "Points score",
            "sealed": "Sealed",
            "setup": "Setup set_up",
            "toolkit.electorate": "Electorate",
            "toolkit.kit": "Toolkit",
            "toolkit.minutes": "Minutes VoteRecord",
            "toolkit.pledges": "Pledging",
            "toolkit.secrets": "Secrets",
            "toolkit.story": "Background Contender Debriefing Fact Story",
            "toolkit.trading": "Stake Trading",
            "toolkit.words": "Detail Words",
            "turns": "EVERY_SEAT check_viewer clockwise list_actions out_of_turn",
            "votes": "Basis Choice MAJORITY Tally Threshold TieBreak elect tally",
            "words.forms": "Form Item Note OneOf Ordering Shares",
            "words.languages": "Language",
        },
    )

__all__ = [
    "EVERY_SEAT",
    "MAJORITY",
    "Background",
    "BaseAction",
    "BaseCard",
    "BaseEvent",
    "BasePack",
    "BaseRules",
    "BaseState",
    "BaseView",
    "Basis",
    "Between",
    "Choice",
    "Colour",
    "Contender",
    "Debriefing",
    "Detail",
    "Distinct",
    "Electorate",
    "Fact",
    "Form",
    "Grid",
    "Item",
    "Language",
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
    "Sealed",
    "Secrets",
    "Setup",
    "Shares",
    "Source",
    "Stake",
    "Story",
    "Tally",
    "Threshold",
    "TieBreak",
    "Toolkit",
    "Trading",
    "VoteRecord",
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
    "own_ids",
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
