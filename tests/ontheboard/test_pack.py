from collections import Counter

import pytest
from attrs import evolve

from civicgames import PackError, SetupError, load_pack
from civicgames import ontheboard as game
from civicgames.ontheboard import Condition, Effect, Fate, Goal
from tests.ontheboard.tables import BORDER, CLIMATE, DEFENCE, EQF, GD, LEVY, PACK, WATER

SHORT = {portfolio.id: portfolio.abbreviation for portfolio in PACK.portfolios}

every_pack = pytest.mark.parametrize("pack", game.shipped_packs(), ids=lambda pack: pack.id)


def commissioners(law):
    return " ".join(SHORT[each] for each in (law.responsible, *law.supporting))


def with_law(card, **changes):
    laws = [evolve(law, **changes) if law.id == card else law for law in PACK.laws]
    return evolve(PACK, laws=laws)


def test_the_pack_has_the_rulebooks_components():
    assert (len(PACK.laws), len(PACK.charters)) == (23, 6)
    assert {party.name: party.colour for party in PACK.parties} == {
        "Conservatives": "green",
        "Socialists": "red",
        "Liberals": "yellow",
        "Eurosceptics": "blue",
    }
    assert [(each.abbreviation, each.name) for each in PACK.portfolios] == [
        ("GD", "European Green Deal"),
        ("JS", "Jobs and Social Rights"),
        ("EC", "Economy That Serves People"),
        ("AG", "Agriculture"),
        ("DE", "Digital-Ready Europe"),
        ("WL", "Promoting Our European Way of Life"),
        ("IN", "Innovation, Research, Culture, Education and Youth"),
        ("IA", "Internal Affairs"),
        ("SE", "Stronger Europe in the World"),
    ]


@every_pack
def test_the_printed_charter_and_its_laws_are_kept(pack):
    def rows(goals):
        return [(pack.law(g.law).name, g.points, commissioners(pack.law(g.law))) for g in goals]

    charter = pack.charter("green-guardian")
    assert rows(charter.supports) == [
        ("Climate Protection", 4, "GD JS EC"),
        ("Penalizing Water Pollution", 3, "GD AG EC"),
        ("Ban on Digital Currency", 2, "DE EC"),
        ("Combating Disinformation", 2, "WL DE IN"),
    ]
    assert rows(charter.opposes) == [
        ("European Border and Coast Guard Agency", 3, "IA WL SE"),
        ("Anti-Discrimination Law", 3, "JS IN EC"),
        ("European Qualifications Framework", 2, "JS IN"),
        ("Data Protection", 2, "DE IN"),
    ]


@every_pack
def test_the_rulebooks_other_facts_are_kept(pack):
    supported = [goal for charter in pack.charters for goal in charter.supports]
    opposed = [goal for charter in pack.charters for goal in charter.opposes]
    assert [[goal.law for goal in goals].count(EQF) for goals in (supported, opposed)] == [1, 2]
    assert (4, "AG IN JS") in [(g.points, commissioners(pack.law(g.law))) for g in supported]
    assert pack.law(BORDER).conditions == (Condition(law=DEFENCE, effect="council-supports"),)


def test_the_pack_uses_every_portfolio_and_every_kind_of_condition():
    responsible = Counter(law.responsible for law in PACK.laws)
    assert min(responsible[each] for each in PACK.ids("portfolios")) >= 2
    conditions = [condition for law in PACK.laws for condition in law.conditions]
    assert {each.effect for each in conditions} == set(Effect)
    assert {each.fate for each in conditions} == set(Fate)
    assert list(PACK.warnings()) == []


@every_pack
def test_the_charters_have_equal_totals_and_pull_against_each_other(pack):
    def laws(goals):
        return {goal.law for goal in goals}

    for charter in pack.charters:
        assert sum(goal.points for goal in charter.supports + charter.opposes) == 21
        assert any(laws(charter.supports) & laws(other.opposes) for other in pack.charters)
        assert any(laws(charter.opposes) & laws(other.supports) for other in pack.charters)
    assert laws(g for c in pack.charters for g in c.supports + c.opposes) == set(pack.ids("laws"))


@every_pack
def test_each_card_says_whose_it_is(pack):
    assert "Barbara Moś" in pack.credit
    assert all(law.text for law in pack.laws)
    for card in (*pack.laws, *pack.charters):
        assert card.source == ("adapted" if card.source_note else "civicgames")
    assert sum(law.source == "adapted" for law in pack.laws) == 10


def test_colours_are_no_part_of_the_digest_but_party_support_is():
    parties = [evolve(PACK.parties[0], colour=game.Colour.PURPLE), *PACK.parties[1:]]
    assert evolve(PACK, parties=parties).digest == PACK.digest
    assert with_law(WATER, parties=["liberals"]).digest != PACK.digest


@pytest.mark.parametrize("count", [8, 10])
def test_a_pack_has_exactly_nine_portfolios(count):
    portfolios = [*PACK.portfolios, game.Portfolio(id="fisheries", name="Fisheries")]
    with pytest.raises(PackError, match=f"portfolios: needs 9, not {count}"):
        evolve(PACK, portfolios=portfolios[:count])


def test_fewer_charters_than_players_is_a_setup_error():
    pack = evolve(PACK, charters=PACK.charters[:4])
    assert game.to_act(game.new_game(4, pack=pack)) == (0, 1, 2, 3)
    with pytest.raises(SetupError, match="has 4 charters"):
        game.new_game(5, pack=pack)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: evolve(PACK, priority_values=range(9)), "priority_values"),
        (lambda: evolve(PACK, priority_values=list(range(9))), "highest first"),
        (lambda: evolve(PACK, priority_values=[3, 2, 1]), "needs 9"),
        (lambda: evolve(PACK, laws=[]), "at least 1"),
        (lambda: evolve(PACK, parties=[evolve(p, colour="red") for p in PACK.parties]), "red"),
        (lambda: with_law(WATER, parties=["greens"]), "not among the parties"),
        (lambda: with_law(WATER, supporting=["european-green-deal"]), "repeats the responsible"),
        (lambda: with_law(WATER, conditions=[{"law": WATER, "effect": "unlocks"}]), "another law"),
        (lambda: with_law(WATER, conditions=[{"law": "x", "effect": "unlocks"}]), "among the laws"),
        (lambda: Condition(law=WATER, effect="party-supports"), "needs a party"),
        (lambda: Condition(law=WATER, effect="unlocks", party="liberals"), "takes no party"),
        (lambda: Goal(law=WATER, points=0), "points: must be from 1 to 99"),
        (
            lambda: evolve(
                PACK, charters=[evolve(PACK.charters[0], opposes=[Goal(law=WATER, points=1)])]
            ),
            "two goals",
        ),
    ],
)
def test_a_faulty_pack_is_refused(make, words):
    with pytest.raises(PackError, match=words):
        make()


def test_a_problem_names_its_card_and_field():
    with pytest.raises(PackError) as caught:
        with_law(WATER, conditions=[Condition(law=WATER, effect="unlocks")])
    (problem,) = caught.value.problems
    assert (problem.card, problem.field) == (PACK.law(WATER).name, "conditions")
    poorer = evolve(PACK, charters=[evolve(PACK.charters[0], opposes=()), *PACK.charters[1:]])
    (warning,) = poorer.warnings()
    assert (warning.card, warning.field) == (PACK.charters[0].name, "")


def test_likely_mistakes_get_warnings():
    circular = with_law(CLIMATE, conditions=[Condition(law=LEVY, effect="unlocks")])
    idle = evolve(PACK, laws=[evolve(law, responsible=GD, supporting=()) for law in PACK.laws])
    poorer = evolve(PACK, charters=[evolve(PACK.charters[0], opposes=()), *PACK.charters[1:]])
    for pack, words in [(circular, "waits for it"), (idle, "for no law"), (poorer, "worth 11")]:
        assert words in str(next(iter(pack.warnings())))


@pytest.mark.parametrize(
    "box", [{"effect": "unlocks", "fate": "defeated"}, {"effect": "council-supports"}]
)
def test_laws_may_name_each_other_if_one_can_still_be_submitted(box):
    assert list(with_law(CLIMATE, conditions=[Condition(law=LEVY, **box)]).warnings()) == []


def test_a_typed_pack_can_extend_the_standard_one(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        """
        game = "ontheboard"
        extends = "standard"

        [[laws]]
        name = "Night Trains"
        responsible = "European Green Deal"
        parties = ["Socialists"]
        conditions = [{ law = "Climate Protection", effect = "Party supports", party = "liberals" }]
        """
    )
    pack = load_pack(path)
    (condition,) = pack.law("night-trains").conditions
    assert len(pack.laws) == 24
    assert game.red_box(condition, pack) == (
        "If Climate Protection is enacted, the Liberals support this law."
    )


CHARTERS = {
    "Alder": "Green Guardian",
    "Birch": "Social Reformer",
    "Cedar": "Free Trader",
    "Elm": "Farming Heartland",
    "Hazel": "Sovereign Nation",
    "Larch": "Federalist",
}
"""Each charter's name, and the name in the first release, which its id still spells."""


def test_the_charters_have_neutral_names_and_party_support_is_no_voting_record():
    assert [charter.name for charter in PACK.charters] == list(CHARTERS)
    assert "set for play, and is no voting record" in PACK.credit


@pytest.mark.parametrize(("place", "names"), list(enumerate(CHARTERS.items())))
def test_a_pack_may_call_a_charter_by_either_name(place, names, tmp_path):
    def extended(text):
        path = tmp_path / "ours.toml"
        path.write_text(f'game = "ontheboard"\nextends = "standard"\n{text}')
        return load_pack(path)

    charter = PACK.charters[place]
    for name in names:
        left = extended(f'remove = ["{name}"]').charters
        assert left == PACK.charters[:place] + PACK.charters[place + 1 :]
        changed = extended(f'[[charters]]\nname = "{name}"\nopposes = []')
        assert changed.ids("charters") == PACK.ids("charters")
        found = changed.charter(charter.id)
        assert (found.supports, found.opposes) == (charter.supports, ())
