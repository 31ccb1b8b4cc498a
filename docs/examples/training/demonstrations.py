"""Write games between our negotiating bots as prompts and replies, for fine-tuning a model.

python demonstrations.py keepit examples.jsonl --games 100

Each line of the file is one turn, as the `messages` that most trainers read.
"""

import argparse
import json
from pathlib import Path
from random import Random

from civicgames import GAMES, talk
from civicgames.adapters import text
from civicgames.bots import NegotiatorBot

MOST_LINES = 8


def command(remark, cards, pacts):
    """A remark as a line of a reply, which names cards and pacts by number."""
    if isinstance(remark, talk.Accept | talk.Decline):
        return f"{type(remark).__name__.upper()} {pacts.index(remark.pact) + 1}"
    terms = [
        f"P{pledge.seat} {pledge.choice.upper()} "
        + (f"C{cards.index(pledge.card) + 1}" if pledge.card else f"P{pledge.proposer}")
        for pledge in remark.pledges
    ]
    to = "".join(f" P{seat}" for seat in remark.to or ())
    return f"OFFER{to}: {', '.join(terms)}"


def reply_of(bot, env, seat, rng):
    """What a bot does in this turn, as a model would write it."""
    match = env.match
    game, view, heard = match.game, match.view(seat, recall=True), match.conversation(seat)
    if env.task == "move":
        actions = match.legal_actions(seat)
        return f"MOVE: {actions.index(bot.choose(game, view, actions, rng, heard)) + 1}"
    remarks = bot.speak(game, view, heard, rng)
    if env.task == "answer":
        remarks = [remark for remark in remarks if not isinstance(remark, talk.Pact)]
    cards, pacts, lines = talk.debated(game, view), [pact.id for pact in heard.open_pacts], []
    for remark in remarks[:MOST_LINES]:
        if match.why_not_say(remark) is None:
            match = match.say(remark)
            lines.append(command(remark, cards, pacts))
    return "\n".join(lines) or "PASS"


def demonstrations(name, players, seed):
    """Each turn of one game, with the reward that its seat got in the end."""
    env, rng, turns, done = text.env(name, retries=0), Random(seed), [], False
    bots = [NegotiatorBot() for _ in range(players)]
    env.reset(players, seed)
    while not done:
        seat, prompt = env.get_observation()
        reply = reply_of(bots[seat], env, seat, rng)
        done, info = env.step(reply)
        if info["refusal"]:
            raise RuntimeError(f"The reply {reply!r} was refused: {info['refusal']}.")
        messages = [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply}]
        turns.append({"messages": messages, "seed": seed, "seat": seat, "task": info["task"]})
    rewards, _ = env.close()
    return [turn | {"reward": rewards[turn["seat"]]} for turn in turns]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("file", type=Path, help="a new file")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--players", type=int, default=4)
    arguments = parser.parse_args()
    if arguments.file.exists():
        parser.error(f"{arguments.file} exists. Give a new name.")
    with arguments.file.open("x", encoding="utf-8") as file:
        for seed in range(arguments.games):
            for turn in demonstrations(arguments.game, arguments.players, seed):
                print(json.dumps(turn, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
