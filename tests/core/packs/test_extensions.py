"""What an extension changes, and how it names cards."""

# ruff: noqa: RUF001

import json
from fractions import Fraction

import pytest
from attrs import evolve

from civicgames import PackError, core, deckmocracy, eupg, keepit, ontheboard, to_data
from civicgames.core.cards import card_lists
from civicgames.core.packs.assembly import read_pack
from tests.core import shapes
from tests.support import every_game


@pytest.fixture
def extend(load):
    def extend(game, **fields):
        return load(json.dumps({"game": game.NAME, "extends": "standard", **fields}))

    return extend


def last_cards(game):
    pack = game.default_pack()
    return [(cards, getattr(pack, cards)[-1]) for cards in card_lists(type(pack))]


def test_reworded_readings_keep_their_effects(extend):
    shipped = keepit.default_pack()
    for law in (law for law in shipped.laws if law.readings):
        readings = [{"Text": f"Way {number}."} for number in range(len(law.readings))]
        pack = extend(keepit, laws=[{"name": law.name, "readings": readings}])
        assert pack.digest == shipped.digest
        assert pack.law(law.id).readings[1] == evolve(law.readings[1], text="Way 1.")


def test_readings_can_be_emptied_reordered_or_replaced(extend):
    def readings(*given):
        pack = extend(keepit, laws=[{"id": "open-government", "readings": given}])
        return pack.law("open-government").readings

    first, second = keepit.default_pack().law("open-government").readings
    assert readings({"effects": []}, {}) == (evolve(first, effects=()), second)
    assert readings({"text": second.text}, {"text": "New"}) == (second, evolve(first, text="New"))
    assert [each.effects for each in readings(*[{"text": "New"}] * 3)] == [(), (), ()]


def test_the_scenario_is_changed_like_any_card(extend):
    shipped = eupg.default_pack().scenario
    custom = evolve(shipped, source="custom", source_note="")
    for called in ({"name": shipped.name}, {}):
        changed = extend(eupg, scenario={**called, "budget": "None."}).scenario
        assert changed == evolve(custom, budget="None.")
    renamed = extend(eupg, scenario={"id": "scenario", "name": "Drought"}).scenario
    assert renamed == evolve(custom, name="Drought")
    backwards = [{"name": plan.name} for plan in reversed(shipped.plans)]
    changed = extend(eupg, scenario={"name": shipped.name, "plans": backwards}).scenario
    assert changed == evolve(custom, plans=shipped.plans[::-1])


def test_a_scenario_of_another_name_replaces_the_shipped_one(extend):
    scenario = extend(eupg, scenario={"name": "Fish", "plans": [{"name": "Nets"}] * 5}).scenario
    assert (scenario.text, scenario.budget, scenario.plans[0].text) == ("", "", "")
    with pytest.raises(PackError, match="plans: it is missing"):
        extend(eupg, scenario={"name": "Fish"})


def test_a_part_of_a_rule_changes_it_and_a_whole_rule_means_what_it_says(extend):
    shipped = ontheboard.default_pack()
    charter = shipped.charters[0]
    goals = [{"law": shipped.law(goal.law).name} for goal in reversed(charter.supports)]
    goals[0]["points"] = 50
    changed = extend(ontheboard, charters=[{"id": charter.id, "supports": goals}]).charters[0]
    *others, last = charter.supports
    assert changed.supports == (evolve(last, points=50), *reversed(others))

    law = next(law for law in shipped.laws if len(law.conditions) == 1 and law.conditions[0].party)
    whole = {"law": law.conditions[0].law, "effect": "unlocks"}
    pack = extend(ontheboard, laws=[{"id": law.id, "conditions": [whole]}])
    assert pack.law(law.id).conditions == (ontheboard.Condition(**whole),)


def test_an_effect_with_no_type_changes_the_shipped_one(extend):
    shipped = keepit.default_pack()
    laws = [{"id": law.id, "effects": [{} for _ in law.effects]} for law in shipped.laws]
    assert extend(keepit, laws=laws).digest == shipped.digest

    def private_law(effect):
        pack = extend(keepit, laws=[{"name": "Private Law", "effects": [effect]}])
        return pack.law("private-law").effects

    assert private_law({"Cost": 1}) == (keepit.effects.Decree(holder="anyone", cost=1),)
    assert private_law({"type": "decree", "cost": 1}) == (keepit.effects.Decree(cost=1),)


@pytest.mark.parametrize(
    ("game", "removed", "referrer"),
    [
        (deckmocracy, "Religion", "Tolerance"),
        (eupg, "Ecology", "Salt in the Bay"),
        (keepit, "Freedom of Speech", "Gag Rule"),
        (ontheboard, "Climate Protection", "Alder"),
    ],
)
def test_a_reference_to_a_removed_card_says_that_it_was_removed(game, removed, referrer, extend):
    with pytest.raises(PackError, match=f'{referrer}.*refers to "{removed}", which is in `remove`'):
        extend(game, remove=removed)


@every_game
def test_a_card_that_is_removed_and_given_again_is_replaced(game, extend):
    shipped = game.default_pack()
    for cards, card in last_cards(game):
        own = {key: value for key, value in to_data(card).items() if key not in ("id", "type")}
        pack = extend(game, remove=[card.name], **{cards: [own]})
        assert getattr(pack, cards) == getattr(shipped, cards)


def test_a_replacement_keeps_nothing_but_the_id_and_the_place(extend):
    shipped = keepit.default_pack()
    pack = extend(keepit, remove="secret-ballot", laws=[{"name": "Secret Ballot", "text": "Hush."}])
    assert pack.ids("laws") == shipped.ids("laws")
    assert pack.law("secret-ballot") == keepit.Law(
        id="secret-ballot", name="Secret Ballot", text="Hush."
    )
    pack = extend(keepit, remove="Secret Ballot", laws=[{"id": "mine", "name": "Secret Ballot"}])
    assert set(pack.ids("laws")) ^ set(shipped.ids("laws")) == {"secret-ballot", "mine"}


def test_a_file_can_remove_a_card_of_its_own(extend):
    pack = extend(keepit, remove="Spare", laws=[{"name": "Spare"}])
    assert pack.digest == keepit.default_pack().digest


@every_game
@pytest.mark.parametrize("unseen", ["\u00ad", "\u200b", "\u200e", "\u2060", "\ufe0f", "\ufeff"])
def test_characters_that_cannot_be_seen_are_no_part_of_a_name(game, unseen, extend):
    changes = {
        cards: [{"name": card.name[:2] + unseen + card.name[2:]}]
        for cards, card in last_cards(game)
    }
    assert extend(game, **changes).digest == game.default_pack().digest


@pytest.mark.parametrize(
    ("name", "id_", "called"),
    [
        ("Δημοκρατία", "δημοκρατία", "ΔΗΜΟΚΡΑΤΙΑ"),
        ("ΔΗΜΟΚΡΑΤΙΑ", "δημοκρατια", "Δημοκρατία"),
        ("Μάιος", "μάιοσ", "ΜΑΪΟΣ"),
        ("Égalité", "égalité", "EGALITE"),
        ("Işık", "işık", "IŞIK"),
        ("İfade", "i\u0307fade", "ifade"),
        ("Wahl\u00adrecht", "wahl-recht", "Wahlrecht"),
        ("People's Voice", "peoples-voice", "People´s Voice"),
    ],
)
def test_a_name_is_looked_up_loosely_and_keeps_its_id(extend, name, id_, called):
    pack = extend(keepit, laws=[{"name": name}, {"name": "Other", "contradicts": called}])
    assert (pack.laws[-2].id, pack.laws[-1].contradicts) == (id_, (id_,))
    assert id_ not in extend(keepit, remove=called, laws=[{"name": name}]).ids("laws")
    changed = read_pack({"extends": "custom", "laws": [{"name": called}]}, keepit.Pack, [pack])
    assert changed.ids("laws") == pack.ids("laws")


def test_accents_still_tell_cards_apart(extend):
    twins = [{"name": "Νόμος"}, {"name": "Νομός"}]
    pack = extend(keepit, laws=[*twins, {"name": "Other", "contradicts": "Νομός"}])
    assert pack.laws[-1].contradicts == (pack.laws[-2].id,)
    with pytest.raises(PackError, match="several laws are called"):
        extend(keepit, laws=[*twins, {"name": "Other", "contradicts": "ΝΟΜΟΣ"}])
    for name in ("Sécret Ballot", "SÉCRET BALLOT"):
        assert extend(keepit, laws=[{"name": name}]).laws[-1].id == "sécret-ballot"


def test_a_name_that_two_shipped_cards_share_changes_neither():
    base = shapes.Pack(width=0, tiles=[shapes.Tile(id=each, name="Twin") for each in "ab"])
    with pytest.raises(PackError, match="several tiles are called 'Twin'"):
        read_pack({"extends": "custom", "tiles": [{"name": "Twin"}]}, shapes.Pack, [base])


@pytest.mark.parametrize(
    "needs",
    [0.6, "0.6", "0,60", ".6", "60 %", "60,0\u00a0%", "3 / 5", "⅗", "at least 0.6"]
    + [{"share": share, "ties_pass": True} for share in (0.6, "60%")],
)
def test_a_share_is_exact_however_it_is_written(extend, needs):
    pack = extend(keepit, laws=[{"name": "A", "effects": {"type": "votes-needed", "needs": needs}}])
    assert pack.laws[-1].effects[0].needs == core.Threshold(Fraction(3, 5), ties_pass=True)


@pytest.mark.parametrize(
    ("needs", "cause"),
    [(3, "text in quotes"), (1.5, "impossible"), (2 / 3, '"2/3"'), (-0.5, "no threshold")],
)
def test_a_number_that_is_no_share_is_refused(extend, needs, cause):
    with pytest.raises(PackError, match=cause):
        extend(keepit, laws=[{"name": "A", "effects": {"type": "votes-needed", "needs": needs}}])


@pytest.mark.parametrize(
    "typed",
    ["Spprt - #1… Agnst - #2.", "Spp\u00adrt - ＃1.. Agnst – #２…", ["Spprt - #1…", "Agnst 2"]],
)
def test_stances_survive_a_word_processor(extend, typed):
    pack = extend(eupg, opinions=[{"name": "A", "party": "Ecology", "stances": typed}])
    assert pack.opinions[-1].stances == eupg.Stance.read("Spprt - #1.. Agnst - #2.")


@pytest.mark.parametrize(
    ("game", "fields", "listed"),
    [
        (keepit, {"laws": [{"name": "A", "effects": "zzz"}]}, "two-thirds, unanimity"),
        (
            keepit,
            {"laws": [{"name": "A", "contradicts": "zzz"}]},
            "'Supermajority'.*'Question Time'",
        ),
        (deckmocracy, {"remove": "zzz"}, "'Education', 'Right to Vote'.*Clean Air Act"),
        (eupg, {"opinions": [{"name": "A", "party": "zzz", "stances": "Spprt 1"}]}, "'Ecology'"),
        (ontheboard, {"laws": [{"name": "A", "responsible": "zzz", "parties": "zzz"}]}, "Liberals"),
    ],
)
def test_an_unknown_name_with_no_near_spelling_lists_the_valid_ones(extend, game, fields, listed):
    with pytest.raises(PackError, match=listed):
        extend(game, **fields)
