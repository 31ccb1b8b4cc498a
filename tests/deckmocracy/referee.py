"""Deckmocracy as the rulebook tells it: slow, mutable, and sharing no code with the engine."""


class Referee:
    """Takes plain data: cards as {id: (suit, value)}, and objectives as {id: [concept ids]}."""

    def __init__(self, cards, objectives, players, teams, deck, first, secret, face_up):
        self.cards, self.objectives, self.players = cards, objectives, players
        self.team_of = [seat % (teams or players) for seat in range(players)]
        self.secret, self.face_up = secret, face_up
        deck = list(deck)
        self.hands = [[deck.pop(0) for _ in range(3)] for _ in range(players)]
        self.trump_card = deck.pop(0)
        self.pile = [*deck, self.trump_card]
        self.turn = first
        self.table = []
        self.won = {team: [] for team in self.team_of}

    def moves(self):
        return {(self.turn, card) for card in self.hands[self.turn]}

    def play(self, seat, card):
        assert (seat, card) in self.moves()
        self.hands[seat].remove(card)
        self.table.append((seat, card))
        self.turn = (seat + 1) % self.players
        if len(self.table) < self.players:
            return
        trump, led = self.cards[self.trump_card][0], self.cards[self.table[0][1]][0]
        contenders = [play for play in self.table if self.cards[play[1]][0] == trump]
        if not contenders:
            contenders = [play for play in self.table if self.cards[play[1]][0] == led]
        contenders.sort(key=lambda play: self.cards[play[1]][1])
        self.turn = contenders[-1][0]
        self.won[self.team_of[self.turn]] += [card for _, card in self.table]
        self.table = []
        for offset in range(self.players):
            if self.pile:
                self.hands[(self.turn + offset) % self.players].append(self.pile.pop(0))

    def announce(self, seat, card):
        """Play a card, and say what the table saw."""
        trick, had_pile = [*self.table, (seat, card)], bool(self.pile)
        self.play(seat, card)
        seen = [{"type": "CardPlayed", "seat": seat, "card": card}]
        if self.table:
            return seen
        won = {"seat": self.turn, "card": dict(trick)[self.turn], "leader": trick[0][0]}
        seen.append({"type": "TrickWon", **won, "cards": [card for _, card in trick]})
        if had_pile:
            seen.append({"type": "CardsDrawn", "first": self.turn})
        if had_pile and not self.pile:
            holder = next(n for n, hand in enumerate(self.hands) if self.trump_card in hand)
            seen.append({"type": "TrumpDrawn", "seat": holder, "card": self.trump_card})
        return seen

    def standing(self, seat):
        """Points, matching cards and cards won: the order in which they decide."""
        team, points, matching = self.team_of[seat], 0, set()
        for objective in [*self.secret[team], *self.face_up]:
            complete = True
            for concept in self.objectives[objective]:
                if concept in self.won[team]:
                    points += 1
                    matching.add(concept)
                else:
                    complete = False
            if complete:
                points += 2
        return points, len(matching), len(self.won[team])

    def result(self):
        standings = [self.standing(seat) for seat in range(self.players)]
        winners = tuple(seat for seat, each in enumerate(standings) if each == max(standings))
        return tuple(each[0] for each in standings), winners
