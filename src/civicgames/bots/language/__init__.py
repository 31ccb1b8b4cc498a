"""A seat played by a language model: its prompts, the readers of its replies, and the bot."""
