"""Town Meeting, broken in one way at a time. `BROKEN` has each with the clause that it breaks."""

import random
from types import SimpleNamespace

from attrs import evolve, field, frozen

from civicgames import IllegalAction, Refusal, core
from tests.docs import town_meeting as sound
from tests.docs.town_meeting import Move, Vote

BROKEN = {}


def breaks(clause):
    def register(changes):
        def game():
            return SimpleNamespace(**vars(sound) | changes())

        BROKEN[changes.__name__] = (game, clause)

    return register


@frozen(kw_only=True, repr=False)
class WiderView(sound.View):
    extra: object


@frozen(kw_only=True, repr=False)
class SlyView(sound.View):
    extra: object = field(eq=False)


@frozen
class Voted(core.BaseEvent):
    seat: int
    choice: core.Choice


def showing(extra, kind=WiderView, only_recall=False):
    def view(state, seat, *, recall=False):
        plain = sound.view(state, seat)
        shown = extra(state) if recall or not only_recall else None
        fields = {each.name: getattr(plain, each.name) for each in plain.__attrs_attrs__}
        return kind(**fields, extra=shown)

    return view


@breaks("invariants")
def a_lost_card():
    def apply(state, action):
        after = sound.apply(state, action)
        lost = len(after.minutes) == 2
        return evolve(after, hands=core.replaced(after.hands, 0, ())) if lost else after

    return {"apply": apply}


@breaks("secrecy")
def a_leaked_hand_that_agrees_with_its_own_samples():
    def sample_state(view, rng):
        sample = sound.sample_state(view, rng)
        deck = [card for s, hand in enumerate(view.extra) for card in view.moved[s : s + 1] + hand]
        setup = sound.new_game(view.players, seed=0, deal=sound.Deal(deck=deck)).setup
        return evolve(sample, setup=setup, hands=view.extra)

    return {"view": showing(lambda state: state.hands), "sample_state": sample_state}


@breaks("secrecy")
def a_leak_through_recall():
    return {"view": showing(lambda state: state.setup.deal["deck"][-1], only_recall=True)}


@breaks("secrecy")
def a_leak_in_a_field_that_equality_ignores():
    return {"view": showing(lambda state: state.hands, SlyView)}


@breaks("secrecy")
def a_leak_through_an_event():
    def apply(state, action):
        after = sound.apply(state, action)
        told = isinstance(action, Vote) and after.ballot
        return evolve(after, events=(Voted(action.seat, action.choice),)) if told else after

    return {"apply": apply, "Event": sound.Decided | Voted}


@breaks("secrecy")
def a_leak_through_a_refusal():
    def why_illegal(state, action):
        refusal = sound.why_illegal(state, action)
        if refusal and isinstance(action, Move) and any(action.project in h for h in state.hands):
            return Refusal("held", "Somebody holds that card.")
        return refusal

    def apply(state, action):
        if refusal := why_illegal(state, action):
            raise IllegalAction(refusal)
        return sound.apply(state, action)

    return {"why_illegal": why_illegal, "apply": apply}


@breaks("secrecy")
def a_leak_through_the_order_of_legal_actions():
    def legal_actions(state, seat=core.EVERY_SEAT):
        return sound.legal_actions(state, seat)[:: 1 if state.setup.deal["deck"][-1] < "m" else -1]

    return {"legal_actions": legal_actions}


@breaks("listed-is-accepted")
def an_unlisted_move_accepted():
    def legal_actions(state, seat=core.EVERY_SEAT):
        listed = sound.legal_actions(state, seat)
        return tuple(each for each in listed if getattr(each, "choice", None) != "abstain")

    return {"legal_actions": legal_actions}


@breaks("listed-is-accepted")
def a_listed_move_refused():
    def apply(state, action):
        if state.minutes and action == Vote(2, "no"):
            raise IllegalAction(Refusal("no", "No."))
        return sound.apply(state, action)

    return {"apply": apply}


@breaks("listed-is-accepted")
def a_crash_in_place_of_a_refusal():
    def apply(state, action):
        state.hands[action.seat]
        return sound.apply(state, action)

    return {"apply": apply}


@breaks("ends")
def a_stuck_state():
    def legal_actions(state, seat=core.EVERY_SEAT):
        return () if len(state.moved) == 3 else sound.legal_actions(state, seat)

    return {"legal_actions": legal_actions}


@breaks("ends")
def an_endless_game_for_players_who_always_abstain():
    def apply(state, action):
        after = sound.apply(state, action)
        if after.events and set(after.events[0].votes) == {"abstain"}:
            players = len(state.hands)
            return evolve(state, ballot=core.Sealed.among(range(players), players))
        return after

    return {"apply": apply, "max_moves": lambda *table: 300, "secrets": lambda *_: core.Secrets()}


@breaks("unchanged")
def a_mutated_state():
    def apply(state, action):
        after = sound.apply(state, action)
        if state.ballot and after.ballot:
            object.__setattr__(state, "ballot", after.ballot)
        return after

    return {"apply": apply}


@breaks("values")
def a_list_in_the_view():
    return {"view": showing(lambda state: list(state.moved))}


@breaks("values")
def a_view_that_does_not_pickle():
    def local():
        pass

    return {"view": showing(lambda state: local)}


@breaks("sealed-choices-commute")
def a_sealed_vote_that_keeps_its_order():
    def apply(state, action):
        after = sound.apply(state, action)
        if isinstance(action, Vote) and after.ballot:
            ballot = evolve(after.ballot, waiting=core.clockwise(action.seat, len(state.hands)))
            left = tuple(seat for seat in ballot.waiting if seat in after.ballot.waiting)
            return evolve(after, ballot=evolve(ballot, waiting=left))
        return after

    def sample_state(view, rng):
        sample = sound.sample_state(view, rng)
        return evolve(sample, ballot=sample.ballot and evolve(sample.ballot, waiting=view.to_act))

    return {"apply": apply, "sample_state": sample_state}


@breaks("sealed-choices-commute")
def a_sealed_vote_in_which_the_last_voter_counts_double():
    def apply(state, action):
        after = sound.apply(state, action)
        if not after.events:
            return after
        weights = [1 + (seat == action.seat) for seat in range(len(state.hands))]
        decided = evolve(after.events[0], tally=core.tally(after.events[0].votes, weights=weights))
        return evolve(after, minutes=(*state.minutes, decided), events=(decided,))

    return {"apply": apply}


@breaks("samples")
def a_sample_that_forgets_its_own_vote():
    def sample_state(view, rng):
        return sound.sample_state(evolve(view, own_vote=view.own_vote and core.Choice.NO), rng)

    return {"sample_state": sample_state}


@breaks("outcome")
def a_score_that_is_not_its_breakdown():
    def outcome(state):
        result = sound.outcome(state)
        return result and evolve(result, scores=tuple(each + 1 for each in result.scores))

    return {"outcome": outcome}


@breaks("set-up")
def a_seed_that_is_ignored():
    rng = random.Random(0)

    def new_game(players, *, seed=None, **table):
        return sound.new_game(players, seed=rng.randrange(10**9), **table)

    return {"new_game": new_game}


@breaks("words")
def two_moves_with_one_label():
    return {"label": lambda action, pack, names: type(action).__name__}
