"""Strokes and pictures to 28 × 28 images, and the generator of stroke styles."""
