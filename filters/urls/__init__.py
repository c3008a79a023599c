"""Stage 1: rules about addresses, which need no download."""
