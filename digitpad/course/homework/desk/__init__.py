"""The student's code in a lesson: writing it, checking it, training it and reading with it."""
