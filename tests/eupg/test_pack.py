"""Stances, the shipped cards, and packs that people write."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve

from civicgames import PackError, SetupError, load_pack, pack_from_data, to_data
from civicgames import eupg as game
from civicgames.eupg import Stance
from civicgames.eupg.stances import printed
from civicgames.testing import check_game
from tests.eupg.tables import AMENDMENTS, OPEN, OPINIONS, pack_of
from tests.support import ROOT, code_blocks

PACK = game.default_pack()
EXAMPLE = (ROOT / "docs/examples/packs/traffic.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def loaded(text):
        path = tmp_path / "pack.toml"
        path.write_text(text, encoding="utf-8")
        return load_pack(path)

    return loaded


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Spprt - #3.", [("support", 3)]),
        ("Agnst - #5.", [("against", 5)]),
        ("Agnst/Spprt - #5.. Spprt - #2.", [("against", 5), ("support", 5), ("support", 2)]),
        ("Spprt - Budget.", [("support", None)]),
        ("SUPPORT - #12", [("support", 12)]),
        ("against the budget; Supports Action Plan 1", [("against", None), ("support", 1)]),
        (
            " support / AGAINST\u00a0\u2013 # 4 ,\n agnst-2",
            [("support", 4), ("against", 4), ("against", 2)],
        ),
    ],
)
def test_stances_are_read_as_the_cards_print_them(text, options):
    stances = Stance.read(text)
    assert stances == tuple(Stance(*option) for option in options)
    assert set(Stance.read(printed(stances))) == set(stances)


@pytest.mark.parametrize("dash", "-\u2011\u2013\u2014\u2212")
def test_a_word_processors_dots_dashes_and_spaces_are_read(load, dash):
    typed = f"Spprt\u00a0{dash} #5\u2026 Agnst {dash}\u202f#4."
    card = f'name = "Dry Wells"\nparty = "Ecology"\nstances = "{typed}"'
    pack = load(f'game = "eupg"\nextends = "standard"\n[[opinions]]\n{card}')
    both = (Stance("support", 5), Stance("against", 4))
    assert Stance.read(typed) == pack.opinion("dry-wells").stances == both


def test_stances_are_printed_as_the_cards_print_them():
    assert (
        printed(Stance.read("support 5, against 5, support 2")) == "Agnst/Spprt - #5.. Spprt - #2."
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Spprt",
        "#3",
        "Sprt - #3.",
        "Spprt - #0.",
        "Spprt - #100",
        "Spprt - #3.5",
        "Spprt - #3x",
        "Spprt - #1, #2",
        "Spprt - Budgets",
        "Spprt/Spprt - #1.",
        "Agnst - #1. Agnst - #1.",
        None,
        3,
    ],
)
def test_other_text_is_no_stance(text):
    with pytest.raises(SetupError):
        Stance.read(text)


every_pack = pytest.mark.parametrize("pack", game.shipped_packs(), ids=lambda pack: pack.id)


@every_pack
def test_the_shipped_pack_has_the_29_cards_that_the_rulebook_fixes(pack):
    assert (pack.scenario.name, len(pack.scenario.plans)) == (pack.name, 5)
    assert [(party.name, party.abbreviation, party.colour) for party in pack.parties] == [
        ("Solidarity", "SOL", "red"),
        ("Ecology", "ECO", "green"),
        ("Liberty", "LIB", "yellow"),
        ("Tradition", "TRA", "blue"),
    ]
    parties = pack.ids("parties")
    assert Counter(card.party for card in pack.amendments) == dict.fromkeys(parties, 2)
    assert Counter(card.party for card in pack.opinions) == dict.fromkeys(parties, 4)
    assert {card.stance.plan for card in pack.amendments} == {1, 2, 3, 4, 5, None}
    assert not list(pack.warnings())


@every_pack
def test_every_shipped_card_has_its_text_and_says_whose_it_is(pack):
    scenario = pack.scenario
    assert all([scenario.text, scenario.budget, *(plan.text for plan in scenario.plans)])
    assert all(party.manifesto for party in pack.parties)
    assert all(card.text for card in pack.amendments)
    assert all(0 < 2 * len(card.summary) < len(card.back) for card in pack.opinions)
    assert len({card.speaker for card in pack.opinions} - {""}) == 16
    assert all(card.source == "adapted" and card.source_note for card in pack.parties)
    assert {card.source for card in pack.amendments + pack.opinions} == {"civicgames"}
    assert "not the authors' deck" in pack.credit


def test_only_the_water_scenario_is_the_authors():
    water, *ours = (pack.scenario for pack in game.shipped_packs())
    assert (water.name, water.source) == ("Water solidarity", "adapted")
    assert water.source_note
    assert [scenario.source for scenario in ours] == ["civicgames"] * 2


@every_pack
def test_somebody_speaks_for_and_somebody_against_every_plan_and_the_budget(pack):
    assert len({stance for card in pack.opinions for stance in card.stances}) == 12


def test_the_scenario_in_the_docs_loads_and_plays(load):
    pack = load(EXAMPLE)
    assert not list(pack.warnings())
    assert pack_from_data(game, to_data(pack)) == pack
    check_game(game, pack=pack, games=4)
    rng, passed = Random(0), set()
    for seed in range(150):
        state = game.new_game(4, seed=seed, pack=pack)
        while actions := game.legal_actions(state):
            state = game.apply(state, rng.choice(actions))
        passed |= {it.amendment for it in game.view(state, None).standings if not it.missing}
    assert passed == set(pack.ids("amendments"))


def test_a_pack_can_extend_the_shipped_one(load):
    pack = load(code_blocks(ROOT / "docs/games/eupg.md", "toml")[0])
    assert (pack.scenario, pack.opinions[:16]) == (PACK.scenario, PACK.opinions)
    assert len(pack.opinions) == 17


def test_text_is_no_part_of_the_digest_but_stances_are(load):
    digest = load(EXAMPLE).digest
    assert load(EXAMPLE.replace("High Street", "Main Street")).digest == digest
    assert load(EXAMPLE.replace('"Spprt - #1.. Agnst - #2."', '"Spprt - #1."')).digest != digest


@pytest.mark.parametrize(
    ("old", "new", "card", "words"),
    [
        (
            '"Spprt - #1.. Agnst - #2."',
            '"Spprt - #1.. Agst - #2."',
            "The Night Shift",
            "'Agst - #2.'",
        ),
        ('"Spprt - #1.. Agnst - #2."', '"Spprt - #1.. Agnst - #7."', "The Night Shift", "no #7"),
        ('"Spprt - #1.. Agnst - #2."', "[]", "The Night Shift", "at least 1"),
        ('stance = "Spprt - #1."', 'stance = "Agnst/Spprt - #1."', "Late Buses", "one direction"),
        ('stance = "Spprt - #1."', 'stance = "Agnst - #1."', "Late Buses", "could never propose"),
        ('colour = "green"', 'colour = "red"', "Ecology", "red already"),
    ],
)
def test_a_bad_stance_or_colour_is_reported_with_its_card(load, old, new, card, words):
    assert EXAMPLE.count(old) == 1
    with pytest.raises(PackError) as caught:
        load(EXAMPLE.replace(old, new))
    (problem,) = caught.value.problems
    assert problem.card == card
    assert words in problem.message


def test_a_pack_is_refused_if_an_amendment_has_no_supporting_opinion_in_its_party():
    with pytest.raises(PackError, match='card "lib-spare", stance: no opinion of Lib says'):
        pack_of(AMENDMENTS | {"lib-spare": "Spprt - #4."}, OPINIONS | {"sol-no": "Spprt - #4."})


def test_a_pack_needs_four_parties_each_with_an_amendment(load):
    with pytest.raises(PackError, match="4 parties, not 5"):
        load(EXAMPLE + '[[parties]]\nname = "Pirates"\ncolour = "purple"\n')
    with pytest.raises(PackError, match='card "Tra": the party has no amendment'):
        pack_of({card: text for card, text in AMENDMENTS.items() if card[:3] != "tra"}, OPINIONS)


def warnings_of(pack):
    return {problem.card: problem.message for problem in pack.warnings()}


def test_amendments_that_can_never_pass_get_a_warning():
    amendments = AMENDMENTS | {"sol-spare": "Spprt - #4."}
    opinions = OPINIONS | {"sol-four": "Spprt - #4."}
    assert not warnings_of(OPEN)
    assert warnings_of(pack_of(amendments, opinions)) == {
        "sol-spare": "it can never pass: only Sol can support it."
    }
    opinions["eco-four"] = "Spprt - #4."
    assert warnings_of(pack_of(amendments, opinions)) == {
        "sol-spare": "it can never pass among four parties: only Sol and Eco can support it."
    }
    assert not warnings_of(pack_of(amendments, opinions | {"lib-four": "Spprt - #4."}))


def test_an_opinion_that_its_party_must_propose_with_supports_nobody_else():
    parties = OPEN.ids("parties")
    amendments = dict.fromkeys(parties, "Spprt - #1.")
    opinions = {f"{party}-own": "Spprt - #1." for party in parties}
    assert set(warnings_of(pack_of(amendments, opinions))) == set(parties)
    opinions |= {"sol-more": "Spprt - #1.", "eco-more": "Spprt - #1."}
    assert set(warnings_of(pack_of(amendments, opinions))) == {"sol", "eco"}


def test_an_opinion_that_fits_nothing_gets_a_warning():
    assert set(warnings_of(pack_of(AMENDMENTS, OPINIONS | {"sol-x": "Agnst - #4."}))) == {"sol-x"}


def test_an_amendment_on_a_plan_that_does_not_exist_is_named():
    with pytest.raises(PackError, match='card "sol-spare", stance: there is no #6'):
        pack_of(AMENDMENTS | {"sol-spare": "Spprt - #6."}, OPINIONS | {"sol-six": "Spprt - #6."})


def test_a_scenario_may_have_only_a_budget():
    cards = dict.fromkeys(OPEN.ids("parties"), "Spprt - Budget.")
    pack = pack_of(cards, {f"{party}-own": text for party, text in cards.items()})
    assert evolve(pack, scenario=evolve(pack.scenario, plans=())).scenario.plans == ()
