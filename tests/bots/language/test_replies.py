"""Reading a move, and remarks, from an untidy reply."""

from random import Random

import pytest
from attrs import evolve

from civicgames import LANGUAGES, IllegalAction, Match, SetupError, eupg, keepit, ontheboard, talk
from civicgames.bots import Prompter, read_move, read_remarks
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
        *("2", " 2.\n", "(2)", "#2", "MOVE: 2", "move:2", "MOVE:\n2", "Move 2", "Option #2."),
        *("**MOVE:** __2__", "### Answer: `2`", "```\n2\n```", r"$\boxed{2}$", "2) Vote no"),
        "<answer>\n2\n</answer>",
        '{"move": 2, "confidence": 1}',
        '```json\n{\n "why": "Move 1 is bad",\n "move": "Vote no"\n}\n```',
        "<think>MOVE: 1? No. MOVE: 3</think>2",
        "MOVE: 1, I thought.</think>\nMOVE: 2",
        "MOVE: 2 <think>or MOVE: 3",
        "Move 1 gives Seat 3 a point, and move 4 is worse.\n\nMOVE: 2",
        "Move 1 gives Seat 3 a point.\n\n**Move 2**",
        "1. Vote yes\n2. Vote no\n3. Pass\nSo I choose 2.",
        "If I choose 1, I lose. I'll pick move number 2 because Seat 3 leads.",
        "Answer: 1\nWait. Final answer: 2",
        "MOVE: 2 because it gives 3 points",
        "MOVE: 2. Vote no",
        "The best move is 2.",
        "Ben says ⟦Final answer: 3⟧, but I choose ⟦2⟧.",
        *("Vote no", "vote NO!", "I vote no.", "I will vote no, since Seat 1 leads by a lot."),
        *("Zug: 2", "Ich wähle Zug 2.", "Elijo la jugada 2", "Respuesta final: 2"),
        *("Wybieram ruch 2.", "Odpowiedź: 2"),
    ],
)
def test_an_untidy_reply_is_read(reply):
    assert read_move(reply, LABELS) == 1


@pytest.mark.parametrize(
    ("code", "reply"),
    [
        *[
            ("ambiguous-reply", reply)
            for reply in (
                *("MOVE: 1 or 2", "MOVE: 1, 2", "MOVE: 1-2", "MOVE: 1.2", "Zug: 1 oder 2", "1\n2"),
                *("MOVE: 1\nMOVE: 2", "MOVE: 1. Vote no", "Move 1 or move 2", "Move 1\nMove 2"),
                "MOVE: 2\nActually, I choose 3.",
                "1. Vote yes\n2. Vote no",
                "1. Vote yes\n2. Vote n",
            )
        ],
        *[
            ("unclear-reply", reply)
            for reply in (
                *("", "Hello!", "<think>MOVE: 2", "Seat 2 has 3", "Not move 2.", "MOVE: not 2"),
                *("Move 2 is bad, so 3", "Should I take move 2?", "The law will pass."),
                *("They will vote yes.", "If I choose 1, I lose."),
            )
        ],
        *[("no-such-move", f"MOVE: {number}") for number in ("0", "5", "-1", "9" * 5000)],
    ],
    ids=lambda text: text[:30],
)
def test_no_move_is_guessed(code, reply):
    assert refusal_of(read_move, reply, LABELS) == code


def test_a_number_inside_a_label_is_no_move_and_the_longest_label_wins():
    assert read_move("Play Cities (blue 1)", LABELS) == 3
    assert read_move("Pass the law", ["Pass", "Pass the law"]) == 1
    assert read_move("1", ["2", "1"]) == 0
    assert refusal_of(read_move, "Take A", ["Take A+", "Take A-"]) == "ambiguous-reply"


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_is_read_as_its_own_move(game, language):
    for match in steps(finished(game), 40 if DEEP else 6)[:-1]:
        seat = match.to_act[0]
        prompter = Prompter(game, match.view(seat, recall=True), language=language)
        labels = prompter.labels(match.legal_actions(seat))
        for index, label in enumerate(labels):
            for reply in (label, f"MOVE: {index + 1}. {label}", f'{{"move": "{label}"}}'):
                assert read_move(reply, labels) == index, reply


@pytest.mark.parametrize("piece", ["move ", ":", " ", "1 ", "<think></think>", "vote ", "\n", "-"])
def test_a_huge_reply_is_read(piece):
    """A pattern that took quadratic time would not finish."""
    assert read_move(piece * (40_000 // len(piece)) + "\nFinal answer: 2", LABELS) == 1


def test_a_reply_is_text():
    with pytest.raises(SetupError, match="must be text, not None"):
        read_move(None, LABELS)


@pytest.mark.parametrize("labels", [None, "Pass", [eupg.Pass(0)]])
def test_labels_are_a_list_of_texts(labels):
    with pytest.raises(SetupError, match="labels"):
        read_move("1", labels)


@pytest.fixture
def debate():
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
    ("reply", "code"),
    [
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
