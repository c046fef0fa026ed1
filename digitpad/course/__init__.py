"""The course: lesson files, progress through them, and the check of a student's gradient."""
