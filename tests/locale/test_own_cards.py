"""Only shipped cards are translated, and what we print of a card can be typed back."""

import pytest
from attrs import evolve

from civicgames import LANGUAGES, Match, Narrator, eupg, keepit, to_text
from civicgames.core.cards import card_lists
from civicgames.core.packs.names import Names
from civicgames.core.votes import Basis, Threshold
from civicgames.core.words.languages import voice_for
from civicgames.eupg.stances import Direction, Stance, printed
from civicgames.eupg.tooling.sheet import _stance
from civicgames.keepit.laws import thresholds, wording
from tests.support import every_game


def in_german(game, pack):
    return Narrator(game, Match.start(game, 4, seed=0, pack=pack).view(None), language="de").pack


@pytest.mark.parametrize("text", ["Mine.", ""])
def test_a_law_of_ones_own_keeps_a_shipped_name(text):
    others = [law for law in keepit.default_pack().laws if law.id != "strongman"]
    pack = keepit.Pack(laws=[keepit.Law(id="strongman", name="Strongman", text=text), *others])
    german = in_german(keepit, pack)
    assert german.laws[0] == pack.laws[0]
    assert german.laws[1].text != pack.laws[1].text
    assert "  Strongman" in to_text(pack, language="de").splitlines()
    names = [
        voice_for("de")(wording.name_of("strongman", each))
        for each in (pack, german, keepit.default_pack())
    ]
    assert names == ["Strongman", "Strongman", "Starke Hand"]


@every_game
def test_a_reworded_card_is_left_whole_and_the_rest_are_translated(game):
    shipped = game.default_pack()
    german = in_german(game, shipped)
    for name in card_lists(type(shipped)):
        first, *rest = getattr(shipped, name)
        own = evolve(first, name="Mine")
        found = getattr(in_german(game, evolve(shipped, **{name: (own, *rest)})), name)
        assert found == (own, *getattr(german, name)[1:])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_printed_stance_can_be_typed_back(language):
    voice = voice_for(language)
    stances = [Stance(direction, plan) for direction in Direction for plan in (None, 3, 12)]
    for stance in stances:
        assert Stance.read(voice(_stance(stance))) == (stance,)
    for lines in (map(_stance, stances), eupg.stances.by_target(stances).values()):
        assert set(Stance.read("\n".join(map(voice, lines)))) == set(stances)
    assert set(Stance.read(printed(stances))) == set(stances)


@pytest.mark.parametrize("basis", [Basis.CAST, Basis.ENTITLED])
@pytest.mark.parametrize("share", ["more than 1/2", "1/2", "more than 3/5", "2/3", "1"])
def test_a_printed_threshold_can_be_typed_back(share, basis):
    read = thresholds.parse(share)
    threshold = Threshold(read.share, basis, read.ties_pass)
    assert thresholds.parse(wording.share_of_votes(threshold)) == threshold


def test_the_title_of_a_card_that_shares_its_name_can_be_typed_back():
    pack = keepit.Pack(laws=[keepit.Law(id=id_, name="Tax (new)") for id_ in ("one", "two")])
    names = Names((law.id, law.id, law.name) for law in pack.laws)
    assert [names.find(pack.title("laws", law.id)) for law in pack.laws] == [{"one"}, {"two"}]
    assert names.find("Toll (one)") == set()
