"""Data sets from files: finding them, reading their formats, and the intake that settles them."""
