"""Help with reading: the reader, example sentences and the dictionary."""
