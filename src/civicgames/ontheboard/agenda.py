"""What everyone can tell about a face-up law by looking at the table."""

from attrs import frozen

from civicgames.core.base.speed import constructor
from civicgames.core.base.values import Value
from civicgames.core.votes import Tally
from civicgames.ontheboard.cards import Law, LawId, Pack, PartyId
from civicgames.ontheboard.conditions import DecidedLaws, council_support, locked_by, supporters
from civicgames.ontheboard.parliament import count_parliament


@frozen
class Proposal(Value):
    """A card on the Agenda, as things stand.

    Attributes:
        commissioner: The seat that is responsible for it, and so may trash it on its turn.
        submitter: The same seat, or `None` while a red box keeps the card from being submitted.
        parties: Those that support it, red boxes included.
        parliament: How the Parliament would vote, before Soft Power.
        council_supports: Whether a red box spares it the Council's vote.

    During set-up `commissioner`, `submitter` and `parliament` are `None`.
    """

    law: LawId
    commissioner: int | None
    submitter: int | None
    parties: tuple[PartyId, ...]
    parliament: Tally | None
    council_supports: bool


_make_proposal = constructor(Proposal)


def describe_law(
    pack: Pack,
    law: Law,
    commissioner: int | None,
    parliament: tuple[int, ...],
    decided: DecidedLaws,
) -> Proposal:
    """Say who may submit a law, and how it would fare. During set-up `parliament` is empty."""
    parties = supporters(law, decided)
    return _make_proposal(
        law=law.id,
        commissioner=commissioner,
        submitter=None if locked_by(law, decided) else commissioner,
        parties=parties,
        parliament=count_parliament(pack, parliament, parties) if parliament else None,
        council_supports=council_support(law, decided) is not None,
    )
