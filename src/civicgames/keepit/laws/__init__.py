"""What laws mean: the clauses that they set, and how they combine."""
