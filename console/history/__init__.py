"""The audit log, and undoing."""
