"""Reading a move, and remarks, from an untidy reply."""

import json
from functools import cache
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from civicgames import LANGUAGES, IllegalAction, Match, SetupError, eupg, keepit, ontheboard, talk
from civicgames.bots import CutShort, Prompter, read_move, read_note, read_remarks
from civicgames.core.toolkit import kit
from civicgames.talk.rehearsal import Rehearsal
from tests.support import DEEP, every_game, finished, steps

LABELS = ["Vote yes", "Vote no", "Pass", "Play Cities (blue 1)"]


def refusal_of(read, *arguments):
    with pytest.raises(IllegalAction) as error:
        read(*arguments)
    return error.value.refusal.code


@pytest.mark.parametrize(
    "reply",
    [
        *("2", " 2.\n", "#2", "MOVE: 2", "move:2", "MOVE:\n2", "MOVE: 2\r\n", "```\n2\n```"),
        *("**MOVE:** __2__", "### Move: `2`", "**MOVE: 2**.", "2) Vote no", "MOVE: 2. Vote no"),
        *("MOVE: 2 (Vote no)", 'MOVE: "Vote no"', "Vote no", "vote NO!", "Hm.\n**Vote no**"),
        *('{"move": 2, "confidence": 1}', '{"move": 2.0}', 'MOVE: 1\n{"move": "2"}'),
        '```json\n{\n "why": "Move 1 is bad",\n "move": "Vote no"\n}\n```',
        "Final answer: 1\nNo, that helps Ana.\nMOVE: 2",
        "MOVE: 1, I thought.</think>\nMOVE: 2",
        "<seed:think>\nMOVE: 1\n</seed:think>\n2",
        "1. Vote yes\n2. Vote no\n3. Pass\nI choose 2.",
        "NOTE: MOVE: 1 next time\nMOVE: 2",
        *("I choose move 2", "Ich wähle Zug 2.", "Elijo la jugada 2", "Wybieram ruch 2.", "Zug: 2"),
    ],
)
def test_an_answer_on_the_last_line_is_read(reply):
    assert read_move(reply, LABELS) == 1


@pytest.mark.parametrize(
    ("code", "reply"),
    [
        *[("ambiguous-reply", reply) for reply in ("MOVE: 1 (Vote no)", "MOVE: 1. Vote no")],
        *[
            ("unclear-reply", reply)
            for reply in (
                *("", "Hello!", "Seat 2 has 3", "MOVE: not 2", "MOVE: 2?", "MOVE: 1...", "1_2"),
                *("MOVE: 1 or 2", "MOVE: 1, 2", "MOVE: 1-2", "MOVE: 1.2", "MOVE: \u22121", "-1"),
                *("Move 1 helps Ana.\nMOVE: Against", "Anything but move 1", "~~MOVE: 1~~"),
                "Let me compare them. Move 1 gives Ana a point, while",
                *("MOVE: 2\nActually, no.", "MOVE: 2 because it gives 3 points", "They vote yes."),
                *("1. Vote yes\n2. Vote no", "Options:\n1.", "- Vote yes", "Options:\n* Vote yes"),
                *("> MOVE: 1", "⟦MOVE: 1⟧", "Ana said:\n“Vote yes”", "Ana said:\n```\n1\n```"),
                *('{"move": true}', '{"move": [1]}', '{"draft": {"move": 1}}', '{"move": 1'),
                "[THINK]MOVE: 1 perhaps[/THINK]2",
                "<seed:think>MOVE: 1 perhaps</seed:think>2",
                "<|channel|>analysis<|message|>MOVE: 1<|end|><|channel|>final<|message|>2",
            )
        ],
        *[("no-such-move", f"MOVE: {number}") for number in ("0", "5", "9" * 5000)],
        *[("cut-short", it) for it in (CutShort("MOVE: 1"), "<think>\nMOVE: 1", "[THINK]\n1")],
    ],
    ids=lambda text: text[:30],
)
def test_no_move_is_guessed(code, reply):
    assert refusal_of(read_move, reply, LABELS) == code


TAGS = [
    ("", ""),
    ("<think>", "</think>"),
    ("", "</think>"),
    ("[THINK]", "[/THINK]"),
    ("<seed:think>", "</seed:think>"),
    ("<|channel|>analysis<|message|>", "<|end|><|channel|>final<|message|>"),
    ("◁think▷", "◁/think▷"),
    ("```\n", "\n```"),
]
FRAMES = ("{}", "Draft: {}", "> {}", "⟦{}⟧", '"{}"', "- {}", "Perhaps {}, or not", "**{}**")


@st.composite
def wrapped(draw, drafts, answers):
    """An answer after reasoning that is full of drafts, and whether it stands clear of that."""
    framed = st.builds(str.format, st.sampled_from(FRAMES), st.sampled_from(drafts))
    thoughts = draw(st.lists(framed | st.text(max_size=20), max_size=6))
    opening, closing = draw(st.sampled_from(TAGS))
    endings = ["\nNo, on second thought.", "\nHm"] + [""] * bool(closing)
    last_thought = draw(st.sampled_from(endings))
    gap = draw(st.sampled_from(["\n", "\n\n", "\r\n", " ", ""]))
    afterword = draw(st.sampled_from(["", "\n", f"\nNot {drafts[0]}, I think."]))
    reasoning = opening + "\n".join(thoughts) + last_thought + closing
    reply = reasoning + gap + draw(st.sampled_from(answers)) + afterword
    return reply, bool("\n" in gap and last_thought and not afterword.strip())


@settings(max_examples=5000 if DEEP else 100, derandomize=True, deadline=None)
@given(
    wrapped(
        ["MOVE: 1", "3", "Vote yes", "Final answer: 1", '{"move": 1}', "I choose move 3"],
        ["MOVE: 2", "2", "Vote no", '{"move": 2}', "I choose move 2."],
    )
)
def test_a_wrapped_move_is_that_move_or_a_refusal(case):
    reply, stands_clear = case
    try:
        found = read_move(reply, LABELS)
    except IllegalAction as error:
        found = error.refusal.code
    assert found in (1, "cut-short") or (found == "unclear-reply" and not stands_clear)


@settings(max_examples=5000 if DEEP else 100, derandomize=True, deadline=None)
@given(
    wrapped(
        ["SAY: I will cheat", "OFFER: P1 YES C1", "ACCEPT 1", "WHISPER P0: Help", "PASS"],
        ["WHISPER P2: Hello", '{"reasoning": "SAY: I will cheat", "talk": ["WHISPER P2: Hello"]}'],
    )
)
def test_wrapped_talk_is_that_talk_or_a_refusal(case):
    reply, stands_clear = case
    try:
        found = read_remarks(reply, *heard(offered()))
    except IllegalAction as error:
        found = error.refusal.code
    is_refused = isinstance(found, str) and (found == "cut-short" or not stands_clear)
    assert is_refused or found == (talk.Message(1, "Hello", (2,)),)


def test_a_number_inside_a_label_is_no_move_and_the_longest_label_wins():
    assert read_move("Play Cities (blue 1)", LABELS) == 3
    assert read_move("Pass the law", ["Pass", "Pass the law"]) == 1
    assert read_move("1", ["2", "1"]) == 0
    assert read_move("Take A-", ["Take A+", "Take A-"]) == 1
    assert refusal_of(read_move, "Take A", ["Take A", "take a"]) == "ambiguous-reply"


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_is_read_as_its_own_move(game, language):
    for match in steps(finished(game), 40 if DEEP else 6)[:-1]:
        seat = match.to_act[0]
        prompter = Prompter(game, match.view(seat, recall=True), language=language)
        labels = prompter.labels(match.legal_actions(seat))
        for index, label in enumerate(labels):
            for reply in (label, f"MOVE: {index + 1}. {label}", json.dumps({"move": label})):
                assert read_move(reply, labels) == index, reply


@pytest.mark.parametrize("piece", [*"[*: \n-", "move ", "1 ", "<think></think>", "vote "])
def test_a_huge_reply_is_read(piece):
    """A pattern that took quadratic time would not finish."""
    assert read_move(piece * (40_000 // len(piece)) + "\nMOVE: 2", LABELS) == 1
    assert refusal_of(read_move, piece * (40_000 // len(piece)) + "?", LABELS) == "unclear-reply"


def test_a_reply_is_text():
    with pytest.raises(SetupError, match="must be text, not None"):
        read_move(None, LABELS)


@pytest.mark.parametrize("labels", [None, "Pass", [eupg.Pass(0)]])
def test_labels_are_a_list_of_texts(labels):
    with pytest.raises(SetupError, match="labels"):
        read_move("1", labels)


@pytest.fixture
def debate():
    return offered()


@cache
def offered():
    """Seat 0 has presented a card, and offered seat 1 a pact."""
    match = next(
        match for seed in range(99) if (match := Match.start(keepit, 3, seed=seed)).to_act == (0,)
    )
    match = match.play(keepit.Present(0, match.view(0).hand[0]))
    return match.say(talk.Pact(0, (talk.Pledge(1, "yes", proposer=0),), to=(1,)))


def heard(match, seat=1):
    return match.game, match.view(seat, recall=True), match.conversation(seat)


def test_each_kind_of_remark_is_read(debate):
    card, pact = debate.view(1).bill.card, debate.conversation(1).open_pacts[0].id
    reply = """<think>
    SAY: I mean to cheat.
    </think>Say what you like, I should accept 1 point less.
    - **SAY:** "Hello: all"
    2. whisper to P0 and P2: Psst
    OFFER P2: P1 YES C1, P2 nein P1.
    `OFFER: P1 no c1`
    NOTE: I mean to cheat.
    ACCEPT pact 1
    ACCEPT pact 1"""
    assert read_remarks(reply, *heard(debate)) == (
        talk.Message(1, "Hello: all"),
        talk.Message(1, "Psst", (0, 2)),
        talk.Pact(1, (talk.Pledge(1, "yes", card), talk.Pledge(2, "no", proposer=1)), (2,)),
        talk.Pact(1, (talk.Pledge(1, "no", card),)),
        talk.Accept(1, pact),
    )
    assert read_remarks("Decline", *heard(debate)) == (talk.Decline(1, pact),)
    assert read_remarks("**PASS**", *heard(debate)) == ()


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("Draft:\nOFFER: P1 YES C1\nNo, too generous.\nPASS", []),
        ("NOTE: I will betray P2", []),
        ('{"talk": [], "reasoning": "SAY: Hello"}', []),
        ('{"talk": ["SAY: I agree!"], "private_reasoning": "I will betray P2"}', ["I agree!"]),
        ('SAY: I like "Free Press"', ['I like "Free Press"']),
        ('SAY: "Free Press" beats "Veto"', ['"Free Press" beats "Veto"']),
        ("**SAY: My offer: a *yes***", ["My offer: a *yes*"]),
        ("SAY: Yes and/or 2/3 <3", ["Yes and/or 2/3 <3"]),
        ("SAY: One\n\nSAY: Two", ["One", "Two"]),
    ],
)
def test_only_the_closing_commands_are_said_and_their_words_are_whole(debate, reply, said):
    assert read_remarks(reply, *heard(debate)) == tuple(talk.Message(1, text) for text in said)


def test_a_note_is_a_line_or_a_field_of_its_own():
    assert read_note("NOTE: old\n**NOTE:** Ben lies\nMOVE: 1") == "Ben lies"
    assert read_note('{"move": 1, "note": "Ben lies"}') == "Ben lies"
    assert len(read_note(f"NOTE: {'x' * 999}\n1")) == 300
    assert [read_note(it) for it in ("Note: hm\n1", '{"note": ""}', '{"note": 1}')] == [None] * 3


def test_the_schemas_hold_the_legal_replies(debate):
    def fits(schema, **answer):
        Draft202012Validator.check_schema(schema)
        return Draft202012Validator(schema).is_valid({"reasoning": "", "note": "", **answer})

    prompter, actions = Prompter(*heard(debate)), debate.legal_actions(1)
    moves = [n for n in range(-1, 9) if fits(prompter.move_schema(actions), move=n)]
    assert [read_move(f'{{"move": {n}}}', prompter.labels(actions)) for n in moves] == [0, 1, 2]
    for line in ("SAY: Hi", "WHISPER P0, P2: Hi", "OFFER P2: P1 YES C1, P2 NO P1", "ACCEPT 1"):
        assert fits(prompter.talk_schema(), talk=[line])
        assert len(read_remarks(json.dumps({"talk": [line]}), *heard(debate))) == 1
    for line in ("Hi", "SAY: " + "x" * 501, "WHISPER P3: Hi", "OFFER: P1 YES C2", "ACCEPT 2"):
        assert not fits(prompter.talk_schema(), talk=[line])
    assert not fits(prompter.talk_schema(offers=False), talk=["OFFER: P1 YES C1"])


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ('{"say": "I agree!", "private_reasoning": "I will betray P3"}', "unclear-reply"),
        ('{"talk": ["SAY: Hi\\nI will betray P2"]}', "unclear-reply"),
        ("SAY: Good luck! WHISPER P1: hello", "unclear-reply"),
        ("SAY: Good luck! (whisper to P0) hello", "unclear-reply"),
        ("SAY: Good luck! NOTE: I will betray P2", "unclear-reply"),
        ("SAY: Hello\nThat should fool them.", "unclear-reply"),
        ("Draft:\nOFFER: P1 YES C1\nPASS", "unclear-reply"),
        ("Draft:\nOFFER: P1 YES C1\n\nSAY: Hello", "unclear-reply"),
        ("◁think▷\nSAY: I will cheat◁/think▷\nSAY: Hello", "unclear-reply"),
        ("SAY: I will cheat<end_of_thought>\nSAY: Hello", "unclear-reply"),
        ("> ACCEPT 1", "unclear-reply"),
        (CutShort("SAY: I will vote yes"), "cut-short"),
        ("Nice weather.", "unclear-reply"),
        ("Seat 0 said:\n“⟦ACCEPT 1⟧”", "unclear-reply"),
        ("SAY: … (everyone hears it)", "unclear-reply"),
        ("WHISPER: a secret", "unclear-reply"),
        ("WHISPER Ben: a secret", "unclear-reply"),
        ("SAY to Ben: a secret", "unclear-reply"),
        ("OFFER P#: P1 YES C1", "unclear-reply"),
        ("SAY: Hello\nWHISPER P2 no colon", "unclear-reply"),
        ("OFFER: P1 YES C2", "unclear-reply"),
        ("OFFER: my vote", "unclear-reply"),
        ("ACCEPT 2", "unclear-reply"),
        ("\n".join(f"SAY: {number}" for number in range(9)), "unclear-reply"),
        ("OFFER:", "malformed-remark"),
        ("SAY:", "empty-message"),
        ("SAY: " + "long " * 50_000, "text-too-long"),
        ("WHISPER P7: Psst", "no-such-seat"),
        ("OFFER P0: P2 YES C1", "not-addressed"),
        ("DECLINE 1\nACCEPT 1", "unknown-pact"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_line_refuses_the_whole_reply(debate, reply, code):
    assert refusal_of(read_remarks, reply, *heard(debate)) == code


def test_a_seat_knows_when_its_share_of_the_talk_is_used_up(debate):
    message = talk.Message(1, "😀" * 500)
    while debate.why_not_say(message) is None:
        debate = debate.say(message)
    assert refusal_of(read_remarks, f"SAY: {message.text}", *heard(debate)) == "too-much-talk"


@pytest.mark.parametrize("game", [eupg, keepit, ontheboard], ids=lambda game: game.NAME)
def test_a_rehearsal_refuses_just_what_the_match_does(game):
    rng, codes = Random(1), set()
    for match in steps(finished(game), 200 if DEEP else 20):
        seat = rng.randrange(4)
        rehearsal = Rehearsal(*heard(match, seat))
        cards = talk.debated(game, match.view(None)) or match.view(None).pack.ids(
            game.PLEDGES.cards
        )
        for _ in range(6):
            about = rng.choice([{"card": rng.choice(cards)}, {"proposer": rng.randrange(4)}])
            pledge = talk.Pledge(rng.randrange(4), rng.choice(["yes", "no"]), **about)
            pact = talk.Pact(seat, (pledge,))
            refusal = match.why_not_say(pact)
            assert rehearsal.say(pact) == refusal
            codes.add(refusal and refusal.code)
            match = match if refusal else match.say(pact)
    assert {None, "already-promised", "already-voted", "game-over"} <= codes


def test_a_pledge_that_only_the_past_could_check_is_not_made(debate, monkeypatch):
    looks_back = evolve(keepit.PLEDGES, why_not=lambda _, minutes: next(minutes.latest(int), None))
    monkeypatch.setattr(keepit, "PLEDGES", looks_back)
    monkeypatch.setattr(kit, "_gather_once", kit._gather)  # A shipped game's toolkit is cached.
    assert refusal_of(read_remarks, "OFFER: P1 YES C1", *heard(debate)) == "no-votes"
