"""What a seat knows, and the games that fit it."""
