"""A small frontend for the four games. It is sound until one of its faults is switched on."""

import csv
import html
import io
import json

from civicgames import Narrator, deckmocracy, eupg, keepit, ontheboard, to_data


class Frontend:
    def __init__(self, fault=None):
        self.fault = fault

    def has(self, fault):
        return self.fault == fault

    def message(self, match, seat):
        """What the server sends to a seat after a move."""
        view, last = match.view(seat), match.actions[-1] if match.step else None
        sent = {"view": to_data(view), "cursor": match.cursor}
        deal = match.state.setup.deal
        if self.has("sealed vote echoed") and isinstance(last, keepit.Vote):
            sent["echo"] = to_data(last)
        if self.has("secret ballot sent") and (votes := _votes_just_counted(match)):
            sent["votes"] = to_data(votes)
        if self.has("other hands preloaded"):
            hands = [match.view(other).hand for other in range(view.players)]
            sent["preload"] = sorted(card for hand in hands for card in hand)
        if self.has("next law preloaded") and view.phase == "agenda" and view.draw_pile:
            sent["preload"] = deal["laws"][-view.draw_pile]
        if self.has("sealed selection echoed") and isinstance(last, eupg.Propose):
            sent["echo"] = last.amendment
        return json.dumps(sent)

    def chat(self, match, seat):
        """What the server sends to a seat that reconnects to the talk."""
        heard = match.conversation(seat)
        sent = {"talk": to_data(heard)}
        everyone = [match.conversation(each) for each in range(match.state.setup.players)]
        said = [it for each in everyone for it in each.remarks if it.remark.seat == each.seat]
        if self.has("whisper sent to spectators") and seat is None:
            sent["remarks"] = to_data(tuple(said))
        if self.has("remarks counted"):
            sent["count"] = len(said)
        if self.has("whisperer shown as typing"):
            sent["typing"] = sorted({it.remark.seat for it in said if it.step == match.step})
        if self.has("broken promises ranked"):
            promises = {promise for each in everyone for promise in each.promises}
            sent["cheats"] = sorted(it.pledge.seat for it in promises if it.status == "broken")
        return json.dumps(sent)

    def buttons(self, match, seat):
        """A label for each of the seat's moves."""
        view, labels = match.view(seat), []
        for action in match.legal_actions(seat):
            label = Narrator(match.game, view).label(action)
            if self.has("readings share a label") and isinstance(action, keepit.Offer):
                effects = view.pack.law(view.enactment.card).readings[action.reading].effects
                label = type(effects[0]).__name__ if effects else "A table law"
            labels.append(label)
        return labels

    def banners(self, match):
        """A headline for each event of the last move."""
        narrator = Narrator(match.game, match.view(None))
        forgotten = {
            "no banner for an impeachment": keepit.Impeached,
            "no banner for a red box": ontheboard.CouncilSupported,
        }.get(self.fault)
        return [narrator.sentence(e) for e in match.state.events if type(e) is not forgotten]

    def law_scores(self, match):
        """If You Can Keep It: each seat's points."""
        view = match.view(None)
        first_owners = {e.card: e.owner for e in match.events if isinstance(e, keepit.LawPassed)}
        scores = list(view.point_cards)
        for law in view.laws:
            owner = first_owners[law.card] if self.has("seized law stays put") else law.owner
            counts = law.faceup or view.constitution.facedown_scores
            scores[owner] += counts or self.has("dead letters score")
        return tuple(scores)

    def trick(self, match):
        """Deckmocracy: the trick as images."""
        view = match.view(None)
        names = [view.pack.concept(card).name for card in view.trick]
        quote = not self.has("apostrophe ends an attribute")
        return "".join(f"<img alt='{html.escape(name, quote)}'>" for name in names)

    def printout(self, match):
        """Deckmocracy: the open objectives, as bytes of UTF-8."""
        view = match.view(None)
        names = "\n".join(view.pack.objective(card).name for card in view.open_objectives)
        return names.encode("latin-1" if self.has("objective in Latin-1") else "utf-8", "replace")

    def trump_on_table(self, match):
        """Deckmocracy: whether the card that marks trumps still lies under the pile."""
        drawn = any(isinstance(event, deckmocracy.TrumpDrawn) for event in match.events)
        return not drawn or self.has("drawn trump stays on the table")

    def minutes(self, match):
        """EUPG: a row of CSV for each opinion on the table."""
        pack, text = match.state.setup.pack, io.StringIO()
        for event in match.events:
            if isinstance(event, eupg.AmendmentProposed | eupg.OpinionPlaced):
                row = [event.party, pack.card("opinions", event.opinion).name]
                if self.has("comma splits a row"):
                    text.write(",".join(row) + "\n")
                else:
                    csv.writer(text).writerow(row)
        return text.getvalue()

    def council_passed(self, event):
        """On The Board: the result of a Council's vote."""
        if self.has("hard power ignored"):
            return event.votes.count("yes") > event.votes.count("no")
        return event.tally.passed


def _votes_just_counted(match):
    if not any(isinstance(event, keepit.VoteCounted) for event in match.state.events):
        return ()
    votes = []
    for step in range(match.step, 0, -1):
        votes.append(match.actions[step - 1])
        if any(isinstance(e, keepit.VoteCalled) for e in match.at(step - 1).state.events):
            break
    return tuple(vote for vote in reversed(votes) if isinstance(vote, keepit.Vote))
