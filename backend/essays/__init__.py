"""Teachers' assignments, students' essays and the copy check."""
