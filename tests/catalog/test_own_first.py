"""A deal with the user's own cards first."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve

from civicgames import Match, SetupError, deckmocracy, keepit, ontheboard, own_cards_first
from civicgames.core import Toolkit
from tests.benchmarks.own_cards import with_copies
from tests.docs import town_meeting
from tests.support import every_game, play_on, with_members


def openings(game, players, pack, count):
    """Each seat's first view, in so many deals."""
    for seed in range(count):
        deal = own_cards_first(game, players, pack, seed=seed)
        state = game.new_game(players, deal=deal, pack=pack)
        yield [game.view(state, seat) for seat in range(players)]


def own(cards):
    return sum(card.startswith("own-") for card in cards)


@pytest.mark.parametrize(
    ("game", "cards", "order", "added", "top"),
    [
        (keepit, "laws", "laws", 10, 15),
        (keepit, "laws", "laws", 20, 20),
        (ontheboard, "laws", "laws", 10, 10),
        (ontheboard, "charters", "charters", 2, 5),
        (deckmocracy, "objectives", "objectives", 10, 17),
        (town_meeting, "projects", "deck", 3, 10),
    ],
)
def test_own_cards_lie_at_the_top_in_an_order_that_the_seed_fixes(game, cards, order, added, top):
    pack = with_copies(game.default_pack(), cards, added)
    deals = [own_cards_first(game, 4, pack, seed=seed) for seed in (1, 1, 2, None)]
    assert [own(deal[order][:top]) for deal in deals] == [added] * 4
    assert deals[0] == deals[1]
    assert len(set(deals)) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "cards", "added", "held", "share"),
    [
        (keepit, "laws", 3, lambda view: view.hand, 3 * 3 / 12),
        (ontheboard, "charters", 1, lambda view: [view.charter], 1 / 4),
    ],
)
def test_each_seat_and_the_spare_hand_have_the_same_chance(game, cards, added, held, share):
    pack = with_copies(game.default_pack(), cards, added)
    deals = [[own(held(view)) for view in views] for views in openings(game, 3, pack, 120)]
    for counts in (*zip(*deals, strict=True), [added - sum(deal) for deal in deals]):
        assert sum(counts) / 120 == pytest.approx(share, rel=0.4)


@pytest.mark.slow
def test_sides_have_the_same_chance_when_objectives_are_dealt_by_size():
    pack = with_copies(deckmocracy.default_pack(), "objectives", 2)
    six = pack.ids("concepts")[:6]
    mixed = [evolve(it, concepts=six) if n % 2 else it for n, it in enumerate(pack.objectives)]
    base = evolve(pack, objectives=tuple(mixed[:-2]))
    game = with_members(deckmocracy, shipped_packs=lambda: (base,))
    held = Counter()
    for views in openings(game, 3, evolve(pack, objectives=tuple(mixed)), 200):
        held.update({view.seat: own(view.secret_objectives) for view in views})
    assert min(held.values()) > 0.7 * max(held.values()) > 40


@every_game
def test_a_pack_with_no_card_of_ones_own_is_dealt_as_ever(game):
    deal = own_cards_first(game, 4, game.default_pack(), seed=3)
    assert deal == game.new_game(4, seed=3).setup.deal


def test_a_reworded_card_is_ones_own_and_a_translated_one_is_not():
    first, second, *rest = (pack := keepit.default_pack()).laws
    changed = evolve(first, text="Ours."), evolve(second, translations={"fr": {"name": "Loi"}})
    pack = evolve(pack, laws=(*changed, *rest))
    tops = [own_cards_first(keepit, 3, pack, seed=seed)["laws"][:12] for seed in range(5)]
    assert all(first.id in top for top in tops)
    assert not all(second.id in top for top in tops)


@every_game
def test_a_game_of_any_pack_is_saved_and_sampled_like_another(game):
    pack = Toolkit.of(game).random_pack(Random(1))
    deal = own_cards_first(game, 4, pack, seed=1)
    match = play_on(Match.start(game, 4, deal=deal, pack=pack), 12)
    assert Match.from_json(match.to_json()) == match
    view = game.view(match.state, 0, recall=True)
    assert game.view(game.sample_state(view, Random(0)), 0, recall=True) == view


def test_what_is_no_pack_is_refused():
    with pytest.raises(SetupError, match="Give a pack"):
        own_cards_first(keepit, 4, "mine.xlsx")
