"""The shipped games by name, their pack files, and games derived from them."""
