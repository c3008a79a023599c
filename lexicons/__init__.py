"""Word lists: sensitive terms and their matcher, JLPT levels, glosses. Plain Python."""
