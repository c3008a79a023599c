"""Background work: idempotent functions that drain tables."""
