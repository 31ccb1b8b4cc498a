"""Bots for the tests of experiments."""

import asyncio

from attrs import evolve, field, frozen

from civicgames import Refusal, deckmocracy, house_rule, talk


class Forgetful:
    """Its choices depend on every move that it has been asked for, in any game."""

    def __init__(self):
        self.seen = []

    def choose(self, game, view, actions, rng):
        self.seen.append(len(actions))
        return actions[sum(self.seen) % len(actions)]


class Remembering(Forgetful):
    def for_game(self, seat):
        return Remembering()


@frozen
class Trader:
    """Whispers an offer to the next seat, then accepts every offer, and votes at random."""

    text: str = "One for one?"
    _log: list = field(factory=list, eq=False)

    def for_game(self, seat):
        return evolve(self, log=[])

    def speak(self, game, view, conversation, rng):
        seat, other = view.seat, (view.seat + 1) % view.players
        self._log.append(rng.random())
        if len(self._log) > 1:
            return [talk.Accept(seat, p.id) for p in conversation.open_pacts if seat in p.waiting]
        pledges = (
            talk.Pledge(seat, "yes", proposer=other),
            talk.Pledge(other, "no", proposer=seat),
        )
        return [talk.Pact(seat, pledges, to=(other,), text=self.text)]

    def choose(self, game, view, actions, rng, conversation):
        assert conversation.seat == view.seat
        return actions[int(rng.random() * len(actions))]

    def notes(self):
        return {"turns": len(self._log), "luck": self._log[:1]}


@frozen
class AsyncTrader(Trader):
    name = "Trader"

    async def speak(self, *arguments):
        await asyncio.sleep(0)
        return super().speak(*arguments)

    async def choose(self, *arguments, conversation):
        await asyncio.sleep(0)
        return super().choose(*arguments, conversation)


def follow_suit(view, action):
    suits = {view.pack.concept(card).suit for card in (*view.trick[:1], action.card)}
    return Refusal("follow-suit", "You must follow suit.") if len(suits) > 1 else None


STRICT = house_rule(deckmocracy, "follow-suit", refuse=follow_suit)
