"""The mathematics, on arrays only. Start with softmax.py.

The modules here are written to be read. `fast/` gets the same results sooner.
"""
