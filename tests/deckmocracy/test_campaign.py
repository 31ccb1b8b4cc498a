import json
import pickle
from functools import cache

import pytest
from attrs import evolve

from civicgames import IllegalAction, Match, PackError, RecordError, SetupError
from civicgames import deckmocracy as game
from civicgames.deckmocracy import Campaign, Draft
from tests.deckmocracy.tables import PACK, play_out, won_by_seat
from tests.support import finished

IDS = PACK.ids("concepts")


def refused(code, step, *arguments, **options):
    with pytest.raises(IllegalAction) as caught:
        step(*arguments, **options)
    assert caught.value.refusal.code == code


def agreed(state, side, name, size=5):
    draft = Draft.propose(state, side, name, IDS[:size])
    while draft.reviewer is not None:
        draft = draft.confirm(draft.reviewer)
    return draft


def advance(campaign, **options):
    state = play_out(campaign.new_game(seed=campaign.next_game, **options))
    return campaign.add_game(state), state


def after_three(players):
    campaign = Campaign.start(players)
    for _ in range(3):
        campaign, state = advance(campaign)
    return campaign, state


@cache
def whole_campaign():
    """The campaign after each game and its creations, with that game's last state."""
    campaign, line = Campaign.start(4, teams=2), []
    while number := campaign.next_game:
        campaign, state = advance(campaign)
        for side in campaign.may_create:
            campaign = campaign.add_objective(
                agreed(state, side, f"Event {number}.{side}", 5 + number % 5)
            )
        line.append((campaign, state))
    return line


def test_a_card_is_made_once_every_side_has_confirmed_the_same_list():
    draft = Draft.propose(finished(game, 3).state, 1, " School Strike ", IDS[:5])
    assert (draft.reviewer, draft.objective) == (2, None)
    draft = draft.confirm(2).amend(0, add=IDS[5:7], remove=IDS[:1])
    assert (draft.reviewer, draft.confirmed) == (1, (0,))
    draft = draft.confirm(1)
    assert (draft.reviewer, draft.objective) == (2, None)
    made = draft.confirm(2)
    assert made.objective == game.Objective(
        id="school-strike", name="School Strike", concepts=IDS[1:7]
    )
    assert {pickle.loads(pickle.dumps(made))} == {made}
    refused("draft-closed", made.confirm, 0)
    refused("draft-closed", made.withdraw, 1)


def test_a_created_card_can_be_chosen_in_the_next_game_or_a_new_campaign():
    names = [concept.name.upper() for concept in PACK.concepts[:5]]
    made = Draft.propose(finished(game, 2).state, 0, "Ours", names).confirm(1).objective
    pack = PACK.with_objectives(made)
    state = game.new_game(2, pack=pack, rules=game.Rules(chosen_objectives=["ours"]))
    assert (made.concepts, game.view(state, 0).open_objectives[0]) == (IDS[:5], "ours")
    match = Match.from_setup(game, Campaign.start(2, pack=pack).new_game(chosen=["ours"]).setup)
    assert match.view(0).open_objectives[0] == "ours"


def test_only_the_proposer_withdraws():
    draft = Draft.propose(finished(game).state, 0, "Strike", IDS[:9])
    refused("not-the-proposer", draft.withdraw, 1)
    gone = draft.withdraw(0)
    assert (gone.withdrawn, gone.reviewer, gone.objective) == (True, None, None)


def test_a_draft_has_a_title_and_five_to_nine_distinct_concepts():
    state = finished(game).state
    for code, side, name, concepts in [
        ("wrong-size", 0, "A", IDS[:4]),
        ("wrong-size", 0, "A", IDS[:10]),
        ("repeated-concept", 0, "A", IDS[:4] + IDS[:1]),
        ("no-such-concept", 0, "A", (*IDS[:4], "nope")),
        ("no-such-concept", 0, "A", "abcde"),
        ("no-such-concept", 0, "A", None),
        ("no-title", 0, " ?", IDS[:5]),
        ("title-taken", 0, "WATERGATE", IDS[:5]),
        ("title-taken", 0, "The Gdańsk Agreement", IDS[:5]),
        ("no-such-side", 4, "A", IDS[:5]),
        ("no-such-side", True, "A", IDS[:5]),
    ]:
        refused(code, Draft.propose, state, side, name, concepts)
    draft = Draft.propose(state, 0, "A", IDS[:5])
    refused("not-your-turn", draft.confirm, 2)
    refused("wrong-size", draft.amend, 1, remove=IDS[:1])
    refused("not-on-card", draft.amend, 1, remove=IDS[9:10])
    refused("no-change", draft.amend, 1)
    with pytest.raises(SetupError, match="last state"):
        Draft.propose(game.new_game(2), 0, "A", IDS[:5])


def test_a_draft_can_be_held_to_the_cards_that_the_side_won():
    match = finished(game, 2)
    ours, theirs = won_by_seat(match)
    refused("not-won", Draft.propose, match.state, 0, "A", theirs[:5], only_won=True)
    draft = Draft.propose(match.state, 0, "A", ours[:5], only_won=True)
    refused("not-won", draft.amend, 1, add=theirs[:1])


def test_the_ten_games_follow_the_table():
    line = whole_campaign()
    views = [game.view(state, 0) for _, state in line]
    counts = [(len(view.secret_objectives), len(view.open_objectives)) for view in views]
    assert counts == [(0, 3), (2, 3), *[(3, 2)] * 8]
    assert views[3].open_objectives == ("event-3-0", "event-3-1")
    assert [len(view.pack.objectives) - 24 for view in views] == [0, 0, 0, 2, 4, 6, 6, 8, 8, 10]
    assert [each.after for each in line[-1][0].created] == [3, 3, 4, 4, 5, 5, 7, 7, 9, 9]
    assert any(card.startswith("event") for view in views[4:] for card in view.secret_objectives)


def test_after_ten_games_the_highest_total_wins():
    line = whole_campaign()
    campaign = line[-1][0]
    totals = tuple(sum(game.outcome(state).scores[seat] for _, state in line) for seat in range(4))
    assert campaign.outcome.scores == campaign.totals == totals
    assert campaign.outcome.winners == tuple(s for s in range(4) if totals[s] == max(totals))
    assert line[-2][0].outcome is campaign.next_game is None
    with pytest.raises(SetupError, match="campaign is over"):
        campaign.new_game()


def test_the_first_games_objectives_are_chosen_together():
    chosen = PACK.ids("objectives")[:3]
    campaign, state = advance(Campaign.start(2), chosen=chosen)
    assert game.view(state, 0).open_objectives == chosen
    with pytest.raises(SetupError, match="not in game 2"):
        campaign.new_game(chosen=chosen)
    with pytest.raises(SetupError, match="not set up as game 2"):
        campaign.add_game(state, number=2)
    with pytest.raises(SetupError, match="cannot create an objective now"):
        campaign.add_objective(agreed(state, 0, "Too Soon"))


def test_game_four_is_filled_with_basic_objectives_or_takes_two_chosen():
    campaign, state = after_three(3)
    assert set(game.view(campaign.new_game(), 0).open_objectives) < set(PACK.ids("objectives"))
    campaign = campaign.add_objective(agreed(state, 1, "One"))
    first, filler = game.view(campaign.new_game(), 0).open_objectives
    assert (first, filler in PACK.ids("objectives")) == ("one", True)
    with pytest.raises(SetupError, match="one a side"):
        campaign.add_objective(agreed(state, 1, "Again"))
    refused("title-taken", campaign.add_objective, agreed(state, 0, "One"))
    with pytest.raises(SetupError, match="confirmed"):
        campaign.add_objective(Draft.propose(state, 0, "Unconfirmed", IDS[:5]))
    campaign = campaign.add_objective(agreed(state, 0, "Two")).add_objective(
        agreed(state, 2, "Three")
    )
    for chosen in ([], ["one"], ["one", "watergate"]):
        with pytest.raises(SetupError, match="choose 2 of"):
            campaign.new_game(chosen=chosen)
    view = game.view(campaign.new_game(chosen=["three", "one"]), 0)
    assert view.open_objectives == ("three", "one")
    assert "two" not in view.pack.ids("objectives")


def test_a_campaign_takes_only_its_own_finished_games_and_drafts():
    campaign, state = after_three(2)
    with pytest.raises(SetupError, match="last state"):
        campaign.add_game(campaign.new_game())
    with pytest.raises(SetupError, match="other sides"):
        campaign.add_objective(agreed(finished(game, 3).state, 0, "Theirs"))
    foreign = finished(game, 2, varied=True).state
    draft = Draft.propose(foreign, 0, "Theirs", foreign.setup.pack.ids("concepts")[:5]).confirm(1)
    with pytest.raises(PackError, match="not among the concepts"):
        campaign.add_objective(draft)
    campaign = campaign.add_objective(agreed(state, 0, "Ours"))
    assert Campaign.from_json(campaign.to_json()) == campaign


def test_game_four_counts_with_the_two_that_were_chosen():
    campaign, state = after_three(3)
    for side, name in enumerate(["One", "Two", "Three"]):
        campaign = campaign.add_objective(agreed(state, side, name))
    assert advance(campaign, chosen=["three", "one"])[0].next_game == 5


@pytest.mark.parametrize(
    ("place", "change", "cause"),
    [
        (1, {"side": 0}, "side 0 could not create after game 3"),
        (1, {"after": 2}, "could not create after game 2"),
        (5, {"after": 7}, "could not create after game 7"),
        (1, {"objective": {"id": "watergate", "name": "W", "concepts": IDS[:5]}}, "several"),
    ],
)
def test_a_saved_creation_must_have_been_possible(place, change, cause):
    data = json.loads(whole_campaign()[4][0].to_json())
    data["created"][place] |= change
    with pytest.raises(RecordError, match=cause):
        Campaign.from_json(json.dumps(data))


def test_a_score_of_nothing_is_saved():
    data = json.loads(Campaign.start(2).to_json()) | {"scores": [[0, 5]], "digests": [""]}
    assert Campaign.from_json(json.dumps(data)).totals == (0, 5)


def test_a_campaign_saves_and_loads_between_any_two_games():
    for campaign in [Campaign.start(2, pack=finished(game, varied=True).state.setup.pack)] + [
        campaign for campaign, _ in whole_campaign()
    ]:
        assert Campaign.from_json(campaign.to_json()) == campaign
        assert {pickle.loads(pickle.dumps(campaign))} == {campaign}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "newer"),
        ({"format": 0}, "reads format 1 or 2"),
        ({"meta": [1]}, "meta must be an object"),
        ({"digests": []}, "needs a digest"),
        ({"scores": [[-1] * 4] * 5}, "from 0"),
        ({"game": 7}, "its game is 7"),
        ({"players": 5}, "teams"),
        ({"players": True}, "players"),
        ({"scores": [[1, 2, 3, 4]]}, "partners"),
        ({"scores": [[1, 2]]}, "each seat"),
        ({"scores": [[1, 1, 1, 1]] * 11}, "not 11"),
        ({"scores": [[1, 1, 1, 1]] * 2}, "could not create"),
        ({"created": [{}]}, r"created\[0\].after is missing"),
        ({"pack": {"id": "standard", "digest": "0"}}, "other cards"),
    ],
)
def test_a_damaged_campaign_names_the_cause(change, cause):
    data = json.loads(whole_campaign()[4][0].to_json())
    del data["digests"]
    with pytest.raises(RecordError, match=cause):
        Campaign.from_json(json.dumps(data | change))


def test_a_game_saved_before_a_cards_text_was_corrected_still_counts():
    campaign = whole_campaign()[3][0]
    setup = campaign.new_game(seed=1).setup
    first, *rest = setup.pack.objectives
    older = evolve(setup.pack, objectives=(evolve(first, why="An older wording."), *rest))
    state = play_out(game.new_game(4, deal=setup.deal, rules=setup.rules, pack=older))
    assert campaign.add_game(state).scores[-1] == game.outcome(state).scores
    other = evolve(setup.pack, objectives=(evolve(first, concepts=IDS[:5]), *rest))
    state = play_out(game.new_game(4, deal=setup.deal, rules=setup.rules, pack=other))
    with pytest.raises(SetupError, match="not set up as game 5"):
        campaign.add_game(state)
