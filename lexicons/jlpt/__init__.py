"""The unofficial JLPT lists. A level is a number: 5 for N5, the easiest, down to 1."""
