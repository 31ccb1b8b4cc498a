"""What the tools need of the game: words, a picture, a policy, numbers and a form."""
