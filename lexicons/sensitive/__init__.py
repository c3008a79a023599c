"""Sensitive terms, and the matcher that finds them in a text."""
