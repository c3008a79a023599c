from django.dispatch import Signal

changed_by_command = Signal()
"""Sent when a command has changed the rules, with `subject`, a line of text, and `plan`, a lexicon `Plan` or None."""
