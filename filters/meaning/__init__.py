"""Stage 3: what each passage of a page means."""
