"""What is stored, and what happens to it: one Django app per subject."""
