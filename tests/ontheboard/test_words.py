from attrs import evolve

from civicgames import Narrator, to_html, to_text
from civicgames import ontheboard as game
from tests.ontheboard.tables import (
    BORDER,
    CLIMATE,
    CONSERVATIVES,
    LEVY,
    PACK,
    PESTICIDES,
    SOCIALISTS,
    WATER,
    formed,
    play,
    vote,
)

NAMES = ["Ana", "Bo", "Cy", "Di"]


def narrated(state):
    narrator = Narrator(game, game.view(state, None), NAMES)
    return [narrator.sentence(event) for event in state.events]


def submitted():
    meps = [SOCIALISTS, SOCIALISTS, CONSERVATIVES, CONSERVATIVES]
    return play(formed(CLIMATE, meps=meps, soft=[2, 1, 3, 3]), game.Submit(0, CLIMATE))


def test_the_sentences_say_why_a_law_stood():
    assert narrated(submitted())[-1] == (
        "The Parliament votes on Climate Protection. No majority: 20 for, 20 against."
    )
    state = play(submitted(), game.UseSoftPower(0))
    assert narrated(state) == [
        "Ana uses Soft Power 2 on 10 MEPs for Climate Protection. A majority: 30 for, 20 against."
    ]
    assert narrated(vote(state, "yynn"))[1:3] == [
        "The Council votes 2 to 2 on Climate Protection. For: Ana and Bo. Against: Cy and Di. "
        "Hard Power (Ana 3, Bo 4, Cy 2, Di 2) makes it 9 to 6.",
        "Climate Protection is enacted. "
        "Points from charters: Ana +4. Points for portfolios: Ana +1.",
    ]


def test_the_sentences_say_why_a_portfolio_went_where_it_did():
    last = PACK.portfolios[-1].id
    assert (
        "Bo takes Agriculture with a bid of 5. The dice settled a tie between Bo, Cy and Di. "
        "Ana bid more, but may take no more portfolios."
    ) in narrated(formed(wants=[(), (last,), (last,), (last,)]))


def test_each_kind_of_red_box_has_its_words():
    boxes = [game.red_box(PACK.law(law).conditions[0], PACK) for law in (BORDER, LEVY, PESTICIDES)]
    assert boxes == [
        "If European Defence Force is enacted, the Council agrees without a vote.",
        "It cannot be submitted until Climate Protection is enacted.",
        "If Climate Protection is defeated, the Liberals oppose this law.",
    ]


def test_laws_with_one_name_get_different_labels():
    pack = evolve(PACK, laws=[evolve(law, name="A Law") for law in PACK.laws])
    assert len({game.label(game.Trash(0, law), pack, NAMES) for law in (CLIMATE, WATER)}) == 2


def test_the_picture_has_the_agenda_and_the_three_institutions():
    view = game.view(play(submitted(), game.UseSoftPower(0), game.Vote(1, "no")), 2)
    html, text = to_html(view, NAMES), to_text(view, NAMES)
    for title in ("Agenda", "European Parliament", "European Commission", "Council of the"):
        assert f"<h3>{title}" in html
    assert (html.count('<path class="red"'), html.count('<path class="green"')) == (20, 20)
    assert "Climate Protection [in debate]" in text
    assert "Carbon Border Levy [locked]" in text
    assert ["Bo", "0", "?", "?", "sealed"] in [line.split() for line in text.splitlines()]


def test_a_charter_shows_the_parties_that_a_red_box_has_moved():
    def backers(state):
        lines = to_text(game.view(state, 3), NAMES).splitlines()
        return next(line.split()[-1] for line in lines if "Pesticide" in line and "AG" in line)

    red, yellow = game.Colour.RED.shape, game.Colour.YELLOW.shape
    state = formed(CLIMATE)
    assert (backers(state), backers(play(state, game.Trash(0, CLIMATE)))) == (red + yellow, red)
