"""Weights: a model's weights as pictures, and the comparison of two of its classes."""
