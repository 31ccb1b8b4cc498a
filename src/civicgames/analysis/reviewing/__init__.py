"""The chances in a game, and what other moves would have made of them, from play-outs."""
