"""Findings made readable, for the review page and the test bench."""
