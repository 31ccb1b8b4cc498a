"""On The Board again, written plainly: mutable, slow, and sharing no rule with the engine."""

from civicgames.ontheboard import (
    AllocateMeps,
    Pass,
    Rank,
    SplitPower,
    Submit,
    Trash,
    UseSoftPower,
    Vote,
)


class Referee:
    def __init__(self, setup):
        self.pack, self.deal, self.seats = setup.pack, setup.deal, list(range(setup.players))
        self.laws = {law.id: law for law in self.pack.laws}
        charters = {charter.id: charter for charter in self.pack.charters}
        self.charters = [charters[self.deal["charters"][seat]] for seat in self.seats]
        self.stack = list(self.deal["laws"])
        self.agenda = [self.stack.pop(0) for _ in range(min(5, len(self.stack)))]
        self.meps = [{} for _ in self.seats]
        self.soft, self.hard = {}, {}
        self.lists = [[] for _ in self.seats]
        self.holder, self.fates, self.votes = {}, {}, {}
        self.scores = [0 for _ in self.seats]
        self.shown = set()
        self.may_pass, self.passes = setup.rules.may_pass, 0
        self.phase, self.turn, self.law = "setup", None, None

    def legal(self):
        return [action for seat in self.seats for action in self.moves(seat)]

    def moves(self, seat):
        if self.phase == "setup":
            parties = [party.id for party in self.pack.parties if party.id not in self.meps[seat]]
            left = 10 - sum(self.meps[seat].values())
            if parties:
                counts = range(left + 1) if len(parties) > 1 else [left]
                return [AllocateMeps(seat, parties[0], count) for count in counts]
            if seat not in self.soft:
                return [SplitPower(seat, soft, 5 - soft) for soft in (1, 2, 3, 4)]
            return [Rank(seat, p.id) for p in self.pack.portfolios if p.id not in self.lists[seat]]
        if self.phase == "council" and seat not in self.votes:
            return [Vote(seat, "yes"), Vote(seat, "no")]
        if self.phase == "parliament" and seat == self.turn:
            return [UseSoftPower(seat), Pass(seat)]
        moves = []
        if self.phase == "agenda" and seat == self.turn:
            for law in self.own_laws(seat):
                if self.unlocked(law):
                    moves.append(Submit(seat, law))
                moves.append(Trash(seat, law))
            able = [each for each in self.seats if self.own_laws(each)]
            if self.may_pass and self.passes < len(able):
                moves.append(Pass(seat))
        return moves

    def own_laws(self, seat):
        return [law for law in self.agenda if self.holder[self.laws[law].responsible] == seat]

    def boxes(self, law, effect):
        """Whether each of the law's conditions with this effect is met."""
        conditions = self.laws[law].conditions
        return [
            self.fates.get(each.law) == each.fate for each in conditions if each.effect == effect
        ]

    def unlocked(self, law):
        return all(self.boxes(law, "unlocks"))

    def automatic(self, law):
        return any(self.boxes(law, "council-supports"))

    def parties(self, law):
        parties = set(self.laws[law].parties)
        for condition in self.laws[law].conditions:
            if self.fates.get(condition.law) == condition.fate:
                if condition.effect == "party-supports":
                    parties.add(condition.party)
                if condition.effect == "party-opposes":
                    parties.discard(condition.party)
        return parties

    def count(self, law, boosted=None):
        yes = no = 0
        for seat in self.seats:
            for party, pawns in self.meps[seat].items():
                if party not in self.parties(law):
                    no += pawns
                else:
                    yes += pawns * self.soft[seat] if seat == boosted else pawns
        return yes, no

    def play(self, action):
        seat = action.seat
        if self.phase == "agenda" and isinstance(action, Pass):
            self.passes += 1
            self.give_turn(seat + 1)
            return
        self.passes = 0
        match action:
            case AllocateMeps():
                self.meps[seat][action.party] = action.count
            case SplitPower():
                self.soft[seat], self.hard[seat] = action.soft, action.hard
            case Rank():
                self.lists[seat].append(action.portfolio)
                if all(len(ranked) == 9 for ranked in self.lists):
                    self.choose_commission()
                    self.give_turn(self.deal["first"][0])
            case Trash():
                self.law = action.law
                self.decide("defeated")
            case Submit():
                self.law = action.law
                yes, no = self.count(self.law)
                if yes > no:
                    self.council()
                elif any(self.meps[seat][party] for party in self.parties(self.law)):
                    self.phase = "parliament"
                else:
                    self.decide("defeated")
            case UseSoftPower():
                self.shown.add(seat)
                yes, no = self.count(self.law, boosted=seat)
                if yes > no:
                    self.council()
                else:
                    self.decide("defeated")
            case Pass():
                self.decide("defeated")
            case Vote():
                self.votes[seat] = action.choice
                if len(self.votes) == len(self.seats):
                    self.count_votes()

    def choose_commission(self):
        cap = {3: 3, 4: 3, 5: 2, 6: 2}[len(self.seats)]
        left = [portfolio.id for portfolio in self.pack.portfolios]
        while left:
            held = list(self.holder.values())
            empty = [seat for seat in self.seats if seat not in held]
            allowed = empty if len(empty) >= len(left) else self.seats
            portfolio, best = left.pop(0), -1
            for seat in self.deal[f"roll-off-{portfolio}"]:
                bid = self.pack.priority_values[self.lists[seat].index(portfolio)]
                if seat in allowed and held.count(seat) < cap and bid > best:
                    best, self.holder[portfolio] = bid, seat

    def council(self):
        self.phase, self.votes = "council", {}
        if self.automatic(self.law):
            self.decide("enacted")

    def count_votes(self):
        ayes = [seat for seat in self.seats if self.votes[seat] == "yes"]
        noes = [seat for seat in self.seats if self.votes[seat] == "no"]
        yes, no = len(ayes), len(noes)
        if yes == no:
            self.shown.update(self.seats)
            yes += sum(self.hard[seat] for seat in ayes)
            no += sum(self.hard[seat] for seat in noes)
        self.decide("enacted" if yes > no else "defeated")

    def decide(self, fate):
        law = self.laws[self.law]
        self.fates[law.id] = fate
        for seat, charter in enumerate(self.charters):
            for goal in charter.supports if fate == "enacted" else charter.opposes:
                if goal.law == law.id:
                    self.scores[seat] += goal.points
            offices = [law.responsible, *law.supporting]
            if fate == "enacted" and any(self.holder[office] == seat for office in offices):
                self.scores[seat] += 1
        place = self.agenda.index(law.id)
        self.agenda.pop(place)
        if self.stack:
            self.agenda.insert(place, self.stack.pop(0))
        self.give_turn(self.turn + 1)

    def give_turn(self, start):
        self.phase, self.turn, self.law = "over", None, None
        for seat in (self.seats * 2)[start:]:
            if self.own_laws(seat):
                self.phase, self.turn = "agenda", seat
                return

    def winners(self):
        return tuple(seat for seat in self.seats if self.scores[seat] == max(self.scores))
