"""Games put into words: `phrases` that can be translated, the `languages`, and the `narrator`."""
