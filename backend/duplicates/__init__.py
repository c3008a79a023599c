"""Groups of pages that are versions of one text."""
