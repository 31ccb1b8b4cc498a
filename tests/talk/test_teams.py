"""A pledge is its party's."""

from civicgames import Deal, Match, Narrator, eupg
from civicgames.talk import Pledge


def test_a_pledge_names_the_party_where_a_partner_could_break_it():
    match = Match.start(eupg, 5, deal=Deal.unshuffled(first=[0]))
    narrator = Narrator(eupg, match.view(None), ["Ana", "Ben", "Cem", "Dee", "Eli"])
    in_a_team, alone = (narrator.sentence(Pledge(seat, "yes", proposer=2)) for seat in (0, 1))
    assert in_a_team == "Ana's party will vote for the next card from Cem."
    assert alone == "Ben will vote for the next card from Cem."
