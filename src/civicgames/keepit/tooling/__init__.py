"""What the tools need of the game: words, pictures, a policy, numbers and random packs."""
