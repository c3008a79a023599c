"""Search, and the suggestions around it."""
