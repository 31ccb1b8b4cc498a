"""What the table can agree on before a game."""

from typing import Final

from attrs import frozen

from civicgames.core.bases import BaseRules

PLAYERS: Final = range(3, 17)


@frozen(kw_only=True)
class Rules(BaseRules):
    """EUPG's options.

    Attributes:
        three_to_pass: Whether an amendment needs three supporters even when only three parties
            play. Otherwise it needs more than half: 2 of 3. Among four parties both come to 3.
    """

    three_to_pass: bool = False
