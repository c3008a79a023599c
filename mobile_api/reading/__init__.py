"""The reader, look-up, example sentences and collocations."""
