"""What a seat knows, and what it cannot."""
