"""A match with its players. It has no clock, thread or I/O: the host brings those."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from attrs import asdict, evolve, field, frozen

from civicgames.analysis import Debrief, debrief
from civicgames.analysis.reviews import Review
from civicgames.bots.simple import Bot
from civicgames.bots.speaking import (
    decline_the_rest,
    next_to_answer,
    speaking_order,
    withdraw_overtaken,
)
from civicgames.core.base.errors import IllegalAction, RecordError, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.strict import Mismatch, structure
from civicgames.core.base.text import quoted
from civicgames.core.base.values import Secret, Value, replaced
from civicgames.core.data.meta import freeze_meta, thaw_meta
from civicgames.core.deal import Deal
from civicgames.core.game import AnyGame
from civicgames.core.turns import check_seat, check_viewer
from civicgames.core.words.languages import Language
from civicgames.hosting import seating as seats
from civicgames.hosting.computers import (
    Computer,
    known_bots,
    seat_computer,
)
from civicgames.hosting.debate import Debate, debate_in
from civicgames.hosting.messages import Moves, Ready, read_message
from civicgames.hosting.reader import Reader
from civicgames.hosting.reasons import Reason, Reasons
from civicgames.hosting.screens import Screen
from civicgames.hosting.seating import AllowedTalk, Player, Seating
from civicgames.hosting.showing import show
from civicgames.matches.match import AnyMatch, Match
from civicgames.matches.reading import last_action

say = Phrasebook("hosting")


@frozen
class _Progress(Value):
    """What a record needs beyond its moves for the computers to go on as they would have."""

    bargaining: tuple[int, ...]
    turns: tuple[int, ...] | None
    luck: str
    reasons: tuple[Reason, ...] = ()


@frozen(repr=False)
class Table(Secret):
    """A game, who sits in each seat, and how far the debate has come. It is immutable.

    It holds every secret, so it stays with the host, who sends each seat its `screen`.

    Attributes:
        match: The moves and the talk so far.
    """

    match: AnyMatch
    _seating: Seating
    _talk: AllowedTalk
    _debate: Debate
    _luck: str = field(eq=False)  # The computers' secret seed.
    _bots: Mapping[str, Bot] = field(eq=False)
    _computers: tuple[Computer | None, ...] = field(eq=False)
    _reasons: Reasons = field(eq=False, factory=Reasons)

    @staticmethod
    def start(
        game: AnyGame,
        players: Sequence[Player],
        *,
        seed: int | None = None,
        deal: Deal | None = None,
        rules: Any = None,
        pack: Any = None,
        meta: Mapping[str, Any] | None = None,
        bots: Mapping[str, Bot] | None = None,
        free_text: bool = True,
        whispers: bool = True,
    ) -> "Table":
        """Deal a game to these players.

        Args:
            game: The game to play.
            players: One for each seat.
            seed: As for `new_game`, like `deal`, `rules` and `pack`. It also fixes what the
                computers do. Players could guess it, so leave it out of a real game.
            meta: Any JSON of the host's, which is saved with the table.
            bots: The host's own kinds of computer player, by the names that `players` use.
            free_text: Whether players may type words of their own.
            whispers: Whether they may speak to some seats and not others.
        """
        seated = seats.check_players(players)
        match = Match.start(game, len(seated), seed=seed, deal=deal, rules=rules, pack=pack)
        table = Table.from_match(match, seated, bots=bots).with_meta(meta or {})
        table = table.allow(free_text=free_text, whispers=whispers)
        return table if seed is None else evolve(table, luck=f"{seed:x}")

    @staticmethod
    def from_match(
        match: AnyMatch,
        players: Sequence[Player] | None = None,
        *,
        bots: Mapping[str, Bot] | None = None,
    ) -> "Table":
        """Seat players at a match. By default they are those of the table that it came from."""
        if not isinstance(match, Match):
            raise SetupError(f"Give a Match, not {quoted(match)}.")
        try:
            seated = seats.saved_players(match) if players is None else seats.check_players(players)
            talk = seats.saved_talk(match)
        except Mismatch as mismatch:
            raise SetupError(str(mismatch)) from None
        if seated is None:
            raise SetupError("This match does not say which players are people. Give players.")
        seating, kinds = Seating.of(match, seated), known_bots(bots)
        computers = tuple(seat_computer(seat, it.bot, kinds) for seat, it in enumerate(seated))
        debate, luck = debate_in(match, seating), secrets.token_hex(16)
        return Table(match, seating, talk, debate, luck, kinds, computers)._noted()

    @staticmethod
    def from_json(
        text: str | bytes, *, game: AnyGame | None = None, bots: Mapping[str, Bot] | None = None
    ) -> "Table":
        """Open a saved table. Pass `game` for one that is not in `GAMES`, and your `bots` again.

        Raises:
            RecordError: Naming the cause.
        """
        match, kinds = Match.from_json(text, game=game), known_bots(bots)
        try:
            return Table.from_match(match, bots=kinds)._resumed(match.meta.get("progress"))
        except (SetupError, Mismatch) as error:
            raise RecordError(f"Cannot read this table: {error}") from None

    def to_json(self) -> str:
        """A record, which `Match.from_json` opens too. It holds every secret."""
        debate = self._debate
        progress: dict[str, object] = {
            "bargaining": debate.bargaining,
            "turns": debate.turns,
            "luck": self._luck,
        }
        if reasons := [asdict(each) for each in self._reasons]:
            progress["reasons"] = reasons
        return self.match.with_meta(self.match.meta | {"progress": progress}).to_json()

    @property
    def players(self) -> tuple[Player, ...]:
        """Who sits in each seat."""
        return self._seating.players

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the host's own data."""
        return seats.hosts_meta(self.match)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The people who are to move, or whom the computers wait for in a debate."""
        awaited = {*self.match.to_act, *self._debate.bargaining}
        return tuple(seat for seat in self._seating.people if seat in awaited)

    @property
    def bargaining(self) -> tuple[int, ...]:
        """The people whom the computers wait for in a debate, until each has voted or is ready."""
        return self._debate.bargaining

    @property
    def speakers(self) -> tuple[int, ...]:
        """The computers that take part in talk."""
        return tuple(it for it in self._seating.playing_computers if self._computer(it).speaks)

    def screen(
        self,
        seat: int | None,
        *,
        language: Language = "en",
        since: str | None = None,
        later_cards: bool = False,
        bot_mark: str = "",
    ) -> Screen:
        """All that a seat, or with `None` a spectator, may be sent.

        Args:
            seat: Whose screen it is.
            language: The reader's.
            since: The `mark` of an earlier screen, whose news and remarks are then left out.
            later_cards: Also list the pledges on each card that is not yet before the table.
            bot_mark: Text to put after each computer's name, such as `" [bot]"`.
        """
        viewer = check_viewer(seat, len(self.players))
        names = [each.name + bot_mark * bool(each.bot) for each in self.players]
        voters = sorted([*self._seating.people, *self.speakers])
        reader, bargaining = Reader(self.match, viewer, names, language), self._debate.bargaining
        seating, reasons = self._seating, self._reasons.told
        return show(reader, seating, self._talk, bargaining, voters, reasons, since, later_cards)

    def debrief(
        self, seat: int | None = None, *, language: Language = "en", review: Review | None = None
    ) -> Debrief:
        """What decided the finished game. A seat's has its whispers, so show the room `None`'s."""
        return debrief(
            self.match, seat, names=self._seating.names, language=language, review=review
        )

    def receive(self, seat: int | None, message: object) -> "Table":
        """The table after a client's message, which is JSON or the object that it holds.

        `seat` is the sender's, as the host knows it. The message is `{"token"}`,
        `{"action", "seen"}`, `{"values", "seen"}`, `{"remark"}` or `{"type": "ready"}`.

        Raises:
            IllegalAction: If it is refused.
        """
        sender = check_viewer(seat, len(self.players))
        if sender is None or self.players[sender].bot:
            raise IllegalAction(Refusal("not-your-seat", say("You have no seat at this table.")))
        request = read_message(self.match, sender, message, self._talk)
        if isinstance(request, Ready):
            return evolve(self, debate=self._debate.without([sender]))
        if not isinstance(request, Moves):
            return evolve(self, match=self.match.say(request))
        final = self.match.play_all(request.actions, seen=request.seen)
        table = self
        for step in range(self.match.step + 1, final.step):
            table = table._moved(final.at(step))
        return table._moved(final)

    def advance(self, rng: Random | None = None) -> "Table | None":
        """The table after one computer has had its turn to speak or move; `None` if none is due.

        Computers answer pacts first, then take their turns in a debate, and move once nobody is
        bargaining. Without `rng`, the same table always advances the same way. A computer never
        moves for a party that has a person in it.
        """
        match, debate = self.match, self._debate
        if not match.to_act:
            return None
        asked = next_to_answer(match, (it.seat for it in self._computers if it))
        if asked is not None:
            return self._answered(self._computer(asked), rng)
        turns = debate.turns
        if turns is None:
            turns = speaking_order(len(self.players), self.speakers, rng or self._rng(None))
        if turns:
            spoken = self._computer(turns[0]).speak(match, self._talk, rng or self._rng(turns[0]))
            return evolve(self, match=spoken, debate=evolve(debate, turns=turns[1:]))
        movers = [seat for seat in match.to_act if seat in self._seating.playing_computers]
        if debate.bargaining or not movers:
            return None
        mover = self._computer(movers[0])
        moved, reasons = mover.move(match, rng or self._rng(mover.seat)), self._reasons
        if mover.explainer and (motive := mover.explainer.motive(match, last_action(moved))):
            reasons = reasons.noting(mover.seat, motive)
        table = evolve(self, reasons=reasons)._moved(moved)
        return evolve(table, match=withdraw_overtaken(table.match, mover.seat))

    def time_out(self, seat: int) -> "Table":
        """The table after a seat's default move, marked as made for it. It ends its bargaining.

        Raises:
            IllegalAction: If nobody is waiting for that seat.
        """
        seat = check_seat(seat, len(self.players))
        ready = evolve(self, debate=self._debate.without([seat]))
        if seat in self._debate.bargaining and seat not in self.match.to_act:
            return ready
        return ready._moved(self.match.time_out(seat))

    def stop(self) -> "Table":
        """The table with its game ended early and scored as it stands. This is final."""
        return evolve(self, match=self.match.stop(), debate=Debate())

    def hand_over(self, seat: int, player: Player) -> "Table":
        """The table once another person or a computer has taken a seat.

        The newcomer gets the hand, but no earlier whispers. The seat's open promises are void.
        Earlier moves keep the former player's name.

        Raises:
            IllegalAction: If the game is over.
        """
        seat, (player,) = check_seat(seat, len(self.players)), seats.check_players([player])
        return evolve(
            self,
            match=self.match.hand_over(seat, former=self.players[seat].name),
            seating=evolve(self._seating, players=replaced(self.players, seat, player)),
            computers=replaced(self._computers, seat, seat_computer(seat, player.bot, self._bots)),
            reasons=self._reasons.without(seat),
        )._reseated(seat)

    def allow(self, *, free_text: bool | None = None, whispers: bool | None = None) -> "Table":
        """The table with free text or whispers turned on or off."""
        talk = AllowedTalk(
            self._talk.free_text if free_text is None else free_text,
            self._talk.whispers if whispers is None else whispers,
        )
        return evolve(self, talk=talk)._noted()

    def with_meta(self, meta: Mapping[str, Any]) -> "Table":
        """The same table with other data of the host's."""
        checked = thaw_meta(freeze_meta(meta))
        seats.check_hosts_meta(checked)
        return evolve(self, match=self.match.with_meta(checked))._noted()

    def _computer(self, seat: int) -> Computer:
        computer = self._computers[seat]
        assert computer is not None
        return computer

    def _rng(self, seat: int | None) -> Random:
        """Chance that nobody can guess, and that no whisper which the seat missed can change."""
        heard = 0 if seat is None else len(self.match.conversation(seat).remarks)
        return Random(f"{self._luck} {self.match.cursor} {seat} {heard}")

    def _answered(self, computer: Computer, rng: Random | None) -> "Table":
        match = self.match
        if computer.seat in self.speakers:
            match = computer.answer(match, self._talk, rng or self._rng(computer.seat))
        return evolve(self, match=decline_the_rest(match, computer.seat))

    def _moved(self, match: AnyMatch) -> "Table":
        debate = self._debate.after_move(match, self._seating)
        return evolve(self, match=match, debate=debate, reasons=self._reasons.after_move(match))

    def _reseated(self, seat: int) -> "Table":
        """Only people bargain, only computers have turns, and only computers are kept waiting."""
        debate = self._debate if self.players[seat].bot is None else self._debate.without([seat])
        turns = debate.turns and tuple(it for it in debate.turns if it in self.speakers)
        debate = evolve(debate, turns=turns) if self._seating.playing_computers else Debate()
        return evolve(self, debate=debate)._noted()

    def _noted(self) -> "Table":
        """The table with its players and allowed talk written into its match's `meta`."""
        meta = self.meta | seats.seating_meta(self.players, self._talk)
        return evolve(self, match=self.match.with_meta(meta))

    def _resumed(self, saved: object) -> "Table":
        if saved is None:
            return self
        progress: _Progress = structure(saved, _Progress, "meta.progress")
        people, speakers = self._seating.people, self.speakers
        bargaining = tuple(seat for seat in people if seat in progress.bargaining)
        turns = progress.turns and tuple(seat for seat in progress.turns if seat in speakers)
        reasons = Reasons.restored(progress.reasons, self.match)
        return evolve(self, debate=Debate(bargaining, turns), luck=progress.luck, reasons=reasons)

    def __repr__(self) -> str:
        return repr(self.match).replace("Match", "Table", 1)

    def _repr_html_(self) -> str:
        return self.screen(None).html
