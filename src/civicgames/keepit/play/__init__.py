"""The flow of a term: actions, votes, powers, justice, succession and the variant."""
