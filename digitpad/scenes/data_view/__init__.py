"""Data: the classes of a data set, its images, and one row as a model gets it."""
