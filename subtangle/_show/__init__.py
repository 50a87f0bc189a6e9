"""A position in words and in pictures."""
