"""A lesson as the window shows it: its page of words and questions, and what it points at."""
