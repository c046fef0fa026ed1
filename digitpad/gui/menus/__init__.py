"""The window's menus. Each is a table of actions, followed by what those actions do.

The tables are laid out by hand, with an action's id, text, function and keys before the rest.
"""
