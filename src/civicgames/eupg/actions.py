"""The moves. Any member of a party may make one, and it is the whole party's."""

from typing import TypeAlias, final

from attrs import frozen

from civicgames.core.bases import BaseAction
from civicgames.eupg.cards import AmendmentId, OpinionId


@final
@frozen
class Propose(BaseAction):
    """Seal the party's selection: one of its amendments, and one of its opinions in support."""

    amendment: AmendmentId
    opinion: OpinionId


@frozen
class Support(BaseAction):
    """Place an opinion on the support side of another party's amendment."""

    amendment: AmendmentId
    opinion: OpinionId


@frozen
class Oppose(BaseAction):
    """Place an opinion on the negative side of another party's amendment."""

    amendment: AmendmentId
    opinion: OpinionId


@final
@frozen
class Pass(BaseAction):
    """Place nothing, unless another party places an opinion first."""


Action: TypeAlias = Propose | Support | Oppose | Pass
