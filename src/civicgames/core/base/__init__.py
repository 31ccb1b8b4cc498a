"""What the rules are written with: values, errors, phrases, logs and the cache."""
