"""The shipped laws, and packs as a teacher types them."""

import re
from fractions import Fraction

import pytest

from civicgames import Deal, PackError, keepit, load_pack, to_text
from civicgames.core.base.annotations import members
from civicgames.keepit import Bar, CallVote, Law, Present, Reading, Redraw, Threshold, effects
from tests.keepit.table import NAMES, Table, law
from tests.support import ROOT, code_blocks

PACK = keepit.default_pack()
REFERENCE = ROOT / "docs" / "games" / "keepit-laws.md"


@pytest.fixture
def typed(tmp_path):
    def load(fields, head='game = "keepit"\n[[laws]]\nname = "My Law"\n'):
        (tmp_path / "pack.toml").write_text(head + fields, encoding="utf-8")
        return load_pack(tmp_path / "pack.toml")

    return load


def test_the_shipped_pack_has_enough_distinct_laws_each_with_text_and_background():
    enforced = [law for law in PACK.laws if not law.is_table_law]
    assert len(PACK.laws) >= 54
    assert len({law.settings for law in enforced}) == len(enforced) >= 44
    for field in ("name", "text", "background"):
        assert len({getattr(law, field) for law in PACK.laws} - {""}) == len(PACK.laws)
    assert not list(PACK.warnings())


def test_a_cards_text_gives_the_conditions_of_its_effects():
    for card in PACK.laws:
        clauses, rules = card.settings[0], keepit.Constitution(**card.settings[0])
        grants = [each for each in clauses.values() if isinstance(each, keepit.Grant)]
        ranked = any(grant.holder in ("leader", "last-place") for grant in grants)
        ranked |= not rules.leader_votes or rules.last_place_weight > 1
        assert ("While all are level" in card.text) == ranked, card.name
        assert card.text.startswith("Once a term") == bool(grants), card.name
        assert ("is entrenched:" in card.text) == (rules.all_entrenched or "entrenched" in clauses)
        for grant in grants:
            price = re.search(r"discard (a card|two cards)", card.text)
            assert (price and price[1]) == [None, "a card", "two cards"][grant.cost], card.name


def test_only_the_faqs_examples_are_said_to_come_from_the_rulebook():
    adapted = {law.id for law in PACK.laws if law.source != "civicgames"}
    assert adapted == {"handpicked-voters", "right-to-vote", "executive-decree", "fast-track"}
    assert all(PACK.law(card).source_note for card in adapted)


def test_a_card_with_only_a_text_is_a_table_law(typed):
    assert typed('text = "Speak in rhyme."').laws[0].is_table_law


def test_a_card_is_a_table_law_if_any_of_up_to_six_readings_is_one():
    readings = [Reading(text="Aloud.", effects=[effects.RollCall()])] * 5 + [Reading(text="Nobly.")]
    assert law("vague", readings=readings).is_table_law
    with pytest.raises(PackError, match="not 7"):
        law("vague", readings=[*readings, readings[0]])


def test_effects_are_typed_as_bare_names_or_tables_in_any_spelling(typed):
    pack = typed(
        'effects = ["Secret ballot", "table_law", { type = "veto", holder = "Last place" }]'
    )
    assert pack.laws[0].effects == (
        effects.SecretBallot(),
        effects.TableLaw(),
        effects.Veto("last-place"),
    )
    assert typed('effects = "two-thirds"').laws[0].effects == (effects.TwoThirds(),)


@pytest.mark.parametrize(
    ("text", "threshold"),
    [
        ("majority", Threshold()),
        ("Two-thirds", Threshold(Fraction(2, 3), ties_pass=True)),
        ("60%", Threshold(Fraction(3, 5), ties_pass=True)),
        ("unanimity", Threshold(Fraction(1), ties_pass=True)),
        ("more than 3/4", Threshold(Fraction(3, 4))),
        ("majority of votes cast", Threshold(of="cast")),
        ("at least half of those entitled to vote", Threshold(ties_pass=True)),
        ("all of the votes cast", Threshold(Fraction(1), "cast", True)),
    ],
)
def test_thresholds_are_typed_in_words(typed, text, threshold):
    for words in (text, str(threshold)):
        pack = typed(f'effects = [{{ type = "votes-needed", needs = "{words}" }}]')
        assert pack.laws[0].effects == (effects.VotesNeeded(threshold),)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('effects = ["secret-balot"]', 'Did you mean "secret-ballot"'),
        ('effects = [{ type = "teleport" }]', "'teleport' is not"),
        ('effects = [{ type = "votes-needed", needs = "3/2" }]', "impossible"),
        ('effects = [{ type = "votes-needed", needs = "more than all" }]', "impossible"),
        ('effects = [{ type = "override", needs = "0%" }]', "impossible"),
        ('effects = [{ type = "election", needs = { share = 2 } }]', "impossible"),
        ('effects = [{ type = "votes-needed", needs = "1/0" }]', "no threshold"),
        ('effects = ["votes-needed"]', "needs: it is missing"),
        ('effects = [{ type = "actions", count = 99 }]', "from 1 to 5"),
        ('effects = [{ type = "redraw-size", cards = 0 }]', "from 1 to 10"),
        ('effects = [{ type = "impeach", holder = "president" }]', "impeach themselves"),
        ('effects = ["two-thirds", "unanimity"]', "contradicts itself"),
        ('effects = ["everyone-votes", "leader-loses-vote"]', "contradicts itself"),
        ('contradicts = ["My Law"]', "contradict itself"),
        ('contradicts = ["Your Law"]', "not among the laws"),
        ('readings = [{ text = "a" }]', "none, or 2 to 6"),
        (
            'effects = "roll-call"\n'
            'readings = [{text = "a"}, {text = "b", effects = "secret-ballot"}]',
            "contradicts itself",
        ),
    ],
)
def test_a_bad_law_is_a_pack_error_that_names_the_card(typed, fields, message):
    with pytest.raises(PackError) as caught:
        typed(fields)
    assert [problem.card for problem in caught.value.problems] == ["My Law"]
    assert message in str(caught.value)


def test_a_law_built_in_python_is_checked_too():
    with pytest.raises(PackError, match=r'"Muddle".*contradicts itself'):
        Law(id="muddle", name="Muddle", effects=[effects.OpenHands(), effects.ClosedHands()])


def test_a_small_pack_and_a_card_with_no_text_get_warnings(typed):
    assert [problem.field for problem in typed("").warnings()] == ["laws", "text"]


@pytest.mark.parametrize(
    ("size", "table"),
    [(6, "any game"), (7, "more than 2 players"), (24, "more than 7 players"), (25, None)],
)
def test_a_warning_says_how_many_can_play_with_a_small_pack(size, table):
    warnings = [each.message for each in keepit.Pack(laws=PACK.laws[:size]).warnings()]
    assert warnings == ([f"there are too few for {table}."] if table else [])


def test_copies_of_a_card_have_distinct_labels():
    pack = keepit.Pack(laws=[Law(id=f"copy-{n}", name="Copy") for n in range(7)])
    labels = {keepit.label(Present(0, card), pack, NAMES) for card in pack.ids("laws")}
    assert len(labels) == 7


def test_the_reference_lists_every_effect_and_clause():
    page = REFERENCE.read_text(encoding="utf-8")
    for kind in members(effects.Effect):
        name = re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower()
        assert f"| `{name}` |" in page
    for article in keepit.Constitution().articles(PACK):
        assert f"`{article.clause}`" in page


def test_the_references_example_pack_loads_and_plays(typed):
    pack = typed(code_blocks(REFERENCE, "toml")[0], head="")
    added = pack.ids("laws")[len(PACK.laws) :]
    assert len(added) == 3
    assert keepit.view(keepit.new_game(2, deal=Deal(laws=added), pack=pack), 0).hand == added


def test_the_picture_shows_the_laws_the_constitution_and_what_a_card_would_undo():
    table = Table("supermajority", "filibuster").enact("supermajority").until(1)
    text = " ".join(to_text(table.present("filibuster").view(2), NAMES[:4]).split())
    assert "A card needs at least 2/3 of those entitled to vote. Supermajority" in text
    assert 'It would turn "Supermajority" facedown.' in text


def test_the_picture_drops_bars_that_have_lapsed():
    table = Table("handpicked-voters", "judicial-review")
    table.enact("handpicked-voters", "judicial-review").until(2).present()
    assert "Barred: Ann." in to_text(table.play(Bar(2, 0), CallVote(2)).view(), NAMES[:4])
    assert "Barred" not in to_text(table.use(3, "repeal", "handpicked-voters").view(), NAMES[:4])


def test_the_last_picture_gives_the_history_behind_the_laws_in_play():
    table, history = Table("conclave", deck=3).put("conclave"), PACK.law("conclave").background
    assert history not in " ".join(to_text(table.view()).split())
    assert history in " ".join(to_text(table.play(Redraw(0)).view()).split())
    assert "Behind these laws" not in to_text(Table(deck=3).put().play(Redraw(0)).view())


def test_the_story_shows_a_law_taking_effect():
    table = Table("supermajority", "swing-of-the-pendulum", players=5)
    story = table.enact("supermajority", "swing-of-the-pendulum").end_term().story
    assert "The constitution changes. A card needs at least 2/3" in story
    assert 'It takes 4 yes votes out of 5. This vote is held under "Supermajority".' in story
    assert 'Term 3: Ann is President. That is because of "Swing of the Pendulum".' in story
