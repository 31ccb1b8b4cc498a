"""Thresholds as a person writes them: "2/3", "more than half of votes cast", "unanimity"."""

import re
from fractions import Fraction
from typing import Annotated, Final

from civicgames.core.base.annotations import Written
from civicgames.core.base.text import quoted
from civicgames.core.packs.reader import share
from civicgames.core.votes import Basis, Threshold

TWO_THIRDS: Final = Threshold(Fraction(2, 3), ties_pass=True)

_NAMED = {
    "majority": "1/2",
    "half": "1/2",
    "two thirds": "2/3",
    "three quarters": "3/4",
    "unanimity": "1",
    "all": "1",
}
_TEXT = re.compile(
    r"(?P<how>more than |at least )?"
    rf"(?P<share>{'|'.join(_NAMED)}|[0-9.,/ ]{{0,20}}[0-9](?: ?%)?)"
    r"(?P<cast> of (?:the )?votes cast)?(?(cast)|(?: of those entitled(?: to vote)?)?)"
)


def parse(text: str) -> Threshold:
    """The threshold that some text spells. A share alone means at least that share."""
    found = _TEXT.fullmatch(re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text.lower()))
    part = share(_NAMED.get(found["share"], found["share"])) if found else None
    if not found or part is None:
        examples = '"majority", "2/3", "60%", "unanimity" or "more than 1/2 of votes cast"'
        raise ValueError(f"{quoted(text)} is no threshold; write one such as {examples}.")
    exceed = found["how"] == "more than " or found["share"] == "majority"
    return Threshold(part, Basis.CAST if found["cast"] else Basis.ENTITLED, not exceed)


Needs = Annotated[Threshold, Written(parse)]
