"""The Descent tab: learning, one step at a time."""
