"""A game of 500 moves on the bare contract, with none of the core's base classes."""

from attrs import evolve, field, frozen

from civicgames import IllegalAction, Refusal, core

NAME, PLAYERS = "long-count", range(2, 5)


@frozen
class Rules:
    length: int = 500


@frozen
class Pack:
    pass


@frozen
class Add:
    seat: int
    amount: int


@frozen
class Added:
    seat: int


Action, Event = Add, Added


@frozen
class State:
    setup: core.Setup
    added: core.Log = field(factory=core.Log)
    events: tuple = field(default=(), eq=False)

    @property
    def phase(self):
        return "count" if len(self.added) < self.setup.rules.length else "over"


@frozen
class View:
    phase: str
    rules: Rules
    pack: Pack
    seats: int
    added: tuple[int, ...]
    events: tuple[Added, ...] = field(eq=False)


default_pack = Pack


def new_game(players, *, seed=None, deal=None, rules=None, pack=None):
    table = {"allowed": PLAYERS, "defaults": (Rules(), Pack()), "orders": lambda *_: {}}
    return State(core.set_up(players, seed, deal, rules, pack, **table))


def to_act(state):
    return (len(state.added) % state.setup.players,) if state.phase == "count" else ()


def legal_actions(state, seat=...):
    return tuple(Add(s, n) for s in to_act(state) if seat in (s, ...) for n in range(8))


def why_illegal(state, action):
    return None if action in legal_actions(state) else Refusal("illegal", "Not now.")


def apply(state, action):
    if refusal := why_illegal(state, action):
        raise IllegalAction(refusal)
    return evolve(state, added=state.added.add(action.amount), events=(Added(action.seat),))


def view(state, seat, *, recall=False):
    setup = state.setup
    return View(state.phase, setup.rules, setup.pack, setup.players, (*state.added,), state.events)


def sample_state(view, rng):
    return evolve(new_game(view.seats, rules=view.rules), added=core.Log.of(view.added))


def outcome(state):
    if to_act(state):
        return None
    added, players = tuple(state.added), state.setup.players
    return core.score([[core.Points(sum(added[s::players]), "sum")] for s in range(players)], "end")


def check_invariants(state):
    core.require(len(state.added) <= state.setup.rules.length, "the count stops")


def secrets(state, actions, seat):
    return core.Secrets()
