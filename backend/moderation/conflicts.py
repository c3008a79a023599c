class Conflict(Exception):
    """Something changed after its editor saw it, so nothing was written. The message is fit to show them."""
