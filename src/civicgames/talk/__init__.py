"""Talk at the table: messages, pacts, and promises that can be kept or broken.

Say a remark with `Match.say`, and read what a seat has heard with `Match.conversation`.
"""

from civicgames.core.toolkit.pledges import Pledge, PromiseStatus
from civicgames.talk.conversation import Arrival, Conversation, Promise, ProposedPact, Said
from civicgames.talk.pledging import debated
from civicgames.talk.refusals import LONGEST_TEXT, REFUSALS
from civicgames.talk.remarks import Accept, Decline, Message, Pact, Remark, remark_from_data

__all__ = [
    "LONGEST_TEXT",
    "REFUSALS",
    "Accept",
    "Arrival",
    "Conversation",
    "Decline",
    "Message",
    "Pact",
    "Pledge",
    "Promise",
    "PromiseStatus",
    "ProposedPact",
    "Remark",
    "Said",
    "debated",
    "remark_from_data",
]
