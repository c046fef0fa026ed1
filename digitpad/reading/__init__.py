"""A model: a classifier that also knows when to doubt, and can be taught a hand."""
