"""A user's file. Both type checkers must report just the lines marked as errors."""

from random import Random
from typing import assert_never, assert_type

import civicgames
from civicgames import GAMES, AnyGame, Match, Outcome, deckmocracy, eupg, keepit, ontheboard
from civicgames.bots import RandomBot
from civicgames.core import BaseEvent, BasePack, BaseRules, BaseView
from civicgames.research import simulate

state = deckmocracy.new_game(4, seed=7, rules=deckmocracy.Rules(teams=2))
state = deckmocracy.apply(state, deckmocracy.Play(0, "education"))
assert_type(deckmocracy.outcome(state), Outcome | None)
deckmocracy.apply(state, eupg.Pass(0))  # error
deckmocracy.view(eupg.new_game(4), 0)  # error

match = Match.start(deckmocracy, 4)
assert_type(match.state, deckmocracy.State)
assert_type(match.view(0), deckmocracy.View)
assert_type(Match.start(eupg, 4).state, eupg.State)
assert_type(Match.start(keepit, 4).state, keepit.State)
assert_type(Match.start(ontheboard, 4).state, ontheboard.State)
match.play(RandomBot().choose(deckmocracy, match.view(0), match.actions, Random()))
match.play(eupg.Pass(0))  # error
Match.start(keepit, 4).play(ontheboard.Pass(0))  # error
Match.start(deckmocracy, 4, rules=eupg.Rules())  # error
assert_type(civicgames.action_from_data(deckmocracy, {}, seat=0), deckmocracy.Play)
assert_type(civicgames.load_pack("pack.toml", game=eupg), eupg.Pack)
assert_type(Match.start(civicgames.house_rule(eupg, "ours"), 4).state, eupg.State)
simulate(deckmocracy, [RandomBot(), RandomBot()], 10)
civicgames.to_dta(state)  # error
state.turn = 1  # error

# A record is typed for the game that is named, and has the common fields without one.
resumed = Match.from_json("{}", game=keepit)
assert_type(resumed.state, keepit.State)
assert_type(resumed.view(0), keepit.View)
assert_type(resumed.actions, tuple[keepit.Action, ...])
resumed.play(eupg.Pass(0))  # error
assert_type(Match.from_json("{}").view(0), BaseView)

# So has a view of a game that is chosen at run time.
game = GAMES["eupg"]
view = game.view(game.new_game(4), 0)
assert_type(game, AnyGame)
assert_type(view.to_act, tuple[int, ...])
assert_type(view.pack, BasePack)
assert_type(view.phase, str)
assert_type(view.rules, BaseRules)
assert_type(view.events, tuple[BaseEvent, ...])
waiting = view.to_akt  # error
waiting = Match.start(game, 4).view(0).to_akt  # error

games: list[AnyGame] = [deckmocracy, eupg, keepit, ontheboard, civicgames.house_rule(eupg, "ours")]
games.append(civicgames)  # error

# Events are those of the game, wherever they come from.
assert_type(Match.start(game, 4).events, tuple[BaseEvent, ...])
assert_type(match.events, tuple[deckmocracy.Event, ...])
assert_type(Match.start(eupg, 4).events, tuple[eupg.Event, ...])
assert_type(Match.start(ontheboard, 4).events, tuple[ontheboard.Event, ...])
assert_type(resumed.events, tuple[keepit.Event, ...])
assert_type(resumed.events_since(resumed.cursor), tuple[keepit.Event, ...])
assert_type(resumed.view(0).events, tuple[keepit.Event, ...])
assert_type(resumed.state.events, tuple[keepit.Event, ...])
who = resumed.events[0].saet  # error


def every_case(action: eupg.Action) -> str:
    match action:
        case eupg.Propose() | eupg.Support() | eupg.Oppose():
            return action.opinion
        case eupg.Pass():
            return ""
        case _:
            assert_never(action)


def a_missed_case(action: eupg.Action) -> str:
    match action:
        case eupg.Propose() | eupg.Support() | eupg.Oppose():
            return action.opinion
        case _:
            assert_never(action)  # error
