"""Handing in essays. A student learns whether the file was read, never what the check found."""
