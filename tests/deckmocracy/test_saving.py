"""What lasts beyond a request: drafts, a host's data, retries and house rules."""

import json
import pickle
from random import Random

import numpy as np
import pytest
from attrs import evolve

from civicgames import Match, RecordError, SetupError, eupg, house_rule
from civicgames import deckmocracy as game
from civicgames.deckmocracy import Campaign, Draft
from tests.deckmocracy.tables import play_out
from tests.deckmocracy.test_campaign import IDS, after_three, refused, whole_campaign
from tests.support import ROOT, finished

FIXTURES = ROOT / "tests" / "stored"


def seat_pays(state):
    usual = game.outcome(state)
    scores = tuple(points - 50 * seat for seat, points in enumerate(usual.scores))
    return evolve(usual, scores=scores, winners=(0,))


TOLL = house_rule(game, "toll", outcome=seat_pays)


@pytest.mark.parametrize("players", game.PLAYERS)
def test_a_draft_saves_and_loads_at_every_step(players):
    rng, state = Random(players), finished(game, players).state
    draft = Draft.propose(state, 1, "Απεργία", IDS[:5], why="Ours.")
    for card in IDS[5:]:
        assert Draft.from_json(draft.to_json()) == draft
        if draft.reviewer is None:
            break
        assert Draft.from_json(draft.withdraw(1).to_json().encode()) == draft.withdraw(1)
        if rng.random() < 0.3:
            draft = draft.amend(draft.reviewer, add=[card], remove=draft.concepts[:1])
        else:
            draft = draft.confirm(draft.reviewer)
    assert draft.objective


def test_a_loaded_draft_keeps_its_pack_and_the_cards_won():
    state = whole_campaign()[4][1]
    won = list(state.won[0])
    draft = Draft.from_json(Draft.propose(state, 0, "Ours", won[:5], only_won=True).to_json())
    assert draft.pack == state.setup.pack != game.default_pack()
    refused("not-won", draft.amend, 1, add=[next(card for card in IDS if card not in won)])
    assert draft.amend(1, add=won[5:6]).confirm(0).objective.concepts == tuple(won[:6])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer"),
        ({"kind": "civicgames-campaign"}, "it is a campaign"),
        ({"sides": 10**9}, "sides"),
        ({"proposer": 3}, "do not fit"),
        ({"confirmed": [0, 1, 2]}, "do not fit"),
        ({"reviewer": None}, "do not fit"),
        ({"withdrawn": True}, "do not fit"),
        ({"name": "Tolerance"}, "already"),
        ({"why": None}, "why"),
        ({"concepts": IDS[:4]}, "concepts"),
        ({"concepts": [*IDS[:4], "jam"]}, "no concept 'jam'"),
        ({"allowed": IDS[1:]}, "did not win"),
        ({"allowed": [*IDS, "jam"]}, "jam"),
    ],
)
def test_a_damaged_draft_names_the_cause(change, cause):
    data = json.loads(Draft.propose(finished(game, 3).state, 0, "Ours", IDS[:5]).to_json())
    with pytest.raises(RecordError, match=cause):
        Draft.from_json(json.dumps(data | change))


def test_a_why_is_agreed_like_the_list_and_stays_on_the_card():
    campaign, state = after_three(2)
    draft = Draft.propose(state, 0, "Ours", IDS[:5], why=" We voted. ")
    refused("no-change", draft.amend, 1, why="We voted.")
    assert draft.amend(1, add=IDS[5:6]).why == "We voted."
    draft = draft.amend(1, why="We all voted.")
    assert (draft.objective, draft.reviewer) == (None, 0)
    campaign = Campaign.from_json(campaign.add_objective(draft.confirm(0)).to_json())
    assert campaign.new_game().setup.pack.objective("ours").why == "We all voted."
    for why in (7, "Half an emoji, which could not be read back: \ud83d"):
        with pytest.raises(SetupError, match="why is text"):
            Draft.propose(state, 0, "Ours", IDS[:5], why=why)


def test_meta_stays_with_a_campaign():
    campaign = Campaign.start(2, meta={"class": "9b", "room": np.int64(12)})
    campaign = campaign.add_game(play_out(campaign.new_game(seed=1)))
    campaign.meta.clear()
    assert Campaign.from_json(campaign.to_json()).meta == {"class": "9b", "room": 12}
    assert campaign.with_meta({"week": 2}).meta == {"week": 2}
    assert campaign.with_meta({}) == campaign
    with pytest.raises(SetupError, match="JSON values"):
        Campaign.start(2, meta={"day": object()})


def test_a_campaign_of_format_1_is_written_in_the_newest_with_nothing_lost():
    text = (FIXTURES / "campaign-1.json").read_text("ascii")
    written = json.loads(Campaign.from_json(text, game=game).to_json())
    assert written.items() >= (json.loads(text) | {"format": 2}).items()


def test_a_game_that_is_added_twice_with_no_number_is_refused():
    line = whole_campaign()
    campaign, state = line[5]
    for each in (campaign, Campaign.from_json(campaign.to_json())):
        with pytest.raises(SetupError, match="number=6 if it is, or number=7"):
            each.add_game(state)
    assert campaign.add_game(line[6][1]).scores == line[6][0].scores


def test_a_numbered_game_counts_once_however_late_it_is_repeated():
    line = whole_campaign()
    for played, (campaign, _) in enumerate(line, 1):
        loaded = Campaign.from_json(campaign.to_json())
        for number, (_, state) in enumerate(line[:played], 1):
            assert loaded.add_game(state, number=number) == campaign
    assert line[5][0].add_game(line[6][1], number=np.int64(7)).scores == line[6][0].scores


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (1, "Another game is number 1 already"),
        (3, "Cannot add game 3 before game 2"),
        (0, "from 1"),
        (True, "from 1"),
        ("2", "from 1"),
    ],
)
def test_another_game_under_a_used_number_or_a_gap_is_refused(number, cause):
    other = play_out(Campaign.start(4, teams=2).new_game(seed=99))
    with pytest.raises(SetupError, match=cause):
        whole_campaign()[0][0].add_game(other, number=number)


def test_another_game_with_the_same_scores_is_no_repeat():
    campaign, by_scores = Campaign.start(2), {}
    for seed in range(30):
        state = play_out(campaign.new_game(seed=seed))
        by_scores.setdefault(game.outcome(state).scores, []).append(state)
    first, other, *_ = max(by_scores.values(), key=len)
    campaign = campaign.add_game(first)
    for each in (campaign, Campaign.from_json(campaign.to_json())):
        assert each.add_game(first, number=1) == campaign
        with pytest.raises(SetupError, match="other moves"):
            each.add_game(other, number=1)


def test_a_saved_digest_still_knows_its_game():
    campaign = Campaign.from_json((FIXTURES / "campaign-2-digests.json").read_bytes())
    assert campaign.add_game(play_out(Campaign.start(2).new_game(seed=1)), number=1) == campaign


def test_a_game_with_the_same_scores_and_another_set_up_is_no_repeat():
    campaign, state = whole_campaign()[1]
    with pytest.raises(SetupError, match="Another game is number 1"):
        evolve(campaign, scores=campaign.scores[::-1]).add_game(state, number=1)


def test_a_campaign_under_a_house_rule_scores_by_it_on_every_evening():
    campaign, expected = Campaign.start(4, teams=2, game=TOLL), []
    for number in (1, 2):
        match = Match.from_setup(TOLL, campaign.new_game(seed=number).setup)
        while match.to_act:
            match = match.play(match.default_action(match.to_act[0]))
        expected.append(match.outcome.scores)
        campaign = campaign.add_game(match.state, number=number)
        campaign = Campaign.from_json(campaign.to_json(), game=TOLL)
    assert list(campaign.scores) == expected
    assert campaign.totals[3] < 0
    assert {pickle.loads(pickle.dumps(campaign))} == {campaign}


def test_a_campaign_opens_only_under_its_own_rules():
    with pytest.raises(RecordError, match=r"is 'toll', not 'deckmocracy'\. Pass .* game="):
        Campaign.from_json(Campaign.start(2, game=TOLL).to_json())
    with pytest.raises(RecordError, match="is 'deckmocracy', not 'toll'"):
        Campaign.from_json(Campaign.start(2).to_json(), game=TOLL)
    with pytest.raises(SetupError, match="not 'eupg'"):
        Campaign.start(2, game=eupg)


def test_scores_that_could_not_be_saved_are_refused():
    halves = house_rule(game, "halves", outcome=lambda s: evolve(game.outcome(s), scores=(0.5, 1)))
    campaign = Campaign.start(2, game=halves)
    with pytest.raises(SetupError, match="whole numbers"):
        campaign.add_game(play_out(campaign.new_game(seed=1)))


def test_a_format_1_draft_opens_whole():
    draft = Draft.from_json((FIXTURES / "draft-1.json").read_bytes())
    assert (draft.proposer, draft.confirmed, draft.reviewer) == (0, (1,), 2)
    made = draft.confirm(2).confirm(0).objective
    assert (made.name, made.why, len(made.concepts)) == ("Szkolna Rada", "Głosowaliśmy.", 6)


def test_a_format_2_campaign_opens_whole():
    campaign = Campaign.from_json((FIXTURES / "campaign-2.json").read_bytes(), game=TOLL)
    assert (campaign.next_game, campaign.meta) == (4, {"names": ["Ada", "Ben", "Zoë"]})
    assert (campaign.created[0].objective.why, campaign.totals[2] < 0) == ("Głosowaliśmy.", True)
