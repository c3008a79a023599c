"""The rules that pages are judged under, and their version."""
