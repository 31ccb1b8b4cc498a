"""Remarks, pledges and promises in sentences. `Narrator.sentence` says them."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.base.text import printable, quotable, without_isolates
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.pledges import Pledge, PromiseStatus
from civicgames.talk.conversation import Promise, ProposedPact, Said
from civicgames.talk.pledging import card_title
from civicgames.talk.remarks import Accept, Decline, Message, Pact

say = Phrasebook("talk")


@singledispatch
def tell(value: object, game: Game, view: Any, names: Sequence[str]) -> str:
    """Sentences on a remark, a pledge or a promise; empty for anything else."""
    return ""


@tell.register
def _message(message: Message, game: Game, view: Any, names: Sequence[str]) -> str:
    speaker, text = names[message.seat], quotable(_one_line(message.text))
    if message.to is None:
        return say("{player} says: “{text}”", player=speaker, text=text)
    listeners = all_of(names[seat] for seat in message.to)
    return say(
        "{player} whispers to {players}: “{text}”", player=speaker, players=listeners, text=text
    )


@tell.register
def _pledge(pledge: Pledge, game: Game, view: Any, names: Sequence[str]) -> str:
    voter = names[pledge.seat]
    if len(Toolkit.of(game).party_members(view, pledge.seat)) > 1:  # Any member may cast its vote.
        voter = say("{player}'s party", player=voter)
    if pledge.card is not None:
        card = card_title(game, view.pack, pledge.card) or pledge.card
        card = _one_line(card)  # A game with no list of cards takes any text for one.
        if pledge.choice == "yes":
            return say("{player} will vote for {card}.", player=voter, card=card)
        return say("{player} will vote against {card}.", player=voter, card=card)
    assert pledge.proposer is not None
    proposer = names[pledge.proposer]
    if pledge.choice == "yes":
        return say(
            "{player} will vote for the next card from {other}.", player=voter, other=proposer
        )
    return say(
        "{player} will vote against the next card from {other}.", player=voter, other=proposer
    )


@tell.register
def _pact(pact: Pact | ProposedPact, game: Game, view: Any, names: Sequence[str]) -> str:
    speaker = names[pact.seat]
    terms = sentences(*(_pledge(pledge, game, view, names) for pledge in pact.pledges))
    if all(pledge.seat == pact.seat for pledge in pact.pledges):
        offer = say("{player} promises: {terms}", player=speaker, terms=terms)
    else:
        offer = say("{player} proposes a pact: {terms}", player=speaker, terms=terms)
    listeners = all_of(names[seat] for seat in pact.to or ())
    return sentences(
        offer,
        say("Whispered to {players}.", players=listeners) if pact.to else "",
        _message(Message(pact.seat, pact.text), game, view, names) if pact.text.strip() else "",
    )


@tell.register
def _answer(answer: Accept | Decline, game: Game, view: Any, names: Sequence[str]) -> str:
    if isinstance(answer, Accept):
        return say("{player} accepts a pact.", player=names[answer.seat])
    return say("{player} turns down a pact.", player=names[answer.seat])


@tell.register
def _said(said: Said, game: Game, view: Any, names: Sequence[str]) -> str:
    remark, pact = said.remark, said.pact
    if pact is None or isinstance(remark, Pact):
        return tell(remark, game, view, names)
    speaker = names[remark.seat]
    terms = sentences(*(_pledge(pledge, game, view, names) for pledge in pact.pledges))
    if isinstance(remark, Decline) and remark.seat == pact.seat:
        return say("{player} withdraws this pact: {terms}", player=speaker, terms=terms)
    if isinstance(remark, Decline):
        return say("{player} turns down this pact: {terms}", player=speaker, terms=terms)
    if pact.waiting:
        return say("{player} accepts this pact: {terms}", player=speaker, terms=terms)
    return say("{player} accepts, so this pact is made: {terms}", player=speaker, terms=terms)


@tell.register
def _promise(promise: Promise, game: Game, view: Any, names: Sequence[str]) -> str:
    terms = _pledge(promise.pledge, game, view, names)
    match promise.status:
        case PromiseStatus.OPEN:
            return say("Promised: {terms}", terms=terms)
        case PromiseStatus.KEPT:
            return say("Promise kept: {terms}", terms=terms)
        case PromiseStatus.BROKEN:
            return say("Promise broken: {terms}", terms=terms)
        case PromiseStatus.VOID:
            return say("Promise void, as the player had no choice to make: {terms}", terms=terms)
        case PromiseStatus.UNKNOWN:
            return say(
                "The ballot was secret, so nobody can check this promise: {terms}", terms=terms
            )


def _one_line(text: str) -> str:
    """The text on one printable line, so that it cannot pose as the game's or drive a terminal."""
    return printable(" ".join(without_isolates(text).split()))
