"""The lexicon admin's screens."""
