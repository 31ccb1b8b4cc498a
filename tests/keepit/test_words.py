"""What the game says of itself is true, names what it is about, and translates."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest
from attrs import fields

from civicgames import LANGUAGES, Deal, Narrator, keepit, to_text
from civicgames.core.base.annotations import members
from civicgames.core.words.languages import voice_for
from civicgames.keepit import (
    Accuse,
    Bar,
    CallVote,
    CardDiscarded,
    ConstitutionChanged,
    Discard,
    EndTerm,
    Flip,
    HandIn,
    LawContradicted,
    LawFlipped,
    LawPassed,
    LawSeized,
    NameSuccessor,
    Offer,
    Pass,
    Phase,
    PlayPoint,
    PointPlayed,
    Present,
    Question,
    Redraw,
    Rules,
    UsePower,
    Vote,
    VoteCounted,
    effects,
)
from civicgames.keepit.laws.wording import CLAUSES
from tests.keepit.table import NAMES, Table, law
from tests.locale import pseudo
from tests.support import DEEP

PACK = keepit.default_pack()
STORIES = [
    (Rules(), "executive-decree repeal strongman eminent-domain open-government supermajority"),
    (Rules(must_act=True), "presidential-veto money-talks impartial-chair obstruction filibuster"),
    (Rules(accuse_in_debate=True), "gag-rule handpicked-voters roll-call compulsory-voting"),
    (Rules(punishment="no-actions"), "chosen-heir equal-time private-law limited-government"),
    (Rules(powers_any_time=True), "no-confidence consent-of-parliament dead-letters fast-track"),
    (Rules(), "free-elections term-limits conflict-of-interest secret-ballot majority-rule"),
    (Rules(variant=True, refill=True), "keep-your-word land-reform freedom-of-information"),
    (Rules(punishment="no-presidency"), "oath-of-office mandate emergency-powers long-parliament"),
]
"""Options, and the cards that are dealt first and presented first."""


@cache
def game(seed):
    """Each state of a whole game in which laws are made eagerly, with the move made in it."""
    rng, (rules, cards) = Random(seed), STORIES[seed % len(STORIES)]
    cards, players = cards.split(), 2 + seed % 3 + 2 * (seed < len(STORIES))
    state = keepit.new_game(players, seed=seed, rules=rules, deal=Deal(laws=cards, first=[0]))
    history = []
    while waiting := keepit.to_act(state):
        moves = keepit.legal_actions(state, waiting[0])
        wanted = [m for m in moves if isinstance(m, Present | HandIn) and m.card in cards]
        if state.phase is Phase.VOTE and (state.motion.card in cards or rng.random() < 0.5):
            wanted = moves[:1]
        history.append((state, rng.choice(wanted or moves)))
        state = keepit.apply(*history[-1])
    return [*history, (state, None)]


def moments(games=160 if DEEP else 16):
    return [moment for seed in range(games) for moment in game(seed)]


def narrator_of(state, names=NAMES, language="en"):
    return Narrator(
        keepit, keepit.view(state, None), names[: state.setup.players], language=language
    )


def explained(state, move):
    return narrator_of(state).explain(keepit.view(state, move.seat), move)


# Explanations


def is_a_change(event):
    repealed = isinstance(event, CardDiscarded) and event.fate == "repealed"
    return repealed or isinstance(event, LawPassed | LawFlipped | LawSeized | PointPlayed)


def carried_through(state, move):
    """The state and events once the move has had its way, or `None` if a vote is lost."""
    events = []
    while True:
        state = keepit.apply(state, move)
        for event in state.events:
            if isinstance(event, VoteCounted) and not event.tally.passed:
                return None
            events.append(event)
        if any(map(is_a_change, events)) and state.phase is not Phase.POINT:
            return state, events
        moves = keepit.legal_actions(state)
        move = next(m for m in moves if isinstance(m, Pass | CallVote | Discard | PlayPoint | Vote))


def forecasts_a_change(state, move):
    if isinstance(move, Vote):
        on_a_card = state.motion.question in (Question.CARD, Question.OVERRIDE)
        if on_a_card:
            return move.choice == "yes" and not PACK.law(state.motion.card).readings
        return move.choice == "yes" and state.motion.question in (Question.READING, Question.FLIP)
    if isinstance(move, Present) or getattr(move, "power", None) == "decree":
        return not PACK.law(move.card).readings
    on_a_law = getattr(move, "power", None) in ("repeal", "seize")
    return on_a_law or isinstance(move, Flip | Offer | PlayPoint)


def test_an_explanation_gives_the_rules_scores_and_end_that_the_move_then_brings():
    tried = set()
    for state, move in moments():
        if not (forecasts_a_change(state, move) and (done := carried_through(state, move))):
            continue
        text, (after, events) = explained(state, move), done
        scores = zip(
            NAMES, *(keepit.view(each, None).scores for each in (state, after)), strict=False
        )
        changed = [(name, str(new)) for name, old, new in scores if new != old]
        assert re.findall(r"(\w+) then has (\d+) point", text) == changed, text
        assert ("That ends the game." in text) == (after.ending in ("final-law", "three-points"))
        clauses = [c for e in events if isinstance(e, ConstitutionChanged) for c in e.clauses]
        assert all(after.constitution.describe(clause, PACK) in text for clause in clauses), text
        assert not (clauses and "No rule changes." in text)
        beaten = [PACK.law(e.card).name for e in events if isinstance(e, LawContradicted)]
        assert re.findall('"(.*?)"', "".join(re.findall("It turns (.*?) facedown", text))) == beaten
        tried.add(getattr(move, "power", type(move)))
    assert tried == {Present, Vote, Flip, Offer, PlayPoint, "decree", "repeal", "seize"}


def test_an_explanation_of_a_vote_gives_its_weight_and_the_votes_needed():
    told = []
    for state, move in moments():
        if isinstance(move, Vote):
            told.append((move, explained(state, move)))
            for count in [e for e in keepit.apply(state, move).events if type(e) is VoteCounted][
                :1
            ]:
                tally, texts = count.tally, " ".join(text for _, text in told)
                assert sum(map(int, re.findall(r"You add (\d+) yes", texts))) == tally.yes
                assert sum(map(int, re.findall(r"You add (\d+) no", texts))) == tally.no
                whole = str(tally.needed), str(tally.yes + tally.no + tally.abstain)
                assert set(re.findall(r"takes (\d+) yes votes? out of (\d+)", texts)) <= {whole}
                told = []


@pytest.mark.parametrize(("deck", "drawn", "ends"), [(2, 2, True), (3, 3, True), (4, 3, False)])
def test_a_redraw_is_explained_with_what_the_deck_has_left(deck, drawn, ends):
    table = Table(deck=deck)
    text = explained(table.state, Redraw(0))
    assert f"draw {drawn} cards" in text
    assert len(table.play(Redraw(0)).hand(0)) == drawn
    assert ("That ends the game." in text) == bool(table.outcome) == ends


def test_only_the_term_that_makes_a_stalemate_is_said_to_end_the_game():
    table = Table(players=2)
    while not table.outcome:
        text = explained(table.state, move := EndTerm(table.president))
        assert ("That ends the game." in text) == bool(table.play(move).outcome)


def test_naming_a_barred_successor_is_explained():
    table = Table("chosen-heir", "limit", extra=(law("limit", effects.TermLimit(1)),))
    table.enact("chosen-heir", "limit").play(EndTerm(1))
    assert explained(table.state, NameSuccessor(1, 3)) == "Di serves the next term."
    assert "Ann is barred from office" in explained(table.state, NameSuccessor(1, 0))
    assert table.play(NameSuccessor(1, 0)).president == 2


def test_an_accusation_is_explained_with_the_punishment_for_that_law():
    penalty = keepit.Penalty("gag-rule", "no-presidency")
    table = Table("gag-rule", penalties=[penalty]).enact("gag-rule").play(EndTerm(0))
    punishment = "The punishment lasts 4 terms: no term as President."
    assert punishment in explained(table.state, Accuse(0, 2, "gag-rule"))
    assert punishment in table.play(Accuse(0, 2, "gag-rule")).vote().story


# Prompts, labels, headlines and help


def test_a_vote_is_asked_and_labelled_with_its_card():
    table = Table("term-limits").present("term-limits").play(Vote(0, "yes"))
    narrator = narrator_of(table.state)
    assert narrator.prompt(table.view(1)) == 'Should "Term Limits" become law?'
    assert narrator.prompt(table.view(0)).endswith("law? Waiting for Bob, Cy and Di.")
    assert narrator.label(Vote(1, "yes"), table.view(1)) == 'Vote yes on "Term Limits"'


def test_the_headline_of_a_decided_card_is_its_result():
    decided = 0
    for state, _ in moments():
        counts = [event for event in state.events if isinstance(event, VoteCounted)]
        if counts and (motion := counts[-1].motion).question in (Question.CARD, Question.OVERRIDE):
            headline, decided = narrator_of(state).headline(state.events), decided + 1
            assert f'"{PACK.law(motion.card).name}"' in headline
            won = re.search("becomes law|wins its vote|is overridden", headline)
            assert bool(won) == counts[-1].tally.passed, headline
    assert decided > 50


def test_the_help_follows_the_options_and_the_pack():
    def help_for(players=4, pack=PACK, **rules):
        return narrator_of(keepit.new_game(players, rules=Rules(**rules), pack=pack)).how_to_play()

    assert "when 9 laws have passed" in help_for()
    assert "when 13 laws have passed" in help_for(8)
    assert "laws have passed" not in help_for(variant=True)
    assert "admits it" in help_for(2)
    assert "lasts 4 terms: no actions" in help_for(punishment="no-actions")
    plain = keepit.Pack(laws=[law(f"law-{n}", effects.TwoThirds()) for n in range(13)])
    for word in ("power", "accuse", "reading"):
        assert word in help_for()
        assert word not in help_for(pack=plain)
    assert 200 < len(help_for().split()) < 350


def test_every_option_ending_and_line_of_a_score_has_a_caption():
    wanted = {f"option.{each.name}{end}" for each in fields(Rules) for end in ("", ".help")}
    wanted |= {f"option.punishment.{each}" for each in keepit.Punishment}
    wanted |= {f"reason.{each}" for each in keepit.REASONS}
    wanted |= {"summary", "points.law", "points.facedown-law", "points.point-cards"}
    wanted |= {f"mark.{mark}" for mark in keepit.Mark}
    assert keepit.WORDS.captions.keys() == wanted


def test_the_picture_opens_with_the_question_the_card_and_the_hand():
    text = to_text(Table("conclave").present("conclave").view(1), NAMES[:4])
    order = ['Should "Conclave" become law?', "at least two thirds", "Your hand", "Constitution"]
    assert sorted(order, key=text.index) == order


def test_a_player_who_may_accuse_is_shown_the_table_laws_first():
    text = to_text(Table("gag-rule").enact("gag-rule").play(EndTerm(0)).view(0))
    assert text.index("Nobody may speak against") < text.index("Your hand")


@pytest.mark.parametrize(
    ("card", "power", "code"),
    [("repeal", "repeal", "not-in-play"), ("executive-decree", "decree", "not-in-hand")],
)
def test_a_power_that_is_given_no_card_asks_for_one(card, power, code):
    Table(card).enact(card).until(1).refused(UsePower(1, power), code, "Choose a card")


def test_a_refusal_carries_its_facts():
    table = Table("repeal", "eternity-clause").enact("repeal", "eternity-clause").until(2)
    refusal = keepit.why_illegal(table.state, Flip(2, "repeal"))
    assert (refusal.law, refusal.card) == ("eternity-clause", "repeal")
    table = Table("handpicked-voters").enact("handpicked-voters").until(1).present()
    refusal = keepit.why_illegal(table.play(Bar(1, 2)).state, Bar(1, 2))
    assert refusal.seat == 2
    assert narrator_of(table.state).refusal(refusal).startswith("Cy has no vote")
    refusal = keepit.why_illegal(table.play(CallVote(1)).state, Vote(2, "yes"))
    assert (refusal.code, refusal.law, refusal.seat) == ("not-your-turn", "handpicked-voters", 2)


# Languages


def test_every_clause_has_a_wording():
    assert list(CLAUSES) == [each.name for each in fields(keepit.Constitution)][:-2]


def test_no_english_is_left_in_any_clause_of_any_shipped_law():
    voice, view = voice_for(pseudo.pseudo(), None, 4), Table().view()
    for card in PACK.laws:
        for reading in range(len(card.settings)):
            after = keepit.preview(view, card.id, reading).constitution
            for rules, clause in product((view.constitution, after), card.settings[reading]):
                assert not pseudo.english_in(voice(rules.describe(clause, PACK)))


def test_no_english_is_left_in_any_kind_of_event_move_or_phase():
    seen = set()
    for state, move in moments():
        view = keepit.view(state, move and move.seat)
        kinds = {type(move), view.phase, *map(type, state.events)}
        details = {view.window, view.motion and view.motion.question, getattr(move, "power", None)}
        if DEEP or not kinds | details <= seen:
            seen |= kinds | details
            narrator = narrator_of(state, pseudo.NAMES, pseudo.pseudo())
            texts = [narrator.prompt(view), narrator.prompt(keepit.view(state, None))]
            texts += map(narrator.sentence, state.events)
            texts.append(to_text(view, narrator.names, language=pseudo.pseudo()))
            for each in keepit.legal_actions(state, view.seat):
                texts += [narrator.label(each), narrator.label(each, view)]
                texts.append(narrator.explain(view, each))
            assert not pseudo.english_in(" ".join(texts))
    every = {*members(keepit.Event), *members(keepit.Action), *Phase}
    assert every | {*keepit.Window, *Question, *keepit.Power} <= seen


def wrong_moves(state, seat):
    view, other = keepit.view(state, seat), (seat + 1) % state.setup.players
    yield from (7, EndTerm(9), EndTerm(other), Redraw(seat), EndTerm(seat), Offer(seat, 9))
    yield from (Vote(seat, "abstain"), Vote(seat, "?"), Present(seat, "austerity"))
    yield from (Accuse(seat, seat, "gag-rule"), Accuse(seat, other, "austerity"))
    for card in [None, "austerity", *(each.card for each in view.laws)]:
        yield from (UsePower(seat, power, card) for power in view.constitution.powers)
        yield Flip(seat, card or "?")
    yield UsePower(seat, "?")


def test_no_english_is_left_in_any_refusal_and_every_code_is_listed():
    cards = "money-talks", "impartial-chair", "obstruction"
    voteless = Table(*cards).enact(*cards).until(3).present().state
    positions = [(state, move.seat) for state, move in moments() if move]
    positions = {
        (state.phase, state.laws, state.actions_taken): (state, seat) for state, seat in positions
    }
    voice, codes = voice_for(pseudo.pseudo(), pseudo.NAMES[:8], 8), set()
    for state, seat in [*positions.values(), (voteless, 3), (game(0)[-1][0], 0)]:
        for wrong in wrong_moves(state, seat):
            if (refusal := keepit.why_illegal(state, wrong)) and (
                DEEP or refusal.code not in codes
            ):
                codes.add(refusal.code)
                assert not pseudo.english_in(voice(refusal.message))
    # A punished player is never asked, so that message comes only after `not-your-turn`.
    assert codes | {"punished"} == set(keepit.REFUSALS)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translated_card_calls_other_cards_by_their_translated_names(language):
    translated = Narrator(keepit, keepit.view(keepit.new_game(4), None), language=language).pack
    assert len({card.name for card in translated.laws}) == len(PACK.laws)
    for card in PACK.laws:
        for other in PACK.laws:
            if other.name in card.text:
                assert translated.law(other.id).name in translated.law(card.id).text
