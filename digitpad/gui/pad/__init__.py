"""The left side of the window: the canvas, and what the model makes of it."""
