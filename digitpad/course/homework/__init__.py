"""The assignment of writing softmax regression: its five functions, and how they are marked."""
