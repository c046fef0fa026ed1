"""The small models that are fitted before the user's eyes, each with its state and its figure."""
