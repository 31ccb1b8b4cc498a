"""What the teacher sees of each group, and how she steps in."""

from links import links_message, new_key
from messages import BOT_MARK, Json, Refused
from orders import cards_of, check_players

from civicgames import to_data
from civicgames.core import Language
from civicgames.hosting import Table


def group_number(table: Table) -> int:
    """The table's place in its lesson, from 1."""
    number = table.meta.get("group")
    return number if isinstance(number, int) else 1


def group_message(table: Table, language: Language) -> Json:
    """A group's links and settings, and its game as a spectator sees it."""
    screen = table.screen(None, language=language, bot_mark=BOT_MARK)
    return links_message(table) | {
        "group": group_number(table),
        "game": table.match.game.NAME,
        "title": screen.title,
        "rules": to_data(screen.view.rules),
        **cards_of(table),
        "step": table.match.step,
        "waiting_for": list(table.waiting_for),
        "prompt": screen.prompt,
        "verdict": screen.verdict,
        "html": screen.html,
    }


def move_on(table: Table, order: Json) -> Table:
    """Make a slow player's move, or all those of a form. `step` is the one that the host saw."""
    seat, step = _seat(table, order, "step"), order["step"]
    if type(step) is not int or not 0 <= step <= table.match.step:
        raise Refused("bad-message", "step counts the moves that had been made.")
    if seat not in table.waiting_for or any(it.seat == seat for it in table.match.actions[step:]):
        raise Refused("not-waiting", "That player has moved already.")
    in_form = table.screen(seat).form is not None
    table = table.time_out(seat)
    while in_form and table.screen(seat).form is not None:
        table = table.time_out(seat)
    return table


def hand_over(table: Table, order: Json) -> Table:
    """Give a seat to a computer, or to a person with a new link. The old link opens nothing."""
    seat = _seat(table, order, "name", "bot")
    names, bots = [it.name for it in table.players], [it.bot for it in table.players]
    names[seat], bots[seat] = order["name"], order["bot"]
    player, keys = check_players(names, bots)[seat], table.meta["seat_keys"]
    keys[seat] = None if player.bot else new_key()
    return table.hand_over(seat, player).with_meta(table.meta | {"seat_keys": keys})


def _seat(table: Table, order: Json, *other_keys: str) -> int:
    if order.keys() != {"seat", *other_keys}:
        raise Refused("bad-message", f"Send an object with the keys seat, {', '.join(other_keys)}.")
    seat = order["seat"]
    if type(seat) is not int or seat not in range(len(table.players)):
        raise Refused("bad-message", f"The seats are 0 to {len(table.players) - 1}.")
    return seat
