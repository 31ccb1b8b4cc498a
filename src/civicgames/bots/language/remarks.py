"""Reading remarks: the closing run of a reply's lines that are all commands."""

import re
from collections.abc import Sequence
from typing import Any, Final, Literal, TypeVar

from attrs import evolve

from civicgames.bots.language.quoting import QUOTATION_MARKS, quote
from civicgames.bots.language.replies import EMPHASIS, json_in, lines_of, reply_schema, unclear
from civicgames.bots.seating import check_conversation
from civicgames.core.base.errors import IllegalAction
from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.game import AnyGame
from civicgames.talk import Accept, Conversation, Decline, Message, Pact, Pledge, Remark, debated
from civicgames.talk.refusals import LONGEST_TEXT
from civicgames.talk.rehearsal import Rehearsal

say = Phrasebook("prompts")

T = TypeVar("T")

MOST_REMARKS: Final = 8

_START = rf"(?:(?:[-*•]|\d{{1,2}}[.)])[ ]+)?{EMPHASIS}"
"""A bullet and markdown may stand before a keyword. The marks of a quotation may not."""
_COMMAND = re.compile(
    _START
    + r"""(?:
        (?P<speech>say|whisper|offer)\b(?P<to>[^:]{0,80}):(?P<rest>.*)
      | (?P<answer>accept|decline)\b[ :*#]{0,4}(?:pa[ck]to?[ #]{0,2})?(?P<pact>\d{0,6})[.!*_`]{0,4}
      | (?P<silence>pass)[.!*_`]{0,4}
      | (?P<note>(?-i:NOTE))[*_`]{0,3}:.*
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_KEYWORD = re.compile(rf"{_START}(?:SAY|WHISPER|OFFER|ACCEPT|DECLINE)\b")
_MORE_THAN_WORDS = re.compile(
    r"""\b(?:SAY|OFFER)\b[^:]{0,40}: | \b(?:WHISPER|NOTE)\b | \b(?:ACCEPT|DECLINE)\ \d
      | (?i: \b(?:whisper\w{0,3}|note)\W{0,4}: | \bwhisper\b[^:]{0,40}:
           | \bwhisper\w{0,3}\W{1,4}(?:to\ )?(?:seat\ |p)?\d
           | \b(?:say|offer)\W{1,4}(?:to\ )?p\d{1,6}\W{0,4}: )
      | [^\w\s:/.]/[A-Za-z] | <\|? [A-Za-z][\w:]{0,40} \|?>""",
    re.VERBOSE,
)
"""A second command, or the tag that ends some reasoning. Neither is meant to be said."""
_LISTENERS = re.compile(r"(?:[\W_]|\b(?:to|and)\b|p?\d{1,6}\b)*+", re.IGNORECASE)
_PLEDGE = re.compile(
    r"[ *_`]{0,8}p(\d{1,6}) +(?:votes? +)?(?:(yes|ja|s[ií]|tak)|no|nein|nie) +(?:on +)?"
    r"([cp])(\d{1,6})[ .!*_`]{0,8}",
    re.IGNORECASE,
)
_IN_QUOTES = re.compile(rf"[{QUOTATION_MARKS}]([^{QUOTATION_MARKS}]*)[{QUOTATION_MARKS}]")


def read_remarks(
    reply: str, game: AnyGame, view: Any, conversation: Conversation
) -> tuple[Remark, ...]:
    """The remarks in a reply to `Prompter.for_talk`, which the match will take in this order.

    Only the commands that close the reply are read. The view is the seat's recall view.

    Raises:
        IllegalAction: With the code `unclear-reply` or `cut-short`, or the one that the match
            would give.
    """
    heard = check_conversation(view, conversation)
    commands = _commands(lines_of(reply))
    if not commands:
        return ()
    rehearsal, cards = Rehearsal(game, view, heard), debated(game, view)
    remarks = []
    for line in commands:
        try:
            remark = _remark(line, view.seat, cards, heard)
            if refusal := rehearsal.say(remark):
                raise IllegalAction(refusal)
        except IllegalAction as error:
            message = joined("\n", [quote(line, 80), error.refusal.message])
            raise IllegalAction(evolve(error.refusal, message=message)) from None
        remarks.append(remark)
    return tuple(remarks)


def talk_schema(seat: int, players: int, cards: int | None, pacts: Sequence[int]) -> dict[str, Any]:
    """The JSON Schema of a seat's talk, given how many cards it may make offers on, if at all."""

    def any_of(letter: str, numbers: Sequence[int]) -> str:
        return "|".join(f"{letter}{number}" for number in numbers)

    seats = any_of("P", range(players))
    others = f"({any_of('P', [it for it in range(players) if it != seat])})"
    to = f" {others}(, {others})*"
    forms = [rf'(SAY|WHISPER{to}): [^"\\\n]{{1,{LONGEST_TEXT}}}']
    if cards is not None:
        subjects = "|".join(filter(None, [any_of("C", range(1, cards + 1)), seats]))
        pledge = f"({seats}) (YES|NO) ({subjects})"
        forms.append(f"OFFER({to})?: {pledge}(, {pledge})*")
    if pacts:
        forms.append(f"(ACCEPT|DECLINE) ({any_of('', pacts)})")
    line = {"type": "string", "pattern": f"^({'|'.join(forms)})$"}
    return reply_schema("talk", {"type": "array", "items": line, "maxItems": MOST_REMARKS})


def _commands(lines: list[str]) -> list[str]:
    """The lines that are to become remarks, each once."""
    data = json_in(lines)
    run = _closing_run(lines) if data is None else data.get("talk")
    if not isinstance(run, list) or not all(isinstance(line, str) for line in run):
        raise unclear(say("End with lines in the forms given, and write nothing after them."))
    commands = [line for line in dict.fromkeys(map(str.strip, run)) if not _is("note", line)]
    if all(_is("silence", line) for line in commands):
        return []
    if any(_is("silence", line) for line in commands):
        raise unclear(say("PASS cannot stand beside a remark."))
    if len(commands) > MOST_REMARKS:
        raise unclear(say("It has too many lines. The most is {count}.", count=MOST_REMARKS))
    return commands


def _closing_run(lines: list[str]) -> list[str] | None:
    """The last lines that start like commands, or `None` if the reply ends in anything else."""
    start = len(lines)
    while start and (not lines[start - 1] or _starts_a_command(lines[start - 1])):
        start -= 1
    run = "\n".join(lines[start:]).strip().splitlines()
    if start and "" in run:  # What stands above the gap may be a draft that ends the prose.
        raise unclear(say("Leave no empty line between your last lines."))
    return [line for line in run if line] or None


def _starts_a_command(line: str) -> bool:
    return bool(_COMMAND.fullmatch(line) or _KEYWORD.match(line))


def _is(kind: str, line: str) -> bool:
    parts = _COMMAND.fullmatch(line)
    return bool(parts and parts[kind])


def _remark(line: str, seat: int, cards: Sequence[str], heard: Conversation) -> Remark:
    parts = _COMMAND.fullmatch(line)
    if parts is None:
        raise unclear(say("This line is in none of the forms."))
    if parts["answer"]:
        only = "1" if len(heard.open_pacts) == 1 else "0"
        missing = say("No open pact has that number.")
        pact = _numbered(heard.open_pacts, parts["pact"] or only, missing).id
        return Accept(seat, pact) if parts["answer"].lower() == "accept" else Decline(seat, pact)
    keyword = parts["speech"].lower()
    to = tuple(sorted({int(number) for number in re.findall(r"\d+", parts["to"])})) or None
    # What is meant for one player must never reach the whole table by a slip.
    may_be_public = keyword in ("say", "offer") and "#" not in parts["to"]
    if not _LISTENERS.fullmatch(parts["to"]) or not (to or may_be_public):
        raise unclear(say("Before the colon, name who hears it by number, such as P1."))
    if keyword != "offer":
        return Message(seat, _words(parts["rest"], line[: parts.start("speech")]), to)
    terms = re.split(r"[,;]|\band\b", parts["rest"])
    pledges = dict.fromkeys(_pledge(term, cards) for term in terms if term.strip())
    return Pact(seat, tuple(pledges), to)


def _words(rest: str, before_keyword: str) -> str:
    """What follows the colon, less the markdown of the keyword and any quotes around it all."""
    closing = before_keyword.rpartition(" ")[2][::-1]
    words = rest.removeprefix(closing) if rest.startswith(closing) else rest.removesuffix(closing)
    words = words.strip()
    if _MORE_THAN_WORDS.search(words):
        raise unclear(say("Give each command a line of its own, with nothing else on it."))
    if words.startswith(("…", "...")):  # The prompt's own form, copied.
        raise unclear(say("Write your own words after the colon."))
    in_quotes = _IN_QUOTES.fullmatch(words)
    return in_quotes[1] if in_quotes else words


def _pledge(term: str, cards: Sequence[str]) -> Pledge:
    parts = _PLEDGE.fullmatch(term)
    if parts is None:
        raise unclear(say("Write each pledge like P0 YES C1, with commas between them."))
    voter, yes, kind, number = parts.groups()
    choice: Literal["yes", "no"] = "yes" if yes else "no"
    if kind.lower() == "p":
        return Pledge(int(voter), choice, proposer=int(number))
    card = _numbered(cards, number, say("No card before the table has that number."))
    return Pledge(int(voter), choice, card=card)


def _numbered(items: Sequence[T], number: str, missing: str) -> T:
    if not 1 <= int(number) <= len(items):
        raise unclear(missing)
    return items[int(number) - 1]
