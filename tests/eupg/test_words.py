"""What the game says is true, and is said in the reader's language."""

import re
from typing import get_args

import pytest

from civicgames import LANGUAGES, Match, Narrator, to_text
from civicgames import eupg as game
from civicgames.core.turns import TURN_REFUSALS
from civicgames.eupg import Oppose, Pass, Propose, Support
from tests.eupg.tables import dealt, finish, play, revealed
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.support import play_on

PACK = game.default_pack()


def games():
    for seed in range(24):
        rules = game.Rules(three_to_pass=seed % 2 == 1)
        match = play_on(Match.start(game, 3 + seed % 3, seed=seed, rules=rules), seed=seed)
        yield [match.at(step).state for step in range(match.step + 1)]


def narrator_of(state, **options):
    return Narrator(game, game.view(state, None), NAMES[: state.setup.players], **options)


def standing_of(state, amendment):
    return next(it for it in game.view(state, None).standings if it.amendment == amendment)


def named(text):
    return {card.id for card in PACK.amendments if f'"{card.name}"' in text}


def check_placement(text, state, after, action):
    standing = standing_of(after, action.amendment)
    missing = re.search(r"needs? (\d) more", text)
    assert int(missing[1] if missing else 0) == standing.missing
    lost = {
        it.amendment
        for it in game.legal_actions(state, action.seat)[:-1]
        if it.opinion == action.opinion
    }
    assert named(text) == lost
    if not standing.missing:
        final = game.outcome(finish(after)).breakdown
        proposer = game.view(after, None).parties.index(standing.proposer)
        own, theirs = (
            sum(line.points for line in final[seat] if line.subject == action.amendment)
            for seat in (action.seat, proposer)
        )
        assert f" to {theirs}." in text
        assert ("gets 1 point" in text) == (own == 1)


def test_every_move_does_what_was_explained():
    for state in (state for states in games() for state in states[:-1]):
        seat = game.to_act(state)[0]
        for action in game.legal_actions(state, seat):
            text = narrator_of(state).explain(game.view(state, seat), action)
            after = game.apply(state, action)
            if isinstance(action, Pass):
                assert ("would end" in text) == (game.outcome(after) is not None)
                assert named(text) == {it.amendment for it in after.events[1:] if it.passed}
            elif not isinstance(action, Propose):
                check_placement(text, state, after, action)
            elif game.view(after, None).standings:
                assert f"needs {standing_of(after, action.amendment).missing} more" in text


def test_a_prompt_names_what_can_be_placed_on_and_warns_a_team():
    for state in (state for states in games() for state in states[:-1]):
        for seat in game.to_act(state):
            view = game.view(state, seat)
            text = narrator_of(state).prompt(view)
            assert ("binds your whole party" in text) == (view.parties.count(view.party) > 1)
            if view.standings:
                assert named(text) == {it.amendment for it in game.legal_actions(state, seat)[:-1]}


def test_the_headlines_name_every_amendment_that_is_revealed_and_all_that_pass():
    passing = set()
    for states in games():
        narrator, standings = narrator_of(states[0]), game.view(states[-1], None).standings
        showdown = next(state for state in states if game.view(state, None).standings)
        assert named(narrator.headline(showdown.events)) == {it.amendment for it in standings}
        headline = narrator.headline(states[-1].events)
        passed = {it.amendment for it in standings if not it.missing}
        assert named(headline) == passed
        assert (headline == "No amendment passes.") == (not passed)
        passing.add(min(len(passed), 2))
    assert passing == {0, 1, 2}


def test_every_event_refusal_and_prompt_is_translated():
    events, codes, texts = set(), set(), set()
    for states in list(games())[:6]:
        narrator = narrator_of(states[0], language=pseudo())
        for state in states:
            setup = state.setup
            events.update(map(type, state.events))
            texts.update(map(narrator.sentence, state.events))
            texts.update(narrator.prompt(game.view(state, seat)) for seat in (None, 0, 1))
            every = game.all_actions(setup.players, setup.rules, PACK, 0)
            refusals = {it.message: it for it in (game.why_illegal(state, a) for a in every) if it}
            codes.update(it.code for it in refusals.values())
            texts.update(map(narrator.refusal, refusals.values()))
    start = game.new_game(4, seed=0)
    view, narrator = game.view(start, 0), narrator_of(start, language=pseudo())
    debate = start
    while not game.view(debate, None).standings:
        debate = game.apply(debate, game.legal_actions(debate)[0])
    seat = game.to_act(debate)[0]
    tried = [(start, Propose(0, law, card)) for law in PACK.ids("amendments") for card in view.hand]
    for law in PACK.ids("amendments"):
        for card in PACK.ids("opinions"):
            tried += [(debate, kind(seat, law, card)) for kind in (Support, Oppose)]
    for refusal in filter(None, (game.why_illegal(*each) for each in tried)):
        codes.add(refusal.code)
        texts.add(narrator.refusal(refusal))
    assert events == set(get_args(game.Event))
    assert codes | set(TURN_REFUSALS) == set(game.REFUSALS)
    assert [text for text in texts if english_in(text)] == []


def test_a_refusal_has_its_cards_as_data():
    refusal = game.why_illegal(revealed(), Support(0, "tra", "sol-either"))
    assert (refusal.law, refusal.card) == ("tra", "sol-either")


def test_the_help_follows_the_table():
    def help_for(players, **options):
        return narrator_of(dealt(players, rules=game.Rules(**options))).how_to_play()

    assert "2 of the 3" in help_for(3)
    assert "3 of the 3" in help_for(3, three_to_pass=True)
    assert "whole party" not in help_for(4)
    assert "whole party" in help_for(5)
    assert 200 <= len(help_for(5).split()) <= 350


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_spectator_reads_the_scenario_first_until_the_debate_and_every_played_opinion(language):
    start, *_, state, _ = next(games())
    view, pack = game.view(state, None), narrator_of(state, language=language).pack
    text = to_text(view, language=language)
    assert pack.scenario.name in to_text(game.view(start, None), language=language).splitlines()[0]
    assert pack.scenario.name in text
    assert pack.scenario.name not in text.splitlines()[0]
    played = {it.opinion for each in view.standings for it in each.support + each.opposition}
    letters = re.sub(r"\s", "", text)
    assert {it.id for it in pack.opinions if re.sub(r"\s", "", it.back) in letters} == played


def test_a_player_reads_the_scenario_first_until_there_are_amendments():
    states = next(games())
    assert PACK.scenario.name in to_text(game.view(states[0], 0)).splitlines()[0]
    debate = to_text(game.view(states[-2], 0))
    assert debate.index("Amendments") < debate.index("Your opinions") < debate.index("Scenario:")


@pytest.mark.parametrize(
    ("language", "word"), [("en", "Spprt"), ("de", "Pro"), ("es", "Pro"), ("pl", "Za")]
)
def test_an_abbreviation_has_a_key_and_a_pack_keeps_the_printed_one(language, word):
    state = play(revealed(), Support(0, "eco", "sol-either"))
    text = to_text(game.view(state, 0), language=language)
    assert re.search(f'["„«]{word}["“”»]', text)
    assert f"{word} - " in text
    assert ".," not in text
    assert str(narrator_of(state, language=language).pack.amendments[0].stance) == "Spprt - #1."
