"""Small things to look at and play with. Each has its state, its mathematics and its figure.

matplotlib is slow to load, so only the modules named `…_figure` import it, and nothing imports
those until a figure is wanted.
"""
