"""Ways to run the engine's own functions sooner. Start with accelerating.py.

Nothing here works out a loss or a gradient.
"""
