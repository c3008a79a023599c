"""The filter chain: (content, rules) to findings to a verdict. Plain Python."""
