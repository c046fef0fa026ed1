"""Your drawing: a copy of a model learns from one image at a time."""
