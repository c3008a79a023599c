"""Running an installation: set-up, serving, status, backups and metrics."""
