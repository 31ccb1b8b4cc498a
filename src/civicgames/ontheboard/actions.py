"""The moves of On The Board."""

from typing import TypeAlias

from attrs import field, frozen

from civicgames.core.base.values import exact_int
from civicgames.core.bases import BaseAction
from civicgames.core.votes import Choice
from civicgames.ontheboard.cards import LawId, PartyId, PortfolioId


@frozen
class AllocateMeps(BaseAction):
    """Give `count` MEPs to the next party in the pack's order. The last takes all that are left."""

    party: PartyId
    count: int = field(converter=exact_int)


@frozen
class SplitPower(BaseAction):
    """Share the five markers between Soft and Hard Power, with at least one on each."""

    soft: int = field(converter=exact_int)
    hard: int = field(converter=exact_int)


@frozen
class Rank(BaseAction):
    """Put a portfolio on the highest free place of the Priority List."""

    portfolio: PortfolioId


@frozen
class Submit(BaseAction):
    """Send an Agenda card to the Parliament."""

    law: LawId


@frozen
class Trash(BaseAction):
    """Discard an Agenda card, which defeats it."""

    law: LawId


@frozen
class UseSoftPower(BaseAction):
    """Multiply one's own supporting MEPs, which shows everyone one's power split."""


@frozen
class Pass(BaseAction):
    """Keep one's Soft Power back, so the law falls; or, under `may_pass`, choose no law."""


@frozen
class Vote(BaseAction):
    """Cast a sealed vote in the Council: yes or no."""

    choice: Choice


Step: TypeAlias = AllocateMeps | SplitPower | Rank
"""A part of one seat's secret set-up."""

Action: TypeAlias = AllocateMeps | SplitPower | Rank | Submit | Trash | UseSoftPower | Pass | Vote
