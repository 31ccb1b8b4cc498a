import pickle

import pytest

from civicgames import (
    IllegalAction,
    Match,
    Narrator,
    Points,
    RecordError,
    Refusal,
    SetupError,
    core,
    house_rule,
)
from civicgames import deckmocracy as base
from civicgames.bots import HeuristicBot, Prompter, RandomBot, SearchBot
from civicgames.research import simulate
from civicgames.testing import check_game
from tests.support import finished, steps


def follow_suit(view, action):
    suits = [view.pack.concept(card).suit for card in (action.card, *view.trick[:1])]
    return Refusal("follow-suit", "You must follow suit.") if len(set(suits)) > 1 else None


def most_cards(state):
    view = base.view(state, None)
    return core.score([[Points(view.cards_won[side], "cards")] for side in view.sides], "counted")


GAME = house_rule(base, "follow-suit", refuse=follow_suit)


def test_a_refusal_holds_unless_it_would_leave_no_move():
    met = set()
    for match in steps(finished(GAME), 60)[:-1]:
        (seat,) = GAME.to_act(match.state)
        usual = base.legal_actions(match.state)
        following = tuple(each for each in usual if not follow_suit(match.view(seat), each))
        assert GAME.legal_actions(match.state) == (following or usual)
        met.add(len(following))
        for action in set(usual) - set(following or usual):
            with pytest.raises(IllegalAction, match="must follow suit"):
                match.play(action)
    assert {0, 1} <= met


def test_another_scoring_shows_in_outcomes_and_views_and_house_rules_stack():
    match = finished(house_rule(GAME, "most-cards", outcome=most_cards))
    assert (sum(match.outcome.scores), match.outcome.reason) == (60, "counted")
    assert match.view(0).outcome == match.outcome
    assert (match.undo().outcome, match.actions) == (None, finished(GAME).actions)


def test_it_keeps_the_contract():
    game = house_rule(base, "both", refuse=follow_suit, outcome=most_cards)
    assert check_game(game, games=3)["secrecy"] > 0


def test_it_works_with_records_pickle_and_every_bot():
    results = simulate(GAME, [SearchBot(2), HeuristicBot(), RandomBot()], 1)
    match = results.match(0)
    assert Match.from_json(match.to_json(), game=GAME) == match == pickle.loads(pickle.dumps(match))
    with pytest.raises(RecordError, match="pass game="):
        Match.from_json(match.to_json())


def test_mistakes():
    for name, options in [("deckmocracy", {}), ("", {}), ("x", {"refuse": 1})]:
        with pytest.raises(SetupError):
            house_rule(base, name, **options)
    with pytest.raises(SetupError, match="Refusal or None, not True"):
        house_rule(base, "x", refuse=lambda view, action: True).legal_actions(base.new_game(2))
    with pytest.raises(SetupError, match="an Outcome"):
        house_rule(base, "x", outcome=lambda state: 3).outcome(finished(base).state)


def test_the_help_and_a_models_prompt_tell_of_every_house_rule():
    counted = house_rule(base, "most-cards", outcome=most_cards, text="The most cards win.")
    game = pickle.loads(pickle.dumps(house_rule(counted, "follow-suit", refuse=follow_suit)))
    match = Match.start(game, 2, seed=0)
    view = match.view(match.to_act[0], recall=True)
    told = Narrator(game, view).how_to_play()
    assert told.endswith(Narrator(base, view).how_to_play())
    for text in (told, Prompter(game, view).for_move(match.legal_actions(view.seat))):
        assert "house rule: follow-suit. It forbids some moves. Where" in text
        assert "house rule: most-cards. It changes the scoring" in text
        assert "The most cards win." in text
    assert "Hausregel: follow-suit" in Narrator(game, view, language="de").how_to_play()


def test_the_text_of_a_house_rule_is_text():
    with pytest.raises(SetupError, match="text must be"):
        house_rule(base, "silent", text=None)
