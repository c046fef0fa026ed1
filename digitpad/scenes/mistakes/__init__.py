"""Mistakes: the confusion matrix, and the images behind its cells."""
