"""Text to tokens, readings, keywords, graphs and similarity. Plain Python."""
