"""How the bots judge a law: whom its clauses favour, what that is worth, and how to vote on it."""
