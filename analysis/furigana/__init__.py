"""Readings for kanji and numbers. `annotate.furigana` is the way in."""
