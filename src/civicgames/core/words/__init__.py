"""Games put into words."""
