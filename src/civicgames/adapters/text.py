"""Any game as prompts and replies, with TextArena's interface and no need of that package."""

from random import Random
from typing import Any, Literal

from civicgames.adapters.choices import payoff_for
from civicgames.bots import Prompter, read_move, read_note, read_remarks
from civicgames.bots.language.bot import check_retries
from civicgames.bots.speaking import (
    TALK_ROUNDS,
    check_rounds,
    decline_the_rest,
    next_to_answer,
    out_of_turn,
    say_what_fits,
    speaking_turns,
    withdraw_overtaken,
)
from civicgames.catalog.lookup import find_game, portable
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.deal import check_seed
from civicgames.core.game import Game
from civicgames.core.words.languages import Language, voice_for
from civicgames.matches.match import AnyMatch, Match
from civicgames.narrator import Narrator
from civicgames.talk import Remark

__all__ = ["Env", "env"]

Task = Literal["move", "talk", "answer"]


def env(
    name: Game | str,
    *,
    rules: Any = None,
    pack: Any = None,
    language: Language = "en",
    talk_rounds: int = TALK_ROUNDS,
    reward: Literal["win", "score"] = "win",
    retries: int = 2,
) -> "Env":
    """An environment in which a trainer replies for every seat.

    Args:
        name: A name in `GAMES`, or any game.
        rules: The game's `Rules`, for every episode.
        pack: Its cards, for every episode.
        language: That of the prompts.
        talk_rounds: How often each seat speaks when a card comes under debate.
        reward: `"win"` splits 1 among the winners, and `"score"` gives each seat its final score.
        retries: How often a refused reply is asked for again. After that, talk is silence, and a
            move ends the episode with -1 for that seat and 0 for the others.

    Raises:
        SetupError: For an argument that does not fit.
    """
    voice_for(language)
    rounds, again = check_rounds(talk_rounds), check_retries(retries)
    return Env(find_game(name), rules, pack, language, rounds, reward, again)


class Env:
    """A game as TextArena sees it. Make one with `env`.

    Seats speak and move in the order of the computers at a `hosting.Table`. A seat with only one
    legal move makes it without being asked.
    """

    def __init__(
        self,
        game: Game,
        rules: Any,
        pack: Any,
        language: Language,
        talk_rounds: int,
        reward: str,
        retries: int,
    ) -> None:
        self._game, self._rules, self._pack, self._language = game, rules, pack, language
        self._talk_rounds, self._payoff, self._retries = talk_rounds, payoff_for(reward), retries
        self._match: AnyMatch | None = None
        self._turn: tuple[int, Task] | None = None
        self._speakers: tuple[int, ...] = ()  # The turns that are left in this debate.
        self._refusal: Refusal | None = None
        self._tries = 0

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_game": portable(self._game)}

    @property
    def match(self) -> AnyMatch:
        """The episode so far. It holds every secret."""
        if self._match is None:
            raise SetupError("The environment has no game yet. Call reset() first.")
        return self._match

    @property
    def task(self) -> Task:
        """What the next reply is: a `"move"`, a turn to `"talk"`, or an `"answer"` to pacts."""
        return self._current()[1]

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the next reply, for a sampler that constrains its output."""
        seat, task = self._current()
        if task == "move":
            return self._prompter().move_schema(self.match.legal_actions(seat))
        return self._prompter().talk_schema(offers=task == "talk")

    def reset(self, num_players: int, seed: int | None = None) -> None:
        """Deal a new game. A seed fixes the deal, and the order in which seats speak."""
        seed = None if seed is None else check_seed(seed)
        match = Match.start(self._game, num_players, seed=seed, rules=self._rules, pack=self._pack)
        self._seats = range(match.state.setup.players)
        self._order = Random(None if seed is None else f"order of talk {seed:x}")
        self._notes: dict[int, str] = {}
        self._replies = [0 for _ in self._seats]
        self._forfeited: int | None = None
        self._moved(match)
        self._next_turn()

    def get_observation(self) -> tuple[int, str]:
        """The seat that is to reply, and its prompt, which stands alone."""
        seat, task = self._current()
        if task == "move":
            return seat, self._prompter().for_move(self.match.legal_actions(seat), self._refusal)
        return seat, self._prompter().for_talk(self._refusal, offers=task == "talk")

    def step(self, action: str) -> tuple[bool, dict[str, Any]]:
        """Take that seat's reply, and return whether the episode is over, with what became of it.

        The info has the `seat`, its `task`, and the code of any `refusal`.
        """
        seat, task = self._current()
        try:
            self._take(action, seat, task)
            refusal = None
        except IllegalAction as error:
            refusal = error.refusal
            self._refuse(refusal, seat, task)
        self._replies[seat] += 1
        info = {"seat": seat, "task": task, "refusal": refusal.code if refusal else None}
        return self._turn is None, info

    def close(self) -> tuple[dict[int, float] | None, dict[int, dict[str, Any]]]:
        """The rewards and the info, by seat. Until the episode is over, the rewards are `None`."""
        outcome, rewards, reason = self.match.outcome, None, ""
        if outcome is not None:
            rewards = dict(enumerate(self._payoff(outcome)))
            reason = Narrator(self._game, self.match.view(None)).verdict(outcome)
        elif self._forfeited is not None:
            rewards = {seat: -1.0 if seat == self._forfeited else 0.0 for seat in self._seats}
            reason = f"Seat {self._forfeited} gave no move that could be read."
        return rewards, {
            seat: {
                "role": f"Player {seat}",
                "invalid_move": seat == self._forfeited,
                "turn_count": self._replies[seat],
                "reason": reason,
                "score": outcome.scores[seat] if outcome else 0,
                "won": bool(outcome and seat in outcome.winners),
            }
            for seat in self._seats
        }

    def _current(self) -> tuple[int, Task]:
        if self._turn is None:
            raise SetupError("No episode is under way. Call reset() first.")
        return self._turn

    def _prompter(self) -> Prompter:
        seat, _ = self._current()
        view, heard = self.match.view(seat, recall=True), self.match.conversation(seat)
        note = self._notes.get(seat)
        return Prompter(self._game, view, heard, language=self._language, note=note)

    def _take(self, reply: str, seat: int, task: Task) -> None:
        match = self.match
        if task == "move":
            actions = match.legal_actions(seat)
            self._play(actions[read_move(reply, self._prompter().labels(actions))])
        else:
            view, heard = match.view(seat, recall=True), match.conversation(seat)
            self._speak(read_remarks(reply, self._game, view, heard), seat, task)
        if note := read_note(reply):
            self._notes[seat] = note
        self._next_turn()

    def _refuse(self, refusal: Refusal, seat: int, task: Task) -> None:
        if self._tries < self._retries:
            self._tries, self._refusal = self._tries + 1, refusal
        elif task == "move":
            self._forfeited, self._turn = seat, None
        else:
            self._speak((), seat, task)
            self._next_turn()

    def _speak(self, remarks: tuple[Remark, ...], seat: int, task: Task) -> None:
        if task == "answer":
            self._match = decline_the_rest(say_what_fits(self.match, out_of_turn(remarks)), seat)
        else:
            self._match, self._speakers = say_what_fits(self.match, remarks), self._speakers[1:]

    def _play(self, action: Any) -> None:
        self._moved(withdraw_overtaken(self.match.play(action), action.seat))

    def _moved(self, match: AnyMatch) -> None:
        self._match = match
        self._speakers = speaking_turns(match, self._seats, self._order, self._talk_rounds)

    def _next_turn(self) -> None:
        """Go on to the next turn that needs a reply, if there is one."""
        self._turn, self._tries, self._refusal = None, 0, None
        while self._turn is None and (movers := self.match.to_act):
            if (asked := next_to_answer(self.match, self._seats)) is not None:
                self._turn = asked, "answer"
            elif self._speakers:
                self._turn = self._speakers[0], "talk"
            elif len(actions := self.match.legal_actions(movers[0])) > 1:
                self._turn = movers[0], "move"
            else:
                self._play(actions[0])
