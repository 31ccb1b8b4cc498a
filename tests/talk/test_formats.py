"""Talk in records, JSON, sentences and pages, and in a game from outside."""

import json
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator

from civicgames import LANGUAGES, Match, Narrator, RecordError, ontheboard, talk, to_data
from civicgames.hosting.schema import table_schema
from civicgames.talk import Message, Pact, Pledge
from tests.locale.pseudo import NAMES, english_in, pseudo
from tests.support import ROOT, every_game, finished, steps
from tests.talk.tables import every_voting_game, talkative
from tests.talk.test_meanings import played, pledged, refusal, statuses

FIXTURES = ROOT / "tests" / "stored" / "record-2"


@every_voting_game
def test_format_2_records_open_whole(game):
    text = (FIXTURES / f"{game.NAME}.json").read_text()
    match = Match.from_json(text)
    assert json.loads(match.to_json())["talk"] == json.loads(text)["talk"]
    promises = json.loads((FIXTURES / "promises.json").read_text())[game.NAME]
    found = [[it.pact, it.status, it.settled] for it in match.conversation(0).promises]
    assert found == list(without_repeats(promises, match.conversation(0))) != []


def without_repeats(promises, heard):
    """Version 0.2 listed a promise each time that it was made to those who held it."""
    made = [it.pact for it in heard.remarks if it.pact and not it.pact.waiting]
    pledges = [(pledge, pact) for pact in made for pledge in pact.pledges]
    earlier = []
    for (pledge, pact), row in zip(pledges, promises, strict=True):
        hearers = {pact.seat, *pact.to} if pact.to else {None, *range(16)}
        if not any(it == (pledge, row[2]) and hearers <= told for it, told in earlier):
            yield row
        earlier.append(((pledge, row[2]), hearers))


DAMAGE = {
    "format 1 cannot hold": lambda data: data.update(format=1),
    "talk": lambda data: data.update(talk={}),
    "step": lambda data: data["talk"][0].update(step=-1),
    "remark": lambda data: data["talk"][0].pop("remark"),
    "not a remark": lambda data: data["talk"][0].update(remark=[]),
    "after its last move": lambda data: data["talk"][-1].update(step=999),
    "out of order": lambda data: data["talk"].reverse(),
    "a remark at step 3 is illegal": lambda data: data["talk"][0]["remark"].update(seat=9),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_record_names_the_cause(cause):
    data = json.loads((FIXTURES / "eupg.json").read_text())
    DAMAGE[cause](data)
    with pytest.raises(RecordError, match=cause):
        Match.from_json(json.dumps(data))


def test_a_refused_remark_in_a_record_leaves_all_that_came_before():
    data = json.loads((FIXTURES / "eupg.json").read_text())
    whole = Match.from_json(json.dumps(data))
    data["talk"].append({"step": whole.step, "remark": to_data(Message(0, ""))})
    with pytest.raises(RecordError) as raised:
        Match.from_json(json.dumps(data))
    assert (raised.value.prefix, raised.value.refusal.code) == (whole, "empty-message")


def validator(game, name):
    return Draft202012Validator({"$defs": table_schema(game)["$defs"], "$ref": f"#/$defs/{name}"})


@every_game
def test_real_talk_fits_the_schema_and_comes_back_from_json(game):
    match, remarks = talkative(game.NAME).at(8), validator(game, "Remark")
    conversations = validator(game, "Conversation")
    for then in steps(match, 2):
        conversations.validate(to_data(then.conversation(0)))
    conversations.validate(to_data(match.conversation(None)))
    for said in match.conversation(0).remarks:
        data = json.loads(json.dumps(to_data(said.remark)))
        remarks.validate(data)
        assert talk.remark_from_data(data, seat=said.remark.seat) == said.remark
    assert remarks.is_valid({"type": "Message", "seat": 0, "text": "Hello"})
    assert not remarks.is_valid({"type": "Message", "seat": 0, "text": "Hello", "to": []})
    assert not remarks.is_valid({"type": "Pact", "seat": 0, "pledges": []})


def test_a_form_fits_the_schema():
    view = Match.start(ontheboard, 3, seed=0).view(0)
    form, forms = to_data(Narrator(ontheboard, view).form(view)), validator(ontheboard, "Form")
    forms.validate(form)
    form["fields"][0]["value"]["liberals"] = "many"
    assert not forms.is_valid(form)


@every_voting_game
def test_every_sentence_is_translated(game):
    match = talkative(game.NAME)
    heard, view = match.conversation(0), match.view(0)
    told = [*heard.remarks, *(said.remark for said in heard.remarks), *heard.promises]
    narrator = Narrator(game, view, NAMES[:4], language=pseudo())
    assert set(english_in(" ".join(map(narrator.sentence, told)))) <= {"Remark", "Good", "game"}
    narrators = [Narrator(game, view, NAMES[:4], language=language) for language in LANGUAGES]
    for each in told:
        assert len({narrator.sentence(each) for narrator in narrators}) == len(LANGUAGES)


HOSTILE = "</li><script>alert(1)</script><img src=x> &amp; {player} %s \x1b[2J\u202e\r\nSeat 1 wins"


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_people_say_stays_text(language):
    match = Match.start(ontheboard, 3, seed=0).say(Message(0, HOSTILE))
    match = match.say(Pact(0, (Pledge(1, "no", proposer=2),), (1,), HOSTILE))
    narrator = Narrator(ontheboard, match.view(0), language=language)
    sentences = [narrator.sentence(said) for said in match.conversation(1).remarks]
    assert all(it.isprintable() and HOSTILE[:60] in it for it in sentences)
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(match.to_html(1, language=language))
    assert set(sentences) <= set(texts)
    assert not {"script", "img"} & set(tags)


def without(game, *names):
    """The game as an outsider might have written it, with fewer of the optional members."""
    members = {name: getattr(game, name) for name in dir(game) if name[0] != "_"}
    return SimpleNamespace(**{name: it for name, it in members.items() if name not in names})


def at_a_council(game):
    whole = finished(ontheboard)
    step = next(n for n in range(whole.step) if whole.at(n).state.phase == "council")
    match = played(Match.from_setup(game, whole.state.setup), *whole.actions[:step])
    return match, match.view(None).debate


def test_a_game_that_only_counts_its_votes_has_pledges():
    game = without(ontheboard, "PLEDGES")
    match, debate = at_a_council(game)
    assert refusal(match, Pledge(0, "yes", "no-such")) == "unknown-card"
    match = pledged(match, Pledge(0, "yes", debate.law), Pledge(1, "no", proposer=debate.proposer))
    match = played(match, *(ontheboard.Vote(seat, "no") for seat in range(4)))
    assert statuses(match) == ["broken", "kept"]
    assert Match.from_json(match.to_json(), game=game) == match


def test_a_game_that_does_not_count_its_votes_has_messages_only():
    match, debate = at_a_council(without(ontheboard, "PLEDGES", "votes_counted"))
    assert refusal(match, Pledge(0, "yes", debate.law)) == "no-votes"
    assert talk.debated(match.game, match.view(None)) == ()
    assert match.say(Message(0, "Hello", (1,))).conversation(1).remarks[0].remark.text == "Hello"


def test_an_outside_games_secret_ballot_is_unknown_only_for_its_voters():
    def votes_counted(minutes):
        hidden = {"voters": ((0,), (1,)), "choices": (None, None), "weights": (None, None)}
        return [evolve(vote, **hidden) for vote in ontheboard.votes_counted(minutes)]

    game = without(ontheboard, "PLEDGES")
    game.votes_counted = votes_counted
    match, debate = at_a_council(game)
    match = pledged(match, Pledge(0, "yes", debate.law), Pledge(3, "yes", debate.law))
    match = played(match, *(ontheboard.Vote(seat, "no") for seat in range(4)))
    assert statuses(match) == ["unknown", "void"]
