"""The kinds of thing that a candidate can be. They are the classes of the sorter."""

SIGNS = tuple(".,-+×÷/=()")
CHARACTER = "character"
"""One of the model's own classes."""
STRAY = "left out"
"""Ink that is not to be read: a speck, a rule, a box's edge or a word."""
NOT_WHOLE = "not whole"
"""A fragment of something, or two things run together."""

KINDS = (CHARACTER, *SIGNS, STRAY, NOT_WHOLE)

SPELLINGS = {"−": "-", "–": "-", "*": "×"}
"""A model's own class may be a sign that is spelt in another way."""
