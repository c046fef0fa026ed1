"""A lesson as the window shows it: the step's banner, its formula, and what it points at."""
