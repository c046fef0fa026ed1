"""The course: lesson files, progress through them, and the homework."""
