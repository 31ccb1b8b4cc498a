from collections import Counter

import pytest
from attrs import evolve

from civicgames import PackError
from tests.deckmocracy.tables import PACK

PRINTED = {
    ("Education", "red", 1),
    ("Freedom of Speech", "red", 8),
    ("Social Justice", "yellow", 5),
    ("Inclusion", "yellow", 10),
    ("Democracy", "yellow", 12),
    ("Religion", "green", 5),
    ("Government Executive", "green", 12),
    ("Inequality", "purple", 5),
    ("Culture", "blue", 2),
}


def named(cards, source):
    return {card.name for card in cards if card.source == source}


def test_the_rulebooks_cards_are_kept_and_marked():
    assert {(c.name, c.suit, c.value) for c in PACK.concepts if c.source == "rulebook"} == PRINTED
    assert named(PACK.concepts, "adapted") == {
        *("Access to Basic Services", "Rural", "Constitution"),
        *("Parliament", "Civil Rights", "European Integration"),
    }
    assert {o.name: set(o.concepts) for o in PACK.objectives if o.source == "rulebook"} == {
        "Tolerance": {"inequality", "culture", "religion", "education", "inclusion"},
        "Problems of Rural Areas": {
            *("access-to-basic-services", "rural", "constitution", "education", "inclusion")
        },
    }
    assert named(PACK.objectives, "adapted") == {
        *("Fall of the Berlin Wall", "Introduction of the Euro", "Organising a Referendum")
    }
    assert not named(PACK.concepts + PACK.objectives, "custom")
    assert "Carmona" in PACK.credit
    assert "creativecommons.org/licenses/by/4.0" in PACK.licence


def test_every_concept_is_wanted_and_objectives_are_alike():
    assert (len(PACK.concepts), len(PACK.objectives)) == (60, 24)
    wanted = Counter(card for objective in PACK.objectives for card in objective.concepts)
    assert len(wanted) == 60
    assert not list(PACK.warnings())
    for objective in PACK.objectives:
        concepts = list(map(PACK.concept, objective.concepts))
        assert len(concepts) == len({concept.suit for concept in concepts}) == 5
        assert sum(c.value for c in concepts) in (32, 33) or objective.id == "tolerance"
        assert objective.why


def test_a_pack_has_exactly_one_concept_for_each_suit_and_value():
    with pytest.raises(PackError) as caught:
        evolve(PACK, concepts=(evolve(PACK.concepts[0], value=2), *PACK.concepts[1:]))
    assert [problem.message for problem in caught.value.problems] == [
        '"Education" is red 2 already.',
        "no card is red 1.",
    ]


def test_a_concept_that_nothing_wants_is_a_warning():
    assert len(list(evolve(PACK, objectives=PACK.objectives[:1]).warnings())) == 55


def test_a_missing_concept_is_reported_as_a_gap_in_the_concepts():
    with pytest.raises(PackError) as caught:
        evolve(PACK, concepts=PACK.concepts[1:], objectives=())
    assert [(it.field, it.lacks) for it in caught.value.problems] == [("concepts", "concepts")]


def test_a_concept_that_no_objective_wants_gets_a_warning_by_name():
    pack = evolve(PACK, objectives=PACK.objectives[:1])
    unwanted = [it.name for it in PACK.concepts if it.id not in pack.objectives[0].concepts]
    assert [it.card for it in pack.warnings()] == unwanted
    assert all("never scores" in it.message for it in pack.warnings())
