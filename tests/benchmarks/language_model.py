"""Whole games with a small language model in one seat, and how many of its replies were usable.

python -m tests.benchmarks.language_model [GAME ...] [--model NAME] [--transcripts FILE]

On a processor with no bfloat16 instructions, `--dtype float32` is quicker.
"""

import argparse
import json
import time
from pathlib import Path

import torch
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer, DynamicCache
from transformers.integrations.sdpa_attention import sdpa_attention_forward

from civicgames import GAMES
from civicgames.bots import CutShort, HeuristicBot, LanguageBot
from civicgames.research import simulate

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NEW_TOKENS = 24
PLAYERS = 3


def attend_in_float32(module, query, key, value, *arguments, **options):
    """On a processor, bfloat16 speeds up every layer but attention, which it slows down."""
    widened = query.float(), key.float(), value.float()
    output, weights = sdpa_attention_forward(module, *widened, *arguments, **options)
    return output.to(query.dtype), weights


class LocalModel:
    """Replies greedily, and reads only the part of a prompt that differs from the last one."""

    def __init__(self, name, dtype):
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
        self.cache, self.read = DynamicCache(), []

    def ask(self, prompt):
        chat = [{"role": "user", "content": prompt}]
        inputs = self.tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        tokens = inputs["input_ids"][0].tolist()
        shared = 0
        while shared < min(len(self.read), len(tokens) - 1) and tokens[shared] == self.read[shared]:
            shared += 1
        self.cache.crop(shared - self.cache.get_seq_length())
        output = self.model.generate(
            **inputs, cache=self.cache, max_new_tokens=NEW_TOKENS, do_sample=False
        )
        self.read = tokens
        reply = self.tokenizer.decode(output[0, len(tokens) :], skip_special_tokens=True)
        return reply if output[0, -1] == self.tokenizer.eos_token_id else CutShort(reply)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--dtype", default="bfloat16")
    parser.add_argument("--transcripts", type=Path, help="a JSON file for the prompts and replies")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    AttentionInterface.register("sdpa", attend_in_float32)
    bot = LanguageBot(LocalModel(arguments.model, arguments.dtype).ask, retries=1)
    notes = {}
    print("| game | task | asked | replies | usable | fallbacks | cut short | seconds |")
    print("| --- | --- | --- | --- | --- | --- | --- | --- |")
    for name in arguments.games:
        game, start = GAMES[name], time.process_time()
        bots = [bot] + [HeuristicBot()] * (max(PLAYERS, game.PLAYERS[0]) - 1)
        results = simulate(game, bots, 1, talk_rounds=1, give_up_after=None, progress=False)
        notes[name] = results.notes(0, seat=0)
        seconds = f"{time.process_time() - start:.0f}"
        for task in ("moves", "talk"):
            counts = [notes[name][task][key] for key in ("asked", "replies", "usable", "fallbacks")]
            refusals = [it["refusal"] for it in notes[name]["transcript"] if it["task"] == task]
            counts.append(refusals.count("cut-short"))
            print("", name, task, *counts, seconds if task == "moves" else "", "", sep=" | ")
        if arguments.transcripts:
            arguments.transcripts.write_text(json.dumps(notes, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
