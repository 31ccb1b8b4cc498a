"""What the tools need of the game."""
