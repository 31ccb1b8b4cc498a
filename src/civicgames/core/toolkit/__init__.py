"""What a game may offer the tools. `kit.Toolkit` gathers it into one value."""
